// What the rules of work ask of a worker that has a mind.
#pragma once

#include "data/names.hpp"

namespace throng::colony {

/// The rules call these for no other worker, and all but the last from one thread.
class MindHooks {
public:
    /// The board has given it an assignment. Returns false if that goes on hold.
    virtual bool on_assigned(Slot worker) = 0;
    virtual void on_assignment_done(Slot worker) = 0;
    /// It has stopped walking, has been moved, or has lost its assignment.
    virtual void on_free(Slot worker) = 0;
    virtual void on_held_assignment_lost(Slot worker) = 0;
    /// Whether its script has chosen its job, which is then worth any detour.
    [[nodiscard]] virtual bool has_claimed_job(Slot worker) const = 0;

protected:
    MindHooks() = default;
    ~MindHooks() = default;
};

}  // namespace throng::colony
