// A map's layers as one list, each with what it has from the groups around it.
#pragma once

#include <span>

#include "tiled_shapes.hpp"

namespace throng::io::tiled {

struct Layer {
    const Element* element = nullptr;
    std::string path{};  ///< "group/name".
    Marks marks{};
    Point offset{};         ///< In pixels.
    bool is_named = false;  ///< As a layer of walls.

    [[nodiscard]] bool has_tiles() const { return element->name == "layer"; }
};

/// Those of tiles and of objects, from the bottom up. Each of `walls` must be the name or the path
/// of one, or of a group.
std::vector<Layer> list_layers(MapFiles& files, std::span<const std::string> walls);

/// "its layers are ...", for a message.
std::string describe_layers(std::span<const Layer> layers);

}  // namespace throng::io::tiled
