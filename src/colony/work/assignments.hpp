// Giving a worker an assignment and taking it away. job_driver.hpp has it carried out.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

/// Notes the step that the board has given a worker.
void follow_step(Worker& worker, const jobs::Step& step);
/// Notes a new assignment, of which `step` is the first.
void take_assignment(World& world, const jobs::Step& step, Task task);
/// For an assignment that has come to its end, with its cargo put down or used up.
void finish_assignment(World& world, Slot worker);
/// Gives up any assignment or request and drops its cargo. It then does nothing until told.
void drop_assignment(World& world, Slot worker, Cause cause);
/// The same, for an assignment that the board has ended already.
void clear_assignment(World& world, Slot worker, Cause cause);
/// For a worker that is free, having finished nothing. One with a mind goes on with its
/// instruction.
void seek_work(World& world, Slot worker);

/// Has a worker turn to a step at its next errand.
void turn_to(World& world, Slot worker, const jobs::Step& step);
/// Has a worker take up a reservation, which has replaced its assignment on the board.
void begin_use(World& world, const jobs::Step& step, Tick ticks);
/// Notes a reservation of a worker that had no assignment, for its mind to take up later.
void put_on_hold(World& world, const jobs::Step& step);

/// Redirects the workers whose assignments the board has changed, or has them seek other work.
/// Call after anything that changes items, stockpiles or jobs. `cause` says what that was.
void handle_changes(World& world, Cause cause = Cause::claim_lost);
/// For one that has already been taken from the board.
void handle_change(World& world, const jobs::Change& change);
/// The same, right after a job has finished, which ends its helpers' assignments.
void release_helpers(World& world, Slot job);

/// Forgets a job that the board no longer has.
void close_job(World& world, Slot job);

}  // namespace throng::colony
