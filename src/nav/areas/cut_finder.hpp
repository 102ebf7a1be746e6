// Finds how components would split if some steps were lost, at a cost that follows the smaller
// sides.
#pragma once

#include <span>
#include <vector>

#include "areas/regions.hpp"

namespace throng::nav {

/// A region as it would be afterwards.
struct CutPart {
    std::uint32_t chunk = 0;
    ChunkMask tiles{};
    Component component = Component::none;  ///< That it is in now.
    std::uint32_t side = 0;                 ///< Parts of one side stay connected.
};

/// It changes nothing, so it searches over regions, and over what would be left of them.
class CutFinder {
public:
    explicit CutFinder(Memory* memory);

    /// The parts of every side but the largest of each component, by side. It ignores what
    /// `changes` gain.
    std::span<const CutPart> find(const Regions& regions, std::span<const TileChange> changes);

    // As those of the Terrain, less what is lost.
    [[nodiscard]] ChunkMask ladders(Position corner) const;
    [[nodiscard]] ChunkMask headroom(Position corner) const;

private:
    /// What is left of a region that loses tiles. Empty if nothing is.
    struct Fragment {
        Slot region;
        ChunkMask tiles;
    };

    [[nodiscard]] ChunkMask lost(Position corner, bool Passability::* flag) const;
    void make_fragments();
    void split(Component component);
    template <class Visit>
    void for_each_node(Slot region, const ChunkMask& contact, Visit visit) const;
    [[nodiscard]] CutPart part_of(Slot node) const;

    const Regions* regions_ = nullptr;
    std::pmr::vector<TileChange> losses_;
    // A node is a region, or past `regions_->extent()` a fragment.
    std::pmr::vector<Fragment> fragments_;
    SideFinder sides_;
    std::pmr::vector<CutPart> parts_;
};

}  // namespace throng::nav
