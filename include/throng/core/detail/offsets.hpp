// The neighbours of a tile.
#pragma once

#include <array>

#include "throng/core/position.hpp"

namespace throng::detail {

/// The four tiles beside one.
inline constexpr std::array<Position, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// Every step that a mover may be able to take: the sides, the diagonals, then up and down.
inline constexpr std::array<Position, 10> steps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {0, 0, 1}, {0, 0, -1}}};

}  // namespace throng::detail
