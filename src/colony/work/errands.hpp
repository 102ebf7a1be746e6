// Runs the errands that are due in a tick.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

/// One after another, by slot.
void run_errands(World& world);

/// Runs those that concern only their own worker, the ground and the board beside the moves, and
/// then the rest.
void run_errands_and_moves(World& world, Walkers::Hooks hooks);

}  // namespace throng::colony
