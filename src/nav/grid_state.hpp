// What a Grid owns. It never moves, so pathfinders can point at it.
#pragma once

#include "cut_finder.hpp"
#include "regions.hpp"
#include "terrain.hpp"

namespace throng::nav {

struct GridState {
    GridState(const GridOptions& options, Memory* memory)
        : terrain(options.size, options.tiles, memory),
          regions(terrain, memory),
          cuts(memory),
          changed(memory) {}

    Terrain terrain;
    Regions regions;
    CutFinder cuts;
    std::pmr::vector<Box> changed;
    std::uint64_t revision = 0;  ///< Counts the edits that changed a tile.
};

const GridState& state_of(const Grid& grid);

}  // namespace throng::nav
