// Checks a command and turns it into an order on the agenda.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

/// Returns the command's number. A command that is refused leaves no trace.
Result<std::uint64_t> accept(World& world, const Command& command, Schedule schedule);
Result<> accept(World& world, const Bias& bias);

std::uint64_t hash_order(const Order& order);

}  // namespace throng::colony
