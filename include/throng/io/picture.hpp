// Pictures of a colony or of paths: a panel for each level, and a legend.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "throng/colony/views.hpp"
#include "throng/core/result.hpp"
#include "throng/io/surface.hpp"
#include "throng/nav/cost_overlay.hpp"
#include "throng/nav/grid.hpp"
#include "throng/nav/layout.hpp"

namespace throng::io {

struct PictureOptions {
    std::span<const Surface> surfaces{};  ///< For the legend.
    Mover mover{};                        ///< Whose areas a picture of paths shows.
    /// If it has staggered hexagons, a picture of paths shows them as they lie, and not the grid.
    nav::Layout layout{};
    const nav::CostOverlay* costs = nullptr;  ///< A picture of paths tints the tiles that have one.
};

/// Writes a PNG. Small maps are enlarged, and maps over about 4,000 pixels a side reduced.
Result<> write_picture(const colony::Snapshot& snapshot, const std::filesystem::path& file,
                       const PictureOptions& options = {});

struct DrawnPath {
    std::vector<Position> tiles{};
    Position target{};  ///< Marked whether or not the path reaches it.
};

/// The same for a map, its areas and paths on it.
Result<> write_picture(const nav::Grid& grid, std::span<const DrawnPath> paths,
                       const std::filesystem::path& file, const PictureOptions& options = {});

}  // namespace throng::io
