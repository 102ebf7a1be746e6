#include "graph_definition.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <ranges>
#include <tuple>

#include "throng/core/detail/messages.hpp"

namespace throng::detail {
namespace {

NodeIndex index_of(NodeId id) {
    return static_cast<NodeIndex>(id) - 1;
}

std::string dot_string(std::string_view text) {
    std::string dot = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') dot += '\\';
        dot += letter;
        if (letter == '&') dot += "amp;";  // Graphviz reads entities in any label.
    }
    return dot + '"';
}

}  // namespace

bool GraphDefinition::has(NodeId id) const {
    return index_of(id) < nodes_.size();
}

void GraphDefinition::note_error(const std::string& message) {
    if (first_error_.empty()) first_error_ = message;
}

NodeId GraphDefinition::add(const NodeOptions& options, Function<Result<>()> work) {
    const auto index = static_cast<NodeIndex>(nodes_.size());
    const NodeId id{index + 1};
    const std::string name =
        options.name.empty() ? "node " + std::to_string(index + 1) : std::string(options.name);
    NodeIndex host = index;
    if (options.inside != NodeId{}) {
        const NodeIndex parent = index_of(options.inside);
        if (!has(options.inside)) {
            note_error(in_quotes(name) + " is inside a node that this graph does not have");
        } else if (nodes_[parent].host != parent) {
            note_error(in_quotes(name) + " is inside " + in_quotes(nodes_[parent].name) +
                       ", which is child work itself");
        } else {
            host = parent;
        }
    }
    const auto copy = [&](const std::vector<std::string_view>& names) {
        return std::pmr::vector<std::pmr::string>(names.begin(), names.end(), memory());
    };
    nodes_.push_back({.name = std::pmr::string(name, memory()),
                      .reads = copy(options.reads),
                      .writes = copy(options.writes),
                      .host = host,
                      .is_optional = options.optional,
                      .priority = options.priority,
                      .on = options.on,
                      .work = std::move(work)});
    for (const NodeId earlier : options.after) order(earlier, id);
    return id;
}

void GraphDefinition::order(NodeId first, NodeId second) {
    if (has(first) && has(second)) return given_.push_back({index_of(first), index_of(second)});
    const NodeId other = has(first) ? first : second;
    note_error((has(other) ? in_quotes(nodes_[index_of(other)].name) : "a node") +
               " is ordered against a node that this graph does not have");
}

/// A reader follows the last writer, and a writer follows the readers since, or else that writer.
void GraphDefinition::derive(std::pmr::vector<Edge>& edges) const {
    struct Users {
        std::optional<NodeIndex> writer;
        std::pmr::vector<NodeIndex> readers;
    };
    std::pmr::map<std::string_view, Users> users(memory());
    const auto users_of = [&](std::string_view data) -> Users& {
        return users.try_emplace(data, Users{{}, std::pmr::vector<NodeIndex>(memory())})
            .first->second;
    };
    std::pmr::vector<NodeIndex> by_host(nodes_.size(), memory());
    std::iota(by_host.begin(), by_host.end(), 0);
    std::ranges::sort(by_host, {}, [&](NodeIndex i) { return std::pair(nodes_[i].host, i); });

    for (const NodeIndex index : by_host) {
        const Node& node = nodes_[index];
        const auto follow = [&](NodeIndex earlier, std::string_view data) {
            if (earlier != node.host) edges.push_back({earlier, node.host, data});
        };
        for (const std::string_view data : node.reads) {
            Users& past = users_of(data);
            if (past.writer) follow(*past.writer, data);
            past.readers.push_back(node.host);
        }
        for (const std::string_view data : node.writes) {
            Users& past = users_of(data);
            if (past.writer && past.readers.empty()) follow(*past.writer, data);
            for (const NodeIndex reader : past.readers) follow(reader, data);
            past.readers.clear();
            past.writer = node.host;
        }
    }
}

std::pmr::vector<Edge> GraphDefinition::edges() const {
    std::pmr::vector<Edge> edges(memory());
    for (const Edge& edge : given_) {
        const Edge hosts{nodes_[edge.from].host, nodes_[edge.to].host};
        // Within one task, nodes run in the order in which they were added.
        if (hosts.from != hosts.to || edge.from >= edge.to) edges.push_back(hosts);
    }
    derive(edges);
    std::ranges::sort(edges, {}, [](const Edge& e) { return std::tie(e.from, e.to, e.data); });
    const auto repeats =
        std::ranges::unique(edges, {}, [](const Edge& e) { return std::tie(e.from, e.to); });
    edges.erase(repeats.begin(), repeats.end());
    return edges;
}

Result<std::pmr::vector<NodeIndex>> GraphDefinition::sorted(std::span<const Edge> edges) const {
    if (!first_error_.empty()) return Error{ErrorCode::invalid_argument, std::string(first_error_)};
    std::pmr::vector<std::uint32_t> pending_inputs(nodes_.size(), memory());
    for (const Edge& edge : edges) ++pending_inputs[edge.to];
    std::pmr::vector<NodeIndex> order(memory());
    for (NodeIndex node = 0; node < nodes_.size(); ++node) {
        if (nodes_[node].host == node && pending_inputs[node] == 0) order.push_back(node);
    }
    for (std::size_t i = 0; i < order.size(); ++i) {
        for (const Edge& edge : std::ranges::equal_range(edges, order[i], {}, &Edge::from)) {
            if (--pending_inputs[edge.to] == 0) order.push_back(edge.to);
        }
    }
    if (std::ranges::any_of(pending_inputs, [](std::uint32_t count) { return count != 0; })) {
        return name_cycle(edges, pending_inputs);
    }
    return order;
}

/// Each node that was not sorted follows another such, so going back from one ends in a cycle.
Error GraphDefinition::name_cycle(std::span<const Edge> edges,
                                  std::span<const std::uint32_t> pending_inputs) const {
    std::pmr::vector<Edge> way_in(nodes_.size(), memory());
    NodeIndex start = 0;
    for (const Edge& edge : edges) {
        if (pending_inputs[edge.from] == 0) continue;
        way_in[edge.to] = edge;
        start = edge.to;
    }
    for (std::size_t i = 0; i < nodes_.size(); ++i) start = way_in[start].from;

    std::pmr::vector<Edge> cycle(memory());
    do {
        cycle.push_back(way_in[cycle.empty() ? start : cycle.back().from]);
    } while (cycle.back().from != start);
    std::ranges::reverse(cycle);
    std::ranges::rotate(cycle, std::ranges::min_element(cycle, {}, &Edge::from));

    std::string message = "the graph has a cycle: " + in_quotes(nodes_[cycle.front().from].name);
    for (const Edge& edge : cycle) {
        message +=
            (&edge == cycle.data() ? " runs before " : ", which runs before ") +
            in_quotes(nodes_[edge.to].name) +
            (edge.data.empty() ? " (by an edge)" : " (both use " + in_quotes(edge.data) + ")");
    }
    return {ErrorCode::invalid_argument, message};
}

std::string GraphDefinition::to_graphviz() const {
    const auto id = [](NodeIndex node) { return 'n' + std::to_string(node + 1); };
    std::string dot = "digraph frame {\n    rankdir=LR;\n    node [shape=box];\n";
    for (NodeIndex index = 0; index < nodes_.size(); ++index) {
        const Node& node = nodes_[index];
        dot += "    " + id(index) + " [label=" + dot_string(node.name) +
               (node.is_optional ? ", style=dashed];\n" : "];\n");
        if (node.host == index) continue;
        dot += "    " + id(node.host) + " -> " + id(index) +
               " [label=\"inside\", style=dotted, arrowhead=none];\n";
    }
    for (const Edge& edge : edges()) {
        dot += "    " + id(edge.from) + " -> " + id(edge.to) +
               (edge.data.empty() ? ";\n" : " [label=" + dot_string(edge.data) + "];\n");
    }
    return dot + "}\n";
}

}  // namespace throng::detail
