// Where a search may end, and the least that it can cost to get there.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "throng/core/position.hpp"

namespace throng::nav {

/// Costs are integers, so that every platform finds the same path. Their ratio is √2 to twelve
/// digits, and the dearest path on the largest map needs 56 bits.
using Cost = std::uint64_t;
inline constexpr Cost straight_step = 470'832;
inline constexpr Cost diagonal_step = 665'857;

constexpr Cost length_of(Position step) {
    return step.x != 0 && step.y != 0 ? diagonal_step : straight_step;
}

struct Goal {
    Position at{};
    bool beside = false;

    /// Holds every tile that meets the goal.
    [[nodiscard]] Box bounds() const {
        const Position reach = beside ? Position{1, 1} : Position{};
        return {at - reach, at + reach};
    }

    /// The cost from `p` on an empty map, so 0 exactly where the goal is met.
    [[nodiscard]] Cost estimate(Position p) const {
        const int dx = std::abs(p.x - at.x);
        const int dy = std::abs(p.y - at.y);
        const int major = std::abs(std::max(dx, dy) - int{beside});
        const int minor = std::min(dx, dy);
        const int diagonals = std::min(major, minor);
        const int straights = std::abs(major - minor) + std::abs(p.z - at.z);
        return static_cast<Cost>(diagonals) * diagonal_step +
               static_cast<Cost>(straights) * straight_step;
    }
};

constexpr int sign(int value) {
    return int{value > 0} - int{value < 0};
}

/// The first step from `from` to `to`, going diagonally for as long as that helps.
constexpr Position step_towards(Position from, Position to) {
    return {sign(to.x - from.x), sign(to.y - from.y), sign(to.z - from.z)};
}

}  // namespace throng::nav
