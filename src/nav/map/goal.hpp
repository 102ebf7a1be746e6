// Where a search may end, and the least that it can cost to get there.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "throng/nav/grid.hpp"

namespace throng::nav {

/// Costs are integers, so that every platform finds the same path. Their ratio is √2 to twelve
/// digits, and the dearest path on the largest map needs 56 bits.
using Cost = std::uint64_t;
inline constexpr Cost straight_step = 470'832;
inline constexpr Cost diagonal_step = 665'857;

constexpr Cost cost_of(Step step) {
    return step.cost * (step.diagonal ? diagonal_step : straight_step);
}

/// For one of `detail::steps`.
constexpr bool is_diagonal(Position step) {
    return ((step.x ^ step.y ^ step.z) & 1) == 0;
}

constexpr std::int64_t distance_squared(Position a, Position b) {
    const Position d = a - b;
    return std::int64_t{d.x} * d.x + std::int64_t{d.y} * d.y + std::int64_t{d.z} * d.z;
}

/// The least that a mover pays for a distance, short cuts aside.
struct Metric {
    Cost corner = diagonal_step;  ///< To the tile at a corner.
    Cost level = straight_step;   ///< For each level. It may be 0.

    /// The distances along the axes are not negative.
    [[nodiscard]] Cost of(int dx, int dy, int dz) const {
        return static_cast<Cost>(std::min(dx, dy)) * corner +
               static_cast<Cost>(std::abs(dx - dy)) * straight_step + static_cast<Cost>(dz) * level;
    }
    [[nodiscard]] Cost between(Position a, Position b) const {
        return of(std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(a.z - b.z));
    }
    [[nodiscard]] Cost between(Position p, const Box& box) const {
        const auto gap = [](int v, int low, int high) { return std::max({low - v, v - high, 0}); };
        return of(gap(p.x, box.min.x, box.max.x), gap(p.y, box.min.y, box.max.y),
                  gap(p.z, box.min.z, box.max.z));
    }
};

/// One tile, or the four at its sides.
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
