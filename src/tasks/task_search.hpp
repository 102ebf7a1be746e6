// How a thread chooses its next task.
#pragma once

#include <atomic>
#include <cstdint>

#include "appetite.hpp"
#include "parking_lot.hpp"
#include "throng/core/result.hpp"

namespace throng::detail {

/// The deques of all seats, seen as one queue.
class TaskSearch {
public:
    explicit TaskSearch(ParkingLot& lot) : lot_(&lot) {}

    /// False if there is no memory for it.
    [[nodiscard]] bool push(Seat& seat, Task& task) {
        const Priority priority = task.placement.priority;
        if (!seat.deque(priority).push(task)) return false;
        seat.holds_only_loot = false;
        if (priority == Priority::high) urgent_.fetch_add(1, std::memory_order_relaxed);
        lot_->wake_one();
        return true;
    }

    /// A waiter takes its own newest task, which keeps its stack shallow and its cache warm. A free
    /// thread takes the oldest, so that a task which queues itself again starves no other. Loot
    /// lies oldest last, so that this is a cheap pop too.
    Task* find(Seat& seat, const Appetite& appetite) {
        Task* task = nullptr;
        if (!is_ageing_turn(seat.turn) &&
            (appetite.priority() == Priority::high || !has_urgent())) {
            if (appetite.awaited() != nullptr) {
                task = pop_if(seat, appetite.priority(),
                              [&](const Task& newest) { return appetite.is_kin(newest); });
            } else if (seat.holds_only_loot) {
                task = seat.deque(Priority::normal).pop();
            }
        }
        return count(seat, task != nullptr ? task : search(seat, appetite));
    }

    /// For a thread that has just found nothing, and so has no newest task to try.
    Task* find_again(Seat& seat, const Appetite& appetite) {
        return count(seat, search(seat, appetite));
    }

    /// The thread's newest task, if it belongs to `join` and nothing is more urgent.
    Task* pop_child(Seat& seat, const Join& join, Priority priority) {
        if (priority != Priority::high && has_urgent()) return nullptr;
        Task* task =
            pop_if(seat, priority, [&](const Task& newest) { return newest.join == &join; });
        if (task != nullptr && priority == Priority::high) {
            urgent_.fetch_sub(1, std::memory_order_relaxed);
        }
        return task;
    }

private:
    [[nodiscard]] bool has_urgent() const { return urgent_.load(std::memory_order_relaxed) > 0; }

    template <class Filter>
    Task* pop_if(Seat& seat, Priority priority, Filter wanted) {
        TaskDeque& deque = seat.deque(priority);
        Task* task = deque.pop();
        if (task == nullptr || wanted(*task)) return task;
        if (!deque.push(*task)) misuse("a deque has no room for the task that it just gave");
        lot_->wake_one();  // A thread may have parked while the task was out.
        return nullptr;
    }

    Task* count(Seat& seat, Task* task) {
        if (task == nullptr) return nullptr;
        ++seat.turn;
        if (task->placement.priority == Priority::high && task->placement.queue == nullptr) {
            urgent_.fetch_sub(1, std::memory_order_relaxed);
        }
        return task;
    }

    Task* search(Seat& seat, const Appetite& appetite);
    Task* search_level(Seat& seat, const Appetite& appetite, Priority priority);
    Task* steal_many(Seat& seat, TaskDeque& victim, Priority priority);

    ParkingLot* lot_;
    /// How many tasks of high priority are in deques. Relaxed: it only decides where to look first,
    /// and may be below zero for a moment.
    alignas(cache_line) std::atomic<std::int64_t> urgent_{0};
};

}  // namespace throng::detail
