#include "search/node_store.hpp"

#include "map/saved_size.hpp"
#include "search/saved_search.hpp"

namespace throng::nav {

void NodeStore::save(detail::Writer& out) const {
    const auto extent = static_cast<NodeId>(corners_.size() * chunk_tiles);
    const auto is_reached = [&](const Node& node) { return node.generation >= generation_; };
    out(corners_,
        static_cast<NodeId>(std::ranges::count_if(std::span(nodes_).first(extent), is_reached)));
    for (NodeId id = 0; id < extent; ++id) {
        const Node& node = nodes_[id];
        if (is_reached(node)) out(id, node.cost, node.parent, node.generation == generation_);
    }
    const std::vector<DeferredOffers::Offer> waiting = deferred_.waiting();
    out(open_, deferred_.first_band(), waiting.size());
    for (const auto& offer : waiting)
        out(Position{offer.x, offer.y, offer.z}, offer.cost, offer.left, offer.parent);
    out(prefetched_.size());
    for (const PrefetchedOffer& offer : prefetched_)
        out(position(offer.id), offer.cost, offer.left, offer.parent);
}

void NodeStore::load(detail::Reader& in, Size map) {
    start();
    for (auto left = in.count(); in.more(left);) id_of(read_tile(in, map));
    const auto extent = static_cast<NodeId>(corners_.size() * chunk_tiles);
    for (auto left = in.count(); in.more(left);) {
        const NodeId id = in.below(extent);
        if (!in.expect(in.ok() && map.contains(position(id)))) return;
        in(nodes_[id].cost, nodes_[id].parent);
        nodes_[id].generation = generation_ + NodeId{!in.get<bool>()};
    }
    const auto is_reached = [&](NodeId id) {
        return id < extent && nodes_[id].generation >= generation_;
    };
    // A parent is cheaper than its node, so the way back from any node ends.
    const auto fits = [&](Position p, Cost cost, NodeId parent) {
        const NodeId id = parent & ~parent_flag;
        return parent == detail::no_slot || (is_reached(id) && nodes_[id].cost < cost &&
                                             (id != parent || position(id).z == p.z));
    };
    for (NodeId id = 0; id < extent; ++id) {
        in.expect(!is_reached(id) || fits(position(id), nodes_[id].cost, nodes_[id].parent));
    }
    in(open_);
    in.expect(open_.all_nodes(is_reached));
    deferred_.clear(in.get<Cost>());
    for (const bool is_deferred : {true, false}) {
        for (auto left = in.count(); in.more(left);) {
            const Position p = read_tile(in, map);
            const auto [cost, estimate, parent] = in.get<std::tuple<Cost, Cost, NodeId>>();
            in.expect(fits(p, cost, parent));
            is_deferred ? offer_later(p, cost, parent, estimate)
                        : prefetch_offer(p, cost, parent, estimate);
        }
    }
}

}  // namespace throng::nav
