// Where the copies of a command go.
#pragma once

#include "world.hpp"

namespace throng::colony {

/// Calls `place` with a position for each copy, until it returns false. Warns if tiles run out.
void for_each_copy(World& world, Order& order, FunctionRef<bool(Position)> place);

}  // namespace throng::colony
