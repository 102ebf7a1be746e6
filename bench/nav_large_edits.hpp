// What edits cost on the maps of large colonies, and among many links.
#pragma once

#include "throng/io/map_file.hpp"

namespace throng::bench {

/// Times a gate and batches of edits, on `block` mirrored as for 100,000 and a million workers.
void time_colony_edits(const io::Map& block);
/// Times `link` and `unlink` on maps with more and more links.
void time_link_edits();

}  // namespace throng::bench
