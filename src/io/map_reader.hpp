// All that a scenario takes from a map file.
#pragma once

#include "throng/colony/commands.hpp"
#include "tile_text.hpp"

namespace throng::io {

struct ObjectProperty {
    std::string name{};
    std::string value{};
    std::vector<ObjectProperty> members{};  ///< If its type is a class.
};

/// An object of a Tiled map that stands for a command.
struct MapObject {
    std::string_view table{};  ///< "stockpiles", "items", "workers" or "jobs".
    std::int64_t line = 0;
    std::string name{};
    Position at{};
    std::optional<colony::Rectangle> area{};  ///< Instead, if it is drawn over several tiles.
    std::vector<ObjectProperty> properties{};
};

struct MapContents {
    Map map{};
    std::vector<MapObject> objects{};
};

/// As the public `read_map`, but throws. The legend applies to text files of tiles.
MapContents read_map_contents(const std::filesystem::path& file, const MapOptions& options,
                              const Legend& legend);

}  // namespace throng::io
