// Workers who walk with empty hands look up now and then, and change their plans for a clear gain.
//
// A new job always has a better rank than the old, and a new input is at most half as far from its
// job. So nobody goes back and forth.
#pragma once

#include "assign/tickets.hpp"

namespace throng::jobs {

class PlanChanges {
public:
    /// A worker, and the generation of its ticket when it moved.
    using Walk = std::pair<Slot, std::uint32_t>;

    PlanChanges(BoardData& data, Tickets& tickets, Memory* memory)
        : data_(data),
          tickets_(tickets),
          walkers_(memory),
          findings_(memory),
          spoken_for_(memory) {}

    /// Call before a worker is said to be at `at`.
    void note_move(Slot worker, Position at);
    /// Looks at those who have moved. Call it once the idle workers have had their pick.
    void run();

    /// Returns those that `run` has yet to look at, sorted.
    [[nodiscard]] std::vector<Walk> pending() const;
    void load(detail::Reader& in);

private:
    /// A job or a stack. Not found if the worker should go on.
    struct Finding {
        Thing thing = Thing::job;
        Slot slot = no_slot;
    };

    [[nodiscard]] bool is_free_to_turn(const WorkerRecord& worker) const;
    [[nodiscard]] Finding look_around(Ticket ticket) const;
    /// Returns how far it still is from its current step.
    [[nodiscard]] Distance way_left(const WorkerRecord& worker) const;
    [[nodiscard]] Slot find_urgent_job(const WorkerRecord& worker) const;
    [[nodiscard]] Slot find_nearer_input(const WorkerRecord& worker) const;

    BoardData& data_;
    Tickets& tickets_;
    std::pmr::vector<Walk> walkers_;
    std::pmr::vector<Finding> findings_;
    detail::FlatMap<Slot, bool>
        spoken_for_;  ///< The jobs that a worker has turned to in this step.
};

}  // namespace throng::jobs
