#include "areas/cut_finder.hpp"

#include <algorithm>

namespace throng::nav {

CutFinder::CutFinder(Memory* memory)
    : losses_(memory), fragments_(memory), sides_(memory), parts_(memory) {}

std::span<const CutPart> CutFinder::find(const Regions& regions,
                                         std::span<const TileChange> changes) {
    regions_ = &regions;
    parts_.clear();
    losses_.clear();
    for (const TileChange& change : changes) {
        if (change.was.exceeds(change.now)) losses_.push_back(change);
    }
    const Terrain& terrain = regions.terrain();
    if (losses_.size() == 1 && !terrain.may_climb_from(losses_[0].at) &&
        has_way_around(terrain.open_around(losses_[0].at), terrain.rules().is_hex)) {
        return {};
    }

    make_fragments();
    const auto component_of = [&](const TileChange& loss) { return regions.component_at(loss.at); };
    for (auto loss = losses_.begin(); loss != losses_.end(); ++loss) {
        if (std::ranges::find(losses_, component_of(*loss), component_of) == loss)
            split(component_of(*loss));
    }
    return parts_;
}

ChunkMask CutFinder::ladders(Position corner) const {
    return regions_->terrain().ladders(corner) - lost(corner, &Passability::ladder);
}

ChunkMask CutFinder::headroom(Position corner) const {
    return regions_->terrain().headroom(corner) - lost(corner, &Passability::headroom);
}

ChunkMask CutFinder::lost(Position corner, bool Passability::* flag) const {
    ChunkMask mask;
    for (const TileChange& loss : losses_) {
        if (!(loss.now.*flag) && corner_of(loss.at) == corner) {
            mask = mask | ChunkMask::only(loss.at);
        }
    }
    return mask;
}

void CutFinder::make_fragments() {
    fragments_.clear();
    for (const TileChange& loss : losses_) {
        const Slot region = regions_->region_at(loss.at);
        if (loss.now.open || std::ranges::count(fragments_, region, &Fragment::region) != 0) {
            continue;
        }
        const ChunkMask left =
            (*regions_)[region].tiles - lost(corner_of(loss.at), &Passability::open);
        if (!left.any()) fragments_.push_back({region, left});
        for_each_part(left, regions_->terrain().rules().is_hex,
                      [&](const ChunkMask& part) { fragments_.push_back({region, part}); });
    }
}

/// Visits the nodes of a region that hold a tile of `contact`.
template <class Visit>
void CutFinder::for_each_node(Slot region, const ChunkMask& contact, Visit visit) const {
    bool is_whole = true;
    for (Slot i = 0; i < fragments_.size(); ++i) {
        if (fragments_[i].region != region) continue;
        is_whole = false;
        if ((fragments_[i].tiles & contact).any()) visit(regions_->extent() + i);
    }
    if (is_whole) visit(region);
}

void CutFinder::split(Component component) {
    const Terrain& terrain = regions_->terrain();
    sides_.begin(regions_->extent() + fragments_.size());
    const auto start_at = [&](Position p) {
        for_each_node(regions_->region_at(p), ChunkMask::only(p),
                      [&](Slot node) { sides_.start_at(node); });
    };
    std::int64_t tiles = regions_->pieces().tiles_in(component);
    for (const TileChange& loss : losses_) {
        if (regions_->component_at(loss.at) != component) continue;
        tiles -= int{!loss.now.open};
        start_at(loss.at);
        terrain.rules().for_each_joined([&](Position p) { return terrain.passability(p); }, loss.at,
                                        start_at);
    }
    const auto expand = [&](Slot node, auto reach) {
        const CutPart part = part_of(node);
        regions_->for_each_neighbour(*this, part.chunk, part.tiles,
                                     [&](Slot region, const ChunkMask& contact, Position) {
                                         for_each_node(region, contact, reach);
                                     });
        return part.tiles.count();
    };
    const std::size_t first = parts_.size();
    const std::uint32_t first_side = first != 0 ? parts_.back().side + 1 : 0;
    for (const auto [side, node] : sides_.smaller_sides(tiles, expand)) {
        parts_.push_back(part_of(node));
        parts_.back().component = component;
        parts_.back().side = first_side + side;
    }
    std::ranges::sort(std::span(parts_).subspan(first), {}, [](const CutPart& part) {
        return std::tuple(part.side, part.chunk, part.tiles.first());
    });
}

CutPart CutFinder::part_of(Slot node) const {
    const Regions& regions = *regions_;
    if (node < regions.extent()) return {regions[node].chunk, regions[node].tiles};
    const auto& [region, tiles] = fragments_[node - regions.extent()];
    return {regions[region].chunk, tiles};
}

}  // namespace throng::nav
