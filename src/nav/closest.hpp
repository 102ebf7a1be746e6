// The tiles of an area that are nearest to a target, without flooding the area.
#pragma once

#include <vector>

#include "regions.hpp"

namespace throng::nav {

/// Fills `tiles`, sorted, with every tile of `area` at the least straight-line distance from
/// `target`. Reads rings of chunks around the target until no nearer tile can follow.
void find_closest_tiles(const Regions& regions, Area area, Position target,
                        std::pmr::vector<Position>& tiles);

}  // namespace throng::nav
