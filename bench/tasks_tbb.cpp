// oneTBB: task groups, a flow graph, and the affinity partitioner for a loop that repeats.
#include <oneapi/tbb/flow_graph.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <deque>

#include "task_system.hpp"

namespace throng::bench {
namespace {

class Tbb final : public TaskSystem {
public:
    [[nodiscard]] std::string name() const override { return "oneTBB"; }

    void enter(const std::function<void()>& body) override { arena_.execute(body); }

    void spawn(int tasks) override {
        tbb::task_group group;
        for (int i = 0; i < tasks; ++i) group.run([] { count_task(); });
        group.wait();
    }

    std::uint64_t fibonacci(int n) override {
        // One context for all the groups saves building one for each.
        tbb::task_group_context context;
        return fibonacci(n, context);
    }

    std::function<void()> make_graph(FrameWork& work) override {
        using Message = tbb::flow::continue_msg;
        struct Flow {
            tbb::flow::graph graph;
            std::deque<tbb::flow::continue_node<Message>> nodes;
        };
        const auto flow = std::make_shared<Flow>();
        for (std::size_t node = 0; node < FrameWork::nodes; ++node) {
            flow->nodes.emplace_back(flow->graph, [&work, node](Message) { work.run(node); });
            if (node < FrameWork::first_dependent) continue;
            tbb::flow::make_edge(flow->nodes[work.input(node, 0)], flow->nodes[node]);
            tbb::flow::make_edge(flow->nodes[work.input(node, 1)], flow->nodes[node]);
        }
        return [flow] {
            for (std::size_t node = 0; node < FrameWork::first_dependent; ++node) {
                flow->nodes[node].try_put({});
            }
            flow->graph.wait_for_all();
        };
    }

    std::function<void()> make_loop(LoopWork& work) override {
        using Range = tbb::blocked_range<std::size_t>;
        return [&work, partitioner = std::make_shared<tbb::affinity_partitioner>()] {
            tbb::parallel_for(
                Range(0, LoopWork::elements, LoopWork::grain),
                [&](const Range& range) { work.run(range.begin(), range.end()); }, *partitioner);
        };
    }

private:
    static std::uint64_t fibonacci(int n, tbb::task_group_context& context) {
        if (n < 2) return n;
        std::uint64_t left = 0;
        tbb::task_group group(context);
        group.run([n, &left, &context] { left = fibonacci(n - 1, context); });
        const std::uint64_t right = fibonacci(n - 2, context);
        group.wait();
        return left + right;
    }

    tbb::task_arena arena_{threads};
};

}  // namespace

std::unique_ptr<TaskSystem> make_tbb() {
    return std::make_unique<Tbb>();
}

}  // namespace throng::bench
