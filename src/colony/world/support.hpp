// The rule that nothing is built in mid air.
#pragma once

#include "data/places.hpp"

namespace throng::colony {

inline constexpr Position one_up{0, 0, 1};

/// From a tile to the six that share a face with it.
inline constexpr std::array<Position, 6> faces{
    {{0, 0, -1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0, 0, 1}}};

/// Whether a block at `at` would rest on level 0 or touch another block with a face.
inline bool has_support(const nav::Grid& grid, Position at) {
    return at.z == 0 || std::ranges::any_of(faces, [&](Position face) {
               // The grid calls all that is off the map a wall, but that holds nothing up.
               return grid.size().contains(at + face) && !grid.tile(at + face).is_open();
           });
}

/// Whether furniture at `at` would stand on level 0 or on a block.
inline bool has_floor(const nav::Grid& grid, Position at) {
    return at.z == 0 || !grid.tile(at - one_up).is_open();
}

}  // namespace throng::colony
