// Taskflow 4: task groups, and taskflows that are built once. All is run from inside a worker with
// `corun`, so that the caller is one of the two threads and never has to be woken.
#include "task_system.hpp"

#if __has_include(<taskflow/core/task_group.hpp>)

#include <taskflow/taskflow.hpp>
// After it, since this header does not stand alone.
#include <taskflow/algorithm/for_each.hpp>

namespace throng::bench {
namespace {

class Taskflow final : public TaskSystem {
public:
    [[nodiscard]] std::string name() const override { return "Taskflow"; }

    void enter(const std::function<void()>& body) override { executor_.async(body).get(); }

    void spawn(int tasks) override {
        tf::TaskGroup group = executor_.task_group();
        for (int i = 0; i < tasks; ++i) group.silent_async([] { count_task(); });
        group.corun();
    }

    std::uint64_t fibonacci(int n) override {
        if (n < 2) return n;
        std::uint64_t left = 0;
        tf::TaskGroup group = executor_.task_group();
        group.silent_async([this, n, &left] { left = fibonacci(n - 1); });
        const std::uint64_t right = fibonacci(n - 2);
        group.corun();
        return left + right;
    }

    std::function<void()> make_graph(FrameWork& work) override {
        const auto flow = std::make_shared<tf::Taskflow>();
        std::vector<tf::Task> tasks;
        for (std::size_t node = 0; node < FrameWork::nodes; ++node) {
            tasks.push_back(flow->emplace([&work, node] { work.run(node); }));
            if (node < FrameWork::first_dependent) continue;
            tasks[node].succeed(tasks[work.input(node, 0)], tasks[work.input(node, 1)]);
        }
        return [this, flow] { executor_.corun(*flow); };
    }

    std::function<void()> make_loop(LoopWork& work) override {
        using Range = tf::IndexRange<std::size_t>;
        const auto flow = std::make_shared<tf::Taskflow>();
        flow->for_each_by_index(
            Range(0, LoopWork::elements, 1),
            [&work](Range range) { work.run(range.begin(), range.end()); },
            tf::StaticPartitioner<>());
        return [this, flow] { executor_.corun(*flow); };
    }

private:
    tf::Executor executor_{threads};
};

}  // namespace

std::unique_ptr<TaskSystem> make_taskflow() {
    return std::make_unique<Taskflow>();
}

}  // namespace throng::bench

#else

std::unique_ptr<throng::bench::TaskSystem> throng::bench::make_taskflow() {
    return nullptr;
}

#endif
