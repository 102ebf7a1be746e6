// `./dev bench tasks`: the task system beside oneTBB, Taskflow and OpenMP, on two threads.
#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <map>
#include <thread>

#include "harness.hpp"
#include "task_system.hpp"

namespace throng::bench {
namespace {

using namespace std::chrono_literals;

using Systems = std::vector<std::unique_ptr<TaskSystem>>;
using Measure = std::function<double(TaskSystem&)>;

double median(std::vector<double> samples) {
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

std::vector<Figure> compare(const Systems& systems, int rounds, const Measure& measure) {
    std::vector<Contender> contenders;
    for (const std::unique_ptr<TaskSystem>& system : systems) {
        contenders.push_back({system->name(), [&] {
                                  // Until the threads of the one before have stopped spinning.
                                  std::this_thread::sleep_for(50ms);
                                  double cost = 0;
                                  system->enter([&] { cost = measure(*system); });
                                  return cost;
                              }});
    }
    return medians(rounds, contenders);
}

/// The median of many calls in a row, in microseconds.
double typical_call(int calls, const std::function<void()>& call) {
    std::vector<double> samples(calls);
    for (double& sample : samples) sample = seconds(call) * 1e6;
    return median(samples);
}

double spawn(TaskSystem& system) {
    constexpr int tasks = 1'000'000;
    const std::uint64_t before = tasks_counted();
    const double cost = seconds([&] { system.spawn(tasks); });
    require(tasks_counted() - before == tasks, "every task runs once");
    return cost * 1e9 / tasks;
}

double fork_join(TaskSystem& system) {
    return 1e3 * seconds([&] { require(system.fibonacci(30) == 832'040, "fib(30) is right"); });
}

/// What a frame takes beyond an even split of its nodes' own time.
double frame_graph(TaskSystem& system) {
    constexpr int serial_frames = 21;
    constexpr int frames = 301;
    FrameWork work;
    const double serial = typical_call(serial_frames, [&] {
        for (std::size_t node = 0; node < FrameWork::nodes; ++node) work.run(node);
    });
    const double frame = typical_call(frames, system.make_graph(work));
    require(work.has_run(serial_frames + frames), "every node runs once a frame");
    return frame - serial / threads;
}

double time_loops(LoopWork& work, const std::function<void()>& loop) {
    constexpr int loops = 2001;
    const double cost = typical_call(loops, loop);
    require(work.has_run(loops), "every element is updated once a loop");
    return cost;
}

double parallel_for(TaskSystem& system) {
    LoopWork work;
    return time_loops(work, system.make_loop(work));
}

struct IdleCosts {
    double microseconds = 0;
    double percent_of_a_core = 0;  ///< Of the whole process, the loop's own work included.
};

IdleCosts once_a_frame(LoopWork& work, const std::function<void()>& loop) {
    constexpr int frames = 41;
    std::vector<double> samples(frames);
    const std::clock_t processor_before = std::clock();
    const double elapsed = seconds([&] {
        auto next = std::chrono::steady_clock::now();
        for (double& sample : samples) {
            sample = seconds(loop) * 1e6;
            std::this_thread::sleep_until(next += 16'667us);
        }
    });
    const double processor = static_cast<double>(std::clock() - processor_before) / CLOCKS_PER_SEC;
    require(work.has_run(frames), "every element is updated once a frame");
    return {median(samples), 100 * processor / elapsed};
}

void show(Report& report, const char* name, const char* title, const char* unit,
          const std::vector<Figure>& figures) {
    print(title, unit, figures);
    report.add(name, unit, figures);
}

void compare_after_idle(const Systems& systems, Report& report) {
    std::map<std::string, std::vector<double>> percents;
    std::vector<Figure> figures = compare(systems, 5, [&](TaskSystem& system) {
        LoopWork work;
        const IdleCosts costs = once_a_frame(work, system.make_loop(work));
        percents[system.name()].push_back(costs.percent_of_a_core);
        return costs.microseconds;
    });
    LoopWork work;
    const IdleCosts serial = once_a_frame(work, [&] { work.run(0, LoopWork::elements); });
    show(report, "after_idle", "The same loop, once a 60 Hz frame", "us", figures);
    fmt::print("  (a plain loop takes {:.1f} us)\n", serial.microseconds);
    for (Figure& figure : figures) {
        const std::vector<double>& all = percents[figure.name];
        figure.cost = median({all.begin() + 1, all.end()});  // The first round only warms up.
    }
    show(report, "idle_cpu", "Processor time in those frames", "% of a core", figures);
    fmt::print("  (a plain loop takes {:.2f}%)\n", serial.percent_of_a_core);
}

void compare_all(Report& report) {
    Systems systems;
    for (const auto make : {make_throng, make_tbb, make_taskflow, make_openmp}) {
        if (std::unique_ptr<TaskSystem> system = make()) {
            systems.push_back(std::move(system));
        } else {
            fmt::print("Taskflow 4 is left out, because its headers were not found.\n");
        }
    }
    if (report.wants("spawn")) {
        show(report, "spawn", "A million empty tasks, each", "ns", compare(systems, 7, spawn));
    }
    if (report.wants("fork_join")) {
        show(report, "fork_join", "fib(30) with no cut-off", "ms", compare(systems, 7, fork_join));
    }
    if (report.wants("frame_graph")) {
        show(report, "frame_graph", "Overhead on 200 nodes of 2 us", "us",
             compare(systems, 11, frame_graph));
    }
    if (report.wants("parallel_for")) {
        show(report, "parallel_for", "A loop over 100,000 light elements", "us",
             compare(systems, 15, parallel_for));
        LoopWork work;
        fmt::print("  (a plain loop takes {:.1f} us)\n",
                   time_loops(work, [&] { work.run(0, LoopWork::elements); }));
    }
    if (report.wants("after_idle") || report.wants("idle_cpu")) compare_after_idle(systems, report);
}

}  // namespace
}  // namespace throng::bench

int main(int argc, char** argv) {
    throng::bench::Report report(
        "tasks", {"spawn", "fork_join", "frame_graph", "parallel_for", "after_idle", "idle_cpu"},
        argc, argv);
    throng::bench::compare_all(report);
    report.finish();
}
