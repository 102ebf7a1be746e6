// Where an object lies, in tiles.
#pragma once

#include "throng/colony/commands.hpp"
#include "throng/core/function_ref.hpp"
#include "throng/nav/layout.hpp"
#include "tiled_files.hpp"

namespace throng::io::tiled {

struct Point {
    double x = 0;
    double y = 0;
};

/// From Tiled's pixels to the map's tiles.
struct Projection {
    Point tile_size{};
    bool is_isometric = false;
    Position origin{};                 ///< Tiled's name for the map's first cell.
    nav::Layout layout{};              ///< Of the cells from that one on.
    double line_pitch = 0;             ///< How far apart staggered rows or columns are.
    bool is_first_line_moved = false;  ///< Tiled's row or column 0.

    [[nodiscard]] bool is_staggered() const { return layout.stagger != nav::Stagger::none; }
    [[nodiscard]] bool has_staggered_columns() const {
        return layout.stagger == nav::Stagger::odd_columns ||
               layout.stagger == nav::Stagger::even_columns;
    }
    /// The tile of a cell, by Tiled's name for it.
    [[nodiscard]] Position tile_of(Position cell) const { return layout.to_grid(cell - origin); }

    /// Of an object's coordinates, in a layer that is drawn `offset` pixels aside.
    [[nodiscard]] Point to_tiles(Point pixels, Point offset) const;
    /// Turns an offset in an object's coordinates clockwise, as Tiled does: on the screen.
    [[nodiscard]] Point turn(Point offset, double cos, double sin) const;
    /// The size of a tile in an object's coordinates.
    [[nodiscard]] Point unit() const {
        if (has_staggered_columns()) return {line_pitch, tile_size.y};
        return {is_isometric ? tile_size.y : tile_size.x,
                is_staggered() ? line_pitch : tile_size.y};
    }
};

class Shape {
public:
    Shape(const Object& object, Point layer_offset, const Projection& projection);

    /// The tile on which it stands, which may be off the map.
    [[nodiscard]] Position foot() const;
    /// The tiles whose centres its bounding box holds.
    [[nodiscard]] colony::Rectangle bounds() const;
    /// Visits those of the map whose centres it holds, row by row.
    void fill(nav::Size map, Allowance& work, FunctionRef<void(Position)> visit) const;
    /// Visits those, and the ones through which its line runs, some perhaps twice.
    void cover(nav::Size map, Allowance& work, FunctionRef<void(Position)> visit) const;

private:
    void trace(nav::Size map, Allowance& work, FunctionRef<void(Position)> visit) const;

    Location here_;
    std::vector<Point> corners_;
    /// A polyline, or the middle of a box that turning on an isometric map can make too thin to
    /// hold the centre of a tile in every row.
    std::vector<Point> line_;
    Point foot_;
    bool is_line_;
    bool is_on_hexagons_;
};

}  // namespace throng::io::tiled
