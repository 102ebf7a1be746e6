// The workloads of `./dev bench tasks`, and what each task system must do to run them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace throng::bench {

inline constexpr int threads = 2;

/// Nodes that each take 2 µs, and check that their predecessors have run in this frame.
class FrameWork {
public:
    static constexpr std::size_t layers = 10;
    static constexpr std::size_t width = 20;
    static constexpr std::size_t nodes = layers * width;
    static constexpr std::size_t first_dependent = width;

    FrameWork();

    /// Each node from `first_dependent` on follows two of the layer before.
    [[nodiscard]] std::size_t input(std::size_t node, std::size_t which) const {
        return inputs_[2 * node + which];
    }
    void run(std::size_t node);
    [[nodiscard]] bool has_run(std::uint64_t frames) const;

private:
    struct alignas(64) Count {
        std::uint64_t runs = 0;
    };

    std::vector<std::size_t> inputs_;
    std::vector<Count> counts_;
};

/// Elements that each take less than a nanosecond.
class LoopWork {
public:
    static constexpr std::size_t elements = 100'000;
    static constexpr std::size_t grain = 1'000;

    void run(std::size_t begin, std::size_t end);
    /// Whether every element has been updated this many times.
    [[nodiscard]] bool has_run(std::uint64_t loops) const;

private:
    std::vector<std::uint32_t> values_ = std::vector<std::uint32_t>(elements);
};

/// The whole of an empty task: it counts itself on its own thread.
void count_task();
/// Of all threads, once their tasks have been waited for.
std::uint64_t tasks_counted();

class TaskSystem {
public:
    TaskSystem() = default;
    TaskSystem(const TaskSystem&) = delete;
    TaskSystem& operator=(const TaskSystem&) = delete;
    virtual ~TaskSystem() = default;

    [[nodiscard]] virtual std::string name() const = 0;

    /// Runs `body` where the system is at its best. The calls below are made from inside it.
    virtual void enter(const std::function<void()>& body) { body(); }

    /// Starts `count_task` this many times from one thread, and waits.
    virtual void spawn(int tasks) = 0;
    /// One task for each call with n above 1, and no cut-off.
    virtual std::uint64_t fibonacci(int n) = 0;
    /// Each builds what can be built once, and returns the call that runs it.
    virtual std::function<void()> make_graph(FrameWork& work) = 0;
    virtual std::function<void()> make_loop(LoopWork& work) = 0;
};

std::unique_ptr<TaskSystem> make_throng();
std::unique_ptr<TaskSystem> make_tbb();
std::unique_ptr<TaskSystem> make_openmp();
/// Null if its headers were not found.
std::unique_ptr<TaskSystem> make_taskflow();

}  // namespace throng::bench
