// Where a search may end, and the least that it can cost to get there.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "map/cost.hpp"

namespace throng::nav {

/// How many steps lead across this gap on hexagons.
constexpr int hex_steps(int dx, int dy) {
    return std::max({dx, -dx, dy, -dy, dx + dy, -dx - dy});
}

/// How far `value` lies outside a range.
constexpr int gap_to(int value, int low, int high) {
    return std::max({low - value, value - high, 0});
}

/// Returns the box around some tiles, of which there is at least one.
inline Box bounds_of(std::span<const Position> tiles) {
    Position low = tiles[0];
    Position high = low;
    for (const Position p : tiles) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    }
    return {low, high};
}

/// The least that a mover pays for a distance, short cuts and roads aside.
struct Metric {
    Cost corner = diagonal_step;  ///< To the tile at a corner.
    Cost level = straight_step;   ///< For each level. It may be 0.
    bool is_hex = false;

    /// For squares. The distances along the axes are not negative.
    [[nodiscard]] Cost of(int dx, int dy, int dz) const {
        return static_cast<Cost>(std::min(dx, dy)) * corner +
               static_cast<Cost>(std::abs(dx - dy)) * straight_step + static_cast<Cost>(dz) * level;
    }
    [[nodiscard]] Cost between(Position a, Position b) const {
        if (is_hex) [[unlikely]]
            return of(hex_steps(a.x - b.x, a.y - b.y), 0, std::abs(a.z - b.z));
        return of(std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(a.z - b.z));
    }
    [[nodiscard]] Cost between(Position p, const Box& box) const {
        const Position gap = gaps(p, box);
        return of(gap.x, gap.y, gap.z);
    }

    /// The square of the distance as the crow flies, which ranges are measured in. A level counts
    /// as one tile. On hexagons the distance within a level is in steps.
    [[nodiscard]] std::int64_t crow_squared(Position p, const Box& box) const {
        const Position d = gaps(p, box);
        return std::int64_t{d.x} * d.x + std::int64_t{d.y} * d.y + std::int64_t{d.z} * d.z;
    }
    [[nodiscard]] std::int64_t crow_squared(Position a, Position b) const {
        return crow_squared(a, Box{b, b});
    }

private:
    /// Along each axis. On hexagons, x holds the steps within the level and y is 0.
    [[nodiscard]] Position gaps(Position p, const Box& box) const {
        const auto& [low, high] = box;
        const Position gap{gap_to(p.x, low.x, high.x), gap_to(p.y, low.y, high.y),
                           gap_to(p.z, low.z, high.z)};
        if (!is_hex) [[likely]]
            return gap;
        return {std::max({gap.x, gap.y, gap_to(p.x + p.y, low.x + low.y, high.x + high.y)}), 0,
                gap.z};
    }
};

/// One tile, or those at its sides.
struct Goal {
    Position at{};
    bool beside = false;
    Metric metric{};

    /// Holds every tile that meets the goal.
    [[nodiscard]] Box bounds() const {
        const Position reach = beside ? Position{1, 1} : Position{};
        return {at - reach, at + reach};
    }

    /// The cost from `p` on an empty map. On the goal's level, 0 exactly where it is met.
    [[nodiscard]] Cost estimate(Position p) const {
        if (!metric.is_hex) [[likely]]
            return estimate_on_squares(p);
        return metric.of(std::abs(hex_steps(p.x - at.x, p.y - at.y) - int{beside}), 0,
                         std::abs(p.z - at.z));
    }
    [[nodiscard]] Cost estimate_on_squares(Position p) const {
        const int dx = std::abs(p.x - at.x);
        const int dy = std::abs(p.y - at.y);
        return metric.of(std::abs(std::max(dx, dy) - int{beside}), std::min(dx, dy),
                         std::abs(p.z - at.z));
    }
};

enum class SearchStatus : std::uint8_t { unfinished, found, exhausted };

constexpr int sign(int value) {
    return int{value > 0} - int{value < 0};
}

/// The first step from `from` to `to`, going diagonally for as long as that helps.
constexpr Position step_towards(Position from, Position to) {
    return {sign(to.x - from.x), sign(to.y - from.y), sign(to.z - from.z)};
}

}  // namespace throng::nav
