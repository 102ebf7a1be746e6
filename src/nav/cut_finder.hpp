// Finds how components would split if some steps were lost, at a cost that follows the smaller
// sides.
#pragma once

#include <span>
#include <vector>

#include "regions.hpp"

namespace throng::nav {

/// A region as it would be afterwards.
struct CutPiece {
    std::uint32_t chunk = 0;
    ChunkMask tiles{};
    Component component = Component::none;  ///< That it is in now.
    std::uint32_t side = 0;                 ///< Pieces of one side stay connected.
};

/// One breadth-first search over regions starts from each neighbour of a loss, and they take turns.
/// Searches that meet are one side. When at most one side is still growing, the others are known in
/// full, and its size follows from theirs without visiting it.
class CutFinder {
public:
    explicit CutFinder(Memory* memory);

    /// The pieces of every side but the largest of each component, by side. It ignores what
    /// `changes` gain.
    std::span<const CutPiece> find(const Regions& regions, std::span<const TileChange> changes);

    // As those of the Terrain, less what is lost.
    [[nodiscard]] ChunkMask ladders(Position corner) const;
    [[nodiscard]] ChunkMask headroom(Position corner) const;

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
    /// What is left of a region that loses tiles. Empty if nothing is.
    struct Fragment {
        Slot region;
        ChunkMask tiles;
    };

    [[nodiscard]] ChunkMask lost(Position corner, bool Passability::* flag) const;
    void make_fragments();
    void split(Component component);
    void start_at(Position p);
    void reach_region(std::uint32_t search, Slot region, const ChunkMask& contact);
    void reach(std::uint32_t search, Slot node);
    void expand_each_once();
    [[nodiscard]] CutPiece piece_of(Slot node) const;
    /// A side other than `except` that is still growing, or `no_slot`.
    [[nodiscard]] std::uint32_t growing_side(std::uint32_t except = no_slot) const;
    [[nodiscard]] std::uint32_t largest_side(std::int64_t tiles);

    const Regions* regions_ = nullptr;
    std::pmr::vector<TileChange> losses_;
    // A node is a region, or past `regions_->extent()` a fragment.
    std::pmr::vector<Fragment> fragments_;
    std::pmr::vector<Search> searches_;
    std::pmr::vector<Visit> visits_;
    /// By node: `first_mark_` plus the search that reached it. Older marks are lower.
    std::pmr::vector<std::uint64_t> marks_;
    std::uint64_t first_mark_ = 1;
    std::pmr::vector<CutPiece> pieces_;
};

}  // namespace throng::nav
