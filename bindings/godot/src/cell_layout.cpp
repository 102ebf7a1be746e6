#include "cell_layout.hpp"

#include <algorithm>
#include <cmath>

namespace throng::godot {
namespace {

using TileShape = Tiling::Shape;
using TileOrder = Tiling::Order;

/// Beyond every map, and small enough that no sum here overflows.
constexpr std::int32_t furthest_cell = 1 << 26;

/// Where a step along each of two axes leads on the screen, counted in half-steps: the distance
/// between two staggered lines of cells, and half that between two cells of a line.
struct CellAxes {
    Vector2i x;
    Vector2i y;

    friend bool operator==(CellAxes, CellAxes) = default;
};

constexpr CellAxes stairs_right_axes{{2, 0}, {1, 1}};
constexpr CellAxes stairs_down_axes{{1, 1}, {0, 2}};
constexpr CellAxes diamond_right_axes{{1, -1}, {1, 1}};
constexpr CellAxes diamond_down_axes{{1, 1}, {-1, 1}};

bool is_stacked(Tiling tiling) {
    return tiling.order == TileOrder::stacked || tiling.order == TileOrder::stacked_offset;
}

/// Stacked cells are stairs, once each line of them is moved back by its slant.
CellAxes axes_of_cells(Tiling tiling) {
    if (is_stacked(tiling)) return tiling.is_vertical ? stairs_down_axes : stairs_right_axes;
    if (tiling.order == TileOrder::stairs_right) return stairs_right_axes;
    if (tiling.order == TileOrder::stairs_down) return stairs_down_axes;
    return tiling.order == TileOrder::diamond_right ? diamond_right_axes : diamond_down_axes;
}

/// Both axes cross a side of the tile. On hexagons so does their difference, as nav requires.
CellAxes axes_of_grid(Tiling tiling) {
    if (tiling.is_hexagonal()) return tiling.is_vertical ? stairs_down_axes : stairs_right_axes;
    return tiling.order == TileOrder::diamond_right ? diamond_right_axes : diamond_down_axes;
}

Vector2i change_axes(Vector2i at, CellAxes from, CellAxes to) {
    const std::int64_t x = std::int64_t{at.x} * from.x.x + std::int64_t{at.y} * from.y.x;
    const std::int64_t y = std::int64_t{at.x} * from.x.y + std::int64_t{at.y} * from.y.y;
    constexpr int determinant = 2;  // Of all four pairs of axes.
    return {static_cast<std::int32_t>((x * to.y.y - y * to.y.x) / determinant),
            static_cast<std::int32_t>((y * to.x.x - x * to.x.y) / determinant)};
}

/// Moves a stacked cell along its line by the line's slant, forwards or with -1 back.
Vector2i add_slant(Tiling tiling, Vector2i cell, int direction) {
    if (!is_stacked(tiling)) return cell;
    const int line = tiling.is_vertical ? cell.x : cell.y;
    const int slant = (line + int{tiling.order == TileOrder::stacked_offset}) >> 1;
    (tiling.is_vertical ? cell.y : cell.x) += direction * slant;
    return cell;
}

Vector2 half_step_of(Tiling tiling, Vector2 size) {
    constexpr std::array between_lines{1.0F, 0.5F, 1.0F, 0.75F};  // By shape.
    const float across = between_lines.at(static_cast<std::size_t>(tiling.shape));
    return tiling.is_vertical ? Vector2{size.x * across, size.y / 2}
                              : Vector2{size.x / 2, size.y * across};
}

std::int32_t nearest_whole(double number) {
    constexpr double far = furthest_cell;
    if (std::isnan(number)) return furthest_cell;
    return static_cast<std::int32_t>(std::floor(std::clamp(number, -far, far) + 0.5));
}

/// Rounds the three axes of a hexagon, and lets the two that are surest decide the third.
Vector2i nearest_hexagon(double x, double y) {
    const Vector2i near{nearest_whole(x), nearest_whole(y)};
    const std::int32_t sum = nearest_whole(x + y);
    const double x_error = std::abs(near.x - x);
    const double y_error = std::abs(near.y - y);
    if (std::abs(sum - x - y) >= std::max(x_error, y_error)) return near;
    return x_error > y_error ? Vector2i{sum - near.y, near.y} : Vector2i{near.x, sum - near.x};
}

/// Half-offset squares lie like bricks: the line is found first, and then the brick in it.
Vector2i nearest_brick(double along, double line) {
    const std::int32_t whole_line = nearest_whole(line);
    return {nearest_whole(along + (line - whole_line) / 2), whole_line};
}

Vector2i nearest_tile(Tiling tiling, double x, double y) {
    if (tiling.shape == TileShape::hexagon) return nearest_hexagon(x, y);
    if (tiling.shape != TileShape::half_offset) return {nearest_whole(x), nearest_whole(y)};
    if (!tiling.is_vertical) return nearest_brick(x, y);
    const Vector2i turned = nearest_brick(y, x);
    return {turned.y, turned.x};
}

}  // namespace

Tiling Tiling::of(std::int64_t shape, std::int64_t order, std::int64_t offset_axis) {
    if (shape < 0 || shape > 3 || order < 0 || order > 5 || offset_axis < 0 || offset_axis > 1)
        refuse("the shape, the layout or the offset axis of the tiles is not one of TileSet's");
    if (shape == 0) return {};  // Godot ignores the others for squares.
    return {static_cast<Shape>(shape), static_cast<Order>(order), offset_axis == 1};
}

Vector2i Tiling::straighten(Vector2i cell) const {
    cell = {std::clamp(cell.x, -2 * furthest_cell, 2 * furthest_cell),
            std::clamp(cell.y, -2 * furthest_cell, 2 * furthest_cell)};
    if (shape == Shape::square) return cell;
    return change_axes(add_slant(*this, cell, -1), axes_of_cells(*this), axes_of_grid(*this));
}

Vector2i Tiling::cell_of(Vector2i straight) const {
    if (shape == Shape::square) return straight;
    return add_slant(*this, change_axes(straight, axes_of_grid(*this), axes_of_cells(*this)), 1);
}

bool Tiling::is_straight() const {
    return shape == Shape::square ||
           (!is_stacked(*this) && axes_of_cells(*this) == axes_of_grid(*this));
}

bool Tiling::straightens_like(Tiling other) const {
    return straighten({1, 0}) == other.straighten({1, 0}) &&
           straighten({0, 1}) == other.straighten({0, 1}) && is_straight() == other.is_straight();
}

Position CellLayout::place_of(Vector2i cell, std::int32_t level) const {
    const auto [x, y] = tiling.straighten(cell);
    return Position{x, y, std::clamp(level, -2 * furthest_cell, 2 * furthest_cell)} - origin;
}

Box CellLayout::box_around(Rect2i cells, std::int32_t level) const {
    const Position first = place_of(cells.position, level);
    Box box{first, first};
    // Lines are staggered in pairs, so the furthest cells are within one of a corner.
    const auto near_the_ends = [](std::int64_t start, std::int64_t size) {
        const std::int64_t last = std::max<std::int64_t>(size - 1, 0);
        const auto at = [&](std::int64_t i) {
            return static_cast<std::int32_t>(
                std::min<std::int64_t>(start + std::clamp<std::int64_t>(i, 0, last), INT32_MAX));
        };
        return std::array{at(0), at(1), at(last - 1), at(last)};
    };
    for (const std::int32_t y : near_the_ends(cells.position.y, cells.size.y)) {
        for (const std::int32_t x : near_the_ends(cells.position.x, cells.size.x)) {
            const Position at = place_of({x, y}, level);
            box = united(box, {at, at});
        }
    }
    return box;
}

void CellLayout::set_cell_size(Vector2 size) {
    cell_size_ = size;
    const bool is_square = tiling.shape == TileShape::square;
    const CellAxes axes = is_square ? CellAxes{{1, 0}, {0, 1}} : axes_of_grid(tiling);
    const Vector2 unit = is_square ? size : half_step_of(tiling, size);
    const auto scaled = [&](Vector2i axis) {
        return Vector2{static_cast<float>(axis.x) * unit.x, static_cast<float>(axis.y) * unit.y};
    };
    x_step_ = scaled(axes.x);
    y_step_ = scaled(axes.y);
}

Vector2i CellLayout::cell_at(Vector3 point, std::int32_t level) const {
    const double across = double{point.x} - offset.x - double{level_shift.x} * level;
    const double down =
        double{is_3d ? point.z : point.y} - offset.y - double{level_shift.y} * level;
    const double area = double{x_step_.x} * y_step_.y - double{x_step_.y} * y_step_.x;
    return tiling.cell_of(nearest_tile(tiling, (across * y_step_.y - down * y_step_.x) / area,
                                       (down * x_step_.x - across * x_step_.y) / area));
}

std::int32_t CellLayout::level_at(Vector3 point) const {
    constexpr double sunk = 0.01;  // A body that stands on a floor may be a little under it.
    return is_3d ? nearest_whole((double{point.y} - floor_height) / level_height + sunk - 0.5) : 0;
}

void CellLayout::save(Dictionary& state) const {
    state.set("origin", Vector2i{origin.x, origin.y});
    state.set("cell_size", cell_size_);
    state.set("offset", offset);
    Dictionary rest;
    rest.set("tile_shape", static_cast<std::int64_t>(tiling.shape));
    rest.set("tile_layout", static_cast<std::int64_t>(tiling.order));
    rest.set("tile_offset_axis", int{tiling.is_vertical});
    rest.set("lowest_level", origin.z);
    rest.set("level_shift", level_shift);
    rest.set("is_3d", is_3d);
    rest.set("floor_height", double{floor_height});
    rest.set("level_height", double{level_height});
    state.set("layout", rest);
}

CellLayout CellLayout::load(const Dictionary& state) {
    CellLayout layout;
    const auto corner = state["origin"].as<Vector2i>();
    std::int64_t lowest = 0;
    if (const Variant rest = state["layout"]; !rest.is_null()) {
        const auto whole = [&](const char* key) { return rest[key].as<std::int64_t>(); };
        layout.tiling =
            Tiling::of(whole("tile_shape"), whole("tile_layout"), whole("tile_offset_axis"));
        lowest = whole("lowest_level");
        layout.level_shift = rest["level_shift"].as<Vector2>();
        layout.is_3d = rest["is_3d"].as<bool>();
        layout.floor_height = static_cast<float>(rest["floor_height"].as<double>());
        layout.level_height = static_cast<float>(rest["level_height"].as<double>());
    }
    if (manhattan({corner.x, corner.y}, {}) > furthest_cell || lowest < -furthest_cell ||
        lowest > furthest_cell)
        refuse("the origin is damaged");
    layout.origin = {corner.x, corner.y, static_cast<std::int32_t>(lowest)};
    layout.offset = state["offset"].as<Vector2>();
    layout.set_cell_size(state["cell_size"].as<Vector2>());
    return layout;
}

std::string text_of(Vector2i cell, std::int64_t level) {
    return "(" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + ")" +
           (level != 0 ? " on level " + std::to_string(level) : "");
}

}  // namespace throng::godot
