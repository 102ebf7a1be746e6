// How a thread chooses its next task.
#pragma once

#include <atomic>
#include <cstdint>

#include "help_policy.hpp"
#include "parking_lot.hpp"
#include "throng/core/result.hpp"

namespace throng::detail {

/// The deques of all contexts, seen as one queue.
class TaskSearch {
public:
    explicit TaskSearch(ParkingLot& lot) : lot_(&lot) {}

    /// False if there is no memory for it.
    [[nodiscard]] bool push(ThreadContext& context, Task& task) {
        const Priority priority = task.placement.priority;
        if (!context.deque(priority).push(task)) return false;
        context.holds_only_stolen = false;
        if (priority == Priority::high) urgent_.fetch_add(1, std::memory_order_relaxed);
        lot_->wake_one();
        return true;
    }

    /// A waiter takes its own newest task, which keeps its stack shallow and its cache warm. A free
    /// thread takes the oldest, so that a task which queues itself again starves no other. Stolen
    /// tasks lie oldest last, so that this is a cheap pop too.
    Task* find(ThreadContext& context, const HelpPolicy& policy) {
        Task* task = nullptr;
        if (!is_ageing_pick(context.pick_count) &&
            (policy.priority() == Priority::high || !has_urgent())) {
            if (policy.awaited() != nullptr) {
                task = pop_if(context, policy.priority(),
                              [&](const Task& newest) { return policy.is_in_family(newest); });
            } else if (context.holds_only_stolen) {
                task = context.deque(Priority::normal).pop();
            }
        }
        return count(context, task != nullptr ? task : search(context, policy));
    }

    /// For a thread that has just found nothing, and so has no newest task to try.
    Task* find_again(ThreadContext& context, const HelpPolicy& policy) {
        return count(context, search(context, policy));
    }

    /// The thread's newest task, if it belongs to `join` and nothing is more urgent.
    Task* pop_child(ThreadContext& context, const JoinCounter& join, Priority priority) {
        if (priority != Priority::high && has_urgent()) return nullptr;
        Task* task =
            pop_if(context, priority, [&](const Task& newest) { return newest.join == &join; });
        if (task != nullptr && priority == Priority::high) {
            urgent_.fetch_sub(1, std::memory_order_relaxed);
        }
        return task;
    }

private:
    [[nodiscard]] bool has_urgent() const { return urgent_.load(std::memory_order_relaxed) > 0; }

    template <class Filter>
    Task* pop_if(ThreadContext& context, Priority priority, Filter wanted) {
        TaskDeque& deque = context.deque(priority);
        Task* task = deque.pop();
        if (task == nullptr || wanted(*task)) return task;
        if (!deque.push(*task)) misuse("a deque has no room for the task that it just gave");
        lot_->wake_one();  // A thread may have parked while the task was out.
        return nullptr;
    }

    Task* count(ThreadContext& context, Task* task) {
        if (task == nullptr) return nullptr;
        ++context.pick_count;
        if (task->placement.priority == Priority::high && task->placement.queue == nullptr) {
            urgent_.fetch_sub(1, std::memory_order_relaxed);
        }
        return task;
    }

    Task* search(ThreadContext& context, const HelpPolicy& policy);
    Task* search_level(ThreadContext& context, const HelpPolicy& policy, Priority priority);
    Task* steal_many(ThreadContext& context, TaskDeque& victim, Priority priority);

    ParkingLot* lot_;
    /// How many tasks of high priority are in deques. Relaxed: it only decides where to look first,
    /// and may be below zero for a moment.
    alignas(cache_line) std::atomic<std::int64_t> urgent_{0};
};

}  // namespace throng::detail
