// Several TileMapLayers or GridMaps, read as one map.
//
// Layers count from the first to the last. A solid tile makes its cell solid. A tile with a weight
// or a surface is a floor, and replaces all that is under it, as a bridge does. A ladder opens its
// cell. Any other tile is a decoration, and changes nothing.
#pragma once

#include "grid_extent.hpp"
#include "map_layer.hpp"

namespace throng::godot {

struct LayerSource {
    Variant node;
    DataNames names;
};

/// It remembers what it has read of a tile set, so make a new one for each batch of cells.
class MapStack {
public:
    struct Contents {
        GridExtent extent;
        CellLayout layout;  ///< Without its origin.
        std::vector<GridCell> cells;
    };

    MapStack(const Array& layers, const Variant& settings);
    MapStack(std::span<const LayerSource> sources, GridRules rules);

    /// Reads every cell. Refuses layers that do not line up.
    Contents read_all();
    /// Reads one cell. In a GridMap, a block also decides the ground of the cell over it.
    nav::Tile read_tile(Vector2i cell, std::int32_t level);

private:
    void add(const LayerSource& source);
    void lay_tile(MapLayer& layer, Position cell, std::optional<TileFacts>& under) const;
    std::optional<TileFacts> facts_at(Position cell);
    [[nodiscard]] GridCell to_cell(const std::optional<TileFacts>& own,
                                   const std::optional<TileFacts>& below) const;
    [[nodiscard]] CellLayout line_up() const;
    [[nodiscard]] GridExtent extent_of(std::span<const std::vector<Position>> used) const;
    void warn_of_mistakes() const;

    std::unique_ptr<const GridRules> rules_;  ///< The layers point to them.
    std::vector<std::unique_ptr<MapLayer>> layers_;
    bool is_3d_ = false;
};

}  // namespace throng::godot
