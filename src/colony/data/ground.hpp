// What lies on the tiles: items, stockpiles and jobs. Keeps the board's copy of the first two true.
#pragma once

#include "data/chunks.hpp"
#include "data/event_log.hpp"
#include "data/jobs.hpp"
#include "data/places.hpp"
#include "data/stockpiles.hpp"
#include "throng/jobs/board.hpp"

namespace throng::colony {

/// All the items of one kind on one tile that are forbidden, or all that are not.
struct Stack {
    detail::Hook hook{};
    Position at{};
    jobs::Kind kind{};
    bool forbidden = false;
    bool is_stored = false;  ///< It lies in a stockpile that accepts it.
    Units quantity = 0;      ///< 0 once it is gone.
    StackId id{};
    std::uint64_t user = 0;
};

inline jobs::StackId board_id(nav::Size map, const Stack& stack) {
    return jobs::StackId{std::uint64_t{map.index_of(stack.at)} << 17U |
                         std::uint64_t{stack.forbidden} << 16U |
                         static_cast<std::uint64_t>(stack.kind)};
}

/// Fills in what an event says of some units of a stack.
inline void set_units(Event& event, const Stack& stack, Units quantity) {
    event.stack = stack.id;
    event.user = stack.user;
    event.item = static_cast<std::uint16_t>(stack.kind);
    event.quantity = quantity;
    event.forbidden = stack.forbidden;
}

/// How many units of a kind there are.
struct KindCount {
    Units total = 0;  ///< Carried and delivered ones included.
    Units in_stacks = 0;
    Units stored = 0;
    Units forbidden = 0;

    friend bool operator==(const KindCount&, const KindCount&) = default;
};

class Ground {
public:
    Ground(const nav::Grid& grid, const Catalog& catalog, JobStore& jobs, jobs::Board& board,
           EventLog& events, Memory* memory);

    // Calls that change items or stockpiles may make the board change assignments. They report
    // what happens to stacks, and to units if they know how that came about.

    /// Brings the units of `items` into the world, and returns the stack that they are in.
    Result<const Stack*> create(const Stack& items);
    /// Takes units out of the world, claimed or not. Returns how many there were, up to `most`.
    Units destroy(Position at, jobs::Kind kind, Units most);
    Units destroy(Slot stack, Units most);
    /// For units that leave the world from a worker's cargo.
    void count_destroyed(jobs::Kind kind, Units quantity) { count_of(kind).total -= quantity; }

    /// Adds units from a worker's cargo, and returns the stack that they are in.
    const Stack& put(const Stack& items);
    /// For a fetch that was reported, which the board has taken off its copy itself.
    void pick_up(Position at, jobs::Kind kind, Units quantity);
    /// Claims go with them. Returns how many there were, up to `most`.
    Units move(Position from, Position to, jobs::Kind kind, Units most);
    Units move(Slot stack, Position to, Units most);
    void move_all(Position from, Position to);
    /// Forbids or allows the stacks on a tile of these kinds, or with none of all.
    void forbid(Position at, std::span<const jobs::Kind> kinds, bool forbidden);
    void forbid(Slot stack, bool forbidden);

    [[nodiscard]] Slot find_stack(Position at, jobs::Kind kind, bool forbidden) const {
        return find_stack(spot(at), kind, forbidden);
    }
    [[nodiscard]] Result<Slot> look_up(StackId id) const {
        return stack_ids.look_up(id, "stack", "is gone");
    }
    template <class Visit>
    void for_each_stack_at(Position at, Visit visit) const {
        for_each_linked(stacks, spot(at).first_stack, [&](Slot slot) { visit(stacks[slot]); });
    }
    /// In an order that no result may depend on.
    void for_each_stack(FunctionRef<void(const Stack&)> visit) const;
    [[nodiscard]] Units quantity(Position at, jobs::Kind kind) const;
    [[nodiscard]] bool has_items(Position at) const { return spot(at).first_stack != no_slot; }
    [[nodiscard]] KindCount count(jobs::Kind kind) const {
        const auto index = static_cast<std::size_t>(kind);
        return index < counts_.size() ? counts_[index] : KindCount{};
    }
    [[nodiscard]] jobs::StackId board_id(const Stack& stack) const {
        return colony::board_id(map_, stack);
    }
    static jobs::Kind kind_of(jobs::StackId id) { return static_cast<jobs::Kind>(id); }

    /// Gives a tile to a stockpile, taking it from any other. `site` has the stockpile's kinds.
    void lay_stockpile(Slot stockpile, const jobs::Site& site);
    /// Does nothing if the tile has none.
    void clear_stockpile(Position at);
    /// Returns the stockpile that a tile is part of, or `no_slot`.
    [[nodiscard]] Slot stockpile_at(Position at) const { return stockpile_at(spot(at)); }
    [[nodiscard]] bool is_stockpile(Position at) const {
        return spot(at).stockpile_tile != no_slot;
    }
    [[nodiscard]] jobs::SiteId site_id(Position at) const {
        return jobs::SiteId{map_.index_of(at)};
    }

    /// Puts a job of the store in its tile's list, and takes it out again.
    void list_job(Slot job);
    void unlist_job(Slot job);
    /// Returns `no_slot` for a tile that has none.
    [[nodiscard]] Slot first_job(Position at) const { return spot(at).first_job; }
    /// These take positions off the map too.
    [[nodiscard]] bool has_job(Position at) const {
        return map_.contains(at) && has_tile(masks_[at].jobs, at);
    }
    [[nodiscard]] bool will_be_reshaped(Position at) const {
        return has_job(at) && spot(at).reshaping_jobs != 0;
    }
    template <class Visit>
    void for_each_job_at(Position at, Visit visit) const {
        if (has_job(at)) for_each_linked(std::as_const(jobs_), first_job(at), visit);
    }
    /// Visits the jobs that a worker of any mover could work on from `at`.
    template <class Visit>
    void for_each_job_around(Position at, Visit visit) const {
        for (const Position offset : workable_) for_each_job_at(at + offset, visit);
    }

    /// Which tiles of a chunk have anything, in one cache line.
    struct alignas(detail::cache_line) ChunkMasks {
        ChunkRows jobs{};
        ChunkRows stacks_or_stockpiles{};
    };
    using Mask = ChunkRows ChunkMasks::*;
    /// Calls `visit(tile)` for the tiles of a box that the mask has, chunk by chunk.
    template <class Visit>
    void for_each_marked(const Box& box, Mask mask, Visit visit) const {
        for_each_chunk(clip(box, map_), [&](Position corner) {
            for_each_tile(masks_[corner].*mask, corner, [&](Position tile) {
                if (box.contains(tile)) visit(tile);
            });
        });
    }
    [[nodiscard]] nav::Size map() const { return map_; }

    void prefetch(Position at) const {
        spots_.prefetch(map_.index_of(at));
        detail::prefetch(&masks_[at]);
    }

    // For loading, which tells neither the board nor the game. Stockpiles come first.
    void restore_stockpile_tile(Slot stockpile, Position at);
    void restore_stack(Slot stack);
    void restore_total(jobs::Kind kind, Units total) { count_of(kind).total = total; }

    Tracked<Stack> stacks;
    IdTable stack_ids;
    StockpileStore stockpiles;

private:
    /// A tile that has anything on it.
    struct Spot {
        Slot first_stack = no_slot;
        Slot first_job = no_slot;
        Slot stockpile_tile = no_slot;
        std::uint32_t reshaping_jobs = 0;
    };

    [[nodiscard]] Spot spot(Position at) const { return spots_.value_or(map_.index_of(at), {}); }
    Spot& open_spot(Position at) { return spots_.find_or_add(map_.index_of(at), {}); }
    /// Call after a stack or a stockpile has come or gone. It may invalidate `spot`.
    void update_spot(const Spot& spot, Position at);
    void close_if_bare(const Spot& spot, Position at);
    [[nodiscard]] Slot find_stack(const Spot& spot, jobs::Kind kind, bool forbidden) const;
    [[nodiscard]] Slot stockpile_at(const Spot& spot) const {
        return spot.stockpile_tile != no_slot ? stockpiles.tiles[spot.stockpile_tile].stockpile
                                              : no_slot;
    }
    [[nodiscard]] bool stores(const Spot& spot, jobs::Kind kind) const;
    KindCount& count_of(jobs::Kind kind);
    void count_in_stacks(const Stack& stack, Units change);
    /// Calls `take(slot, most)` for the stacks of a kind, the forbidden last, until they have given
    /// `most` units. Returns their number.
    Units take_from(Position at, jobs::Kind kind, Units most,
                    FunctionRef<Units(Slot, Units)> take) const;

    // These tell the board nothing.
    /// `added.id` is 0, unless the units are a whole stack that keeps its id.
    Stack& grow(Spot& spot, const Stack& added, Position from);
    void shrink(Spot& spot, Slot stack, Units by);
    void unlist_stack(Spot& spot, Slot stack);
    /// Makes units of a stack into `arriving`, which differs in its tile or in being forbidden.
    Stack& transfer(Slot stack, Stack arriving);
    void take_stockpile_tile(Spot& spot, Position at);
    void update_stored(const Spot& spot);

    void tell_board(const Spot& spot, const Stack& stack);
    void report(EventKind kind, const Stack& stack, Position from);

    nav::Size map_;
    const Catalog& catalog_;
    JobStore& jobs_;
    jobs::Board& board_;
    EventLog& events_;
    std::pmr::vector<Position> workable_;  ///< From a worker's position.
    detail::FlatMap<std::uint32_t, Spot> spots_;
    ChunkArray<ChunkMasks> masks_;
    std::pmr::vector<KindCount> counts_;  ///< By kind, up to the last that has had units.
};

}  // namespace throng::colony
