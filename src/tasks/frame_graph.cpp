// Running a frame graph.
#include "throng/tasks/frame_graph.hpp"

#include <algorithm>
#include <ranges>

#include "graph_outline.hpp"
#include "runtime.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/tasks/parallel_for.hpp"
#include "trace_log.hpp"

namespace throng {
namespace detail {

class Graph {
public:
    explicit Graph(Memory* memory)
        : outline_(memory), steps_(memory), links_(memory), children_(memory) {}

    [[nodiscard]] const GraphOutline& outline() const { return outline_; }
    GraphOutline& edit() {
        is_compiled_ = false;
        return outline_;
    }

    Result<> compile();
    Result<GraphReport> run(Runtime& runtime, const GraphRunOptions& options);
    Result<GraphReport> run_in_waves(Executor& executor, const GraphRunOptions& options);
    [[nodiscard]] std::vector<std::string> critical_path() const;

private:
    /// The task of a node and its children.
    struct alignas(cache_line) Step final : Task {
        Sequel run(Runtime& runtime, bool refused) override;

        Graph* graph = nullptr;
        const Node* node = nullptr;
        std::span<const Node* const> children;
        std::span<Step*> successors;  ///< Those that head the longest chains come first.
        std::uint32_t inputs = 0;
        std::uint32_t wave = 0;
        std::uint32_t height = 0;
        Stamp cost = 0;  ///< In the last run, if that was traced.

        // What its predecessors write is apart from what stays the same from frame to frame.
        /// Each one's decrement releases its work to the last, which acquires it.
        alignas(cache_line) std::atomic<std::uint32_t> unmet{0};
        /// Relaxed, as is `ready_at`: `unmet` publishes them.
        std::atomic<bool> is_doomed{false};
        std::atomic<Stamp> ready_at{0};
    };

    struct Failure {
        const Node* node = nullptr;
        std::exception_ptr thrown{};
        Error error{};
    };

    void link(std::span<const NodeIndex> order, std::span<const Edge> edges);
    void adopt_children(std::span<Step* const> step_of);
    void begin(Tracer* tracer, const GraphRunOptions& options);
    void perform(Step& step, bool refused);
    bool perform(const Node& node);
    void fail(Failure failure);
    Result<GraphReport> conclude();

    GraphOutline outline_;
    bool is_compiled_ = false;
    std::pmr::vector<Step> steps_;  ///< By wave, so each follows its predecessors.
    std::pmr::vector<Step*> links_;
    std::pmr::vector<const Node*> children_;
    std::uint32_t optional_count_ = 0;
    Runtime* placed_for_ = nullptr;

    Tracer* tracer_ = nullptr;
    bool sheds_ = false;
    alignas(cache_line) Join running_;
    std::mutex failure_mutex_;
    Failure failure_;
};

Result<> Graph::compile() {
    if (is_compiled_) return {};
    const std::pmr::vector<Edge> edges = outline_.edges();
    const Result<std::pmr::vector<NodeIndex>> order = outline_.sorted(edges);
    if (!order) return order.error();
    link(*order, edges);
    tracer_ = nullptr;
    placed_for_ = nullptr;
    is_compiled_ = true;
    return {};
}

void Graph::link(std::span<const NodeIndex> order, std::span<const Edge> edges) {
    std::pmr::vector<Step>(order.size(), steps_.get_allocator()).swap(steps_);
    std::pmr::vector<Step*> step_of(outline_.nodes().size(), links_.get_allocator());
    for (std::size_t i = 0; i < order.size(); ++i) step_of[order[i]] = &steps_[i];
    links_.clear();
    links_.reserve(edges.size());
    for (const NodeIndex index : order) {
        Step& step = *step_of[index];
        step.graph = this;
        step.join = &running_;
        step.node = &outline_.nodes()[index];
        step.unmet = step.inputs;
        const std::size_t first = links_.size();
        for (const Edge& edge : std::ranges::equal_range(edges, index, {}, &Edge::from)) {
            Step& successor = *links_.emplace_back(step_of[edge.to]);
            ++successor.inputs;
            successor.wave = std::max(successor.wave, step.wave + 1);
        }
        step.successors = std::span(links_).subspan(first);
    }
    for (Step& step : steps_ | std::views::reverse) {
        std::ranges::sort(step.successors, [](const Step* a, const Step* b) {
            return std::pair(b->height, a) < std::pair(a->height, b);
        });
        if (!step.successors.empty()) step.height = step.successors.front()->height + 1;
    }
    adopt_children(step_of);
}

void Graph::adopt_children(std::span<Step* const> step_of) {
    const std::span<const Node> nodes = outline_.nodes();
    children_.clear();
    optional_count_ = 0;
    for (const Node& node : nodes) {
        if (&nodes[node.host] != &node) children_.push_back(&node);
        if (node.is_optional || nodes[node.host].is_optional) ++optional_count_;
    }
    std::ranges::sort(children_, {}, [](const Node* node) { return std::pair(node->host, node); });
    for (const Node* child : children_) {
        step_of[child->host]->children =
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

void Graph::perform(Step& step, bool refused) {
    ThreadTrace* trace = tracer_ != nullptr ? &ThreadTrace::of(*tracer_) : nullptr;
    const Stamp start = trace != nullptr ? trace->present() : 0;
    bool is_sound = !step.is_doomed.load(std::memory_order_relaxed);
    if (!is_sound) {
        step.is_doomed.store(false, std::memory_order_relaxed);
    } else if (refused) {
        fail({.node = step.node,
              .error = {ErrorCode::cancelled, in_quotes(step.node->name) +
                                                  " cannot run: its Place has no thread for it"}});
        is_sound = false;
    } else if (!sheds_ || !step.node->is_optional) {
        is_sound =
            perform(*step.node) &&
            std::ranges::all_of(step.children, [&](const Node* child) { return perform(*child); });
    }
    if (trace != nullptr) {
        step.cost = trace->present() - start;
        for (Step* successor : step.successors) raise(successor->ready_at, start + step.cost);
    }
    if (is_sound) return;
    for (Step* successor : step.successors) {
        successor->is_doomed.store(true, std::memory_order_relaxed);
    }
}

/// The first successor that it makes ready takes over its thread, and its count in the Join.
Sequel Graph::Step::run(Runtime& runtime, bool refused) {
    graph->perform(*this, refused);
    Task* heir = nullptr;
    for (Step* successor : successors) {
        if (successor->inputs > 1) {
            if (successor->unmet.fetch_sub(1, std::memory_order_acq_rel) != 1) continue;
            successor->unmet.store(successor->inputs, std::memory_order_relaxed);
        }
        if (graph->tracer_ != nullptr) {
            successor->stamp = successor->ready_at.exchange(0, std::memory_order_relaxed);
        }
        if (heir == nullptr && successor->placement.queue == placement.queue &&
            successor->placement.priority == placement.priority) {
            heir = successor;
        } else {
            join->add();
            enqueue(runtime, *successor);
        }
    }
    return heir != nullptr ? Sequel{.next = heir} : Sequel{.ended = join};
}

Result<GraphReport> Graph::conclude() {
    if (failure_.node != nullptr) {
        const Failure failure = std::exchange(failure_, {});
        if (failure.thrown) std::rethrow_exception(failure.thrown);
        return failure.error;
    }
    const std::uint32_t shed = sheds_ ? optional_count_ : 0;
    return GraphReport{static_cast<std::uint32_t>(outline_.nodes().size()) - shed, shed};
}

Result<GraphReport> Graph::run(Runtime& runtime, const GraphRunOptions& options) {
    THRONG_TRY(compile());
    if (placed_for_ != &runtime || runtime.tracer != nullptr) {
        for (Step& step : steps_) {
            step.stamp = 0;
            step.placement =
                place(runtime, {.name = "", .priority = step.node->priority, .on = step.node->on});
        }
        placed_for_ = &runtime;
    }
    begin(runtime.tracer, options);
    running_.family = runtime.family(&running_);
    running_.state.store(0, std::memory_order_relaxed);
    running_.stamp.store(0, std::memory_order_relaxed);

    const Sitting seat(runtime.pool.seats());
    for (Step& step : steps_) {
        if (step.inputs != 0) break;
        running_.add();
        runtime.pool.enqueue(*seat, step);
    }
    runtime.pool.wait(*seat, running_, Priority::normal);
    return conclude();
}

Result<GraphReport> Graph::run_in_waves(Executor& executor, const GraphRunOptions& options) {
    THRONG_TRY(compile());
    begin(executor.tracer(), options);
    for (std::span<Step> rest = steps_; !rest.empty();) {
        const std::span<Step> wave = std::ranges::equal_range(rest, rest[0].wave, {}, &Step::wave);
        const auto perform_all = [&](std::span<Step> steps, bool with_place) {
            for (Step& step : steps) {
                if ((step.node->on != Place{}) == with_place) perform(step, false);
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
    if (!is_compiled_ || tracer_ == nullptr || steps_.empty()) return {};
    // From each step to the end. Its successors are later in `steps_`.
    std::vector<Stamp> lengths(steps_.size());
    const auto length = [&](const Step* step) -> Stamp& { return lengths[step - steps_.data()]; };
    const auto slowest_after = [&](const Step& step) -> const Step* {
        return step.successors.empty() ? nullptr : std::ranges::max(step.successors, {}, length);
    };
    for (const Step& step : steps_ | std::views::reverse) {
        const Step* next = slowest_after(step);
        length(&step) = step.cost + (next != nullptr ? length(next) : 0);
    }
    std::vector<std::string> names;
    for (const Step* step = &steps_[std::ranges::max_element(lengths) - lengths.begin()];
         step != nullptr; step = slowest_after(*step)) {
        names.emplace_back(step->node->name);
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
    return graph_->outline().to_graphviz();
}

}  // namespace throng
