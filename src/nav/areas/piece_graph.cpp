#include "areas/piece_graph.hpp"

#include <algorithm>
#include <utility>

#include "map/preload.hpp"

namespace throng::nav {

PieceGraph::PieceGraph(Size map, Memory* memory)
    : layout_(map),
      pieces_(1, memory),
      component_by_piece_(1, Component::none, memory),
      free_pieces_(memory),
      edges_(memory),
      components_(1, memory),
      resized_(memory),
      free_components_(memory),
      edge_queue_(memory),
      flooded_(memory),
      added_(memory),
      removed_(memory),
      moved_(memory) {}

AreaPiece PieceGraph::add(Position p, Component component) {
    if (free_pieces_.empty()) {
        free_pieces_.push_back(AreaPiece{extent()});
        pieces_.emplace_back();
        component_by_piece_.emplace_back();
    }
    const AreaPiece piece = free_pieces_.back();
    free_pieces_.pop_back();
    at(piece) = {.shard = layout_.shard_of(p), .is_new = true};
    component_by_piece_[static_cast<std::size_t>(piece)] = component;
    added_.push_back(piece);
    return piece;
}

Component PieceGraph::add_component() {
    if (free_components_.empty()) {
        components_.emplace_back();
        return Component{static_cast<std::uint32_t>(components_.size() - 1)};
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
    component_by_piece_[static_cast<std::size_t>(piece)] = Component::none;
    removed_.push_back(piece);
}

void PieceGraph::resize(Component component, std::int64_t change) {
    if (component == Component::none) return;
    ComponentRecord& record = at(component);
    record.tiles = static_cast<std::uint32_t>(record.tiles + change);
    if (!std::exchange(record.is_resized, true)) resized_.push_back(component);
}

void PieceGraph::forget_resized() {
    for (const Component component : resized_) {
        at(component).is_resized = false;
        if (tiles_in(component) == 0) free_components_.push_back(component);
    }
    resized_.clear();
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
    resize(std::exchange(component_by_piece_[static_cast<std::size_t>(piece)], to), -tiles);
    resize(to, tiles);
    moved_.push_back(piece);
}

std::size_t PieceGraph::large_search() const {
    return pieces_.size() / 128 + 16;
}

void PieceGraph::preload_graph() const {
    preload<Piece>(pieces_);
    preload<Component>(component_by_piece_);
    preload<Edge>(edges_);
}

/// The queue holds edges and not pieces, so that the loop has no branch to mispredict: a list grows
/// by writing past its end, and then counting the item or not.
std::int64_t PieceGraph::flood(AreaPiece start, Component to) {
    if (edge_queue_.size() <= edges_.size()) edge_queue_.resize(edges_.size() + 1);
    if (flooded_.size() < pieces_.size()) flooded_.resize(pieces_.size());
    std::size_t queued = 0;
    std::size_t count = 0;
    std::int64_t tiles = 0;
    const auto enqueue = [&](Slot edge, unsigned is_wanted) {
        edge_queue_[queued] = edge;
        queued += is_wanted & unsigned{edge != no_slot};
    };
    const auto enter = [&](AreaPiece piece) {
        Component& component = component_by_piece_[static_cast<std::size_t>(piece)];
        const unsigned is_new{std::exchange(component, to) != to};
        flooded_[count] = piece;
        count += is_new;
        tiles += std::int64_t{is_new} * tiles_in(piece);
        enqueue(at(piece).first_edge, is_new);
    };
    enter(start);
    const std::size_t large = large_search();
    for (std::size_t next = 0; next < queued; ++next) {
        if (next == large) preload_graph();
        const Edge edge = edges_[edge_queue_[next]];
        enqueue(edge.next, 1);
        enter(edge.to);
    }
    moved_.insert(moved_.end(), flooded_.begin(),
                  flooded_.begin() + static_cast<std::ptrdiff_t>(count));
    return tiles;
}

void PieceGraph::join(AreaPiece start, Component to) {
    const Component from = component_of(start);
    const std::int64_t tiles = flood(start, to);
    resize(from, -tiles);
    resize(to, tiles);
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
        if (!sides.search_up_to(large_search(), expand)) {
            split_by_flooding(component, starts);
            continue;
        }
        std::uint32_t last_side = no_slot;
        Component added = Component::none;
        for (const auto [side, node] : sides.smaller_sides(tiles_in(component), expand)) {
            if (std::exchange(last_side, side) != side) added = add_component();
            move(AreaPiece{node}, added);
        }
    }
}

/// Gives every part a new component, and then the largest its old one back.
void PieceGraph::split_by_flooding(Component component, std::span<const AreaPiece> starts) {
    Component largest = Component::none;
    std::ptrdiff_t first = 0;  // With `last`, where its pieces are in `moved_`.
    std::ptrdiff_t last = 0;
    for (const AreaPiece start : starts) {
        if (component_of(start) != component) continue;
        const Component added = add_component();
        const std::ptrdiff_t before = std::ssize(moved_);
        join(start, added);
        if (tiles_in(added) <= tiles_in(largest)) continue;
        largest = added;
        first = before;
        last = std::ssize(moved_);
    }
    const std::ranges::subrange unmoved(moved_.begin() + first, moved_.begin() + last);
    for (const AreaPiece piece : unmoved)
        component_by_piece_[static_cast<std::size_t>(piece)] = component;
    moved_.erase(unmoved.begin(), unmoved.end());
    resize(component, tiles_in(largest));
    resize(largest, -std::int64_t{tiles_in(largest)});
}

void PieceGraph::mark_moved(std::span<const Component> components) {
    if (components.empty()) return;
    for (const Component component : components) at(component).is_marked = true;
    for (std::uint32_t i = 1; i < extent(); ++i) {
        if (at(component_of(AreaPiece{i})).is_marked) moved_.push_back(AreaPiece{i});
    }
    for (const Component component : components) at(component).is_marked = false;
}

void PieceGraph::end_edit(ChangeReport& report) {
    for (const AreaPiece piece : moved_) {
        const Piece& moved = at(piece);
        if (moved.tiles != 0 && !moved.is_new) report.add_piece({moved.shard, moved.chunks});
    }
    for (const AreaPiece piece : added_) at(piece).is_new = false;
    free_pieces_.insert(free_pieces_.end(), removed_.begin(), removed_.end());
    added_.clear();
    removed_.clear();
    moved_.clear();
}

}  // namespace throng::nav
