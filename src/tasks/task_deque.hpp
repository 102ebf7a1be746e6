// The work-stealing deque of Chase and Lev, with a fixed capacity.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "task.hpp"

namespace throng::detail {

/// The owner pushes and pops at the bottom, and any thread steals from the top.
///
/// Accesses to `top_` and `bottom_` that other threads race with are sequentially consistent. `pop`
/// writes `bottom_` and then reads `top_` while `steal` reads them the other way round, so one of
/// them sees the other and they cannot both take the last task. Parking relies on the same order.
/// The slots are relaxed: the store to `bottom_` in `push` publishes them and their tasks.
class TaskDeque {
public:
    /// False if the deque is full.
    bool push(Task& task) {
        const std::int64_t bottom = bottom_.load(std::memory_order_relaxed);
        if (bottom - top_.load() >= capacity) return false;
        slot(bottom).store(&task, std::memory_order_relaxed);
        bottom_.store(bottom + 1);
        return true;
    }

    Task* pop() {
        const std::int64_t last = bottom_.load(std::memory_order_relaxed) - 1;
        if (last < top_.load()) return nullptr;
        bottom_.store(last);
        std::int64_t top = top_.load();
        Task* task = slot(last).load(std::memory_order_relaxed);
        if (top < last) return task;
        const bool won = top == last && top_.compare_exchange_strong(top, top + 1);
        bottom_.store(last + 1);
        return won ? task : nullptr;
    }

    /// Null if the deque is empty or another thread was quicker.
    Task* steal() {
        std::int64_t top = top_.load();
        if (top >= bottom_.load()) return nullptr;
        Task* task = slot(top).load(std::memory_order_relaxed);
        return top_.compare_exchange_strong(top, top + 1) ? task : nullptr;
    }

    [[nodiscard]] bool empty() const {
        const std::int64_t top = top_.load();
        return top >= bottom_.load();
    }

private:
    static constexpr std::int64_t capacity = 4096;

    std::atomic<Task*>& slot(std::int64_t index) {
        return slots_[static_cast<std::size_t>(index & (capacity - 1))];
    }

    alignas(cache_line) std::atomic<std::int64_t> top_{0};
    alignas(cache_line) std::atomic<std::int64_t> bottom_{0};
    alignas(cache_line) std::array<std::atomic<Task*>, capacity> slots_{};
};

}  // namespace throng::detail
