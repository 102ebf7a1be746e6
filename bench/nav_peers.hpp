// The pathfinders that `./dev bench nav` compares.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "throng/io/map_file.hpp"

namespace throng::bench {

/// Produces the whole path, and returns its length. With `closest`, to the reachable tile that is
/// nearest to an unreachable target. Otherwise that has a length of 0.
using FindPath = std::function<double(const nav::PathQuery&)>;

/// Compressed sparse rows. `astar_search` resets every vertex for each query. The other resets only
/// those that the last query touched, which is much faster for short trips.
FindPath make_boost(const io::Map& map, bool resets_all);
/// Its paths are not always the shortest, and it has no closest tile.
FindPath make_libtcod(const io::Map& map);

/// Labels every open tile by flood fill, and returns the number of areas.
std::int64_t relabel(const io::Map& map, std::vector<std::uint32_t>& labels);

}  // namespace throng::bench
