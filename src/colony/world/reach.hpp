// Whether one worker is near enough to another to do a job to it.
#pragma once

#include "movement/walkers.hpp"

namespace throng::colony {

/// Where a worker stands, or would.
struct Stand {
    Position at{};
    Mover mover{};
};

/// Whether the nearest tiles of the two are at most `reach` apart in a straight line, with no wall
/// on that line. They must be on one level, but for neighbours on voxel ground.
bool is_within_reach(const nav::Grid& grid, Stand from, Stand target, std::int32_t reach);

/// Returns the tile within reach of the target that `accepts` holds for and that is nearest to it.
std::optional<Position> find_stand_in_reach(const nav::Grid& grid, Mover mover, Stand target,
                                            std::int32_t reach,
                                            FunctionRef<bool(Position)> accepts);

}  // namespace throng::colony
