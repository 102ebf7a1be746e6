// The boxes that searches for distances look in.
#pragma once

#include <algorithm>

#include "throng/core/distances.hpp"
#include "throng/nav/map.hpp"

namespace throng::nav {

/// Returns how many tiles along x or y a walk can cover without a link.
constexpr int steps_within(Distance walk) {
    return static_cast<int>(std::clamp<Distance>(walk / step_distance, 0, max_side));
}

/// Returns `box`, grown along x and y and cut to the map.
constexpr Box box_around(const Box& box, int radius, Size map) {
    const auto& [low, high] = box;
    return {{std::max(low.x - radius, 0), std::max(low.y - radius, 0), std::max(low.z, 0)},
            {std::min(high.x + radius, map.width - 1), std::min(high.y + radius, map.height - 1),
             std::min(high.z, map.levels - 1)}};
}

}  // namespace throng::nav
