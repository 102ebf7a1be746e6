// What lies on the tiles: items, stockpiles and jobs. Keeps the board's copy of the first two true.
#pragma once

#include "data/chunks.hpp"
#include "data/names.hpp"
#include "data/places.hpp"
#include "data/tracked.hpp"
#include "throng/jobs/board.hpp"

namespace throng::colony {

/// All the items of one kind on one tile that are forbidden, or all that are not.
struct Stack {
    detail::Hook hook{};
    Position at{};
    jobs::Kind kind{};
    bool forbidden = false;
    Units quantity = 0;
};

/// As the board knows it.
inline jobs::StackId stack_id(nav::Size map, const Stack& stack) {
    return jobs::StackId{std::uint64_t{map.index_of(stack.at)} << 17U |
                         std::uint64_t{stack.forbidden} << 16U |
                         static_cast<std::uint64_t>(stack.kind)};
}

struct Job {
    detail::Hook hook{};  ///< Among the jobs on its tile.
    jobs::JobId id{};
    Position at{};
    Slot order = no_slot;  ///< `no_slot` once it is over.
    Slot worker = no_slot;
    bool reshapes = false;  ///< It changes its tile, and so is worked from beside it.

    // Its progress, which work_progress.cpp keeps.
    std::uint8_t helpers = 0;  ///< Who are there.
    std::uint8_t rate = 0;     ///< The work done in each tick from `since` on.
    Tick since = 0;
    Tick done = 0;  ///< Before `since`.

    [[nodiscard]] Tick progress(Tick now) const { return done + rate * (now - since); }
};

class Ground {
public:
    Ground(const nav::Grid& grid, const Catalog& catalog, jobs::Board& board, Memory* memory);

    /// Calls that change items may make the board change assignments.
    void put(Position at, jobs::Kind kind, Units quantity, bool forbidden = false);
    /// Claimed or not. Returns how many there were, up to `most`.
    Units remove(Position at, jobs::Kind kind, Units most);
    /// For a fetch that was reported, which the board has taken off its copy itself.
    void pick_up(Position at, jobs::Kind kind, Units quantity);
    /// Claims go with them. Returns how many there were, up to `most`.
    Units move(Position from, Position to, jobs::Kind kind, Units most);
    void move_items(Position from, Position to);
    /// The stacks on a tile of these kinds, or with none of all.
    void forbid(Position at, std::span<const jobs::Kind> kinds, bool forbidden);
    template <class Visit>
    void for_each_stack_at(Position at, Visit visit) const {
        for_each_linked(stacks_, spot(at).first_stack, [&](Slot slot) { visit(stacks_[slot]); });
    }
    [[nodiscard]] Units quantity(Position at, jobs::Kind kind) const;
    [[nodiscard]] bool has_items(Position at) const { return spot(at).first_stack != no_slot; }

    /// `site.accepts` is sorted. Replaces a stockpile that is there.
    void set_stockpile(const jobs::Site& site);
    void remove_stockpiles(const Box& tiles);
    [[nodiscard]] bool is_stockpile(Position at) const { return spot(at).filter != no_slot; }
    [[nodiscard]] bool is_stored(const Stack& stack) const;

    /// The caller sets the id.
    Slot add_job(Position at, Slot order, bool reshapes);
    void remove_job(Slot job);
    Job& job(Slot slot) { return jobs_[slot]; }
    [[nodiscard]] const Job& job(Slot slot) const { return jobs_[slot]; }
    /// Of a tile that has one.
    [[nodiscard]] const Job& first_job(Position at) const { return jobs_[spot(at).first_job]; }
    /// These take positions off the map too.
    [[nodiscard]] bool has_job(Position at) const {
        return map_.contains(at) && has_tile(job_tiles_[at], at);
    }
    [[nodiscard]] bool will_be_reshaped(Position at) const {
        return has_job(at) && spot(at).reshaping_jobs != 0;
    }
    /// Visits the jobs that a worker of any mover could work on from `at`.
    template <class Visit>
    void for_each_job_around(Position at, Visit visit) const {
        for (const Position offset : workable_) {
            if (has_job(at + offset)) for_each_linked(jobs_, spot(at + offset).first_job, visit);
        }
    }

    [[nodiscard]] std::int64_t stack_count() const { return stacks_.size(); }
    [[nodiscard]] std::int64_t job_count() const { return jobs_.size(); }
    [[nodiscard]] std::int64_t stockpile_count() const { return std::ssize(stockpiles_); }
    [[nodiscard]] std::span<const Slot> free_job_slots() const { return jobs_.free_slots(); }
    [[nodiscard]] jobs::StackId id_of(const Stack& stack) const { return stack_id(map_, stack); }
    static jobs::Kind kind_of(jobs::StackId id) { return static_cast<jobs::Kind>(id); }

    // In an order that no result may depend on.
    void for_each_stack(FunctionRef<void(const Stack&)> visit) const;
    void for_each_job(FunctionRef<void(const Job&)> visit) const;

    // For publishing. A stack that is gone has no units, and a job no order.
    Tracked<Stack>& all_stacks() { return stacks_; }
    [[nodiscard]] const Pool<Stack>& all_stacks() const { return stacks_; }
    Tracked<Job>& all_jobs() { return jobs_; }
    [[nodiscard]] const Pool<Job>& all_jobs() const { return jobs_; }
    /// In the order in which they were laid.
    [[nodiscard]] std::span<const Position> stockpiles() const { return stockpiles_; }

    /// The board has its own copy.
    void save(detail::Writer& out) const;
    void load(detail::Reader& in);

    void prefetch_job(Slot slot) const { jobs_.prefetch(slot); }
    void prefetch(Position at) const {
        spots_.prefetch(map_.index_of(at));
        detail::prefetch(&job_tiles_[at]);
    }

private:
    /// A tile that has anything on it.
    struct Spot {
        Slot first_stack = no_slot;
        Slot first_job = no_slot;
        Slot filter = no_slot;  ///< What its stockpile accepts.
        std::uint32_t reshaping_jobs = 0;
    };

    [[nodiscard]] Spot spot(Position at) const { return spots_.value_or(map_.index_of(at), {}); }
    Spot& open_spot(Position at) { return spots_.find_or_add(map_.index_of(at), {}); }
    void close_if_bare(const Spot& spot, Position at);
    [[nodiscard]] Slot find_stack(const Spot& spot, jobs::Kind kind, bool forbidden) const;
    /// Calls `take(slot, units)` for up to `most` units, the forbidden last, and returns their
    /// number.
    Units take_from(Position at, jobs::Kind kind, Units most, FunctionRef<void(Slot, Units)> take);
    void list_job(Slot job);
    void take_away(Slot stack, Units units);
    /// Adds units without telling the board.
    Stack& grow(Spot& spot, const Stack& added);
    void shrink(Spot& spot, Slot stack, Units by);
    void tell_board(const Spot& spot, const Stack& stack);

    nav::Size map_;
    const Catalog& catalog_;
    jobs::Board& board_;
    std::pmr::vector<Position> workable_;  ///< From a worker's position.
    detail::FlatMap<std::uint32_t, Spot> spots_;
    ChunkArray<ChunkRows> job_tiles_;
    Tracked<Stack> stacks_;
    Tracked<Job> jobs_;
    detail::Interner<jobs::Kind> filters_;
    std::pmr::vector<Position> stockpiles_;
};

}  // namespace throng::colony
