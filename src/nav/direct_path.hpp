// Most trips in a colony are short and nearly clear. They need no search.
#pragma once

#include <vector>

#include "goal.hpp"
#include "terrain.hpp"

namespace throng::nav {

/// Tries a few walks that cost what the goal's estimate says, and so are shortest. If one is clear,
/// fills `tiles` with it and returns true. `from` is open.
bool find_direct_path(const Terrain& terrain, Position from, Goal goal,
                      std::pmr::vector<Position>& tiles);

}  // namespace throng::nav
