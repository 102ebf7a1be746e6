#include "areas/link_graph.hpp"

#include <algorithm>

namespace throng::nav {

LinkGraph::LinkGraph(const Regions& regions, Memory* memory)
    : regions_(regions),
      links_(regions.terrain().links()),
      anchors_(memory),
      arcs_(memory),
      pending_(memory),
      gained_(memory),
      lost_(memory) {
    for (const LinkEnd& end : links_.all()) refresh(end.here);
}

void LinkGraph::refresh(Position p) {
    move(p, links_.at(p).empty() ? Component::none : regions_.component_at(p));
}

void LinkGraph::refresh(const Box& box) {
    links_.for_each_in(box, [&](const LinkEnd& end) { refresh(end.here); });
}

void LinkGraph::refresh(std::span<const AreaPiece> pieces) {
    // Finding the links of a piece takes a binary search for each row of its chunks.
    if (anchors_.size() < pieces.size() * shard_chunks) {
        for (const Anchor& anchor : anchors_) {
            const Component now = regions_.component_at(anchor.at);
            if (now != anchor.component) move(anchor.at, now);
        }
        return;
    }
    const PieceGraph& graph = regions_.pieces();
    for (const AreaPiece piece : pieces) {
        if (graph.tiles_in(piece) != 0) refresh(graph.bounds(piece));
    }
}

std::pmr::vector<LinkGraph::Anchor>::iterator LinkGraph::place_of(Position p) {
    return std::ranges::lower_bound(anchors_, links_.sort_key_of(p), {}, &Anchor::sort_key);
}

Component LinkGraph::known_component(Position p) {
    const auto place = place_of(p);
    return place != anchors_.end() && place->at == p ? place->component : Component::none;
}

void LinkGraph::move(Position p, Component to) {
    const Component from = known_component(p);
    if (from == to) return;
    for (const LinkEnd& end : links_.at(p)) {
        const Component other = known_component(end.there);
        for (const auto& [own, change] : {std::pair(from, -1), std::pair(to, 1)}) {
            if (end.leaves) count({own, other}, change);
            if (end.arrives) count({other, own}, change);
        }
    }
    if (from == Component::none) {
        anchors_.insert(place_of(p), {links_.sort_key_of(p), p, to});
    } else if (to == Component::none) {
        anchors_.erase(place_of(p));
    } else {
        place_of(p)->component = to;
    }
}

void LinkGraph::count(Arc arc, std::int32_t links) {
    if (arc.from == Component::none || arc.to == Component::none || arc.from == arc.to) return;
    pending_.push_back({arc, links});
}

void LinkGraph::commit() {
    gained_.clear();
    lost_.clear();
    std::ranges::sort(pending_, {}, &CountedArc::arc);
    for (auto next = pending_.begin(); next != pending_.end();) {
        const Arc arc = next->arc;
        std::int32_t change = 0;
        for (; next != pending_.end() && next->arc == arc; ++next) change += next->links;
        if (change == 0) continue;
        const auto place = std::ranges::lower_bound(arcs_, arc, {}, &CountedArc::arc);
        if (place == arcs_.end() || place->arc != arc) {
            arcs_.insert(place, {arc, change});
            gained_.push_back(arc);
        } else if (place->links + change == 0) {
            arcs_.erase(place);
            lost_.push_back(arc);
        } else {
            place->links += change;
        }
    }
    pending_.clear();
}

}  // namespace throng::nav
