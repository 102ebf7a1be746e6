// Tells from the tiles around an edit that it leaves the areas as they are.
#pragma once

#include "map/terrain.hpp"

namespace throng::nav {

/// See `Grid::is_local_edit`. `at` is on the map.
[[nodiscard]] bool is_local_edit(const Terrain& terrain, Position at, Tile tile);

}  // namespace throng::nav
