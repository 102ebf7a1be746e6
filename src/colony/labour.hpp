// A worker's life: ask for work, follow the board's steps, finish or give up, and ask again.
#pragma once

#include "world.hpp"

namespace throng::colony {

/// Takes up new assignments.
void begin_assignments(World& world, std::span<const jobs::Step> steps);
/// Does what the alarms that are due were set for.
void run_errands(World& world);

void seek_work(World& world, Slot worker);
/// Gives up any assignment or request and drops its cargo. It then does nothing until told.
void stand_down(World& world, Slot worker);
/// Stands down the workers whose assignments the board has ended, and has them seek other work.
/// Call after anything that changes items, stockpiles or jobs.
void handle_revocations(World& world);

/// Forgets a job that the board no longer has.
void close_job(World& world, Slot job);

}  // namespace throng::colony
