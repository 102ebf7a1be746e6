// The nodes and the open list of a search. Starting a search is O(1): nothing is cleared.
#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "chunk_mask.hpp"
#include "deferred_offers.hpp"
#include "goal.hpp"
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
        std::uint32_t stamp = 0;  ///< The search's stamp while open, one more once expanded.
    };

    NodeStore(Size map, Memory* memory)
        : layout_(map),
          pages_(layout_.count(), memory),
          corners_(memory),
          nodes_(memory),
          open_(memory),
          deferred_(memory),
          held_(memory) {}

    void start() {
        if (stamp_ >= std::numeric_limits<std::uint32_t>::max() - 2) {  // Once in 2^31 searches.
            std::ranges::fill(pages_, Page{});
            std::ranges::fill(nodes_, Node{});
            stamp_ = 0;
        }
        stamp_ += 2;
        corners_.clear();
        open_.clear();
        deferred_.clear();
        held_.clear();
    }

    /// Opens the node at `p` unless it was already reached as cheaply.
    template <class Estimate>
    void offer(Position p, Cost cost, NodeId parent, Estimate estimate) {
        const NodeId id = id_of(p);
        if (improves(id, cost, parent)) push(cost, estimate(p), id);
    }

    /// The same, but only when the search has come near to its total. `left` is its estimate.
    void offer_later(Position p, Cost cost, NodeId parent, Cost left) {
        if (!deferred_.add(p, cost, left, parent)) hold(p, cost, parent, left);
    }

    /// The most promising open node, or `no_slot`.
    NodeId take_best() {
        const auto hold_late = [&](const DeferredOffers::Offer& late) {
            hold({late.x, late.y, late.z}, late.cost, late.parent, late.left);
        };
        while (true) {
            for (const Held& held : held_) {
                if (improves(held.id, held.cost, held.parent)) push(held.cost, held.left, held.id);
            }
            held_.clear();
            const Cost best =
                open_.empty() ? std::numeric_limits<Cost>::max() : open_.front().total;
            if (deferred_.release_before(best, hold_late)) continue;
            if (open_.empty()) return detail::no_slot;
            const auto id = static_cast<NodeId>(pop().tie);
            if (std::exchange(nodes_[id].stamp, stamp_ + 1) == stamp_) return id;
        }
    }

    /// Null if this search has not reached `p`.
    [[nodiscard]] const Node* find(Position p) const {
        const Page& page = pages_[layout_.chunk_of(p)];
        if (page.stamp != stamp_) return nullptr;
        const Node& node = nodes_[page.first + index_in_chunk(p)];
        return node.stamp >= stamp_ ? &node : nullptr;
    }

    const Node& operator[](NodeId id) const { return nodes_[id]; }

    [[nodiscard]] Position position(NodeId id) const {
        const auto index = static_cast<int>(id % chunk_tiles);
        return corners_[id / chunk_tiles] + Position{index % chunk_side, index / chunk_side};
    }

private:
    struct Page {
        std::uint32_t stamp = 0;
        NodeId first = 0;
    };

    struct Entry {
        Cost total;
        std::uint64_t tie;  ///< Nearer to the goal first. The low half is the node.

        [[nodiscard]] bool before(const Entry& other) const {
            return total < other.total + Cost{tie < other.tie};
        }
    };

    /// An offer whose node is on its way into the cache. Jump points are too sparse to share lines.
    struct Held {
        Cost cost;
        Cost left;
        NodeId id;
        NodeId parent;
    };

    void hold(Position p, Cost cost, NodeId parent, Cost left) {
        const NodeId id = id_of(p);
        detail::prefetch(&nodes_[id]);
        held_.emplace_back() = {cost, left, id, parent};
    }

    bool improves(NodeId id, Cost cost, NodeId parent) {
        Node& node = nodes_[id];
        if (node.stamp >= stamp_ && node.cost <= cost) return false;
        node = {cost, parent, stamp_};
        return true;
    }

    NodeId id_of(Position p) {
        Page& page = pages_[layout_.chunk_of(p)];
        if (page.stamp != stamp_) [[unlikely]]
            hand_out(page, p.x, p.y, p.z);
        return page.first + index_in_chunk(p);
    }

    THRONG_NOINLINE void hand_out(Page& page, int x, int y, int z) {
        page = {stamp_, static_cast<NodeId>(corners_.size() * chunk_tiles)};
        corners_.push_back({x & -chunk_side, y & -chunk_side, z});
        if (page.first == nodes_.size()) nodes_.resize(nodes_.size() + chunk_tiles);
    }

    void push(Cost cost, Cost left, NodeId id) {
        const Entry entry{cost + left, left >> 8U << 32U | id};
        open_.push_back(entry);
        raise(open_.size() - 1, entry);
    }

    void raise(std::size_t hole, Entry entry) {
        while (hole > 0 && entry.before(open_[(hole - 1) / 2])) {
            open_[hole] = open_[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        open_[hole] = entry;
    }

    /// Sinks the hole to the bottom without a branch on the keys, then raises the last entry.
    Entry pop() {
        const Entry best = open_.front();
        const std::size_t size = open_.size() - 1;
        std::size_t hole = 0;
        for (std::size_t child = 1; child < size; child = 2 * hole + 1) {
            child += std::size_t{open_[child + 1].before(open_[child])};
            if (child == size) break;
            open_[hole] = open_[child];
            hole = child;
        }
        raise(hole, open_.back());
        open_.pop_back();
        return best;
    }

    ChunkLayout layout_;
    std::pmr::vector<Page> pages_;
    std::pmr::vector<Position> corners_;
    std::pmr::vector<Node> nodes_;
    std::pmr::vector<Entry> open_;
    DeferredOffers deferred_;
    std::pmr::vector<Held> held_;
    std::uint32_t stamp_ = 0;
};

}  // namespace throng::nav
