// What the rules of an assignment tell the rules that are built on them. All is called from one
// thread.
#pragma once

#include "data/jobs.hpp"

namespace throng::colony {

/// For a worker that has orders. A call that returns true has taken charge of the worker.
class OrderHooks {
public:
    /// The board has given it an assignment.
    virtual bool on_assigned(Slot worker) = 0;
    virtual bool on_assignment_done(Slot worker) = 0;
    /// It has stopped walking, has come back, or has lost its assignment.
    virtual bool on_free(Slot worker) = 0;
    /// It has been stopped in whatever it was doing.
    virtual void on_stopped(Slot worker, Cause cause) = 0;
    /// The board has new terms for a job, and may have ended the order for it.
    virtual void on_reposted(Slot job) = 0;
    /// For any job, while some job is forced. `cause` is none if the job was finished.
    virtual void on_job_closed(const EndedJob& job, Cause cause) = 0;

protected:
    OrderHooks() = default;
    ~OrderHooks() = default;
};

/// For the jobs that have a target, and their workers.
class TargetHooks {
public:
    /// The leader of such a job is about to lose it.
    virtual void on_abandoned(Slot job) = 0;
    virtual void on_job_closed(Slot job) = 0;
    /// The board has changed the reservation of a downed worker.
    virtual void on_bed_lost(Slot worker) = 0;
    /// Any worker is on another tile.
    virtual void on_moved(Slot worker) = 0;

protected:
    TargetHooks() = default;
    ~TargetHooks() = default;
};

}  // namespace throng::colony
