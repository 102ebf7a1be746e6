// Maps that the peers cannot hold. These print Throng's own figures.
#pragma once

#include "throng/io/map_file.hpp"

namespace throng::bench {

/// Returns the tiles of a map of this size, made of mirrored copies of `block`.
std::vector<nav::Tile> mirror(const io::Map& block, nav::Size size);

/// `block` mirrored side by side to 16,384 by 16,384 tiles.
void time_huge_map(const io::Map& block);
/// Rolling hills of 512 by 512 by 16 blocks.
void time_voxel_hills();

}  // namespace throng::bench
