// The tiles of an area that are nearest to a target, without flooding the area.
#pragma once

#include <vector>

#include "regions.hpp"

namespace throng::nav {

inline std::int64_t distance_squared(Position a, Position b) {
    const Position d = a - b;
    return std::int64_t{d.x} * d.x + std::int64_t{d.y} * d.y + std::int64_t{d.z} * d.z;
}

/// Fills `tiles`, in order, with those of `area` that are nearest in a straight line to any target.
void find_closest_tiles(const Regions& regions, Area area, std::span<const Position> targets,
                        std::pmr::vector<Position>& tiles);

}  // namespace throng::nav
