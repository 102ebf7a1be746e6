#include "task_system.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include <mutex>

#include "harness.hpp"
#include "throng/core/random.hpp"

namespace throng::bench {
namespace {

std::uint32_t stir(std::uint32_t value) {
    value = value * 1'664'525 + 1'013'904'223;
    value ^= value >> 15;
    return value * 2'246'822'519;
}

struct alignas(64) Counter {
    std::uint64_t tasks = 0;
};

std::mutex counters_mutex;
std::deque<Counter> counters;
thread_local Counter* own_counter = nullptr;

}  // namespace

FrameWork::FrameWork() : inputs_(2 * nodes), counts_(nodes) {
    Random random(1);
    for (std::size_t node = first_dependent; node < nodes; ++node) {
        const std::size_t layer_before = node / width * width - width;
        inputs_[2 * node] = node - width;
        inputs_[2 * node + 1] = layer_before + (node + 1 + random.below(width - 1)) % width;
    }
}

void FrameWork::run(std::size_t node) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(2);
    const std::uint64_t runs = ++counts_[node].runs;
    require(node < first_dependent ||
                (counts_[input(node, 0)].runs == runs && counts_[input(node, 1)].runs == runs),
            "a node runs after its inputs");
    while (std::chrono::steady_clock::now() < end) {
    }
}

bool FrameWork::has_run(std::uint64_t frames) const {
    return std::ranges::all_of(counts_, [&](const Count& count) { return count.runs == frames; });
}

void LoopWork::run(std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) values_[i] = stir(values_[i]);
}

bool LoopWork::has_run(std::uint64_t loops) const {
    std::uint32_t expected = 0;
    while (loops-- > 0) expected = stir(expected);
    return std::ranges::all_of(values_, [&](std::uint32_t value) { return value == expected; });
}

void count_task() {
    if (own_counter == nullptr) {
        const std::lock_guard lock(counters_mutex);
        own_counter = &counters.emplace_back();
    }
    ++own_counter->tasks;
}

std::uint64_t tasks_counted() {
    const std::lock_guard lock(counters_mutex);
    std::uint64_t tasks = 0;
    for (const Counter& counter : counters) tasks += counter.tasks;
    return tasks;
}

}  // namespace throng::bench
