// The nodes and the open list of a search. Starting a search is O(1): nothing is cleared.
#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "map/chunk_mask.hpp"
#include "search/deferred_offers.hpp"
#include "search/open_list.hpp"
#include "throng/core/detail/noinline.hpp"
#include "throng/core/detail/pool.hpp"

namespace throng::nav {

/// A chunk gets a page of nodes when a search first enters it. Pages are handed out in the same
/// order each time, so short searches reuse the same few cache lines wherever they are on the map,
/// and memory follows the largest search, not the map.
class NodeStore {
public:
    using NodeId = std::uint32_t;

    struct Node {
        Cost cost = 0;
        NodeId parent = 0;
        std::uint32_t generation = 0;  ///< The search's own while open, one more once expanded.
    };

    NodeStore(Size map, Memory* memory)
        : layout_(map),
          pages_(layout_.count(), memory),
          corners_(memory),
          nodes_(memory),
          open_(memory),
          deferred_(memory),
          prefetched_(memory) {}

    void start() {
        // Once in 2^31 searches.
        if (generation_ >= std::numeric_limits<std::uint32_t>::max() - 2) {
            std::ranges::fill(pages_, Page{});
            std::ranges::fill(nodes_, Node{});
            generation_ = 0;
        }
        generation_ += 2;
        corners_.clear();
        open_.clear();
        deferred_.clear();
        prefetched_.clear();
    }

    /// Opens the node at `p` unless it was already reached as cheaply.
    template <class Estimate>
    void offer(Position p, Cost cost, NodeId parent, Estimate estimate) {
        const NodeId id = id_of(p);
        if (improves(id, cost, parent)) open_.push(cost, estimate(p), id);
    }

    /// The same, but only when the search has come near to its total. `left` is its estimate.
    void offer_later(Position p, Cost cost, NodeId parent, Cost left) {
        if (!deferred_.add(p, cost, left, parent)) prefetch_offer(p, cost, parent, left);
    }

    /// Notes that `p` is reached, without opening it. False if it already was.
    bool mark(Position p) { return improves(id_of(p), 0, detail::no_slot); }

    /// The most promising open node, or `no_slot`.
    NodeId take_best() {
        const auto prefetch_deferred = [&](const DeferredOffers::Offer& late) {
            prefetch_offer({late.x, late.y, late.z}, late.cost, late.parent, late.left);
        };
        while (true) {
            for (const PrefetchedOffer& pending : prefetched_) {
                if (improves(pending.id, pending.cost, pending.parent))
                    open_.push(pending.cost, pending.left, pending.id);
            }
            prefetched_.clear();
            if (deferred_.release_before(open_.best_total(), prefetch_deferred)) continue;
            if (open_.empty()) return detail::no_slot;
            const NodeId id = open_.pop();
            if (std::exchange(nodes_[id].generation, generation_ + 1) == generation_) return id;
        }
    }

    /// Null if this search has not reached `p`.
    [[nodiscard]] const Node* find(Position p) const {
        const Page& page = pages_[layout_.chunk_of(p)];
        if (page.generation != generation_) return nullptr;
        const Node& node = nodes_[page.first + index_in_chunk(p)];
        return node.generation >= generation_ ? &node : nullptr;
    }

    const Node& operator[](NodeId id) const { return nodes_[id]; }

    [[nodiscard]] Position position(NodeId id) const {
        return corners_[id / chunk_tiles] + offset_in_chunk(id % chunk_tiles);
    }

    /// The bit of a parent that its search may use as a flag.
    static constexpr NodeId parent_flag = NodeId{1} << 31U;

    void save(detail::Writer& out) const;
    /// Starts a search that goes on as the saved one would have. A parent without the flag must be
    /// on its node's level.
    void load(detail::Reader& in, Size map);

private:
    struct Page {
        std::uint32_t generation = 0;
        NodeId first = 0;
    };

    /// An offer whose node is on its way into the cache. Jump points are too sparse to share lines.
    struct PrefetchedOffer {
        Cost cost;
        Cost left;
        NodeId id;
        NodeId parent;
    };

    void prefetch_offer(Position p, Cost cost, NodeId parent, Cost left) {
        const NodeId id = id_of(p);
        detail::prefetch(&nodes_[id]);
        prefetched_.emplace_back() = {cost, left, id, parent};
    }

    bool improves(NodeId id, Cost cost, NodeId parent) {
        Node& node = nodes_[id];
        if (node.generation >= generation_ && node.cost <= cost) return false;
        node = {cost, parent, generation_};
        return true;
    }

    NodeId id_of(Position p) {
        Page& page = pages_[layout_.chunk_of(p)];
        if (page.generation != generation_) [[unlikely]]
            allocate_page(page, p.x, p.y, p.z);
        return page.first + index_in_chunk(p);
    }

    THRONG_NOINLINE void allocate_page(Page& page, int x, int y, int z) {
        page = {generation_, static_cast<NodeId>(corners_.size() * chunk_tiles)};
        corners_.push_back(corner_of({x, y, z}));
        if (page.first == nodes_.size()) nodes_.resize(nodes_.size() + chunk_tiles);
    }

    ChunkLayout layout_;
    std::pmr::vector<Page> pages_;
    std::pmr::vector<Position> corners_;
    std::pmr::vector<Node> nodes_;
    OpenList open_;
    DeferredOffers deferred_;
    std::pmr::vector<PrefetchedOffer> prefetched_;
    std::uint32_t generation_ = 0;
};

}  // namespace throng::nav
