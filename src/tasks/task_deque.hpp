// A thread's queued tasks of one priority: a growable work-stealing deque.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "throng/core/detail/contention.hpp"
#include "throng/core/function_ref.hpp"
#include "throng/tasks/detail/task.hpp"

namespace throng::detail {

using TaskFilter = FunctionRef<bool(const Task&)>;

/// The owner pushes and pops at the bottom without a lock. Thieves take turns at the top under one,
/// as in Cilk's THE protocol. That lets a thief take many tasks at once, or look at a task and
/// leave it, and lets the owner grow the array.
///
/// A thief raises `claim_` and then reads `bottom_`. The owner lowers `bottom_` and then reads
/// `claim_`. All four are sequentially consistent, so at least one sees the other and gives way.
/// The store to `bottom_` in `push` publishes a slot and its task. The thief's last stores, to
/// `top_` and `claim_`, release its reads to the owner that reuses the slot or pops the task.
/// Indices wrap, and only their differences count. tests/tasks/models/deque.pml checks this.
class TaskDeque {
public:
    using Index = std::uint32_t;
    /// As many as `fill` always has room for.
    static constexpr Index first_capacity = 256;

    explicit TaskDeque(Memory* memory, Index first = 0)
        : top_(first),
          claim_(first),
          bottom_(first),
          top_seen_(first),
          slots_(first_capacity, memory) {}

    /// Owner only. False if there is no memory to grow.
    [[nodiscard]] bool push(Task& task) {
        const Index bottom = bottom_.load(std::memory_order_relaxed);
        if (bottom - top_seen_ > mask_ && !make_room()) return false;
        slots_[bottom & mask_] = &task;
        prefetch_to_write(static_cast<const void*>(&slots_[(bottom + 16) & mask_]));
        bottom_.store(bottom + 1);
        return true;
    }

    /// Owner only, and only while it is empty. `pop` then gives the tasks in the order given.
    void fill(std::span<Task* const> tasks);

    /// Owner only. The newest task, or null.
    Task* pop() {
        const Index last = bottom_.load(std::memory_order_relaxed) - 1;
        if (distance(top_.load(std::memory_order_relaxed), last) < 0) return nullptr;
        bottom_.store(last);
        if (distance(claim_.load(), last) < 0) return pop_contested(last);
        return slots_[last & mask_];
    }

    /// Owner only. The newest of the last few hundred tasks that passes, or else the oldest task if
    /// that does, or null.
    Task* pop_matching(TaskFilter wanted);

    /// Takes the oldest tasks, up to half of all, and says how many. None if another thief is here.
    std::size_t steal(std::span<Task*> stolen);
    /// The oldest task if it passes, or null.
    Task* steal_if(TaskFilter wanted);

    /// Sequentially consistent, for parking. A task counts until its thief has decided to take it.
    [[nodiscard]] std::size_t size() const {
        const Index top = top_.load();
        const std::int32_t count = distance(top, bottom_.load());
        return count > 0 ? static_cast<std::size_t>(count) : 0;
    }
    [[nodiscard]] bool empty() const { return size() == 0; }

private:
    class Lock;

    static std::int32_t distance(Index from, Index to) {
        return static_cast<std::int32_t>(to - from);
    }

    bool make_room();
    Task* pop_contested(Index last);
    /// With the lock: reserves up to `most` tasks from the top, and says how many.
    Index claim(Index top, Index most);
    void commit(Index top);

    alignas(cache_line) std::atomic<Index> top_;
    std::atomic<Index> claim_;
    std::atomic<bool> is_locked_{false};

    alignas(cache_line) std::atomic<Index> bottom_;
    Index top_seen_;  ///< By the owner, which so keeps off the thieves' cache line in `push`.
    Index mask_ = first_capacity - 1;
    std::pmr::vector<Task*> slots_;
};

}  // namespace throng::detail
