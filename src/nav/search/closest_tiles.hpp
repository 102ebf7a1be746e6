// The tiles of some areas that are nearest to a target, or furthest from it, without flooding them.
#pragma once

#include <vector>

#include "layer/mover_layer.hpp"

namespace throng::nav {

/// Fills `tiles`, in order, with those of `areas`, which are sorted, that are nearest in a straight
/// line to any target.
void find_closest_tiles(const MoverLayer& layer, std::span<const Area> areas,
                        std::span<const Position> targets, std::pmr::vector<Position>& tiles);

/// Fills `tiles`, in order, with those of `areas` that are furthest from the nearest target. Every
/// tile of the areas is within `range` of some target.
void find_furthest_tiles(const MoverLayer& layer, std::span<const Area> areas,
                         std::span<const Position> targets, int range,
                         std::pmr::vector<Position>& tiles);

}  // namespace throng::nav
