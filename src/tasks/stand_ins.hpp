// Spare threads that work in the place of threads which wait.
#pragma once

#include <atomic>

#include "bound_queue.hpp"

namespace throng::detail {

/// When all that is queued is what a waiter may not run, another thread takes its share of the work
/// until the wait is over. So no core idles beside a task, and the task gets a stack of its own.
class StandIns {
public:
    StandIns(Runtime& runtime, ThreadPool& pool, Memory* memory);

    /// Has a thread work until the returned Join is finished. Null if there is none to be had.
    Join* hire(Need need);

    [[nodiscard]] bool is_closed() const { return is_closed_.load(); }
    void close();

private:
    class Shift;

    Runtime* runtime_;
    ThreadPool* pool_;
    // Neither guards data.
    std::atomic<std::size_t> hired_{0};
    std::atomic<bool> is_closed_{false};
    BoundQueue threads_;
};

}  // namespace throng::detail
