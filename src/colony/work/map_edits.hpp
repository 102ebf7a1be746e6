// Changing the map, and making room for it.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

/// Workers that can no longer stand where they are, and items in a new wall, move to the nearest
/// place, or the items to `aside` if it is given. If there is no place it fails, and leaves the
/// tile as it was.
Result<> set_tile(World& world, Position at, nav::Tile tile, std::optional<Position> aside);

void add_link(World& world, const nav::Link& link);
/// False if there is none.
bool remove_link(World& world, Position a, Position b);

}  // namespace throng::colony
