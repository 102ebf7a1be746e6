// Changing a tile, and making room for it.
#pragma once

#include "world.hpp"

namespace throng::colony {

/// The open tile nearest to `at` in a straight line, other than `at`: on its level if there is one,
/// and among equals in the largest area.
std::optional<Position> nearest_open_tile(const nav::Grid& grid, Position at);

/// Whether a wall at `at` would have to move a worker or an item.
bool is_occupied(const World& world, Position at);

/// What is on the tile, if it becomes a wall, goes to `aside`.
void set_tile(World& world, Position at, nav::Tile tile, Position aside);

}  // namespace throng::colony
