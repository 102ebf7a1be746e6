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
      edited_chunks_(memory),
      on_(memory),
      beside_(memory) {
    terrain_.set_links(links, mover);
    if (!links.empty()) areas_.rebuild();
    regions_.pieces().forget_moves();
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

void MoverLayer::name_areas_after(std::span<const Position> tiles) {
    for (const Position p : tiles) areas_.name_area_after(p);
    if (!tiles.empty()) areas_.rebuild();
    regions_.pieces().forget_moves();
}

bool MoverLayer::holds_a_link(std::span<const Box> boxes, std::span<const AreaPiece> pieces) const {
    const LinkEnds& links = terrain_.links();
    const PieceGraph& graph = regions_.pieces();
    return std::ranges::any_of(boxes, [&](const Box& box) { return links.any_in(box); }) ||
           std::ranges::any_of(pieces, [&](AreaPiece piece) {
               return graph.tiles_in(piece) != 0 && links.any_in(graph.bounds(piece));
           });
}

void MoverLayer::set(Position at, Tile tile, EditScratch& scratch, std::pmr::vector<Box>& changed) {
    terrain_.list_changes(at, tile, scratch.changes);
    const std::size_t first_box = changed.size();
    const std::size_t first_move = regions_.pieces().moved().size();
    bool opens_or_closes_a_link = false;
    for (const TileChange& change : scratch.changes) {
        const std::uint32_t chunk = regions_.layout().chunk_of(change.at);
        if (edited_chunks_.empty() || edited_chunks_.back() != chunk)
            edited_chunks_.push_back(chunk);
        if (change.was.open == change.now.open) continue;
        if (change.at != at) changed.push_back({change.at, change.at});
        opens_or_closes_a_link |= !terrain_.links().at(change.at).empty();
    }
    // Gains come first, so that a way which only moves, as over a new block, splits nothing.
    for (TileChange& change : scratch.changes) {
        if (!change.now.exceeds(change.was)) continue;
        const Passability both = change.now.with(change.was);
        terrain_.set(change.at, both);
        regions_.gain({change.at, change.was, both}, changed);
        change.was = both;
    }
    for (const TileChange& change : scratch.changes) {
        if (change.was != change.now) terrain_.set(change.at, change.now);
        if (change.was.exceeds(change.now)) regions_.lose(change, scratch.sides, changed);
    }
    regions_.split_components(scratch.sides, scratch.starts);

    if (terrain_.links().empty()) return;
    if (opens_or_closes_a_link || holds_a_link(std::span(changed).subspan(first_box),
                                               regions_.pieces().moved().subspan(first_move))) {
        areas_.rebuild();
    }
}

void MoverLayer::relink(std::span<const Link> links, Position a, Position b) {
    terrain_.set_links(links, mover_);
    areas_.rebuild();
    for (const Position end : {a, b}) edited_chunks_.push_back(regions_.layout().chunk_of(end));
}

void MoverLayer::end_edit(EditScratch& scratch, std::pmr::vector<Box>& changed,
                          Executor* executor) {
    regions_.pieces().end_edit(changed);
    scratch.entrances.repair(regions_, edited_chunks_, entrances_, executor);
}

}  // namespace throng::nav
