// What the eight tiles around one say about whether closing it can part its neighbours.
#pragma once

#include <array>

#include "throng/core/position.hpp"

namespace throng::nav {

/// A bit for each of the 3 by 3 tiles around a position, row by row.
using Ring = unsigned;

constexpr Ring ring_bit(int dx, int dy) {
    return 1U << (3 * dy + dx + 4);
}

/// The neighbours of a hexagon, in order round it.
inline constexpr std::array<Position, 6> hex_sides{
    {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};

/// The tiles that share a side with the middle one.
constexpr Ring ring_sides(bool is_hex) {
    return ring_bit(1, 0) | ring_bit(0, 1) | ring_bit(-1, 0) | ring_bit(0, -1) |
           (is_hex ? ring_bit(1, -1) | ring_bit(-1, 1) : 0);
}

/// The tiles around `p` that lie in the same aligned square as `p`. `side` is a power of two.
constexpr Ring ring_within(Position p, int side) {
    constexpr Ring left = 0b001'001'001;
    constexpr Ring top = 0b000'000'111;
    const int x = p.x & (side - 1);
    const int y = p.y & (side - 1);
    return ~((x == 0 ? left : 0) | (x == side - 1 ? left << 2U : 0) | (y == 0 ? top : 0) |
             (y == side - 1 ? top << 6U : 0));
}

/// Whether the open neighbours of a hexagon form one arc, or none.
constexpr bool has_way_around_hexagon(Ring open) {
    const auto is_open = [&](Position side) { return (open & ring_bit(side.x, side.y)) != 0; };
    int arcs = 0;
    for (std::size_t i = 0; i < hex_sides.size(); ++i) {
        arcs += int{is_open(hex_sides[i]) && !is_open(hex_sides[(i + 1) % hex_sides.size()])};
    }
    return arcs <= 1;
}

/// Whether the open tiles beside the middle one reach each other without it.
constexpr bool has_way_around(Ring open, bool is_hex) {
    if (is_hex) return has_way_around_hexagon(open);
    // Counts the open sides from which the way on, clockwise, is shut.
    const auto is_dead_end = [&](int dx, int dy) {
        const Ring way_on = ring_bit(dx - dy, dy + dx) | ring_bit(-dy, dx);
        return int{(open & (ring_bit(dx, dy) | way_on)) != (ring_bit(dx, dy) | way_on)} &
               int{(open & ring_bit(dx, dy)) != 0};
    };
    return is_dead_end(1, 0) + is_dead_end(0, 1) + is_dead_end(-1, 0) + is_dead_end(0, -1) <= 1;
}

}  // namespace throng::nav
