// The rule for walls: none is finished on a worker, nor so that it cuts a worker or an open job off
// from the larger side. Any new tile that may close a way counts as a wall: on voxel ground every
// one, and elsewhere another surface.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

[[nodiscard]] bool builds_wall(const nav::Grid& grid, const JobStore& jobs, Slot job);

/// Takes `enclosure` for a wall job, and returns another job that its wall would trap, or
/// `no_slot`. That counts for the movers whose workers do the other job, or if there are none, for
/// mover 0.
Slot find_trapped_job(const World& world, EnclosureCheck& enclosure, Slot job);

/// Takes a wall job off offer, revoking its assignment, if it would trap another job.
bool hold_if_trapping(World& world, Slot job);

/// Whether a builder whose work is done may finish its wall now. If not, this has asked others to
/// move and had the builder wait, sent it round to the safe side, or held its job.
bool clear_to_build(World& world, Slot builder);

/// Offers again the held jobs that something has freed.
void review_held_walls(World& world);

}  // namespace throng::colony
