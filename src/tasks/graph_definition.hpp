// A frame graph as its user declared it, and the order that follows from that.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "throng/tasks/frame_graph.hpp"

namespace throng::detail {

/// A NodeId minus one.
using NodeIndex = std::uint32_t;

struct Node {
    std::pmr::string name;
    std::pmr::vector<std::pmr::string> reads;
    std::pmr::vector<std::pmr::string> writes;
    /// The node in whose task it runs: its parent, or itself.
    NodeIndex host;
    bool is_optional;
    Priority priority;
    Place on;
    Function<Result<>()> work;
};

struct Edge {
    NodeIndex from = 0;
    NodeIndex to = 0;
    std::string_view data{};  ///< What both touch. Empty for an edge that was given.
};

class GraphDefinition {
public:
    explicit GraphDefinition(Memory* memory)
        : nodes_(memory), given_(memory), first_error_(memory) {}

    NodeId add(const NodeOptions& options, Function<Result<>()> work);
    void order(NodeId first, NodeId second);

    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
    /// Given and derived, between hosts, at most one for a pair, sorted by `from`.
    [[nodiscard]] std::pmr::vector<Edge> edges() const;
    /// The hosts, each after all that it follows.
    [[nodiscard]] Result<std::pmr::vector<NodeIndex>> sorted(std::span<const Edge> edges) const;

    [[nodiscard]] std::string to_graphviz() const;

private:
    [[nodiscard]] Memory* memory() const { return nodes_.get_allocator().resource(); }
    [[nodiscard]] bool has(NodeId id) const;
    void note_error(const std::string& message);
    void derive(std::pmr::vector<Edge>& edges) const;
    [[nodiscard]] Error name_cycle(std::span<const Edge> edges,
                                   std::span<const std::uint32_t> pending_inputs) const;

    std::pmr::vector<Node> nodes_;
    std::pmr::vector<Edge> given_;
    std::pmr::string first_error_;  ///< The first in any `add` or `order`.
};

}  // namespace throng::detail
