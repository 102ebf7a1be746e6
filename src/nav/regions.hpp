// Connectivity. A region is a connected set of open tiles within one chunk, and an area is a
// connected set of regions. Regions store their tiles as masks, so tiles need no labels, and which
// regions touch is worked out from the masks, so there are no edges to keep up to date.
#pragma once

#include <vector>

#include "chunk_mask.hpp"
#include "terrain.hpp"
#include "throng/core/detail/offsets.hpp"
#include "throng/core/detail/pool.hpp"

namespace throng::nav {

using detail::no_slot;
using detail::Slot;

struct Region {
    ChunkMask tiles{};
    Area area = Area::none;
    std::uint32_t chunk = 0;
    Slot next = no_slot;  ///< In the same chunk.
};

class CutFinder;

/// Slot c heads the list of chunk c, and may be empty. Most lookups read that one record.
class Regions {
public:
    Regions(const Terrain& terrain, Memory* memory);

    /// Call before the terrain changes. Adds to `changed` the tiles that move to another area.
    void close(Position p, CutFinder& cuts, std::pmr::vector<Box>& changed);
    /// Call after the terrain has changed.
    void open(Position p, std::pmr::vector<Box>& changed);

    /// `no_slot` on a wall.
    [[nodiscard]] Slot region_at(Position p) const {
        Slot slot = layout_.chunk_of(p);
        while (slot != no_slot && !regions_[slot].tiles.contains(p)) slot = regions_[slot].next;
        return slot;
    }
    [[nodiscard]] Area area_at(Position p) const {
        const Slot slot = region_at(p);
        return slot != no_slot ? regions_[slot].area : Area::none;
    }

    /// Calls `visit(slot, contact)` for each region in another chunk that `tiles` of `chunk` touch.
    /// `contact` holds the touched tiles.
    template <class Visit>
    void for_each_neighbour(std::uint32_t chunk, const ChunkMask& tiles, Visit visit) const {
        const Position corner = layout_.corner(chunk);
        const auto visit_chunk = [&](Position other, const ChunkMask& contact) {
            for (Slot s = layout_.chunk_of(other); s != no_slot; s = regions_[s].next) {
                if ((regions_[s].tiles & contact).any()) visit(s, contact);
            }
        };
        const Size size = terrain_.size();
        for (const Position side : detail::sides) {
            const Position other = corner + Position{side.x * chunk_side, side.y * chunk_side};
            if (size.contains(other)) visit_chunk(other, tiles.across(side));
        }
        if (size.levels == 1) return;
        const ChunkMask feet = tiles & ladders(corner);
        if (!feet.any()) return;
        for (const Position other : {corner + Position{0, 0, 1}, corner + Position{0, 0, -1}}) {
            if (size.contains(other)) visit_chunk(other, feet & ladders(other));
        }
    }

    const Region& operator[](Slot slot) const { return regions_[slot]; }
    [[nodiscard]] Slot extent() const { return static_cast<Slot>(regions_.size()); }
    [[nodiscard]] const ChunkLayout& layout() const { return layout_; }
    [[nodiscard]] const Terrain& terrain() const { return terrain_; }

    [[nodiscard]] std::uint32_t tiles_in(Area area) const;
    [[nodiscard]] Area largest_area() const;
    [[nodiscard]] std::int64_t area_count() const;
    [[nodiscard]] std::int64_t open_tiles() const;

private:
    [[nodiscard]] ChunkMask ladders(Position corner) const {
        return ChunkMask::read(terrain_.ladders(), corner, terrain_.size().height);
    }
    void add_region(std::uint32_t chunk, const ChunkMask& tiles, Area area);
    /// Removes the regions of `chunk` that overlap `tiles`, and returns what they covered.
    ChunkMask remove_regions(std::uint32_t chunk, const ChunkMask& tiles);
    Area add_area();
    void resize(Area area, std::int64_t change);
    void move(Slot region, Area to, std::pmr::vector<Box>* changed);
    void flood(Slot start, Area to, std::pmr::vector<Box>* changed);

    const Terrain& terrain_;
    ChunkLayout layout_;
    std::pmr::vector<Region> regions_;
    std::pmr::vector<Slot> free_regions_;
    std::pmr::vector<std::uint32_t> area_sizes_;
    std::pmr::vector<Area> free_areas_;
    std::pmr::vector<Slot> frontier_;
};

}  // namespace throng::nav
