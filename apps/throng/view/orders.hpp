// Turns the player's orders into commands. For the simulation's thread, so that each order is
// judged by the colony as it is now, and not by a frame that may be some ticks old.
#pragma once

#include "forced_jobs.hpp"
#include "frame.hpp"

namespace throng::view {

/// Returns the commands that carry out an order, or an error that says why there are none.
Result<std::vector<colony::Command>> commands_for(const Order& order, const colony::Colony& colony,
                                                  const ForcedJobs& forced);

}  // namespace throng::view
