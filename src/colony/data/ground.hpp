// What lies on the tiles: items, stockpiles and jobs. The board keeps them by place, and this gives
// them in the colony's terms, counts them, and reports what happens to them.
#pragma once

#include "data/chunks.hpp"
#include "data/jobs.hpp"
#include "data/places.hpp"
#include "data/stacks.hpp"
#include "data/stockpiles.hpp"
#include "throng/jobs/board.hpp"

namespace throng::colony {

/// Any number of threads may call what is const, while none changes the board.
class Ground {
public:
    Ground(const nav::Grid& grid, const Catalog& catalog, const JobStore& jobs, jobs::Board& board,
           EventLog& events, Memory* memory);

    // Calls that change items or stockpiles may make the board change assignments. They report
    // what happens to stacks, and to units if they know how that came about.

    /// Counts units that are about to come into the world, unless there would be too many.
    Result<> count_created(jobs::Kind kind, Units quantity);
    /// Counts units that have left the world from a worker's load.
    void count_destroyed(jobs::Kind kind, Units quantity) { count_of(kind).total -= quantity; }
    /// Puts the units of `items`, which have been counted, on each tile. Calls `visit(stack)` with
    /// the stack that each lot is in.
    void put_all(const Stack& items, std::span<const Position> tiles,
                 FunctionRef<void(const Stack&)> visit);
    // A `kind` that goes with a tile stands for all its variants, of which the oldest goes first.

    /// Takes units out of the world, claimed or not. Returns how many there were, up to `most`.
    Units destroy(Position at, jobs::Kind kind, Units most);
    Units destroy(const Stack& stack, Units most);
    /// Claims go with them. Returns how many there were, up to `most`.
    Units move(Position from, Position to, jobs::Kind kind, Units most);
    Units move(const Stack& stack, Position to, Units most);
    void move_all(Position from, Position to);
    void forbid(const Stack& stack, bool forbidden);
    void set_user(Stack stack, std::uint64_t user);
    /// Makes units of a stack of another variant of their kind, and returns the stack that they are
    /// then in. Claims on them end.
    Stack convert(const Stack& stack, jobs::Kind kind, Units most);
    /// Counts units in a worker's load that have become another variant.
    void count_converted(jobs::Kind from, jobs::Kind to, Units quantity) {
        count_of(from).total -= quantity;
        count_of(to).total += quantity;
        watch_if_fixed_variant(to);
    }
    /// Counts anew the stored units of the variants that the board has aged past some limit.
    void recount_aged();

    // A batch of workers' fetches and deposits goes through these, in this order.
    [[nodiscard]] jobs::Deposit deposit_of(const Stack& items) const {
        return {
            board_id(items), items.at, items.kind, items.forbidden, catalog_.is_fixed(items.kind),
            items.quantity};
    }
    /// A new stack gets an id, and `user` as the game's value.
    void deposit_all(std::span<const jobs::Deposit> deposits, std::span<jobs::Deposited> results,
                     std::uint64_t user = 0);
    /// `left` is what a fetch has left of a stack.
    void note_fetch(const Stack& left, Units taken, StackChanges& changes) const;
    /// Returns the stack that the units are in.
    Stack note_deposit(const jobs::Deposited& result, Units added, EventLog& log,
                       StackChanges& changes) const;
    /// Reports the fetches, and catches up with all. It leaves the changes empty.
    void commit(std::span<StackChanges* const> all);

    [[nodiscard]] std::optional<Stack> find_stack(Position at, jobs::Kind kind,
                                                  bool forbidden) const;
    [[nodiscard]] Result<Stack> look_up(StackId id) const;
    /// Visits in an order that no result may depend on.
    template <class Visit>
    void for_each_stack_in(const Box& box, Visit visit) const {
        board_.for_each_stack_in(box, [&](const jobs::StackView& view) { visit(Stack::of(view)); });
    }
    /// Fills `stacks` row by row, and on each tile the newest first.
    void list_stacks(const Box& box, std::pmr::vector<Stack>& stacks) const;
    [[nodiscard]] std::size_t stack_count() const { return board_.stack_count(); }
    [[nodiscard]] Units quantity(Position at, jobs::Kind kind) const;
    [[nodiscard]] bool has_items(Position at) const;
    [[nodiscard]] KindCount count(jobs::Kind kind) const {
        const auto index = static_cast<std::size_t>(kind);
        return index < counts_.size() ? counts_[index] : KindCount{};
    }
    /// Calls `visit(kind)` for a base and for each of its variants.
    template <class Visit>
    void for_each_variant(jobs::Kind base, Visit visit) const {
        visit(base);
        std::ranges::for_each(catalog_.variants_of(base), visit);
    }
    /// Returns the count of a base together with its variants.
    [[nodiscard]] KindCount count_all(jobs::Kind base) const;
    /// Fills `stacks` with those of one variant, by tile.
    void list_stacks_of(jobs::Kind variant, std::pmr::vector<Stack>& stacks) const;
    /// Returns the variant of a fixed kind that jobs on a tile have as their station.
    [[nodiscard]] jobs::Kind station_at(Position at, jobs::Kind base) const;
    [[nodiscard]] const Catalog& catalog() const { return catalog_; }

    [[nodiscard]] jobs::StackId board_id(const Stack& stack) const {
        return colony::board_id(map_, stack);
    }
    static jobs::Kind kind_of(jobs::StackId id) { return static_cast<jobs::Kind>(id); }

    /// Gives a tile to a stockpile, taking it from any other. `site` has the stockpile's kinds.
    void lay_stockpile(Slot stockpile, const jobs::Site& site);
    /// Does nothing if the tile has none.
    void clear_stockpile(Position at);
    /// Has each stockpile take the kinds that its tags and its filter stand for now.
    void resolve_stockpile_kinds();
    /// Returns the stockpile that a tile is part of, or `no_slot`.
    [[nodiscard]] Slot stockpile_at(Position at) const {
        const Slot tile = stockpile_tiles_.value_or(map_.index_of(at), no_slot);
        return tile != no_slot ? stockpiles.tiles[tile].stockpile : no_slot;
    }
    [[nodiscard]] bool is_stockpile(Position at) const {
        return stockpile_tiles_.find(map_.index_of(at)) != nullptr;
    }
    /// Calls `visit(tile)` in an order that no result may depend on.
    template <class Visit>
    void for_each_stockpile_tile_in(const Box& box, Visit visit) const {
        board_.for_each_site_in(box, [&](jobs::SiteId, Position at) { visit(at); });
    }
    [[nodiscard]] jobs::SiteId site_id(Position at) const {
        return jobs::SiteId{map_.index_of(at)};
    }

    /// Counts a job that will change its tile, when it is posted (1) and when it is over (-1).
    void count_reshaping(Position at, int change);
    /// For the audit: whether it has counted just these, by the index of the tile.
    [[nodiscard]] bool has_reshaping_counts(
        const detail::FlatMap<std::uint32_t, std::uint32_t>& counts) const;
    // These take positions off the map too.
    [[nodiscard]] bool has_job(Position at) const { return board_.has_job_at(at); }
    [[nodiscard]] bool will_be_reshaped(Position at) const {
        return map_.contains(at) && has_tile(reshaped_[at], at);
    }
    /// Calls `visit(slot, tile)` in an order that no result may depend on.
    template <class Visit>
    void for_each_job_in(const Box& box, Visit visit) const {
        board_.for_each_job_in(box,
                               [&](jobs::JobId id, Position at) { visit(jobs_.find(id), at); });
    }
    /// Calls `visit(slot)` for the jobs that a worker of any mover could work on from `at`,
    /// likewise.
    template <class Visit>
    void for_each_job_around(Position at, Visit visit) const {
        board_.for_each_job_in({at - reach_, at + reach_}, [&](jobs::JobId id, Position tile) {
            if (std::ranges::binary_search(workable_, tile - at)) visit(jobs_.find(id));
        });
    }
    /// Fills `slots` row by row, and on each tile the newest first.
    void list_jobs(const Box& box, std::pmr::vector<Slot>& slots) const;

    [[nodiscard]] nav::Size map() const { return map_; }
    [[nodiscard]] Box everywhere() const { return box_of(map_, {}, {}); }
    void prefetch_tile(Position at) const { board_.prefetch_tile(at); }
    void prefetch_reshaped(Position at) const { detail::prefetch(&reshaped_[at]); }

    // For loading, which tells neither the board nor the game.
    void restore_stockpile_tile(Slot stockpile, Position at);
    /// Counts a stack that the board has. Returns false if its id is taken or was never given.
    [[nodiscard]] bool restore_stack(const Stack& stack);
    void restore_total(jobs::Kind kind, Units total) { count_of(kind).total = total; }
    /// Writes a stack as it is to the board.
    void tell_board(const Stack& stack);

    IdTable stack_ids;  ///< In place of a slot, it has the index of each stack's tile.
    StockpileStore stockpiles;
    /// For snapshots, if `keeps_changed_stacks`: each stack as it was after each change, in order.
    std::pmr::vector<Stack> changed_stacks;
    bool keeps_changed_stacks = false;
    /// If `watches`: the stacks that are fixed or set aside and have changed, for `ItemWatch`.
    std::pmr::vector<std::pair<Position, jobs::Kind>> watched;
    bool watches = false;

private:
    KindCount& count_of(jobs::Kind kind);
    /// Calls `take(stack, most)` for the stacks of a kind, the forbidden last, until they have
    /// given `most` units. Returns their number.
    Units take_from(Position at, jobs::Kind kind, Units most,
                    FunctionRef<Units(const Stack&, Units)> take) const;
    /// Catches up with a stack that has lost units, and says so.
    void note_shrunk(Stack stack, Units by);
    /// Catches up with units of `source` that have become `arriving`, which differs in its tile or
    /// in being forbidden. `joined` is what lay there before. Returns the stack that they are in.
    Stack note_transfer(const Stack& source, Stack arriving, const std::optional<Stack>& joined);
    void watch_if_fixed_variant(jobs::Kind kind) {
        if (catalog_.is_fixed(kind) && catalog_.base_of(kind) != kind) watches = true;
    }
    void keep_change(const Stack& stack) {
        if (keeps_changed_stacks) changed_stacks.push_back(stack);
        if (watches && (catalog_.is_fixed(stack.kind) || catalog_[stack.kind].is_set_aside))
            watched.emplace_back(stack.at, stack.kind);
    }
    /// Runs `change`, after which the stacks of a tile may be stored or no longer so.
    void recount_stacks_after(Position at, FunctionRef<void()> change);
    void set_site(const jobs::Site& site);
    void take_stockpile_tile(Position at);

    nav::Size map_;
    Position reach_;
    const Catalog& catalog_;
    const JobStore& jobs_;
    jobs::Board& board_;
    EventLog& events_;
    std::pmr::vector<Position> workable_;                   ///< From a worker's position, sorted.
    detail::FlatMap<std::uint32_t, Slot> stockpile_tiles_;  ///< By the index of the tile.
    ChunkArray<ChunkRows> reshaped_;
    /// By the index of a tile: how many jobs beyond the first will change it.
    detail::FlatMap<std::uint32_t, std::uint32_t> more_reshaping_;
    std::pmr::vector<KindCount> counts_;  ///< By kind, up to the last that has had units.

    // Scratch.
    std::pmr::vector<jobs::Deposit> deposits_;
    std::pmr::vector<jobs::Deposited> deposited_;
    StackChanges own_changes_;
    std::pmr::vector<Stack> on_tile_;
};

}  // namespace throng::colony
