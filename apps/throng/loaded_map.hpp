// The map that `throng path` and `throng map` work on.
#pragma once

#include <filesystem>
#include <vector>

#include "commands.hpp"
#include "throng/io/surface.hpp"
#include "throng/nav/grid.hpp"
#include "throng/nav/layout.hpp"

namespace throng::cli {

struct LoadedMap {
    nav::Grid grid;
    /// The user gives and gets its cells. They are the grid's tiles unless they are staggered.
    nav::Layout layout;
    Mover mover;
    std::vector<std::filesystem::path> files;
    std::vector<io::Surface> surfaces{};
};

LoadedMap load_map(const MapSource& source);

}  // namespace throng::cli
