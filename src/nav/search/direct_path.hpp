// Most trips in a colony are short and nearly clear. They need no search.
#pragma once

#include <vector>

#include "map/terrain.hpp"

namespace throng::nav {

/// Extends `tiles` to `to` by a path on even ground that costs what the metric says, if there is
/// one, and says whether it did. It may miss one that is over 56 tiles long.
bool find_direct_path(const Terrain& terrain, Position to, std::pmr::vector<Position>& tiles);

/// Asks for what that reads first.
void prefetch_direct_path(const Terrain& terrain, Position from, Position to);

}  // namespace throng::nav
