// A block is a square of 8 by 8 tiles, so that a set of its tiles fits in one word.
#pragma once

#include <bit>
#include <cstdint>

#include "throng/core/position.hpp"

namespace throng::nav {

inline constexpr int block_side = 8;
inline constexpr int block_tiles = block_side * block_side;

/// Some tiles of a block, a byte to each row.
using BlockMask = std::uint64_t;
inline constexpr BlockMask west_column = 0x0101'0101'0101'0101;
inline constexpr BlockMask east_column = west_column << 7U;
inline constexpr BlockMask north_row = 0xff;
inline constexpr BlockMask south_row = north_row << 56U;

constexpr Position block_corner_of(Position p) {
    return {p.x & -block_side, p.y & -block_side, p.z};
}

constexpr Box block_at(Position corner) {
    return {corner, corner + Position{block_side - 1, block_side - 1}};
}

constexpr BlockMask bit_in_block(Position p) {
    return BlockMask{1} << ((p.y & (block_side - 1)) * block_side + (p.x & (block_side - 1)));
}

/// Visits the position of each of `tiles`, in the block with this corner.
template <class Visit>
void for_each_tile(Position corner, BlockMask tiles, Visit visit) {
    for (; tiles != 0; tiles &= tiles - 1) {
        const int index = std::countr_zero(tiles);
        visit(corner + Position{index % block_side, index / block_side});
    }
}

}  // namespace throng::nav
