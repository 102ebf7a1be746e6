// Carries out an assignment: has the worker walk to each of the board's steps, and do it.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

/// Takes up new assignments.
void begin_assignments(World& world, std::span<const jobs::Step> steps);
/// Sets about the assignment that is on hold.
void start_held_assignment(World& world, Slot worker);
/// Does what an alarm was set for. Call `handle_changes` after it.
void run_errand(World& world, Slot worker);

}  // namespace throng::colony
