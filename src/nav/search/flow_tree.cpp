#include "search/flow_tree.hpp"

#include "map/saved_size.hpp"

namespace throng::nav {

void FlowTree::build(const CostedMap& map, std::span<const Position> goals, Cost most) {
    map_ = map;
    goals_ = goals;
    most_ = most;
    work_ = 0;
    nodes_.clear();
    listed_.clear();
    for (const Position goal : goals) {
        if (!map.terrain().is_open(goal)) continue;
        const Id id = nodes_.id_of(goal);
        nodes_[id].cost = 0;
        queue(id);
    }
    // In a new tree, the best of equal steps is the first to be offered.
    map_.overlay() != nullptr ? spread<false>(map_) : spread<false>(map_.terrain());
}

void FlowTree::note_edit(Position at) {
    const Terrain& terrain = map_.terrain();
    // These have changed themselves, so the steps to them and past their corners may have too.
    const Box changed = terrain.rules().affected_by(at);
    for_each_in(terrain.size(), changed, [&](Position p) {
        for (const LinkEnd& end : terrain.links().at(p)) list(end.there);
    });
    const Position near{1, 1, 1};
    for_each_in(terrain.size(), {changed.min - near, changed.max + near},
                [&](Position p) { list(p); });
}

/// A tile that is neither reached nor next to one that is needs no node: the search comes to it if
/// that changes.
void FlowTree::list(Position p) {
    if (nodes_.find(p) == nullptr && (!map_.terrain().is_open(p) || best_for(p).cost == never))
        return;
    const Id id = nodes_.id_of(p);
    if (!std::exchange(nodes_[id].is_listed, true)) listed_.push_back(id);
}

void FlowTree::repair() {
    work_ = 0;
    drop_the_cut_off();
    for (const Id id : listed_) {
        const Position p = position(id);
        const Cost was = nodes_[id].cost;
        nodes_[id] = map_.terrain().is_open(p) ? best_for(p) : Node{};
        if (nodes_[id].cost < was) queue(id);
    }
    work_ += std::ssize(listed_);
    listed_.clear();
    spread<true>(map_);
}

/// In order of cost, so the nodes that might support one have been decided before it.
void FlowTree::drop_the_cut_off() {
    for (const Id id : listed_) {
        if (nodes_[id].cost != never) queue(id);
    }
    while (!open_.empty()) {
        const Id id = open_.pop();
        const Position p = position(id);
        const bool is_open = map_.terrain().is_open(p);
        nodes_[id].is_queued = false;
        if (is_open && best_for(p).cost <= nodes_[id].cost) continue;
        nodes_[id].cost = never;
        // Those that led to a tile which has closed are beside an edit, and so are listed already.
        if (!is_open) continue;
        map_.terrain().for_each_step(p, true, [&](Position before, Cost /*step*/) {
            const Node* node = find(before);
            if (node == nullptr || node->next != id || node->is_queued) return;
            list(before);
            queue(nodes_.id_of(before));
        });
    }
}

FlowTree::Node FlowTree::best_for(Position p) {
    if (std::ranges::binary_search(goals_, p)) return {.cost = 0};
    Node best;
    map_.for_each_step(p, false, [&](Position to, Cost step) {
        const Node* next = find(to);
        if (next == nullptr || next->cost + step > std::min(most_, best.cost)) return;
        const Id id = nodes_.id_of(to);
        if (next->cost + step < best.cost || is_better_step(id, best.next))
            best = {next->cost + step, id};
    });
    return best;
}

bool FlowTree::is_better_step(Id first, Id second) const {
    if (nodes_[first].cost != nodes_[second].cost) return nodes_[first].cost < nodes_[second].cost;
    return rank_of(position(first)) < rank_of(position(second));
}

void FlowTree::queue(Id id) {
    nodes_[id].is_queued = true;
    open_.push_ranked(nodes_[id].cost, rank_of(position(id)), id);
}

template <bool WeighsTies, class Map>
void FlowTree::spread(const Map& map) {
    while (!open_.empty()) {
        const Id id = open_.pop();
        if (!std::exchange(nodes_[id].is_queued, false)) continue;
        ++work_;
        const Cost here = nodes_[id].cost;
        const auto offer = [&](Position from, Cost step) {
            if (here + step > most_) return;
            const Id before = nodes_.id_of(from);
            Node& node = nodes_[before];
            if (WeighsTies && here + step == node.cost && is_better_step(id, node.next))
                node.next = id;
            if (here + step >= node.cost) return;
            node = {here + step, id};
            node.is_queued = true;
            open_.push_ranked(node.cost, rank_of(from), before);
        };
        map.for_each_step(position(id), true, offer);
    }
}

/// In order of position, since ids depend on past edits.
void FlowTree::save(detail::Writer& out) const {
    std::vector<Position> tiles;
    for (Id id = 0; id < nodes_.extent(); ++id) {
        if (nodes_[id].cost != never) tiles.push_back(position(id));
    }
    std::ranges::sort(tiles);
    out(tiles.size());
    Position last;
    for (const Position p : tiles) {
        const Node& node = *nodes_.find(p);
        out(p - std::exchange(last, p), node.cost,
            node.next != detail::no_slot ? position(node.next) - p : Position{});
    }
}

void FlowTree::load(detail::Reader& in, Size map) {
    const auto step_from = [&](Position p) {
        const auto [x, y, z] = in.get<std::array<std::int16_t, 3>>();
        const Position to = p + Position{x, y, z};
        return in.expect(map.contains(to)) ? to : p;
    };
    nodes_.clear();
    Position p;
    for (auto left = in.count(); in.more(left);) {
        p = step_from(p);
        const auto cost = in.get<Cost>();
        const Position next = step_from(p);
        const Node node{cost, next != p ? nodes_.id_of(next) : detail::no_slot};
        nodes_[nodes_.id_of(p)] = node;
    }
}

}  // namespace throng::nav
