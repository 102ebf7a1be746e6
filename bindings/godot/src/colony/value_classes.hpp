// ThrongTile and ThrongResult, which only hold values.
#pragma once

#include "cell_map.hpp"
#include "classes.hpp"

namespace throng::godot {

struct TileResource final : Instance {
    static constexpr const char* name = "ThrongTile";

    static Reference<TileResource> of(nav::Tile tile, const CellMap& map);
    /// Refuses a weight that no tile has, and a surface that the map has not.
    [[nodiscard]] nav::Tile tile(const CellMap& map) const;

    bool solid = false;
    double weight = 1;
    bool ladder = false;
    std::string surface;
};

struct ResultObject final : Instance {
    static constexpr const char* name = "ThrongResult";

    std::int64_t command = -1;
    std::string error;
    Strings warnings;
    Int64s workers;
    Int64s jobs;
    Int64s stacks;
    Int64s stockpiles;
};

Reference<ResultObject> object_of_result(const CellMap& map, const colony::CommandResult& result);
void register_value_classes();

}  // namespace throng::godot
