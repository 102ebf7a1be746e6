// The boxes that an edit of a grid returns.
#pragma once

#include <span>
#include <vector>

#include "throng/core/areas.hpp"
#include "throng/core/detail/memory.hpp"

namespace throng::nav {

/// One list holds the tiles and then the pieces, since `Grid::set` returns them as one span. Boxes
/// are sorted, so that their order does not depend on past edits.
class ChangeReport {
public:
    explicit ChangeReport(detail::Memory* memory) : boxes_(memory) {}

    void clear() { boxes_.clear(); }
    /// For the layers to add to.
    std::pmr::vector<Box>& boxes() { return boxes_; }
    /// Sorts the boxes from `first` on, and drops those that several movers have reported.
    void sort_from(std::size_t first);
    /// Marks all boxes so far as those of tiles.
    void end_tiles() { tile_count_ = boxes_.size(); }
    /// Marks the rest as those of pieces, and returns both.
    std::span<const Box> end_pieces();

    [[nodiscard]] MapChange change() const {
        return {std::span(boxes_).first(tile_count_), std::span(boxes_).subspan(tile_count_)};
    }

private:
    std::pmr::vector<Box> boxes_;
    std::size_t tile_count_ = 0;
};

}  // namespace throng::nav
