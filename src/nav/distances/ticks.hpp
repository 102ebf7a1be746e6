// A wave measures a walk in ticks: 2 for a straight step and 3 for a diagonal one, times the step's
// cost. These functions bound the true length of a walk by its ticks, to within 6.4%.
#pragma once

#include <algorithm>
#include <limits>

#include "throng/core/distances.hpp"

namespace throng::nav {

using Tick = std::int64_t;
inline constexpr Tick straight_ticks = 2;
inline constexpr Tick diagonal_ticks = 3;
inline constexpr Tick last_possible_tick = no_way;

/// The length of a tick on a straight walk, and on a diagonal one.
inline constexpr Distance longest_tick = step_distance / straight_ticks;
inline constexpr Distance shortest_tick = diagonal_distance / diagonal_ticks;

/// The length of every walk is this much for each tick, and `length_per_step` for each step.
inline constexpr Distance length_per_tick = diagonal_distance - step_distance;
inline constexpr Distance length_per_step = step_distance - straight_ticks * length_per_tick;

/// How far apart two boxes are along x and y. Only a link covers that in fewer steps.
struct Gap {
    constexpr Gap(const Box& a, const Box& b)
        : x(along(a.min.x, a.max.x, b.min.x, b.max.x)),
          y(along(a.min.y, a.max.y, b.min.y, b.max.y)) {}
    constexpr Gap(const Box& a, Position b) : Gap(a, Box{b, b}) {}
    constexpr Gap(Position a, Position b) : Gap(Box{a, a}, Box{b, b}) {}

    [[nodiscard]] constexpr std::int64_t longer() const { return std::max(x, y); }
    [[nodiscard]] constexpr Distance length(StraightLine line) const { return line.of(x, y, 0); }
    [[nodiscard]] constexpr Tick ticks(bool has_diagonals) const {
        return straight_ticks * (x + y) - (has_diagonals ? std::min(x, y) : 0);
    }

    std::int64_t x;
    std::int64_t y;

private:
    static constexpr std::int64_t along(std::int64_t a_min, std::int64_t a_max, std::int64_t b_min,
                                        std::int64_t b_max) {
        return std::max({a_min - b_max, b_min - a_max, std::int64_t{0}});
    }
};

/// Returns the least length of a walk that takes at least these ticks and steps.
constexpr Distance shortest_walk(Tick ticks, std::int64_t steps) {
    return std::max(ticks * shortest_tick, ticks * length_per_tick + steps * length_per_step);
}

/// Returns the last tick for which `shortest_walk` is within `length`, or less than 0.
constexpr Tick last_tick_within(Distance length, std::int64_t steps) {
    const Distance rest = length - steps * length_per_step;
    return rest < 0 ? -1 : std::min(length / shortest_tick, rest / length_per_tick);
}

/// Returns the greatest length of a walk of these ticks that covers a Manhattan distance. To cover
/// more than a tile in two ticks, it must have taken diagonal steps.
constexpr Distance longest_walk(Tick ticks, std::int64_t manhattan) {
    const std::int64_t diagonals = std::max(straight_ticks * manhattan - ticks, Tick{0});
    return ticks * longest_tick - diagonals * (diagonal_ticks * longest_tick - diagonal_distance);
}

}  // namespace throng::nav
