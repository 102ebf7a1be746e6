// Adds events about workers and jobs, with the members that all such events have.
#pragma once

#include "data/dangers.hpp"
#include "data/event_log.hpp"
#include "data/jobs.hpp"
#include "data/workers.hpp"
#include "movement/walkers.hpp"
#include "throng/jobs/board.hpp"

namespace throng::colony {

/// Each call returns the event for the caller to add to, or null, as `EventLog::add` does.
class EventWriter {
public:
    EventWriter(EventLog& log, const WorkerStore& workers, const Walkers& walkers,
                const JobStore& jobs)
        : log_(log), workers_(workers), walkers_(walkers), jobs_(jobs) {}

    /// Returns a writer that adds to another log.
    [[nodiscard]] EventWriter to(EventLog& log) const { return {log, workers_, walkers_, jobs_}; }

    /// An event where the worker is.
    Event* worker(EventKind kind, Slot worker) const {
        return log_.wants(kind) ? add_worker_event(kind, worker) : nullptr;
    }
    /// The same, with the worker's task and its job.
    Event* task(EventKind kind, Slot worker) const {
        return log_.wants(kind) ? add_task_event(kind, worker) : nullptr;
    }
    /// An event where the job is.
    Event* job(EventKind kind, Slot job) const {
        return log_.wants(kind) ? add_job_event(kind, job) : nullptr;
    }
    /// An event about units of a worker's load: on the tile where it was left, or else in hand.
    Event* load(EventKind kind, Slot worker, const Load& load) const {
        return log_.wants(kind) ? add_load_event(kind, worker, load) : nullptr;
    }

    void joined(Slot worker) const { describe(EventKind::join, worker); }
    void updated(Slot worker) const { describe(EventKind::updated, worker); }
    void activity_changed(Slot worker) const;
    void use_failed(Slot worker, Cause cause) const;
    void posted(Slot job, std::int32_t priority) const;
    void progressed(Slot job) const;
    void job_changed(Slot job, const jobs::Board& board) const;
    void danger(EventKind kind, const ActiveDanger& danger) const;

    void set_worker(Event& event, Slot worker) const;
    void set_job(Event& event, Slot job) const;

private:
    void describe(EventKind kind, Slot worker) const;
    [[nodiscard]] Event* add_worker_event(EventKind kind, Slot worker) const;
    [[nodiscard]] Event* add_task_event(EventKind kind, Slot worker) const;
    [[nodiscard]] Event* add_job_event(EventKind kind, Slot job) const;
    [[nodiscard]] Event* add_load_event(EventKind kind, Slot worker, const Load& load) const;

    EventLog& log_;
    const WorkerStore& workers_;
    const Walkers& walkers_;
    const JobStore& jobs_;
};

}  // namespace throng::colony
