// Turns the player's orders into commands. For the simulation's thread, so that each order is
// judged by the colony as it is now, and not by a frame that may be some ticks old.
#pragma once

#include "frame.hpp"
#include "throng/colony/colony.hpp"

namespace throng::view {

/// Returns the commands that carry out an order, or an error that says why there are none.
Result<std::vector<colony::Command>> commands_for(const Order& order, const colony::Colony& colony);
/// Returns a message if an event says that an order could not be carried out.
std::optional<std::string> describe_failure(const colony::Event& event);

}  // namespace throng::view
