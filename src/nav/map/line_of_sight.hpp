// Line-of-sight tests, and the smoothing of paths with them.
#pragma once

#include <span>
#include <vector>

#include "map/terrain.hpp"

namespace throng::nav {

/// Whether every tile that the line between two tiles' centres touches is open and costs at most
/// `most`. Both are on the map.
bool is_line_clear(const Terrain& terrain, Position from, Position to, std::uint8_t most);

/// Fills `corners` with the ends of straight legs that can stand in for the walkable path `tiles`.
void smooth(const Terrain& terrain, std::span<const Position> tiles,
            std::pmr::vector<Position>& corners);

}  // namespace throng::nav
