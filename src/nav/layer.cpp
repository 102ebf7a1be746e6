#include "layer.hpp"

#include <algorithm>

namespace throng::nav {

Layer::Layer(const Tiles& tiles, const Gait& gait, Mover mover, std::span<const Link> links,
             Workshop& shop, Memory* memory)
    : mover_(mover),
      terrain_(tiles, gait, memory),
      regions_(terrain_, memory),
      areas_(regions_, memory),
      gates_(regions_.layout().count(), memory),
      on_(memory),
      beside_(memory) {
    terrain_.set_links(links, mover);
    if (!links.empty()) areas_.rebuild(shop.changed);
    shop.gates.build(regions_, gates_);
    list_stands();
}

void Layer::list_stands() {
    const int size = terrain_.gait().mover.size;
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) on_.push_back({-x, -y});
    }
    for (const int z : {0, 1, -1}) {
        if (z != 0 && !terrain_.gait().voxel) break;
        for (int i = 0; i < size; ++i) {
            beside_.insert(beside_.end(), {{1, -i, z}, {-i, 1, z}, {-size, -i, z}, {-i, -size, z}});
        }
        if (z == 0) continue;
        for (const Position on : on_) beside_.push_back({on.x, on.y, z});
    }
}

bool Layer::holds_a_link(const Box& within_chunk) const {
    return std::ranges::any_of(
        terrain_.links().in_chunk(regions_.layout().chunk_of(within_chunk.min)),
        [&](const LinkEnd& end) { return within_chunk.contains(end.here); });
}

void Layer::repair(Position at, Tile tile, Workshop& shop) {
    terrain_.list_changes(at, tile, shop.changes);
    if (shop.changes.empty()) return;
    const std::size_t first_box = shop.changed.size();
    // Gains come first, so that a way which only moves, as over a new block, splits nothing.
    for (Change& change : shop.changes) {
        if (change.was.open != change.now.open && change.at != at) {
            shop.changed.push_back({change.at, change.at});
        }
        if (!change.now.exceeds(change.was)) continue;
        change.was = change.was.with(change.now);
        terrain_.set(change.at, change.was);
        regions_.gain(change.at, shop.changed);
    }
    regions_.lose(shop.changes, shop.cuts, shop.changed);
    shop.chunks.clear();
    for (const Change& change : shop.changes) {
        terrain_.set(change.at, change.now);
        shop.chunks.push_back(regions_.layout().chunk_of(change.at));
    }
    shop.gates.repair(regions_, shop.chunks, gates_);

    const auto is_linked = [&](const Box& box) { return holds_a_link(box); };
    if (!terrain_.links().empty() &&
        (is_linked({at, at}) ||
         std::ranges::any_of(std::span(shop.changed).subspan(first_box), is_linked))) {
        areas_.rebuild(shop.changed);
    }
}

void Layer::relink(std::span<const Link> links, Position a, Position b, Workshop& shop) {
    terrain_.set_links(links, mover_);
    areas_.rebuild(shop.changed);
    shop.chunks.assign({regions_.layout().chunk_of(a), regions_.layout().chunk_of(b)});
    shop.gates.repair(regions_, shop.chunks, gates_);
}

}  // namespace throng::nav
