// Running a frame graph.
#include "throng/tasks/frame_graph.hpp"

#include <algorithm>
#include <ranges>

#include "graph_definition.hpp"
#include "runtime.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/tasks/parallel_for.hpp"
#include "trace_log.hpp"

namespace throng {
namespace detail {

class Graph {
public:
    explicit Graph(Memory* memory)
        : definition_(memory), tasks_(memory), links_(memory), children_(memory) {}

    [[nodiscard]] const GraphDefinition& definition() const { return definition_; }
    GraphDefinition& edit() {
        is_compiled_ = false;
        return definition_;
    }

    Result<> compile();
    Result<GraphReport> run(Runtime& runtime, const GraphRunOptions& options);
    Result<GraphReport> run_in_waves(Executor& executor, const GraphRunOptions& options);
    [[nodiscard]] std::vector<std::string> critical_path() const;

private:
    /// The task of a node and its children.
    struct alignas(cache_line) NodeTask final : Task {
        FollowUp run(Runtime& runtime, bool refused) override;

        Graph* graph = nullptr;
        const Node* node = nullptr;
        std::span<const Node* const> children;
        std::span<NodeTask*> successors;  ///< Those that head the longest chains come first.
        std::uint32_t inputs = 0;
        std::uint32_t wave = 0;
        std::uint32_t height = 0;
        TraceTime cost = 0;  ///< In the last run, if that was traced.

        // What its predecessors write is apart from what stays the same from frame to frame.
        /// Each one's decrement releases its work to the last, which acquires it.
        alignas(cache_line) std::atomic<std::uint32_t> pending_inputs{0};
        /// Relaxed, as is `ready_at`: `pending_inputs` publishes them.
        std::atomic<bool> has_failed_input{false};
        std::atomic<TraceTime> ready_at{0};
    };

    struct Failure {
        const Node* node = nullptr;
        std::exception_ptr thrown{};
        Error error{};
    };

    void link(std::span<const NodeIndex> order, std::span<const Edge> edges);
    void attach_children(std::span<NodeTask* const> task_of);
    void begin(Tracer* tracer, const GraphRunOptions& options);
    void perform(NodeTask& task, bool refused);
    bool perform(const Node& node);
    void fail(Failure failure);
    Result<GraphReport> conclude();

    GraphDefinition definition_;
    bool is_compiled_ = false;
    std::pmr::vector<NodeTask> tasks_;  ///< By wave, so each follows its predecessors.
    std::pmr::vector<NodeTask*> links_;
    std::pmr::vector<const Node*> children_;
    std::uint32_t optional_count_ = 0;
    Runtime* placed_for_ = nullptr;

    Tracer* tracer_ = nullptr;
    bool sheds_ = false;
    alignas(cache_line) JoinCounter running_;
    std::mutex failure_mutex_;
    Failure failure_;
};

Result<> Graph::compile() {
    if (is_compiled_) return {};
    const std::pmr::vector<Edge> edges = definition_.edges();
    const Result<std::pmr::vector<NodeIndex>> order = definition_.sorted(edges);
    if (!order) return order.error();
    link(*order, edges);
    tracer_ = nullptr;
    placed_for_ = nullptr;
    is_compiled_ = true;
    return {};
}

void Graph::link(std::span<const NodeIndex> order, std::span<const Edge> edges) {
    std::pmr::vector<NodeTask>(order.size(), tasks_.get_allocator()).swap(tasks_);
    std::pmr::vector<NodeTask*> task_of(definition_.nodes().size(), links_.get_allocator());
    for (std::size_t i = 0; i < order.size(); ++i) task_of[order[i]] = &tasks_[i];
    links_.clear();
    links_.reserve(edges.size());
    for (const NodeIndex index : order) {
        NodeTask& task = *task_of[index];
        task.graph = this;
        task.join = &running_;
        task.node = &definition_.nodes()[index];
        task.pending_inputs = task.inputs;
        const std::size_t first = links_.size();
        for (const Edge& edge : std::ranges::equal_range(edges, index, {}, &Edge::from)) {
            NodeTask& successor = *links_.emplace_back(task_of[edge.to]);
            ++successor.inputs;
            successor.wave = std::max(successor.wave, task.wave + 1);
        }
        task.successors = std::span(links_).subspan(first);
    }
    for (NodeTask& task : tasks_ | std::views::reverse) {
        std::ranges::sort(task.successors, [](const NodeTask* a, const NodeTask* b) {
            return std::pair(b->height, a) < std::pair(a->height, b);
        });
        if (!task.successors.empty()) task.height = task.successors.front()->height + 1;
    }
    attach_children(task_of);
}

void Graph::attach_children(std::span<NodeTask* const> task_of) {
    const std::span<const Node> nodes = definition_.nodes();
    children_.clear();
    optional_count_ = 0;
    for (const Node& node : nodes) {
        if (&nodes[node.host] != &node) children_.push_back(&node);
        if (node.is_optional || nodes[node.host].is_optional) ++optional_count_;
    }
    std::ranges::sort(children_, {}, [](const Node* node) { return std::pair(node->host, node); });
    for (const Node* child : children_) {
        task_of[child->host]->children =
            std::ranges::equal_range(children_, child->host, {}, &Node::host);
    }
}

void Graph::begin(Tracer* tracer, const GraphRunOptions& options) {
    tracer_ = tracer;
    sheds_ = options.shed_optional;
}

void Graph::fail(Failure failure) {
    const std::lock_guard lock(failure_mutex_);
    if (failure_.node == nullptr || failure.node < failure_.node) failure_ = std::move(failure);
}

bool Graph::perform(const Node& node) {
    if (sheds_ && node.is_optional) return true;
    const TraceScope scope(tracer_, node.name.c_str());
    bool has_succeeded = false;
    const std::exception_ptr thrown = guarded([&] {
        const Result<> result = node.work();
        has_succeeded = result.has_value();
        if (has_succeeded) return;
        Error error = result.error();
        error.message = in_quotes(node.name) + " failed: " + error.message;
        fail({.node = &node, .error = std::move(error)});
    });
    if (thrown) fail({.node = &node, .thrown = thrown});
    return has_succeeded;
}

void Graph::perform(NodeTask& task, bool refused) {
    ThreadTrace* trace = tracer_ != nullptr ? &ThreadTrace::of(*tracer_) : nullptr;
    const TraceTime start = trace != nullptr ? trace->present() : 0;
    bool has_succeeded = !task.has_failed_input.load(std::memory_order_relaxed);
    if (!has_succeeded) {
        task.has_failed_input.store(false, std::memory_order_relaxed);
    } else if (refused) {
        fail({.node = task.node,
              .error = {ErrorCode::cancelled, in_quotes(task.node->name) +
                                                  " cannot run: its Place has no thread for it"}});
        has_succeeded = false;
    } else if (!sheds_ || !task.node->is_optional) {
        has_succeeded =
            perform(*task.node) &&
            std::ranges::all_of(task.children, [&](const Node* child) { return perform(*child); });
    }
    if (trace != nullptr) {
        task.cost = trace->present() - start;
        for (NodeTask* successor : task.successors) raise(successor->ready_at, start + task.cost);
    }
    if (has_succeeded) return;
    for (NodeTask* successor : task.successors) {
        successor->has_failed_input.store(true, std::memory_order_relaxed);
    }
}

/// The first successor that it makes ready takes over its thread, and its count in the JoinCounter.
FollowUp Graph::NodeTask::run(Runtime& runtime, bool refused) {
    graph->perform(*this, refused);
    Task* next_task = nullptr;
    for (NodeTask* successor : successors) {
        if (successor->inputs > 1) {
            if (successor->pending_inputs.fetch_sub(1, std::memory_order_acq_rel) != 1) continue;
            successor->pending_inputs.store(successor->inputs, std::memory_order_relaxed);
        }
        if (graph->tracer_ != nullptr) {
            successor->path_time = successor->ready_at.exchange(0, std::memory_order_relaxed);
        }
        if (next_task == nullptr && successor->placement.queue == placement.queue &&
            successor->placement.priority == placement.priority) {
            next_task = successor;
        } else {
            join->add();
            enqueue(runtime, *successor);
        }
    }
    return next_task != nullptr ? FollowUp{.next = next_task} : FollowUp{.ended = join};
}

Result<GraphReport> Graph::conclude() {
    if (failure_.node != nullptr) {
        const Failure failure = std::exchange(failure_, {});
        if (failure.thrown) std::rethrow_exception(failure.thrown);
        return failure.error;
    }
    const std::uint32_t shed = sheds_ ? optional_count_ : 0;
    return GraphReport{static_cast<std::uint32_t>(definition_.nodes().size()) - shed, shed};
}

Result<GraphReport> Graph::run(Runtime& runtime, const GraphRunOptions& options) {
    THRONG_TRY(compile());
    if (placed_for_ != &runtime || runtime.tracer != nullptr) {
        for (NodeTask& task : tasks_) {
            task.path_time = 0;
            task.placement =
                place(runtime, {.name = "", .priority = task.node->priority, .on = task.node->on});
        }
        placed_for_ = &runtime;
    }
    begin(runtime.tracer, options);
    running_.family = runtime.family(&running_);
    running_.state.store(0, std::memory_order_relaxed);
    running_.path_time.store(0, std::memory_order_relaxed);

    const ContextScope context(runtime.pool.contexts());
    for (NodeTask& task : tasks_) {
        if (task.inputs != 0) break;
        running_.add();
        runtime.pool.enqueue(*context, task);
    }
    runtime.pool.wait(*context, running_, Priority::normal);
    return conclude();
}

Result<GraphReport> Graph::run_in_waves(Executor& executor, const GraphRunOptions& options) {
    THRONG_TRY(compile());
    begin(executor.tracer(), options);
    for (std::span<NodeTask> rest = tasks_; !rest.empty();) {
        const std::span<NodeTask> wave =
            std::ranges::equal_range(rest, rest[0].wave, {}, &NodeTask::wave);
        const auto perform_all = [&](std::span<NodeTask> tasks, bool with_place) {
            for (NodeTask& task : tasks) {
                if ((task.node->on != Place{}) == with_place) perform(task, false);
            }
        };
        perform_all(wave, true);
        parallel_for(
            executor, wave.size(), 1,
            [&](Batch b) { perform_all(wave.subspan(b.begin, b.end - b.begin), false); }, "");
        rest = rest.subspan(wave.size());
    }
    return conclude();
}

std::vector<std::string> Graph::critical_path() const {
    if (!is_compiled_ || tracer_ == nullptr || tasks_.empty()) return {};
    // From each task to the end. Its successors are later in `tasks_`.
    std::vector<TraceTime> lengths(tasks_.size());
    const auto length = [&](const NodeTask* task) -> TraceTime& {
        return lengths[task - tasks_.data()];
    };
    const auto slowest_after = [&](const NodeTask& task) -> const NodeTask* {
        return task.successors.empty() ? nullptr : std::ranges::max(task.successors, {}, length);
    };
    for (const NodeTask& task : tasks_ | std::views::reverse) {
        const NodeTask* next = slowest_after(task);
        length(&task) = task.cost + (next != nullptr ? length(next) : 0);
    }
    std::vector<std::string> names;
    for (const NodeTask* task = &tasks_[std::ranges::max_element(lengths) - lengths.begin()];
         task != nullptr; task = slowest_after(*task)) {
        names.emplace_back(task->node->name);
    }
    return names;
}

}  // namespace detail

FrameGraph::FrameGraph(std::pmr::memory_resource* memory)
    : graph_(detail::make_owned<detail::Graph>(detail::or_default(memory),
                                               detail::or_default(memory))) {}

FrameGraph::FrameGraph(FrameGraph&&) noexcept = default;
FrameGraph& FrameGraph::operator=(FrameGraph&&) noexcept = default;
FrameGraph::~FrameGraph() = default;

NodeId FrameGraph::add_node(const NodeOptions& options, detail::Function<Result<>()> work) {
    return graph_->edit().add(options, std::move(work));
}

void FrameGraph::order(NodeId first, NodeId second) {
    graph_->edit().order(first, second);
}

Result<> FrameGraph::check() {
    return graph_->compile();
}

Result<GraphReport> FrameGraph::run(Executor& executor, const GraphRunOptions& options) {
    detail::Runtime* runtime = detail::runtime_behind(executor);
    return runtime != nullptr ? graph_->run(*runtime, options)
                              : graph_->run_in_waves(executor, options);
}

std::vector<std::string> FrameGraph::critical_path() const {
    return graph_->critical_path();
}

std::string FrameGraph::to_graphviz() const {
    return graph_->definition().to_graphviz();
}

}  // namespace throng
