// The boxes that an edit of a grid returns.
#pragma once

#include <span>
#include <vector>

#include "areas/shard_layout.hpp"
#include "map/index_set.hpp"
#include "throng/core/areas.hpp"

namespace throng::nav {

/// One list holds the tiles and then the pieces, since `Grid::set` returns them as one span. Boxes
/// are sorted, so that their order does not depend on past edits.
class ChangeReport {
public:
    ChangeReport(Size map, Memory* memory);

    void clear() { boxes_.clear(); }
    /// For the layers to add the boxes of tiles to.
    std::pmr::vector<Box>& tiles() { return boxes_; }
    /// Sorts the boxes from `first` on, and drops those that several movers have reported.
    void sort_from(std::size_t first);
    /// Notes a piece that is in another area. Those of one shard share a box, for all movers.
    void add_piece(ShardPart piece) {
        shards_.insert(piece.shard);
        chunks_[piece.shard] |= piece.chunks;
    }
    /// Adds the boxes of the pieces after those of the tiles, and returns both.
    std::span<const Box> finish();

    [[nodiscard]] MapChange change() const {
        return {std::span(boxes_).first(tile_count_), std::span(boxes_).subspan(tile_count_)};
    }

private:
    ShardLayout layout_;
    std::pmr::vector<Box> boxes_;
    std::size_t tile_count_ = 0;
    IndexSet shards_;
    std::pmr::vector<std::uint64_t> chunks_;  ///< By shard.
};

}  // namespace throng::nav
