#include "regions.hpp"

#include <algorithm>

#include "cut_finder.hpp"

namespace throng::nav {

Regions::Regions(const Terrain& terrain, Memory* memory)
    : terrain_(terrain),
      layout_(terrain.size()),
      regions_(layout_.count(), memory),
      free_regions_(memory),
      component_sizes_(1, 0, memory),
      free_components_(memory),
      frontier_(memory) {
    for (std::uint32_t chunk = 0; chunk < layout_.count(); ++chunk) {
        const ChunkMask open =
            ChunkMask::read(terrain.open().rows, layout_.corner(chunk), terrain.size().height);
        for_each_part(open,
                      [&](const ChunkMask& part) { add_region(chunk, part, Component::none); });
    }
    for (Slot slot = 0; slot < extent(); ++slot) {
        if (regions_[slot].component == Component::none && regions_[slot].tiles.any()) {
            flood(slot, add_component(), nullptr);
        }
    }
}

void Regions::lose(std::span<const TileChange> changes, CutFinder& cuts,
                   std::pmr::vector<Box>& changed) {
    const std::span<const CutPiece> pieces = cuts.find(*this, changes);
    for (const TileChange& change : changes) {
        if (!change.was.open || change.now.open) continue;
        const Component component = component_at(change.at);
        const std::uint32_t chunk = layout_.chunk_of(change.at);
        const ChunkMask tile = ChunkMask::only(change.at);
        for_each_part(remove_regions(chunk, tile) - tile,
                      [&](const ChunkMask& part) { add_region(chunk, part, component); });
        resize(component, -1);
    }
    Component split = Component::none;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (i == 0 || pieces[i].side != pieces[i - 1].side) split = add_component();
        move(region_at(layout_.corner(pieces[i].chunk) + pieces[i].tiles.first()), split, &changed);
    }
}

void Regions::gain(Position p, std::pmr::vector<Box>& changed) {
    const bool was_open = region_at(p) != no_slot;
    const auto for_each_joined = [&](auto visit) {
        if (was_open) visit(region_at(p));
        terrain_.rules().for_each_joined([&](Position at) { return terrain_.passability(at); }, p,
                                         [&](Position other) { visit(region_at(other)); });
    };
    Component largest = Component::none;
    for_each_joined([&](Slot slot) {
        if (tiles_in(regions_[slot].component) > tiles_in(largest))
            largest = regions_[slot].component;
    });
    if (largest == Component::none) largest = add_component();
    for_each_joined([&](Slot slot) {
        if (regions_[slot].component != largest) flood(slot, largest, &changed);
    });
    if (was_open) return;

    const std::uint32_t chunk = layout_.chunk_of(p);
    const ChunkMask tile = ChunkMask::only(p);
    add_region(chunk, remove_regions(chunk, tile.grown()) | tile, largest);
    resize(largest, 1);
}

void Regions::add_region(std::uint32_t chunk, const ChunkMask& tiles, Component component) {
    const Region added{tiles, component, chunk, regions_[chunk].next};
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
        region.component = Component::none;
        if (slot != chunk) {
            regions_[previous].next = region.next;
            free_regions_.push_back(slot);
        }
    }
    return covered;
}

Component Regions::add_component() {
    if (free_components_.empty()) {
        component_sizes_.push_back(0);
        return Component{static_cast<std::uint32_t>(component_sizes_.size() - 1)};
    }
    const Component component = free_components_.back();
    free_components_.pop_back();
    return component;
}

void Regions::resize(Component component, std::int64_t change) {
    if (component == Component::none) return;
    std::uint32_t& size = component_sizes_[static_cast<std::size_t>(component)];
    size = static_cast<std::uint32_t>(size + change);
    if (size == 0) free_components_.push_back(component);
}

void Regions::move(Slot region, Component to, std::pmr::vector<Box>* changed) {
    Region& moved = regions_[region];
    const std::int64_t size = moved.tiles.count();
    resize(std::exchange(moved.component, to), -size);
    resize(to, size);
    if (changed != nullptr) changed->push_back(bounds(region));
}

void Regions::flood(Slot start, Component to, std::pmr::vector<Box>* changed) {
    const Component from = regions_[start].component;
    const auto reach = [&](Slot slot, const ChunkMask&, Position) {
        if (regions_[slot].component != from) return;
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

std::uint32_t Regions::tiles_in(Component component) const {
    const auto index = static_cast<std::size_t>(component);
    return index < component_sizes_.size() ? component_sizes_[index] : 0;
}

std::int64_t Regions::component_count() const {
    return static_cast<std::int64_t>(component_sizes_.size() - 1 - free_components_.size());
}

}  // namespace throng::nav
