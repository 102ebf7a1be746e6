#include "regions.hpp"

#include <algorithm>
#include <numeric>

#include "cut_finder.hpp"

namespace throng::nav {

Regions::Regions(const Terrain& terrain, Memory* memory)
    : terrain_(terrain),
      layout_(terrain.size()),
      regions_(layout_.count(), memory),
      free_regions_(memory),
      area_sizes_(1, 0, memory),
      free_areas_(memory),
      frontier_(memory) {
    for (std::uint32_t chunk = 0; chunk < layout_.count(); ++chunk) {
        const ChunkMask open =
            ChunkMask::read(terrain.open().rows, layout_.corner(chunk), terrain.size().height);
        for_each_part(open, [&](const ChunkMask& part) { add_region(chunk, part, Area::none); });
    }
    for (Slot slot = 0; slot < extent(); ++slot) {
        if (regions_[slot].area == Area::none && regions_[slot].tiles.any()) {
            flood(slot, add_area(), nullptr);
        }
    }
}

void Regions::close(Position p, CutFinder& cuts, std::pmr::vector<Box>& changed) {
    const std::span<const Piece> pieces = cuts.find(*this, p);
    const Area area = area_at(p);
    const std::uint32_t chunk = layout_.chunk_of(p);
    const ChunkMask tile = ChunkMask::only(p);
    for_each_part(remove_regions(chunk, tile) - tile,
                  [&](const ChunkMask& part) { add_region(chunk, part, area); });

    std::array<Area, CutFinder::most_sides> new_areas{};
    for (const Piece& piece : pieces) {
        if (new_areas[piece.side] == Area::none) new_areas[piece.side] = add_area();
        const Position member = layout_.corner(piece.chunk) + piece.tiles.first();
        move(region_at(member), new_areas[piece.side], &changed);
    }
    resize(area, -1);
}

void Regions::open(Position p, std::pmr::vector<Box>& changed) {
    const auto for_each_way_out = [&](auto visit) {
        for (const Position step : detail::steps) {
            if ((step.x == 0 || step.y == 0) && terrain_.can_step(p, step)) {
                visit(region_at(p + step));
            }
        }
    };
    Area largest = Area::none;
    for_each_way_out([&](Slot slot) {
        if (tiles_in(regions_[slot].area) > tiles_in(largest)) largest = regions_[slot].area;
    });
    if (largest == Area::none) largest = add_area();
    for_each_way_out([&](Slot slot) {
        if (regions_[slot].area != largest) flood(slot, largest, &changed);
    });

    const std::uint32_t chunk = layout_.chunk_of(p);
    const ChunkMask tile = ChunkMask::only(p);
    add_region(chunk, remove_regions(chunk, tile.grown()) | tile, largest);
    resize(largest, 1);
}

void Regions::add_region(std::uint32_t chunk, const ChunkMask& tiles, Area area) {
    const Region added{tiles, area, chunk, regions_[chunk].next};
    if (regions_[chunk].tiles.any()) {
        if (free_regions_.empty()) {
            free_regions_.push_back(extent());
            regions_.emplace_back();
        }
        const Slot slot = free_regions_.back();
        free_regions_.pop_back();
        regions_[slot] = added;
        regions_[chunk].next = slot;
    } else {
        regions_[chunk] = added;
    }
}

ChunkMask Regions::remove_regions(std::uint32_t chunk, const ChunkMask& tiles) {
    ChunkMask covered;
    Slot previous = chunk;
    for (Slot slot = chunk; slot != no_slot; slot = regions_[slot].next) {
        Region& region = regions_[slot];
        if (!(region.tiles & tiles).any()) {
            previous = slot;
            continue;
        }
        covered = covered | std::exchange(region.tiles, {});
        region.area = Area::none;
        if (slot != chunk) {
            regions_[previous].next = region.next;
            free_regions_.push_back(slot);
        }
    }
    return covered;
}

Area Regions::add_area() {
    if (free_areas_.empty()) {
        area_sizes_.push_back(0);
        return Area{static_cast<std::uint32_t>(area_sizes_.size() - 1)};
    }
    const Area area = free_areas_.back();
    free_areas_.pop_back();
    return area;
}

void Regions::resize(Area area, std::int64_t change) {
    if (area == Area::none) return;
    std::uint32_t& size = area_sizes_[static_cast<std::size_t>(area)];
    size = static_cast<std::uint32_t>(size + change);
    if (size == 0) free_areas_.push_back(area);
}

void Regions::move(Slot region, Area to, std::pmr::vector<Box>* changed) {
    Region& moved = regions_[region];
    const std::int64_t size = moved.tiles.count();
    resize(std::exchange(moved.area, to), -size);
    resize(to, size);
    if (changed == nullptr) return;
    const Position corner = layout_.corner(moved.chunk);
    const Box bounds = moved.tiles.bounds();
    changed->push_back({corner + bounds.min, corner + bounds.max});
}

void Regions::flood(Slot start, Area to, std::pmr::vector<Box>* changed) {
    const Area from = regions_[start].area;
    const auto reach = [&](Slot slot, const ChunkMask&) {
        if (regions_[slot].area != from) return;
        move(slot, to, changed);
        frontier_.push_back(slot);
    };
    reach(start, {});
    while (!frontier_.empty()) {
        const Region& region = regions_[frontier_.back()];
        frontier_.pop_back();
        for_each_neighbour(region.chunk, region.tiles, reach);
    }
}

std::uint32_t Regions::tiles_in(Area area) const {
    const auto index = static_cast<std::size_t>(area);
    return index < area_sizes_.size() ? area_sizes_[index] : 0;
}

Area Regions::largest_area() const {
    const auto largest = std::ranges::max_element(area_sizes_);
    if (*largest == 0 || std::ranges::count(area_sizes_, *largest) == 1) {
        return Area{static_cast<std::uint32_t>(largest - area_sizes_.begin())};
    }
    // Ids depend on the order of past edits, so a tie is broken by place.
    for (std::uint32_t chunk = 0;; ++chunk) {
        ChunkMask tied;
        for (Slot slot = chunk; slot != no_slot; slot = regions_[slot].next) {
            if (tiles_in(regions_[slot].area) == *largest) tied = tied | regions_[slot].tiles;
        }
        if (tied.any()) return area_at(layout_.corner(chunk) + tied.first());
    }
}

std::int64_t Regions::area_count() const {
    return static_cast<std::int64_t>(area_sizes_.size() - 1 - free_areas_.size());
}

std::int64_t Regions::open_tiles() const {
    return std::accumulate(area_sizes_.begin(), area_sizes_.end(), std::int64_t{0});
}

}  // namespace throng::nav
