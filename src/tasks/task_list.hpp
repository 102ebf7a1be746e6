// A first-in, first-out list of tasks, linked through the tasks themselves.
#pragma once

#include "task_deque.hpp"

namespace throng::detail {

class TaskList {
public:
    void push(Task& task) {
        task.next = nullptr;
        (last_ != nullptr ? last_->next : first_) = &task;
        last_ = &task;
    }

    [[nodiscard]] Task* first() const { return first_; }

    /// Null if it is empty.
    Task* pop() {
        return take([](const Task&) { return true; });
    }

    /// Removes the first task that passes, if there is one.
    Task* take(TaskFilter wanted) {
        Task* before = nullptr;
        for (Task* task = first_; task != nullptr; before = std::exchange(task, task->next)) {
            if (!wanted(*task)) continue;
            (before != nullptr ? before->next : first_) = task->next;
            if (last_ == task) last_ = before;
            return task;
        }
        return nullptr;
    }

    [[nodiscard]] bool has(TaskFilter wanted) const {
        for (const Task* task = first_; task != nullptr; task = task->next) {
            if (wanted(*task)) return true;
        }
        return false;
    }

private:
    Task* first_ = nullptr;
    Task* last_ = nullptr;
};

}  // namespace throng::detail
