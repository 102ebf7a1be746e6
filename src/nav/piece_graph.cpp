#include "piece_graph.hpp"

#include <algorithm>
#include <utility>

namespace throng::nav {

PieceGraph::PieceGraph(Size map, Memory* memory)
    : map_(map),
      pieces_(1, memory),
      components_(1, Component::none, memory),
      free_pieces_(memory),
      edges_(memory),
      component_sizes_(1, 0, memory),
      free_components_(memory),
      added_(memory),
      removed_(memory),
      moved_(memory) {}

AreaPiece PieceGraph::add(Position p, Component component) {
    if (free_pieces_.empty()) {
        free_pieces_.push_back(AreaPiece{extent()});
        pieces_.emplace_back();
        components_.emplace_back();
    }
    const AreaPiece piece = free_pieces_.back();
    free_pieces_.pop_back();
    at(piece) = {.corner = map_.index_of(shard_corner_of(p)), .is_new = true};
    components_[static_cast<std::size_t>(piece)] = component;
    added_.push_back(piece);
    return piece;
}

Component PieceGraph::add_component() {
    if (free_components_.empty()) {
        component_sizes_.push_back(0);
        return Component{static_cast<std::uint32_t>(component_sizes_.size() - 1)};
    }
    const Component component = free_components_.back();
    free_components_.pop_back();
    return component;
}

void PieceGraph::resize(AreaPiece piece, std::int64_t change) {
    resize(component_of(piece), change);
    std::uint32_t& tiles = at(piece).tiles;
    tiles = static_cast<std::uint32_t>(tiles + change);
    if (tiles != 0) return;
    components_[static_cast<std::size_t>(piece)] = Component::none;
    removed_.push_back(piece);
}

void PieceGraph::resize(Component component, std::int64_t change) {
    if (component == Component::none) return;
    std::uint32_t& size = component_sizes_[static_cast<std::size_t>(component)];
    size = static_cast<std::uint32_t>(size + change);
    if (size == 0) free_components_.push_back(component);
}

void PieceGraph::set_in_chunk(AreaPiece piece, Position p, bool has_tiles) {
    const Position offset = p - shard_corner_of(p);
    const std::uint64_t bit = std::uint64_t{1}
                              << (offset.y / chunk_side * shard_chunks + offset.x / chunk_side);
    std::uint64_t& chunks = at(piece).chunks;
    chunks = has_tiles ? chunks | bit : chunks & ~bit;
}

bool PieceGraph::add_steps(AreaPiece a, AreaPiece b, std::int64_t change) {
    add_to_edge(a, b, change);
    return add_to_edge(b, a, change);
}

bool PieceGraph::add_to_edge(AreaPiece from, AreaPiece to, std::int64_t change) {
    Slot* link = &at(from).first_edge;
    while (*link != no_slot && edges_[*link].to != to) link = &edges_[*link].next;
    if (*link == no_slot) {
        if (free_edge_ == no_slot) {
            free_edge_ = static_cast<Slot>(edges_.size());
            edges_.emplace_back();
        }
        const Slot added = std::exchange(free_edge_, edges_[free_edge_].next);
        edges_[added] = {to, static_cast<std::uint32_t>(change),
                         std::exchange(at(from).first_edge, added)};
        return true;
    }
    Edge& edge = edges_[*link];
    edge.steps = static_cast<std::uint32_t>(edge.steps + change);
    if (edge.steps != 0) return true;
    const Slot removed = std::exchange(*link, edge.next);
    edge.next = std::exchange(free_edge_, removed);
    return false;
}

void PieceGraph::label_components() {
    for (std::uint32_t i = 1; i < extent(); ++i) {
        at(AreaPiece{i}).is_new = false;
        if (component_of(AreaPiece{i}) == Component::none) join(AreaPiece{i}, add_component());
        moved_.clear();
    }
    added_.clear();
}

void PieceGraph::move(AreaPiece piece, Component to) {
    const std::int64_t tiles = tiles_in(piece);
    resize(std::exchange(components_[static_cast<std::size_t>(piece)], to), -tiles);
    resize(to, tiles);
    mark_moved(piece);
}

void PieceGraph::join(AreaPiece start, Component to) {
    const Component from = component_of(start);
    // The tail of `moved_` is the queue of the search.
    std::size_t next = moved_.size();
    for (move(start, to); next < moved_.size(); ++next) {
        for_each_neighbour(moved_[next], [&](AreaPiece other) {
            if (component_of(other) == from) move(other, to);
        });
    }
}

void PieceGraph::split(std::span<const AreaPiece> starts, SideFinder& sides) {
    const auto expand = [&](Slot node, auto reach) {
        for_each_neighbour(AreaPiece{node},
                           [&](AreaPiece other) { reach(static_cast<Slot>(other)); });
        return tiles_in(AreaPiece{node});
    };
    const auto component_of_start = [&](AreaPiece start) { return component_of(start); };
    for (auto start = starts.begin(); start != starts.end(); ++start) {
        const Component component = component_of(*start);
        if (std::ranges::find(starts, component, component_of_start) != start) continue;
        sides.begin(extent());
        for (const AreaPiece other : starts) {
            if (component_of(other) == component) sides.start_at(static_cast<Slot>(other));
        }
        std::uint32_t last_side = no_slot;
        Component added = Component::none;
        for (const auto [side, node] : sides.smaller_sides(tiles_in(component), expand)) {
            if (std::exchange(last_side, side) != side) added = add_component();
            move(AreaPiece{node}, added);
        }
    }
}

void PieceGraph::end_edit(std::pmr::vector<Box>& boxes) {
    for (const AreaPiece piece : moved_) {
        if (tiles_in(piece) != 0 && !at(piece).is_new) boxes.push_back(bounds(piece));
    }
    for (const AreaPiece piece : added_) at(piece).is_new = false;
    free_pieces_.insert(free_pieces_.end(), removed_.begin(), removed_.end());
    added_.clear();
    removed_.clear();
    moved_.clear();
}

Box PieceGraph::bounds(AreaPiece piece) const {
    const std::uint64_t chunks = at(piece).chunks;
    std::uint8_t columns = 0;
    for (int y = 0; y < shard_chunks; ++y) {
        columns |= static_cast<std::uint8_t>(chunks >> (y * shard_chunks));
    }
    const int left = std::countr_zero(columns);
    const int right = shard_chunks - std::countl_zero(columns);
    const int top = std::countr_zero(chunks) / shard_chunks;
    const int bottom = shard_chunks - std::countl_zero(chunks) / shard_chunks;
    const Position corner = map_.position_of(at(piece).corner);
    return {corner + Position{left * chunk_side, top * chunk_side},
            {std::min(corner.x + right * chunk_side, map_.width) - 1,
             std::min(corner.y + bottom * chunk_side, map_.height) - 1, corner.z}};
}

}  // namespace throng::nav
