// The cells of a tile layer, in each of Tiled's encodings.
#pragma once

#include "tiled_element.hpp"

namespace throng::io::tiled {

/// Of a global tile id. The four bits above flip and turn the tile.
inline constexpr std::uint32_t tile_id_mask = 0x0fff'ffff;

/// The `count` tile ids of `block`, row by row, with 0 for none. It is `layer`, or a chunk of it.
std::vector<std::uint32_t> read_cells(const Element& layer, const Element& block,
                                      std::size_t count);

}  // namespace throng::io::tiled
