#include "regions.hpp"

#include <algorithm>

#include "cut_finder.hpp"

namespace throng::nav {

Regions::Regions(const Terrain& terrain, Memory* memory)
    : terrain_(terrain),
      layout_(terrain.size()),
      regions_(layout_.count(), memory),
      free_regions_(memory),
      zone_sizes_(1, 0, memory),
      free_zones_(memory),
      frontier_(memory) {
    for (std::uint32_t chunk = 0; chunk < layout_.count(); ++chunk) {
        const ChunkMask open =
            ChunkMask::read(terrain.open().rows, layout_.corner(chunk), terrain.size().height);
        for_each_part(open, [&](const ChunkMask& part) { add_region(chunk, part, Zone::none); });
    }
    for (Slot slot = 0; slot < extent(); ++slot) {
        if (regions_[slot].zone == Zone::none && regions_[slot].tiles.any()) {
            flood(slot, add_zone(), nullptr);
        }
    }
}

void Regions::lose(std::span<const Change> changes, CutFinder& cuts,
                   std::pmr::vector<Box>& changed) {
    const std::span<const Piece> pieces = cuts.find(*this, changes);
    for (const Change& change : changes) {
        if (!change.was.open || change.now.open) continue;
        const Zone zone = zone_at(change.at);
        const std::uint32_t chunk = layout_.chunk_of(change.at);
        const ChunkMask tile = ChunkMask::only(change.at);
        for_each_part(remove_regions(chunk, tile) - tile,
                      [&](const ChunkMask& part) { add_region(chunk, part, zone); });
        resize(zone, -1);
    }
    Zone split = Zone::none;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (i == 0 || pieces[i].side != pieces[i - 1].side) split = add_zone();
        move(region_at(layout_.corner(pieces[i].chunk) + pieces[i].tiles.first()), split, &changed);
    }
}

void Regions::gain(Position p, std::pmr::vector<Box>& changed) {
    const bool was_open = region_at(p) != no_slot;
    const auto for_each_joined = [&](auto visit) {
        if (was_open) visit(region_at(p));
        terrain_.gait().for_each_joined([&](Position at) { return terrain_.footing(at); }, p,
                                        [&](Position other) { visit(region_at(other)); });
    };
    Zone largest = Zone::none;
    for_each_joined([&](Slot slot) {
        if (tiles_in(regions_[slot].zone) > tiles_in(largest)) largest = regions_[slot].zone;
    });
    if (largest == Zone::none) largest = add_zone();
    for_each_joined([&](Slot slot) {
        if (regions_[slot].zone != largest) flood(slot, largest, &changed);
    });
    if (was_open) return;

    const std::uint32_t chunk = layout_.chunk_of(p);
    const ChunkMask tile = ChunkMask::only(p);
    add_region(chunk, remove_regions(chunk, tile.grown()) | tile, largest);
    resize(largest, 1);
}

void Regions::add_region(std::uint32_t chunk, const ChunkMask& tiles, Zone zone) {
    const Region added{tiles, zone, chunk, regions_[chunk].next};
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
        region.zone = Zone::none;
        if (slot != chunk) {
            regions_[previous].next = region.next;
            free_regions_.push_back(slot);
        }
    }
    return covered;
}

Zone Regions::add_zone() {
    if (free_zones_.empty()) {
        zone_sizes_.push_back(0);
        return Zone{static_cast<std::uint32_t>(zone_sizes_.size() - 1)};
    }
    const Zone zone = free_zones_.back();
    free_zones_.pop_back();
    return zone;
}

void Regions::resize(Zone zone, std::int64_t change) {
    if (zone == Zone::none) return;
    std::uint32_t& size = zone_sizes_[static_cast<std::size_t>(zone)];
    size = static_cast<std::uint32_t>(size + change);
    if (size == 0) free_zones_.push_back(zone);
}

void Regions::move(Slot region, Zone to, std::pmr::vector<Box>* changed) {
    Region& moved = regions_[region];
    const std::int64_t size = moved.tiles.count();
    resize(std::exchange(moved.zone, to), -size);
    resize(to, size);
    if (changed != nullptr) changed->push_back(bounds(region));
}

void Regions::flood(Slot start, Zone to, std::pmr::vector<Box>* changed) {
    const Zone from = regions_[start].zone;
    const auto reach = [&](Slot slot, const ChunkMask&, Position) {
        if (regions_[slot].zone != from) return;
        move(slot, to, changed);
        frontier_.push_back(slot);
    };
    reach(start, {}, {});
    while (!frontier_.empty()) {
        const Region& region = regions_[frontier_.back()];
        frontier_.pop_back();
        for_each_neighbour(terrain_, region.chunk, region.tiles, reach);
    }
}

std::uint32_t Regions::tiles_in(Zone zone) const {
    const auto index = static_cast<std::size_t>(zone);
    return index < zone_sizes_.size() ? zone_sizes_[index] : 0;
}

std::int64_t Regions::zone_count() const {
    return static_cast<std::int64_t>(zone_sizes_.size() - 1 - free_zones_.size());
}

}  // namespace throng::nav
