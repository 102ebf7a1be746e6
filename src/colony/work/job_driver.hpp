// A worker's life: ask for work, follow the board's steps, finish or give up, and ask again.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

/// Takes up new assignments.
void begin_assignments(World& world, std::span<const jobs::Step> steps);
/// Does what an alarm was set for. Call `handle_changes` after it.
void run_errand(World& world, Slot worker);

/// For a worker that is free, having finished nothing. One with a mind goes on with its
/// instruction.
void seek_work(World& world, Slot worker);
/// Gives up any assignment or request and drops its cargo. It then does nothing until told.
void drop_assignment(World& world, Slot worker);
/// Has a worker take up a reservation, which has replaced its assignment on the board.
void begin_use(World& world, const jobs::Step& step, Tick ticks);
/// Notes a reservation of a worker that had no assignment, for its mind to take up later.
void put_on_hold(World& world, const jobs::Step& step);
/// Sets about the assignment that is on hold.
void start_held_assignment(World& world, Slot worker);
/// Redirects the workers whose assignments the board has changed, or has them seek other work.
/// Call after anything that changes items, stockpiles or jobs.
void handle_changes(World& world);
/// For one that has already been taken from the board.
void handle_change(World& world, const jobs::Change& change);

/// Forgets a job that the board no longer has.
void close_job(World& world, Slot job);

}  // namespace throng::colony
