// Translates between what a Godot game says, in cells and names, and a colony's positions and
// numbers.
#pragma once

#include "cell_layout.hpp"
#include "throng/colony/commands.hpp"

namespace throng::godot {

/// Stands for a level that the game has not named. It is far from any real one.
inline constexpr std::int64_t auto_level = -32768;

struct CellMap {
    /// With `auto_level`, gives the highest floor of voxel ground, and otherwise level 0, or the
    /// lowest if there is no such level. The position may be off the map.
    [[nodiscard]] Position place_of(Vector2i cell, std::int64_t level) const;
    /// Refuses a cell that is off the map.
    [[nodiscard]] Position checked_place_of(Vector2i cell, std::int64_t level) const;
    /// Says whether the game's map has the position. A grid may have more, as padding.
    [[nodiscard]] bool contains(Position at) const;
    [[nodiscard]] std::int32_t lowest_z() const;
    [[nodiscard]] std::int32_t z_of(std::int64_t level) const;

    /// Returns rectangles of the grid that together cover exactly these cells. That is one, unless
    /// the layout is slanted. The area may be given from any corner.
    [[nodiscard]] std::vector<colony::Rectangle> rectangles_of(Rect2i area) const;
    /// Returns those rectangles as boxes over some levels, and none for cells that are off the map.
    [[nodiscard]] std::vector<Box> boxes_of(Rect2i area, std::int32_t lowest,
                                            std::int32_t highest) const;
    /// Returns the largest rectangle of the grid that lies inside these cells.
    [[nodiscard]] colony::Rectangle rectangle_inside(Rect2i area) const;

    [[nodiscard]] std::int64_t mover_named(const std::string& name) const;

    /// Returns the unit vector, in the layer's space, of a step along the grid's axes.
    [[nodiscard]] Vector2 direction_of(std::int32_t x, std::int32_t y) const;
    /// Rewrites the positions in one of the colony's sentences as cells.
    [[nodiscard]] std::string in_cells(std::string_view sentence) const;

    /// Returns an error in cells, and with what a game in Godot does about it.
    [[nodiscard]] std::string message_of(const Error& error) const;

    /// Gives the value, or refuses with the error in cells.
    template <class T>
    T check(Result<T>&& result) const {
        if (!result) refuse(message_of(result.error()));
        return std::move(result).value();
    }

    CellLayout layout{};
    std::vector<std::string> movers{};
    std::vector<std::string> surfaces{};
    const nav::Grid* grid = nullptr;
    std::optional<Rect2i> region{};  ///< Of slanted cells, which do not fill the grid.
};

}  // namespace throng::godot
