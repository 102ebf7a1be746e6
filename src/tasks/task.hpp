// A queued task, and the pool that recycles its block.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>

#include "throng/core/detail/pool.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::detail {

class TaskPool;

struct alignas(cache_line) Task {
    TaskBody body = nullptr;
    Join* join = nullptr;
    TaskPool* home = nullptr;
    Task* next = nullptr;  ///< In a free list or the shared stack.
    alignas(task_storage_alignment) std::array<std::byte, task_storage_size> storage{};
};
static_assert(sizeof(Task) == 2 * cache_line);

/// Blocks always go back to the pool that they came from. Otherwise a thread that only produces
/// would allocate for ever while its consumers hoarded.
class TaskPool {
public:
    explicit TaskPool(Memory* memory) : blocks_(memory) {}

    /// Owner only.
    Task& take() {
        // Acquire pairs with the release in `send_back`. Taking the whole list avoids ABA.
        if (free_ == nullptr) free_ = returned_.exchange(nullptr, std::memory_order_acquire);
        if (free_ == nullptr) {
            free_ = &blocks_[blocks_.acquire()];
            free_->home = this;
        }
        return *std::exchange(free_, free_->next);
    }

    /// Owner only.
    void put_back(Task& task) { task.next = std::exchange(free_, &task); }

    /// Any thread.
    void send_back(Task& task) {
        task.next = returned_.load(std::memory_order_relaxed);
        while (!returned_.compare_exchange_weak(task.next, &task, std::memory_order_release,
                                                std::memory_order_relaxed)) {
        }
    }

private:
    Pool<Task> blocks_;
    Task* free_ = nullptr;
    alignas(cache_line) std::atomic<Task*> returned_{nullptr};
};

}  // namespace throng::detail
