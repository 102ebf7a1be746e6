// How Godot's cells map to a nav grid's positions, and to points in a layer's local space.
//
// A nav grid has the same neighbours everywhere, which the cells of most isometric and hexagonal
// layouts have not. Such cells are laid into the grid at a slant, with walls around them.
#pragma once

#include "engine.hpp"
#include "throng/core/position.hpp"

namespace throng::godot {

/// Which cells are neighbours. The enums are numbered as TileSet's are.
struct Tiling {
    enum class Shape : std::uint8_t { square, isometric, half_offset, hexagon };
    enum class Order : std::uint8_t {
        stacked,
        stacked_offset,
        stairs_right,
        stairs_down,
        diamond_right,
        diamond_down,
    };

    /// Takes a TileSet's `tile_shape`, `tile_layout` and `tile_offset_axis`, and checks them.
    static Tiling of(std::int64_t shape, std::int64_t order, std::int64_t offset_axis);

    /// Returns a cell's place along axes on which all cells have the same neighbours.
    [[nodiscard]] Vector2i straighten(Vector2i cell) const;
    /// Returns the cell that `straighten` gives this place for.
    [[nodiscard]] Vector2i cell_of(Vector2i straight) const;
    /// Whether `straighten` changes no cell.
    [[nodiscard]] bool is_straight() const;
    /// Whether a cell has six neighbours, as half-offset squares have too.
    [[nodiscard]] bool is_hexagonal() const {
        return shape == Shape::half_offset || shape == Shape::hexagon;
    }
    /// Whether both give every cell the same straight place.
    [[nodiscard]] bool straightens_like(Tiling other) const;
    friend bool operator==(Tiling, Tiling) = default;

    Shape shape = Shape::square;
    Order order = Order::stacked;
    bool is_vertical = false;
};

struct CellLayout {
    /// Reads what `save` wrote, and refuses a damaged one.
    static CellLayout load(const Dictionary& state);
    /// Adds the keys "origin", "cell_size", "offset" and "layout".
    void save(Dictionary& state) const;

    /// Returns a cell's position, which is off the grid if the cell is.
    [[nodiscard]] Position place_of(Vector2i cell, std::int32_t level = 0) const;
    [[nodiscard]] Vector2i cell_of(Position at) const {
        return tiling.cell_of({at.x + origin.x, at.y + origin.y});
    }
    [[nodiscard]] std::int32_t level_of(Position at) const { return at.z + origin.z; }

    /// Returns the point of a position, which may lie between tiles. In 2D that is (x, y, 0) as
    /// from `map_to_local`, and in 3D the centre of the cell's floor.
    [[nodiscard]] Vector3 point_at(float x, float y, float z) const {
        x += static_cast<float>(origin.x);
        y += static_cast<float>(origin.y);
        z += static_cast<float>(origin.z);
        const float across = offset.x + x * x_step_.x + y * y_step_.x + z * level_shift.x;
        const float down = offset.y + x * x_step_.y + y * y_step_.y + z * level_shift.y;
        return is_3d ? Vector3{across, floor_height + z * level_height, down}
                     : Vector3{across, down, 0};
    }
    [[nodiscard]] Vector3 point_at(Position at) const {
        return point_at(static_cast<float>(at.x), static_cast<float>(at.y),
                        static_cast<float>(at.z));
    }
    /// Returns the x and y of a position's point, or in 3D its x and z.
    [[nodiscard]] Vector2 flat_point_at(Position at) const { return flat(point_at(at)); }
    /// Returns a point in the plane of the map: its x and y, or in 3D its x and z.
    [[nodiscard]] Vector2 flat(Vector3 point) const { return {point.x, is_3d ? point.z : point.y}; }
    /// Returns the cell that a point lies in. The level matters only where 2D levels are shifted.
    [[nodiscard]] Vector2i cell_at(Vector3 point, std::int32_t level = 0) const;
    /// Returns the level that a 3D point lies in or stands on, and 0 in 2D.
    [[nodiscard]] std::int32_t level_at(Vector3 point) const;

    /// Whether a Rect2i of cells is a box of positions.
    [[nodiscard]] bool keeps_rectangles() const { return tiling.is_straight(); }
    [[nodiscard]] bool is_hexagonal() const { return tiling.is_hexagonal(); }
    /// Returns the smallest box that holds the positions of a rectangle of cells on one level.
    [[nodiscard]] Box box_around(Rect2i cells, std::int32_t level = 0) const;

    /// Sets the size of a tile, or of a GridMap's cell along x and z. Set `tiling` first.
    void set_cell_size(Vector2 size);
    [[nodiscard]] Vector2 cell_size() const { return cell_size_; }

    Tiling tiling{};
    Position origin{};      ///< The straight place and the level of the grid's position (0, 0, 0).
    Vector2 offset{};       ///< The point of cell (0, 0) on level 0. In 3D, its x and z.
    Vector2 level_shift{};  ///< In 2D, how far each level is drawn from the one below.
    bool is_3d = false;
    float floor_height = 0;  ///< In 3D, the y of the floor of level 0.
    float level_height = 1;

private:
    Vector2 cell_size_{1, 1};
    Vector2 x_step_{1, 0};  ///< From one position's point to the next one's.
    Vector2 y_step_{0, 1};
};

/// Returns "(x, y)", and the level too unless it is 0.
std::string text_of(Vector2i cell, std::int64_t level = 0);

}  // namespace throng::godot
