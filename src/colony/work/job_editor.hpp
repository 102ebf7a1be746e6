// Changes to a job that is open: its place and its terms.
#pragma once

#include "work/assignments.hpp"

namespace throng::colony {

/// Follow each call that changes something with `handle_changes`.
struct JobEditor {
    /// Completes a job for the board with what follows from its place, and from the units that are
    /// set aside for it if there are any. `needs` is scratch, into which the job then points.
    void add_items(jobs::Job& job, const JobTerms& terms, const jobs::Amount* set_aside,
                   std::pmr::vector<jobs::Need>& needs) const;

    /// Moves a job and the step of each worker that is bound for it. It does not steer them.
    void move(Slot job, Position to) const;
    /// Tells the board of a job's terms, its target and its station, after they have changed.
    void repost(Slot job, std::int32_t priority) const;

    /// Calls `visit(worker)` for the job's leader and then its helpers, unless they are fetching.
    void for_each_bound_for(Slot job, FunctionRef<void(Slot)> visit) const;

    const Ground& ground;
    WorkerStore& workers;
    JobStore& jobs;
    jobs::Board& board;
    const EventWriter& emit;
    const Assignments& assignments;
};

}  // namespace throng::colony
