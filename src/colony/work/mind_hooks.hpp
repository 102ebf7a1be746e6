// What the rules of work ask of a worker that has a mind.
#pragma once

#include "data/names.hpp"
#include "throng/colony/commands.hpp"

namespace throng::colony {

/// The rules call these for no other worker, and those that are not const from one thread.
class MindHooks {
public:
    /// The board has given it an assignment. Returns false if that goes on hold.
    virtual bool on_assigned(Slot worker) = 0;
    virtual void on_assignment_done(Slot worker) = 0;
    /// It has stopped walking, has been moved, or has lost its assignment.
    virtual void on_free(Slot worker) = 0;
    virtual void on_held_assignment_lost(Slot worker) = 0;
    /// It has put down a load for jobs that it will do itself.
    virtual void on_supplied_itself(Slot worker) = 0;
    /// What it was using has been taken from it, with so many ticks to go.
    virtual void on_use_cut_short(Slot worker, Tick left) = 0;

    /// Stops its mind until the worker is next free. It leaves the assignment to the caller.
    virtual void suspend(Slot worker) = 0;
    /// Takes its mind away for good. It leaves the assignment to the caller.
    virtual void remove_mind(Slot worker) = 0;
    virtual void satisfy(Slot worker, Slot need) = 0;
    [[nodiscard]] virtual bool is_suspended(Slot worker) const = 0;
    /// Whether it would flee, were it to walk into a danger now.
    [[nodiscard]] virtual bool would_flee(Slot worker) const = 0;
    /// Whether its script has chosen its job, which is then worth any detour.
    [[nodiscard]] virtual bool has_claimed_job(Slot worker) const = 0;

protected:
    MindHooks() = default;
    ~MindHooks() = default;
};

}  // namespace throng::colony
