#include "mover_layer.hpp"

#include <algorithm>

namespace throng::nav {

MoverLayer::MoverLayer(const Tiles& tiles, const MoveRules& rules, Mover mover,
                       std::span<const Link> links, EditScratch& scratch, Memory* memory)
    : mover_(mover),
      terrain_(tiles, rules, memory),
      regions_(terrain_, memory),
      areas_(regions_, memory),
      entrances_(regions_.layout().count(), memory),
      on_(memory),
      beside_(memory) {
    terrain_.set_links(links, mover);
    if (!links.empty()) areas_.rebuild(scratch.changed);
    scratch.entrances.build(regions_, entrances_);
    list_stands();
}

void MoverLayer::list_stands() {
    const int size = terrain_.rules().mover.size;
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) on_.push_back({-x, -y});
    }
    for (const int z : {0, 1, -1}) {
        if (z != 0 && !terrain_.rules().voxel) break;
        for (int i = 0; i < size; ++i) {
            beside_.insert(beside_.end(), {{1, -i, z}, {-i, 1, z}, {-size, -i, z}, {-i, -size, z}});
        }
        if (z == 0) continue;
        for (const Position on : on_) beside_.push_back({on.x, on.y, z});
    }
}

bool MoverLayer::holds_a_link(const Box& within_chunk) const {
    return std::ranges::any_of(
        terrain_.links().in_chunk(regions_.layout().chunk_of(within_chunk.min)),
        [&](const LinkEnd& end) { return within_chunk.contains(end.here); });
}

void MoverLayer::repair(Position at, Tile tile, EditScratch& scratch) {
    terrain_.list_changes(at, tile, scratch.changes);
    if (scratch.changes.empty()) return;
    const std::size_t first_box = scratch.changed.size();
    // Gains come first, so that a way which only moves, as over a new block, splits nothing.
    for (TileChange& change : scratch.changes) {
        if (change.was.open != change.now.open && change.at != at) {
            scratch.changed.push_back({change.at, change.at});
        }
        if (!change.now.exceeds(change.was)) continue;
        change.was = change.was.with(change.now);
        terrain_.set(change.at, change.was);
        regions_.gain(change.at, scratch.changed);
    }
    regions_.lose(scratch.changes, scratch.cuts, scratch.changed);
    scratch.chunks.clear();
    for (const TileChange& change : scratch.changes) {
        terrain_.set(change.at, change.now);
        scratch.chunks.push_back(regions_.layout().chunk_of(change.at));
    }
    scratch.entrances.repair(regions_, scratch.chunks, entrances_);

    const auto is_linked = [&](const Box& box) { return holds_a_link(box); };
    if (!terrain_.links().empty() &&
        (is_linked({at, at}) ||
         std::ranges::any_of(std::span(scratch.changed).subspan(first_box), is_linked))) {
        areas_.rebuild(scratch.changed);
    }
}

void MoverLayer::relink(std::span<const Link> links, Position a, Position b, EditScratch& scratch) {
    terrain_.set_links(links, mover_);
    areas_.rebuild(scratch.changed);
    scratch.chunks.assign({regions_.layout().chunk_of(a), regions_.layout().chunk_of(b)});
    scratch.entrances.repair(regions_, scratch.chunks, entrances_);
}

}  // namespace throng::nav
