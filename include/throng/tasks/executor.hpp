// Where Throng gets its threads. Every module that works in parallel takes an Executor and starts
// no thread of its own. Use Scheduler, SerialExecutor, or wrap the engine's own job system:
//
//     struct ArenaExecutor final : throng::Executor {
//         tbb::task_arena arena;
//         unsigned concurrency() const override { return arena.max_concurrency(); }
//         void run(unsigned lanes, throng::FunctionRef<void(unsigned)> work) override {
//             arena.execute([&] { tbb::parallel_for(0U, lanes, work); });
//         }
//     };
#pragma once

#include "throng/core/function_ref.hpp"

namespace throng {

class Executor;
class Tracer;

namespace detail {
struct Runtime;
/// Null unless it is a Scheduler.
Runtime* runtime_behind(const Executor& executor);
}  // namespace detail

class Executor {
public:
    Executor() = default;
    /// The loops, graphs and modules that use this executor record their work in `tracer`.
    explicit Executor(Tracer* tracer) : tracer_(tracer) {}
    Executor(const Executor&) = delete;
    Executor& operator=(const Executor&) = delete;
    virtual ~Executor() = default;

    /// How many threads may work at once, the caller included. At least 1, and never changes.
    [[nodiscard]] virtual unsigned concurrency() const = 0;

    /// Calls `work(lane)` once for each lane in [0, lanes), on any threads and in any order, and
    /// returns when all calls have. No lane waits for another, so running them in turn is correct.
    virtual void run(unsigned lanes, FunctionRef<void(unsigned lane)> work) = 0;

    [[nodiscard]] Tracer* tracer() const { return tracer_; }

private:
    friend class Scheduler;
    friend detail::Runtime* detail::runtime_behind(const Executor& executor);

    Tracer* tracer_ = nullptr;
    detail::Runtime* own_runtime_ = nullptr;
};

/// Runs everything on the calling thread.
class SerialExecutor final : public Executor {
public:
    using Executor::Executor;

    [[nodiscard]] unsigned concurrency() const override { return 1; }

    void run(unsigned lanes, FunctionRef<void(unsigned lane)> work) override {
        for (unsigned lane = 0; lane < lanes; ++lane) work(lane);
    }
};

}  // namespace throng
