// Everything that can be wrong with a command before it runs.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

/// The error's `field` is the scenario key at fault.
Result<> validate(const World& world, const Command& command, Schedule schedule);
Result<> validate(const World& world, const Bias& bias);

}  // namespace throng::colony
