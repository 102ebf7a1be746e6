// Finds what a new wall would cut off, at a cost that follows the smaller sides.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "regions.hpp"

namespace throng::nav {

/// A region as it would be after the wall is built.
struct Piece {
    std::uint32_t chunk = 0;
    ChunkMask tiles{};
    std::uint32_t side = 0;  ///< Pieces of one side stay connected. Below `most_sides`.
};

/// One breadth-first search over regions starts from each neighbour of the wall, and they take
/// turns. Searches that meet are one side. When at most one side is still growing, the others are
/// known in full, and its size follows from theirs without visiting it.
class CutFinder {
public:
    static constexpr std::size_t most_sides = 6;

    explicit CutFinder(Memory* memory);

    /// The pieces of every side but the largest, if the open tile `p` became a wall.
    std::span<const Piece> find(const Regions& regions, Position p);

private:
    struct Visit {
        Slot node;
        std::uint32_t next;  ///< The same search's next visit.
    };
    struct Search {
        std::uint32_t unexpanded = no_slot;
        std::uint32_t last = no_slot;
        std::uint32_t side = 0;  ///< The lowest search that it has met.
        std::int64_t tiles = 0;
    };

    void start(Position p);
    void reach(std::uint32_t search, Slot node);
    void expand_each_once();
    [[nodiscard]] Piece piece_of(Slot node) const;
    /// One bit a side.
    [[nodiscard]] unsigned sides(bool growing_only) const;
    [[nodiscard]] std::uint32_t largest_side() const;

    const Regions* regions_ = nullptr;
    // A node is a region, or past `regions_->extent()` a fragment of the wall's own region.
    Slot split_region_ = no_slot;
    std::array<ChunkMask, 4> fragments_{};
    Slot fragment_count_ = 0;
    std::array<Search, most_sides> searches_{};
    std::uint32_t search_count_ = 0;
    std::pmr::vector<Visit> visits_;
    /// By node: `first_mark_` plus the search that reached it. Older marks are lower.
    std::pmr::vector<std::uint64_t> marks_;
    std::uint64_t first_mark_ = 0;
    std::pmr::vector<Piece> pieces_;
};

}  // namespace throng::nav
