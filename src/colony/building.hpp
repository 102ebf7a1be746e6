// The rule for walls: none is finished on a worker, nor so that it cuts a worker or an open job off
// from the larger side.
#pragma once

#include "world.hpp"

namespace throng::colony {

/// Takes a wall job off offer, revoking its assignment, if it would trap another job.
bool hold_if_trapping(World& world, Slot job);

/// Whether a builder whose work is done may finish its wall now. If not, this has asked others to
/// move and had the builder wait, sent it round to the safe side, or held its job.
bool clear_to_build(World& world, Slot builder);

/// Offers again the held jobs that something has freed.
void review_held_walls(World& world);

}  // namespace throng::colony
