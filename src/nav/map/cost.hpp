// What steps cost, as integers, so that every platform finds the same path.
#pragma once

#include <cstdint>

#include "throng/nav/grid.hpp"

namespace throng::nav {

inline constexpr int even_percent = 100;
inline constexpr int max_percent = max_cost * even_percent;

/// The dearest path on the largest map needs 59 bits.
using Cost = std::uint64_t;
/// A hundredth of a step. The ratio of the two is √2 to nine digits.
inline constexpr Cost straight_unit = 13'860;
inline constexpr Cost diagonal_unit = 19'601;
inline constexpr Cost straight_step = even_percent * straight_unit;
inline constexpr Cost diagonal_step = even_percent * diagonal_unit;

constexpr Cost cost_of(int percent, bool diagonal) {
    return static_cast<Cost>(percent) * (diagonal ? diagonal_unit : straight_unit);
}

constexpr Cost cost_of(Step step) {
    return cost_of(step.percent(), step.diagonal);
}

constexpr Step step_of(int percent, bool diagonal) {
    const int whole = (percent + even_percent - 1) / even_percent;
    return {static_cast<std::uint8_t>(whole), diagonal,
            static_cast<std::uint8_t>(whole * even_percent - percent)};
}

/// Converts the cost of one step to a scale on which steps on even ground are `straight` and
/// `diagonal`, and rounds up. The one cost that both units divide counts as straight, which is
/// the same length.
constexpr std::int64_t rescaled(Cost step, std::int64_t straight, std::int64_t diagonal) {
    const bool is_straight = step % straight_unit == 0;
    const Cost percent = is_straight ? step / straight_unit : step / diagonal_unit;
    return (static_cast<std::int64_t>(percent) * (is_straight ? straight : diagonal) +
            even_percent - 1) /
           even_percent;
}

}  // namespace throng::nav
