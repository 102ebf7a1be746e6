#include "tiled_shapes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace throng::io::tiled {
namespace {

/// In an object's own coordinates.
struct Box {
    Point centre{};
    Point half{};
};

/// So that the last bit of a sine, which differs by platform, does not decide a tile.
double snap(double tiles) {
    constexpr double steps = 4096;
    constexpr double far_off = 1e9;
    return std::round(std::clamp(tiles, -far_off, far_off) * steps) / steps;
}

Position tile_under(Point point) {
    return {static_cast<std::int32_t>(std::floor(point.x)),
            static_cast<std::int32_t>(std::floor(point.y))};
}

/// Returns the hexagon whose centre is nearest.
Position hexagon_under(Point point) {
    const Position first = tile_under({point.x - 0.5, point.y - 0.5});
    const std::array corners{first, first + Position{1, 0}, first + Position{0, 1},
                             first + Position{1, 1}};
    return std::ranges::min(corners, {}, [&](Position tile) {
        const Point gap{point.x - 0.5 - tile.x, point.y - 0.5 - tile.y};
        return gap.x * gap.x + gap.x * gap.y + gap.y * gap.y;
    });
}

/// The tiles of a staggered map are a slanted copy of what is drawn, so three cells fix them all.
Point on_staggered_map(const Projection& projection, Point pixels) {
    const bool by_columns = projection.has_staggered_columns();
    const auto tile = [&](int along, int line) {
        const Position p =
            projection.tile_of(by_columns ? Position{line, along} : Position{along, line});
        return Point{static_cast<double>(p.x), static_cast<double>(p.y)};
    };
    Point size = projection.tile_size;
    if (by_columns) {
        std::swap(pixels.x, pixels.y);
        std::swap(size.x, size.y);
    }
    // From the centre of Tiled's first cell.
    const double along = pixels.x / size.x - (projection.is_first_line_moved ? 1 : 0.5);
    const double pairs = (pixels.y - size.y / 2) / projection.line_pitch / 2;
    const auto mix = [&](double Point::* axis) {
        const double first = tile(0, 0).*axis;
        return snap(first + 0.5 + along * (tile(1, 0).*axis - first) +
                    pairs * (tile(0, 2).*axis - first));
    };
    return {mix(&Point::x), mix(&Point::y)};
}

/// The first tile whose centre is beyond `edge`.
std::int32_t first_beyond(double edge) {
    return static_cast<std::int32_t>(std::floor(edge + 0.5));
}

/// Where a tile object's position is in its image, from 0 to 1.
Point anchor_of(std::string_view alignment) {
    if (alignment.empty() || alignment == "unspecified") return {0, 1};
    Point anchor{0.5, 0.5};
    if (alignment.ends_with("left")) anchor.x = 0;
    if (alignment.ends_with("right")) anchor.x = 1;
    if (alignment.starts_with("top")) anchor.y = 0;
    if (alignment.starts_with("bottom")) anchor.y = 1;
    return anchor;
}

/// At least a tile each way, so that a thin wall does not fall between the centres.
Box box_of(const Object& object, const Projection& projection) {
    const Element& element = object.element;
    const Point unit = projection.unit();
    Point size{element.number("width"), element.number("height")};
    Point anchor;
    if (element.has("gid") && projection.is_staggered()) {
        // The image stands on one cell, however large it is.
        anchor = anchor_of(object.alignment);
        if (size.x == 0 || size.y == 0) size = projection.tile_size;
        return {{(0.5 - anchor.x) * size.x, (1 - anchor.y) * size.y - projection.tile_size.y / 2},
                {unit.x / 2, unit.y / 2}};
    }
    if (element.has("gid")) {
        anchor = anchor_of(object.alignment);
        // An isometric image stands upright on one tile, however large it is.
        if (projection.is_isometric) anchor.x = anchor.y;
        if (projection.is_isometric || size.x == 0 || size.y == 0) size = unit;
    }
    return {{(0.5 - anchor.x) * size.x, (0.5 - anchor.y) * size.y},
            {std::max(size.x, unit.x) / 2, std::max(size.y, unit.y) / 2}};
}

/// Of a box whose corners are rounded by quarters of an ellipse with these radii.
std::vector<Point> corners_of(Box box, Point radii) {
    const int steps = radii.x > 0 ? 16 : 0;
    std::vector<Point> corners;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Point hub{box.centre.x + (quarter % 3 == 0 ? 1 : -1) * (box.half.x - radii.x),
                        box.centre.y + (quarter < 2 ? 1 : -1) * (box.half.y - radii.y)};
        for (int step = 0; step <= steps; ++step) {
            const double angle = std::numbers::pi / 2 * (quarter + step / 16.0);
            corners.push_back(
                {hub.x + radii.x * std::cos(angle), hub.y + radii.y * std::sin(angle)});
        }
    }
    return corners;
}

/// Along its longer side, and as far from its ends as from its sides.
std::vector<Point> spine_of(Box box) {
    const double inset = std::min(box.half.x, box.half.y);
    const Point reach{box.half.x - inset, box.half.y - inset};
    return {{box.centre.x - reach.x, box.centre.y - reach.y},
            {box.centre.x + reach.x, box.centre.y + reach.y}};
}

Point rounding_of(const Element& object, Box box) {
    if (object.flag("ellipse")) return box.half;
    const double radius = object.flag("capsule") ? std::min(box.half.x, box.half.y) : 0;
    return {radius, radius};
}

std::vector<Point> read_points(std::string_view text, Location here) {
    constexpr std::size_t most = 65'536;
    std::vector<Point> points;
    for (std::string_view pair = take_word(text); !pair.empty(); pair = take_word(text)) {
        const std::size_t comma = pair.find(',');
        const std::optional<double> x = parse_measure(pair.substr(0, comma));
        const std::optional<double> y = parse_measure(pair.substr(comma + 1));
        if (comma == std::string_view::npos || !x || !y) {
            here.fail(fmt::format("{} is not a point, like 16,8", excerpt(pair)));
        }
        if (points.size() == most) {
            here.fail(fmt::format("this has more than the limit of {} points", most),
                      ErrorCode::limit);
        }
        points.push_back({*x, *y});
    }
    if (points.empty()) points.emplace_back();
    return points;
}

}  // namespace

Point Projection::to_tiles(Point pixels, Point offset) const {
    if (is_staggered()) return on_staggered_map(*this, {pixels.x + offset.x, pixels.y + offset.y});
    Point shift{offset.x / tile_size.x, offset.y / tile_size.y};
    if (is_isometric) shift = {shift.y + shift.x, shift.y - shift.x};
    return {snap(pixels.x / unit().x + shift.x - origin.x),
            snap(pixels.y / unit().y + shift.y - origin.y)};
}

Point Projection::turn(Point offset, double cos, double sin) const {
    const auto turned = [&](Point p) {
        return Point{p.x * cos - p.y * sin, p.x * sin + p.y * cos};
    };
    if (!is_isometric) return turned(offset);
    const double stretch = tile_size.x / tile_size.y;
    const Point seen = turned({(offset.x - offset.y) * stretch / 2, (offset.x + offset.y) / 2});
    return {seen.y + seen.x / stretch, seen.y - seen.x / stretch};
}

Shape::Shape(const Object& object, Point layer_offset, const Projection& projection)
    : here_(object.element.here),
      is_line_(object.element.has("polyline")),
      is_on_hexagons_(projection.layout.is_hex) {
    const Element& element = object.element;
    if (is_line_ || element.has("polygon")) {
        corners_ = read_points(element.text(is_line_ ? "polyline" : "polygon"), here_);
        foot_ = corners_.front();
        if (is_line_) line_ = corners_;
    } else {
        const Box box = box_of(object, projection);
        corners_ = corners_of(box, rounding_of(element, box));
        if ((projection.is_isometric || projection.is_staggered()) &&
            std::fmod(element.number("rotation"), 180) != 0)
            line_ = spine_of(box);
        foot_ = {box.centre.x, box.centre.y + box.half.y - projection.unit().y / 2};
    }
    const Point position{element.number("x"), element.number("y")};
    const double angle = element.number("rotation") * std::numbers::pi / 180;
    const auto place = [&, cos = std::cos(angle), sin = std::sin(angle)](Point p) {
        const Point turned = projection.turn(p, cos, sin);
        return projection.to_tiles({position.x + turned.x, position.y + turned.y}, layer_offset);
    };
    foot_ = place(foot_);
    std::ranges::transform(corners_, corners_.begin(), place);
    std::ranges::transform(line_, line_.begin(), place);
}

Position Shape::foot() const {
    return tile_under(foot_);
}

colony::Rectangle Shape::bounds() const {
    const auto [left, right] = std::ranges::minmax(corners_, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(corners_, {}, &Point::y);
    const std::int32_t x = first_beyond(left.x);
    const std::int32_t y = first_beyond(top.y);
    return {x, y, first_beyond(right.x) - x, first_beyond(bottom.y) - y};
}

void Shape::cover(nav::Size map, Allowance& work, FunctionRef<void(Position)> visit) const {
    if (!is_line_) fill(map, work, visit);
    trace(map, work, visit);
}

void Shape::trace(nav::Size map, Allowance& work, FunctionRef<void(Position)> visit) const {
    for (std::size_t i = 1; i < line_.size(); ++i) {
        const Point from = line_[i - 1];
        const Point way{line_[i].x - from.x, line_[i].y - from.y};
        const auto steps =
            1 + static_cast<std::int64_t>(std::max(std::abs(way.x), std::abs(way.y)) *
                                          (is_on_hexagons_ ? 4 : 1));
        work.spend(steps, here_);
        for (std::int64_t step = 0; step <= steps; ++step) {
            const double part = static_cast<double>(step) / static_cast<double>(steps);
            const Point point{snap(from.x + way.x * part), snap(from.y + way.y * part)};
            const Position tile = is_on_hexagons_ ? hexagon_under(point) : tile_under(point);
            if (map.contains(tile)) visit(tile);
        }
    }
}

void Shape::fill(nav::Size map, Allowance& work, FunctionRef<void(Position)> visit) const {
    const colony::Rectangle box = bounds();
    const std::int32_t top = std::clamp(box.y, 0, map.height);
    const std::int32_t bottom = std::clamp(box.y + box.height, top, map.height);
    work.spend((bottom - top) * (std::ssize(corners_) + std::min(box.width, map.width)), here_);
    std::vector<std::int32_t> crossings;
    for (std::int32_t y = top; y < bottom; ++y) {
        const double middle = y + 0.5;
        crossings.clear();
        Point from = corners_.back();
        for (const Point to : corners_) {
            if ((from.y < middle) != (to.y < middle)) {
                const double x = from.x + (to.x - from.x) * (middle - from.y) / (to.y - from.y);
                crossings.push_back(std::clamp(first_beyond(snap(x)), 0, map.width));
            }
            from = to;
        }
        std::ranges::sort(crossings);
        for (std::size_t i = 1; i < crossings.size(); i += 2) {
            for (std::int32_t x = crossings[i - 1]; x < crossings[i]; ++x) visit({x, y});
        }
    }
}

}  // namespace throng::io::tiled
