// A frame's systems and their order: built once, and run in parallel every frame.
//
//     FrameGraph graph;
//     const NodeId input = graph.add({.name = "input", .on = scheduler.main_thread()}, poll);
//     graph.add({.name = "move", .writes = {"positions"}, .after = {input}}, move);
//     graph.add({.name = "collide", .reads = {"positions"}, .writes = {"hits"}}, collide);
//     graph.add({.name = "sound", .reads = {"positions"}, .optional = true}, place_sounds);
//     while (playing) graph.run(scheduler).value();
//
// Two nodes that touch the same data, one of them writing, run in the order in which they were
// added. So a frame has the result of running its nodes one by one.
//
// One thread at a time may use a graph, and its nodes may not use it.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "throng/core/detail/function.hpp"
#include "throng/core/result.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng {

/// Counts from 1 within its graph. Zero is null.
enum class NodeId : std::uint32_t {};

/// Names are copied.
struct NodeOptions {
    std::string_view name{};
    /// Any names that the systems agree on for their data.
    std::vector<std::string_view> reads{};
    std::vector<std::string_view> writes{};
    std::vector<NodeId> after{};
    /// Makes it child work, which runs straight after that node's own, in the same task and at the
    /// same place. Its data and edges count as the parent's.
    NodeId inside{};
    /// Left out, with its children, of a run that sheds. What follows it still runs.
    bool optional = false;
    Priority priority = Priority::normal;
    Place on{};
};

struct GraphRunOptions {
    bool shed_optional = false;
};

struct GraphReport {
    std::uint32_t ran = 0;
    std::uint32_t shed = 0;
};

namespace detail {
class Graph;
}

class FrameGraph {
public:
    /// Null for the default resource.
    explicit FrameGraph(std::pmr::memory_resource* memory = nullptr);
    FrameGraph(FrameGraph&&) noexcept;
    FrameGraph& operator=(FrameGraph&&) noexcept;
    ~FrameGraph();

    /// `work()` returns nothing or a `Result<>`. Mistakes in the options are reported by `check`.
    template <class F>
    NodeId add(const NodeOptions& options, F work) {
        return add_node(options, {memory(), [work = std::move(work)]() mutable -> Result<> {
                                      if constexpr (std::is_void_v<std::invoke_result_t<F&>>) {
                                          work();
                                          return {};
                                      } else {
                                          return work();
                                      }
                                  }});
    }

    /// Adds an edge: `second` starts when `first` has ended.
    void order(NodeId first, NodeId second);

    /// Works out the order, as `run` does after any change. A cycle is an error that names its
    /// nodes, and the reason for each step.
    Result<> check();

    /// Runs each node once, and allocates nothing. A node that throws or returns an error cancels
    /// all that follow it, while the others run. Then the failure of the earliest-added such node
    /// is rethrown or returned.
    ///
    /// On an executor that is not a Scheduler, nodes run in waves that do not depend on each other,
    /// and those that have a Place run on the caller.
    Result<GraphReport> run(Executor& executor, const GraphRunOptions& options = {});

    /// The names along the slowest chain of the last run, if that had a tracer.
    [[nodiscard]] std::vector<std::string> critical_path() const;

    /// Text for `dot`. Derived edges carry the name of their data, and optional nodes are dashed.
    /// It works for a graph with a cycle, too.
    [[nodiscard]] std::string to_graphviz() const;

private:
    NodeId add_node(const NodeOptions& options, detail::Function<Result<>()> work);
    [[nodiscard]] std::pmr::memory_resource* memory() const { return graph_.get_deleter().memory; }

    detail::Owned<detail::Graph> graph_;
};

}  // namespace throng
