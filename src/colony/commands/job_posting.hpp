// Puts jobs on the ground and on the board, and takes them off again.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

/// All the copies of an order.
void post_jobs(World& world, Slot order);
/// With all that come after it.
void cancel_job(World& world, jobs::JobId job);

}  // namespace throng::colony
