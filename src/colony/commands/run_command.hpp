// What each command does.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

void execute(World& world, Slot order);

}  // namespace throng::colony
