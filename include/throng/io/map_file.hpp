// Map files, and files of path queries. docs/maps.md describes the formats.
//
//     io::Map map = io::read_map("valley.txt").value();
//     nav::Grid grid = nav::Grid::create({.size = map.size, .tiles = map.tiles}).value();
//
// An error's message starts with the file and the line.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "throng/core/result.hpp"
#include "throng/nav/pathfinder.hpp"

namespace throng::io {

struct Map {
    nav::Size size{};
    std::vector<nav::Tile> tiles{};       ///< Ordered by `Size::index_of`.
    std::vector<std::string> warnings{};  ///< What is allowed but looks like a mistake.
};

struct MapOptions {
    /// The layers or groups of a Tiled map whose tiles and shapes are the walls. If empty, the
    /// map's own `collides` properties and collision shapes decide.
    std::vector<std::string> walls{};
};

/// A Tiled map, a Moving AI map or a text file of tiles, told apart by name and content.
Result<Map> read_map(const std::filesystem::path& file, const MapOptions& options = {});

/// The rows of a Moving AI `.scen` file, each checked to lie on a map of this size.
Result<std::vector<nav::PathQuery>> read_queries(const std::filesystem::path& file, nav::Size map);

}  // namespace throng::io
