// An exit is a tile with a ladder, a slope or a link. Until a walk passes one, it stays on its
// level and is no shorter than a straight line.
#pragma once

#include "distances/stands.hpp"

namespace throng::nav {

/// False if no tile of `box` is an exit. It looks at whole chunks of the box's lowest level.
bool may_hold_exit(const MoverLayer& layer, const Box& box);

/// Calls `visit(here, there, length)` for each step by a ladder or a link from the chunks that
/// `box` touches on its lowest level, or with `inwards` to those chunks.
void for_each_exit(const MoverLayer& layer, bool inwards, const Box& box,
                   FunctionRef<void(Position, Position, Distance)> visit);

/// False if a walk of this length can neither reach an exit nor end at a spot on another level.
bool may_reach_exit(const Origin& origin, Distance walk);

inline bool has_voxel_levels(const Terrain& terrain) {
    return terrain.size().levels > 1 && terrain.rules().voxel;
}

/// False if a walk of this length cannot take a link.
inline bool may_take_link(const Origin& origin, Distance walk) {
    return !origin.terrain().links().empty() && may_reach_exit(origin, walk);
}

/// Returns the greatest length of a walk that a wave took to `end` in these ticks.
inline Distance longest_walk(const Origin& origin, Position end, Tick ticks) {
    const bool is_linked = may_take_link(origin, ticks * longest_tick);
    return longest_walk(ticks, is_linked ? 0 : origin.starts.manhattan_to(end));
}

}  // namespace throng::nav
