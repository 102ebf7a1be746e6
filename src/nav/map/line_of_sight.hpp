// Line-of-sight tests, and the smoothing of paths with them.
#pragma once

#include <span>
#include <vector>

#include "map/terrain.hpp"

namespace throng::nav {

/// Visits the tiles that the line between the centres of two squares touches, without its ends.
template <class Visit>
bool all_squares_between(Position from, Position to, Visit visit) {
    const Position step = step_towards(from, to);
    const int dx = std::abs(to.x - from.x);
    const int dy = std::abs(to.y - from.y);
    // Above 0 the line leaves the tile by its side, below 0 by its top or bottom, and at 0 exactly
    // by its corner.
    int lean = dx - dy;
    for (Position p = from; p != to;) {
        const Position move{lean >= 0 ? step.x : 0, lean <= 0 ? step.y : 0};
        if (lean == 0 &&
            !(visit(p + Position{move.x, 0}, true) && visit(p + Position{0, move.y}, true)))
            return false;
        lean += 2 * (std::abs(move.y) * dx - std::abs(move.x) * dy);
        p = p + move;
        if (p != to && !visit(p, false)) return false;
    }
    return true;
}

/// Visits the tiles that the line between the centres of two hexagons touches, without its ends.
template <class Visit>
bool all_hexagons_between(Position from, Position to, Visit visit) {
    // The way is some steps in the direction `first`, and `turns` steps in the one after it.
    const Position way = to - from;
    const auto cross = [](Position a, Position b) { return a.x * b.y - a.y * b.x; };
    std::size_t side = 0;
    while (cross(hex_sides[side], way) < 0 || cross(way, hex_sides[(side + 1) % 6]) < 0) ++side;
    const Position first = hex_sides[side];
    const Position aside = hex_sides[(side + 1) % 6] - first;
    const std::int64_t steps = hex_steps(way.x, way.y);
    const std::int64_t turns = cross(first, way);
    // How far a hexagon's corners reach across the line, on the scale of `off`.
    const std::int64_t reach = std::max(2 * steps - turns, steps + turns);
    for (int row = 1; row < steps; ++row) {
        const auto lower = static_cast<int>(row * turns / steps);
        for (const int column : {lower, lower + 1}) {
            const std::int64_t off = 3 * std::abs(column * steps - row * turns);
            const Position offset{row * first.x + column * aside.x,
                                  row * first.y + column * aside.y};
            if (off <= reach && !visit(from + offset, off == reach)) return false;
        }
    }
    return true;
}

/// Calls `visit(tile, is_grazed)` for each tile that the line between two tiles of one level
/// touches, without its ends, until that returns false. Returns whether it never did. A grazed tile
/// is touched only at its edge. On hexagons, a tile may be one off the map.
template <class Visit>
bool all_between(const MoveRules& rules, Position from, Position to, Visit visit) {
    return rules.is_hex ? all_hexagons_between(from, to, visit)
                        : all_squares_between(from, to, visit);
}

/// For a sight that is not `ignored`.
inline bool blocks_view(const Terrain& terrain, Sight sight, Position p) {
    return !terrain.size().contains(p) ||
           (!terrain.is_open(p) && (sight == Sight::walkable || !terrain.tiles()(p).is_open()));
}

/// See `Grid::can_see`. Both tiles are on the map.
bool can_see(const Terrain& terrain, Sight sight, Position from, Position to);

/// Whether every tile that the line between two tiles' centres touches is open, and those that it
/// enters cost at most `most_percent`. Both are on the map.
bool is_line_clear(const Terrain& terrain, Position from, Position to, int most_percent);

/// Fills `corners` with the ends of straight legs that can stand in for the walkable path `tiles`.
void smooth(const Terrain& terrain, std::span<const Position> tiles,
            std::pmr::vector<Position>& corners);

}  // namespace throng::nav
