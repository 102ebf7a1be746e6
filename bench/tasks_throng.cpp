// Throng, with its default options.
#include "task_system.hpp"
#include "throng/tasks/frame_graph.hpp"
#include "throng/tasks/parallel_for.hpp"
#include "throng/tasks/task_group.hpp"

namespace throng::bench {
namespace {

class Throng final : public TaskSystem {
public:
    [[nodiscard]] std::string name() const override { return "Throng"; }

    void spawn(int tasks) override {
        TaskGroup group(scheduler_);
        for (int i = 0; i < tasks; ++i) group.run([] { count_task(); });
        group.wait();
    }

    std::uint64_t fibonacci(int n) override {
        if (n < 2) return n;
        std::uint64_t left = 0;
        TaskGroup group(scheduler_);
        group.run([this, n, &left] { left = fibonacci(n - 1); });
        const std::uint64_t right = fibonacci(n - 2);
        group.wait();
        return left + right;
    }

    std::function<void()> make_graph(FrameWork& work) override {
        const auto graph = std::make_shared<FrameGraph>();
        std::vector<NodeId> ids;
        for (std::size_t node = 0; node < FrameWork::nodes; ++node) {
            ids.push_back(graph->add({}, [&work, node] { work.run(node); }));
            if (node < FrameWork::first_dependent) continue;
            graph->order(ids[work.input(node, 0)], ids[node]);
            graph->order(ids[work.input(node, 1)], ids[node]);
        }
        return [this, graph] { graph->run(scheduler_).value(); };
    }

    std::function<void()> make_loop(LoopWork& work) override {
        return [this, &work] {
            parallel_for(scheduler_, LoopWork::elements, LoopWork::grain,
                         [&](Batch batch) { work.run(batch.begin, batch.end); });
        };
    }

private:
    Scheduler scheduler_{{.threads = threads}};
};

}  // namespace

std::unique_ptr<TaskSystem> make_throng() {
    return std::make_unique<Throng>();
}

}  // namespace throng::bench
