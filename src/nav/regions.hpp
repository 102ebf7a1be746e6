// Connectivity without links. A region is a connected set of open tiles within one chunk, and a
// component is a connected set of regions. Regions store their tiles as masks, so tiles need no
// labels, and which regions touch is worked out from the masks, so there are no edges to keep up to
// date.
#pragma once

#include <vector>

#include "chunk_contacts.hpp"
#include "throng/core/detail/pool.hpp"

namespace throng::nav {

using detail::no_slot;
using detail::Slot;

enum class Component : std::uint32_t { none = 0 };

struct Region {
    ChunkMask tiles{};
    Component component = Component::none;
    std::uint32_t chunk = 0;
    Slot next = no_slot;  ///< In the same chunk.
};

class CutFinder;

/// Slot c heads the list of chunk c, and may be empty. Most lookups read that one record.
class Regions {
public:
    Regions(const Terrain& terrain, Memory* memory);

    /// Takes away the steps that `changes` lose. Call it before the terrain changes. Adds to
    /// `changed` the tiles that move to another component.
    void lose(std::span<const TileChange> changes, CutFinder& cuts, std::pmr::vector<Box>& changed);
    /// Adds the steps that `p` has gained, after the terrain has changed.
    void gain(Position p, std::pmr::vector<Box>& changed);

    /// `no_slot` on a wall.
    [[nodiscard]] Slot region_at(Position p) const {
        Slot slot = layout_.chunk_of(p);
        while (slot != no_slot && !regions_[slot].tiles.contains(p)) slot = regions_[slot].next;
        return slot;
    }
    [[nodiscard]] Component component_at(Position p) const {
        const Slot slot = region_at(p);
        return slot != no_slot ? regions_[slot].component : Component::none;
    }

    /// Visits the slot of each region of a chunk.
    template <class Visit>
    void for_each_in(std::uint32_t chunk, Visit visit) const {
        for (Slot slot = chunk; slot != no_slot; slot = regions_[slot].next) {
            if (regions_[slot].tiles.any()) visit(slot);
        }
    }

    /// Calls `visit(slot, contact, step)` for each region that a step leads to from `tiles` of
    /// `chunk`, as `for_each_contact` does. `contact` holds the tiles of that region that it
    /// enters.
    template <class Planes, class Visit>
    void for_each_neighbour(const Planes& planes, std::uint32_t chunk, const ChunkMask& tiles,
                            Visit visit) const {
        for_each_contact(terrain_.rules(), planes, layout_.corner(chunk), tiles,
                         [&](Position other, const ChunkMask& reach, Position step) {
                             for (Slot s = layout_.chunk_of(other); s != no_slot;
                                  s = regions_[s].next) {
                                 const ChunkMask contact = regions_[s].tiles & reach;
                                 if (contact.any()) visit(s, contact, step);
                             }
                         });
    }

    [[nodiscard]] Box bounds(Slot slot) const {
        const Position corner = layout_.corner(regions_[slot].chunk);
        const Box box = regions_[slot].tiles.bounds();
        return {corner + box.min, corner + box.max};
    }

    const Region& operator[](Slot slot) const { return regions_[slot]; }
    [[nodiscard]] Slot extent() const { return static_cast<Slot>(regions_.size()); }
    [[nodiscard]] const ChunkLayout& layout() const { return layout_; }
    [[nodiscard]] const Terrain& terrain() const { return terrain_; }

    [[nodiscard]] std::uint32_t tiles_in(Component component) const;
    /// Every component is below this.
    [[nodiscard]] std::size_t component_extent() const { return component_sizes_.size(); }
    [[nodiscard]] std::int64_t component_count() const;

private:
    void add_region(std::uint32_t chunk, const ChunkMask& tiles, Component component);
    /// Removes the regions of `chunk` that overlap `tiles`, and returns what they covered.
    ChunkMask remove_regions(std::uint32_t chunk, const ChunkMask& tiles);
    Component add_component();
    void resize(Component component, std::int64_t change);
    void move(Slot region, Component to, std::pmr::vector<Box>* changed);
    void flood(Slot start, Component to, std::pmr::vector<Box>* changed);

    const Terrain& terrain_;
    ChunkLayout layout_;
    std::pmr::vector<Region> regions_;
    std::pmr::vector<Slot> free_regions_;
    std::pmr::vector<std::uint32_t> component_sizes_;
    std::pmr::vector<Component> free_components_;
    std::pmr::vector<Slot> frontier_;
};

}  // namespace throng::nav
