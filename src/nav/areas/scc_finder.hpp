// The strongly connected components (SCCs) of a small directed graph, by Kosaraju's two passes.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "throng/core/detail/memory.hpp"

namespace throng::nav {

/// Nodes are any numbers. Once warm it allocates nothing.
class SccFinder {
public:
    using Node = std::uint32_t;
    using Arc = std::pair<Node, Node>;

    struct Member {
        Node scc;  ///< One of its nodes.
        Node node;

        friend auto operator<=>(const Member&, const Member&) = default;
    };

    explicit SccFinder(detail::Memory* memory);

    void clear() { arcs_.clear(); }
    /// An arc from a node to itself just adds the node.
    void add(Node from, Node to) { arcs_.emplace_back(from, to); }

    /// Every node, by SCC. Valid until the next call.
    std::span<const Member> find();

private:
    [[nodiscard]] Node index_of(Node node) const;
    /// Depth first over `arcs_`. Calls `finish(index)` as it leaves each node not seen before.
    template <class Finish>
    void walk(Node root, Finish finish);
    void index_arcs();

    std::pmr::vector<Arc> arcs_;
    std::pmr::vector<Node> nodes_;
    std::pmr::vector<std::size_t> next_arc_;  ///< By index.
    std::pmr::vector<bool> seen_;
    std::pmr::vector<Node> path_;
    std::pmr::vector<Node> finished_;
    std::pmr::vector<Member> members_;
};

}  // namespace throng::nav
