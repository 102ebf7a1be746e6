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

class Executor {
public:
    Executor() = default;
    Executor(const Executor&) = delete;
    Executor& operator=(const Executor&) = delete;
    virtual ~Executor() = default;

    /// How many threads may work at once, the caller included. At least 1, and never changes.
    [[nodiscard]] virtual unsigned concurrency() const = 0;

    /// Calls `work(lane)` once for each lane in [0, lanes), on any threads and in any order, and
    /// returns when all calls have. No lane waits for another, so running them in turn is correct.
    virtual void run(unsigned lanes, FunctionRef<void(unsigned lane)> work) = 0;
};

/// Runs everything on the calling thread.
class SerialExecutor final : public Executor {
public:
    [[nodiscard]] unsigned concurrency() const override { return 1; }

    void run(unsigned lanes, FunctionRef<void(unsigned lane)> work) override {
        for (unsigned lane = 0; lane < lanes; ++lane) work(lane);
    }
};

}  // namespace throng
