// The neighbours of a tile.
#pragma once

#include <array>
#include <span>

#include "throng/core/position.hpp"

namespace throng::detail {

/// The four tiles beside one.
inline constexpr std::array<Position, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// Every step between neighbours: the sides, the diagonals, up and down, and the slopes.
inline constexpr std::array<Position, 18> steps{{{1, 0},
                                                 {0, 1},
                                                 {-1, 0},
                                                 {0, -1},
                                                 {1, 1},
                                                 {-1, 1},
                                                 {-1, -1},
                                                 {1, -1},
                                                 {0, 0, 1},
                                                 {0, 0, -1},
                                                 {1, 0, 1},
                                                 {0, 1, 1},
                                                 {-1, 0, 1},
                                                 {0, -1, 1},
                                                 {1, 0, -1},
                                                 {0, 1, -1},
                                                 {-1, 0, -1},
                                                 {0, -1, -1}}};

inline constexpr Position no_offset{};

/// See `Areas::stands`.
constexpr std::span<const Position> plain_stands(bool beside) {
    return beside ? std::span<const Position>(sides) : std::span(&no_offset, 1);
}

}  // namespace throng::detail
