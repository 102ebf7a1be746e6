#include "layer/mover_layer.hpp"

namespace throng::nav {

MoverLayer::MoverLayer(const Tiles& tiles, const MoveRules& rules, Mover mover,
                       std::span<const Link> links, EditScratch& scratch, Memory* memory)
    : terrain_(tiles, rules, links, mover, memory),
      regions_(terrain_, memory),
      link_graph_(regions_, memory),
      areas_(regions_, link_graph_, memory),
      entrances_(regions_.layout().count(), memory),
      edited_chunks_(regions_.layout().count(), memory),
      on_(memory),
      beside_(memory) {
    regions_.pieces().forget_moves();
    scratch.entrances.build(regions_, entrances_);
    list_stands();
}

void MoverLayer::list_stands() {
    const int size = terrain_.rules().mover.size;
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) on_.push_back({-x, -y});
    }
    if (terrain_.rules().is_hex) return beside_.assign(hex_sides.begin(), hex_sides.end());
    for (const int z : {0, 1, -1}) {
        if (z != 0 && !terrain_.rules().voxel) break;
        for (int i = 0; i < size; ++i) {
            beside_.insert(beside_.end(), {{1, -i, z}, {-i, 1, z}, {-size, -i, z}, {-i, -size, z}});
        }
        if (z == 0) continue;
        for (const Position on : on_) beside_.push_back({on.x, on.y, z});
    }
}

/// Makes the usual edit, which opens or closes one position of even ground and so only adds it to a
/// region or takes it from one. Returns false, and does nothing, for any other.
bool MoverLayer::set_in_region(Position at, Tile tile) {
    const MoveRules& rules = terrain_.rules();
    if (rules.mover.size != 1 || rules.has_slopes() || terrain_.is_rough(at)) return false;
    const Passability now = rules.passability([&](Position) { return tile; }, at);
    if (now.open == terrain_.is_open(at) || now.uneven || now.ladder ||
        !terrain_.links().at(at).empty() || !regions_.flip_in_region(at, now.open)) {
        return false;
    }
    terrain_.set(at, now);
    edited_chunks_.insert(regions_.layout().chunk_of(at));
    return true;
}

void MoverLayer::set(Position at, Tile tile, EditScratch& scratch, std::pmr::vector<Box>& changed) {
    if (set_in_region(at, tile)) return;
    terrain_.list_changes(at, tile, scratch.changes);
    if (scratch.changes.empty()) return;
    const std::size_t first_box = changed.size();
    const std::size_t first_move = regions_.pieces().moved().size();
    for (const TileChange& change : scratch.changes) {
        edited_chunks_.insert(regions_.layout().chunk_of(change.at));
        if (change.was.open != change.now.open && change.at != at) {
            changed.push_back({change.at, change.at});
        }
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
    link_graph_.refresh(at);
    for (const Box& box : std::span(changed).subspan(first_box)) link_graph_.refresh(box);
    link_graph_.refresh(regions_.pieces().moved().subspan(first_move));
}

void MoverLayer::relink(Position a, Position b, std::span<const Link> was,
                        std::span<const Link> now) {
    link_graph_.detach(a);
    terrain_.replace_links(was, now);
    for (const Position end : {a, b}) {
        link_graph_.refresh(end);
        edited_chunks_.insert(regions_.layout().chunk_of(end));
    }
}

void MoverLayer::end_edit(EditScratch& scratch, ChangeReport& report, Executor* executor) {
    areas_.update();
    regions_.pieces().end_edit(report);
    scratch.entrances.repair(regions_, edited_chunks_, entrances_, executor);
}

}  // namespace throng::nav
