// Time spent at a job or on reserved items. A job keeps its progress when its workers leave.
#pragma once

#include "work/work_rates.hpp"
#include "world/event_writer.hpp"

namespace throng::colony {

/// For a job of one worker, these write only that worker and the job.
struct WorkProgress {
    /// Tells the game that the worker has begun its task, unless it has been told.
    void note_start(Slot worker, const EventWriter& emit) const {
        if (!std::exchange(workers[worker].has_started, true))
            emit.task(EventKind::started, worker);
    }
    /// For a worker that has arrived for the step `work`, `assist` or `use`. Returns false if that
    /// is its job and only the finishing is left.
    [[nodiscard]] bool start(Slot worker, const EventWriter& emit) const;
    /// Does nothing if it has not started. It leaves the worker's alarm as it is.
    void stop(Slot worker, const EventWriter& emit) const;
    /// Call when something has changed that a worker's rate follows from.
    void rerate(Slot worker, const EventWriter& emit) const;
    /// Sets how many hundredths of a tick of a job's work are done.
    void set_progress(Slot job, std::int64_t hundredths, const EventWriter& emit) const;

    /// After those at a job have changed: sets its pace, and its leader's alarm for when it is
    /// done.
    void retime(Slot job, const EventWriter& emit) const;

    const Tick& now;
    WorkerStore& workers;
    JobStore& jobs;
    Walkers& walkers;
    WorkRates rates;
};

}  // namespace throng::colony
