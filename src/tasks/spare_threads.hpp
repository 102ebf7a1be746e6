// Spare threads that work in the place of threads which wait.
#pragma once

#include <atomic>

#include "place_queue.hpp"

namespace throng::detail {

/// When all that is queued is what a waiter may not run, another thread takes its share of the work
/// until the wait is over. So no core idles beside a task, and the task gets a stack of its own.
class SpareThreads {
public:
    SpareThreads(Runtime& runtime, ThreadPool& pool, Memory* memory);

    /// Has a thread work until the returned JoinCounter is finished. Null if there is none to be
    /// had.
    JoinCounter* request_spare(Urgency urgency);

    [[nodiscard]] bool is_closed() const { return is_closed_.load(); }
    void close();

private:
    class SpareTask;

    Runtime* runtime_;
    ThreadPool* pool_;
    // Neither guards data.
    std::atomic<std::size_t> active_{0};
    std::atomic<bool> is_closed_{false};
    PlaceQueue threads_;
};

}  // namespace throng::detail
