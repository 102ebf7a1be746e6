// One TileMapLayer or GridMap, and what each of its tiles says about walking.
#pragma once

#include <memory>

#include "grid_rules.hpp"

namespace throng::godot {

/// What a tile leaves out, the tile under it decides.
struct TileFacts {
    /// Reads a weight of 0 and an empty surface as left out.
    static TileFacts of(double weight, const std::string& surface, bool is_ladder,
                        const GridRules& rules);

    /// Whether the tile is made to be entered, as a door or a ladder is, whatever its collision.
    [[nodiscard]] bool is_passage() const { return is_ladder || surface.has_value(); }

    bool is_solid = false;
    bool is_ladder = false;
    std::optional<nav::Tile> weight{};
    std::optional<std::uint8_t> surface{};
};

class MapLayer {
public:
    explicit MapLayer(Variant given) : node(std::move(given)) {}
    MapLayer(const MapLayer&) = delete;
    MapLayer& operator=(const MapLayer&) = delete;
    virtual ~MapLayer() = default;

    /// Returns where its own cells are, without an origin.
    [[nodiscard]] virtual CellLayout layout() const = 0;
    /// Returns the level of all its cells. A GridMap has several, and gives 0.
    [[nodiscard]] virtual std::int32_t level() const = 0;
    /// Returns its painted cells as x, y and level.
    [[nodiscard]] virtual std::vector<Position> used_cells() const = 0;
    /// Returns nothing where no tile is painted.
    virtual std::optional<TileFacts> facts_at(Vector2i cell, std::int32_t level) = 0;
    /// Returns how far it lies from another of its class, in that one's local space. Refuses one
    /// whose cells cannot be laid on the other's by such a shift.
    [[nodiscard]] virtual Vector2 shift_from(const MapLayer& first) const = 0;
    /// Whether it has a way to say that a tile is solid.
    [[nodiscard]] virtual bool can_be_solid() const = 0;
    /// Returns the names by which the settings can refer to it or to its items.
    [[nodiscard]] virtual std::vector<std::string> names() const = 0;

    /// Returns the node's name in quotes, for a message.
    [[nodiscard]] std::string title() const;
    [[noreturn]] void refuse_to_line_up(const MapLayer& first, const std::string& why) const;

    Variant node;
};

/// The rules must outlive what these return.
std::unique_ptr<MapLayer> open_tile_map_layer(const Variant& node, const GridRules& rules,
                                              const DataNames& names);
std::unique_ptr<MapLayer> open_grid_map(const Variant& node, const GridRules& rules);

}  // namespace throng::godot
