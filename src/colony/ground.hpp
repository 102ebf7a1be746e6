// What lies on the tiles: items, stockpiles and jobs. Keeps the board's copy of the first two true.
#pragma once

#include "chunks.hpp"
#include "throng/core/detail/offsets.hpp"
#include "throng/jobs/board.hpp"

namespace throng::colony {

/// All the items of one kind on one tile.
struct Stack {
    detail::Hook hook{};
    Position at{};
    jobs::Kind kind{};
    Units quantity = 0;
};

struct Job {
    detail::Hook hook{};  ///< Among the jobs on its tile.
    jobs::JobId id{};
    Position at{};
    Slot order = no_slot;  ///< `no_slot` once it is over.
    Slot worker = no_slot;
    bool reshapes = false;  ///< It changes its tile, and so is worked from beside it.
};

class Ground {
public:
    Ground(nav::Size map, jobs::Board& board, Memory* memory);

    /// Calls to `put` and `remove` may make the board revoke assignments.
    void put(Position at, jobs::Kind kind, Units quantity);
    /// Claimed or not. Returns how many there were, up to `most`.
    Units remove(Position at, jobs::Kind kind, Units most);
    /// For a fetch that was reported, which the board has taken off its copy itself.
    void pick_up(Position at, jobs::Kind kind, Units quantity);
    void move_items(Position from, Position to);
    [[nodiscard]] Units quantity(Position at, jobs::Kind kind) const;
    [[nodiscard]] bool has_items(Position at) const { return spot(at).first_stack != no_slot; }

    /// `site.accepts` is sorted. Replaces a stockpile that is there.
    void set_stockpile(const jobs::Site& site);
    [[nodiscard]] bool is_stockpile(Position at) const { return spot(at).filter != no_slot; }
    [[nodiscard]] bool is_stored(const Stack& stack) const;

    /// The caller sets the id.
    Slot add_job(Position at, Slot order, bool reshapes);
    void remove_job(Slot job);
    Job& job(Slot slot) { return jobs_[slot]; }
    [[nodiscard]] const Job& job(Slot slot) const { return jobs_[slot]; }
    /// These take positions off the map too.
    [[nodiscard]] bool has_job(Position at) const {
        return map_.contains(at) && has_tile(job_tiles_[at], at);
    }
    [[nodiscard]] bool will_be_reshaped(Position at) const {
        return has_job(at) && spot(at).reshaping_jobs != 0;
    }
    /// Visits the jobs on a tile and beside it: all that could be worked from there.
    template <class Visit>
    void for_each_job_around(Position at, Visit visit) const {
        if (has_job(at)) for_each_linked(jobs_, spot(at).first_job, visit);
        for (const Position side : detail::sides) {
            if (has_job(at + side)) for_each_linked(jobs_, spot(at + side).first_job, visit);
        }
    }

    [[nodiscard]] std::int64_t stack_count() const { return stacks_.size(); }
    [[nodiscard]] std::int64_t job_count() const { return jobs_.size(); }
    [[nodiscard]] std::int64_t stockpile_count() const { return stockpiles_; }
    [[nodiscard]] std::span<const Slot> free_job_slots() const { return jobs_.free_slots(); }
    [[nodiscard]] jobs::StackId id_of(const Stack& stack) const;

    // In an order that no result may depend on.
    void for_each_stack(FunctionRef<void(const Stack&)> visit) const;
    void for_each_job(FunctionRef<void(const Job&)> visit) const;
    void for_each_stockpile(FunctionRef<void(Position)> visit) const;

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
    [[nodiscard]] Slot find_stack(const Spot& spot, jobs::Kind kind) const;
    void shrink(Spot& spot, Slot stack, Units by);
    void tell_board(const Spot& spot, const Stack& stack);

    nav::Size map_;
    jobs::Board& board_;
    detail::FlatMap<std::uint32_t, Spot> spots_;
    ChunkArray<ChunkRows> job_tiles_;
    Pool<Stack> stacks_;
    Pool<Job> jobs_;
    detail::Interner<jobs::Kind> filters_;
    std::int64_t stockpiles_ = 0;
};

}  // namespace throng::colony
