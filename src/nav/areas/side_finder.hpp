// Finds the parts into which a connected graph has fallen, at a cost that follows the smaller ones.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "throng/core/detail/memory.hpp"
#include "throng/core/detail/pool.hpp"

namespace throng::nav {

using detail::no_slot;
using detail::Slot;

/// One breadth-first search starts from each end of a lost edge, and they take turns. Searches that
/// meet are one side. When at most one side is still growing, the others are known in full, and its
/// size follows from theirs without visiting it.
class SideFinder {
public:
    struct Member {
        std::uint32_t side;
        Slot node;
    };

    explicit SideFinder(detail::Memory* memory);

    /// Starts afresh, on a graph whose nodes are all below `extent`.
    void begin(std::size_t extent);
    /// Adds a search, unless one has started at that node. Of two sides of the same size, the one
    /// that was started first counts as larger, so no result depends on the numbers of nodes.
    void start_at(Slot node);

    /// Searches until at most one side is growing, or else returns false once it has reached more
    /// than `most` nodes. `expand` is as for `smaller_sides`, which goes on from there.
    template <class Expand>
    bool search_up_to(std::size_t most, Expand expand) {
        while (growing_side(growing_side()) != no_slot) {
            if (visits_.size() > most) return false;
            expand_each_once(expand);
        }
        return true;
    }

    /// Returns the nodes of every side but the largest, by side. `tiles` is the size of all sides
    /// together. `expand(node, reach)` calls `reach(neighbour)` for each edge, and returns the
    /// node's own size.
    template <class Expand>
    std::span<const Member> smaller_sides(std::int64_t tiles, Expand expand) {
        search_up_to(no_slot, expand);
        if (is_one_side()) return {};
        const std::uint32_t largest = largest_side(tiles);
        while (growing_side(largest) != no_slot) expand_each_once(expand);
        return members_outside(largest);
    }

private:
    struct Visit {
        Slot node;
        std::uint32_t next;  ///< The same search's next visit.
    };
    struct Search {
        std::uint32_t unexpanded = no_slot;
        std::uint32_t last = no_slot;
        std::uint32_t side = 0;  ///< The lowest search that it has met.
        std::int64_t tiles = 0;  ///< Of the nodes that it has expanded.
    };

    template <class Expand>
    void expand_each_once(Expand expand) {
        for (std::uint32_t search = 0; search < searches_.size(); ++search) {
            Search& own = searches_[search];
            if (own.unexpanded == no_slot) continue;
            const Visit visit = visits_[own.unexpanded];
            own.unexpanded = visit.next;
            own.tiles += expand(visit.node, [&](Slot node) { reach(search, node); });
        }
    }
    void reach(std::uint32_t search, Slot node) {
        Search& own = searches_[search];
        if (marks_[node] >= first_mark_) {
            if (side_of(node) != own.side) merge_sides(own.side, side_of(node));
            return;
        }
        marks_[node] = first_mark_ + search;
        const auto visit = static_cast<std::uint32_t>(visits_.size());
        visits_.push_back({node, no_slot});
        (own.unexpanded == no_slot ? own.unexpanded : visits_[own.last].next) = visit;
        own.last = visit;
    }
    void merge_sides(std::uint32_t a, std::uint32_t b);
    /// Of a node that has been reached.
    [[nodiscard]] std::uint32_t side_of(Slot node) const {
        return searches_[static_cast<std::size_t>(marks_[node] - first_mark_)].side;
    }
    /// A side other than `except` that is still growing, or `no_slot`.
    [[nodiscard]] std::uint32_t growing_side(std::uint32_t except = no_slot) const;
    [[nodiscard]] bool is_one_side() const;
    std::uint32_t largest_side(std::int64_t tiles);
    std::span<const Member> members_outside(std::uint32_t side);

    std::pmr::vector<Search> searches_;
    std::pmr::vector<Visit> visits_;
    /// By node: `first_mark_` plus the search that reached it. Older marks are lower.
    std::pmr::vector<std::uint64_t> marks_;
    std::uint64_t first_mark_ = 1;
    std::pmr::vector<Member> members_;
};

}  // namespace throng::nav
