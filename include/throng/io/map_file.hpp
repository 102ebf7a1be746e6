// Map files, and files of path queries. docs/maps.md describes the formats.
//
//     io::Map map = io::read_map("valley.txt").value();
//     nav::Grid grid = nav::Grid::create(map.grid_options()).value();
//
// An error's message starts with the file and the line.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "throng/core/result.hpp"
#include "throng/nav/layout.hpp"
#include "throng/nav/pathfinder.hpp"

namespace throng::io {

struct Map {
    nav::Size size{};
    std::vector<nav::Tile> tiles{};       ///< Ordered by `Size::index_of`.
    std::vector<std::string> warnings{};  ///< What is allowed but looks like a mistake.
    /// Converts between the file's cells and those tiles. They differ only for Tiled's hexagonal
    /// and staggered maps, which are laid into a larger grid.
    nav::Layout layout{};

    /// Returns options that point at `tiles`, with 6 neighbours for hexagons and else 8.
    [[nodiscard]] nav::GridOptions grid_options() const {
        return {size, tiles, layout.neighbours()};
    }
};

/// How a Tiled map marks its walls and costs.
struct MapOptions {
    /// The layers or groups of a Tiled map whose tiles and shapes are the walls. If empty, the
    /// map's own `collides` properties and collision shapes decide.
    std::vector<std::string> walls{};
    /// The properties that make a wall, in place of `collides`: "solid" where that is true,
    /// "walkable=false" where it has that value, and "class=Wall" for a class.
    std::vector<std::string> wall_properties{};
    /// The property that slows the ground, in place of `cost`. An empty name is for none.
    std::optional<std::string> cost_property{};
    /// The `.tiled-project` file with the defaults of the map's classes. If empty, it is looked for
    /// in the map's folder and those above.
    std::filesystem::path project{};
};

/// A Tiled map, a Moving AI map or a text file of tiles, told apart by name and content.
Result<Map> read_map(const std::filesystem::path& file, const MapOptions& options = {});

/// The rows of a Moving AI `.scen` file, each checked to be for a map of this size and to lie on
/// it.
Result<std::vector<nav::PathQuery>> read_queries(const std::filesystem::path& file, nav::Size map);

}  // namespace throng::io
