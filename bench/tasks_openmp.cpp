// OpenMP: tasks from a single thread of a team, `depend` clauses, and a static schedule.
#include <array>

#include "task_system.hpp"

namespace throng::bench {
namespace {

std::uint64_t fork(int n) {
    if (n < 2) return n;
    std::uint64_t left = 0;
#pragma omp task default(none) firstprivate(n) shared(left)
    left = fork(n - 1);
    const std::uint64_t right = fork(n - 2);
#pragma omp taskwait
    return left + right;
}

void run_graph(FrameWork& work) {
    std::array<char, FrameWork::nodes> marks{};
    [[maybe_unused]] char* mark = marks.data();
#pragma omp parallel num_threads(threads)
#pragma omp single
    for (std::size_t node = 0; node < FrameWork::nodes; ++node) {
        if (node < FrameWork::first_dependent) {
#pragma omp task firstprivate(node) depend(out : mark[node])
            work.run(node);
        } else {
            [[maybe_unused]] const std::size_t a = work.input(node, 0);
            [[maybe_unused]] const std::size_t b = work.input(node, 1);
#pragma omp task firstprivate(node) depend(in : mark[a], mark[b]) depend(out : mark[node])
            work.run(node);
        }
    }
}

class OpenMp final : public TaskSystem {
public:
    [[nodiscard]] std::string name() const override { return "OpenMP"; }

    void spawn(int tasks) override {
#pragma omp parallel num_threads(threads)
#pragma omp single
        for (int i = 0; i < tasks; ++i) {
#pragma omp task
            count_task();
        }
    }

    std::uint64_t fibonacci(int n) override {
        std::uint64_t result = 0;
#pragma omp parallel num_threads(threads)
#pragma omp single
        result = fork(n);
        return result;
    }

    std::function<void()> make_graph(FrameWork& work) override {
        return [&work] { run_graph(work); };
    }

    std::function<void()> make_loop(LoopWork& work) override {
        return [&work] {
            constexpr std::size_t share = LoopWork::elements / threads;
#pragma omp parallel for schedule(static) num_threads(threads)
            for (std::size_t begin = 0; begin < LoopWork::elements; begin += share) {
                work.run(begin, begin + share);
            }
        };
    }
};

}  // namespace

std::unique_ptr<TaskSystem> make_openmp() {
    return std::make_unique<OpenMp>();
}

}  // namespace throng::bench
