// Decides which other tasks a thread may run while it waits, so that helping cannot deadlock.
#pragma once

#include "thread_context.hpp"

namespace throng::detail {

/// A task that a waiter runs lies on top of the waiter's stack. If it then waits for what lies
/// beneath, neither can ever end. So tasks come in families: a future, a routine, or a group made
/// outside any task, with all the groups that its tasks make. Within a family a task waits only for
/// its own children, so its tasks can lie on each other. A task that waits runs only those of its
/// own family and of the one that it waits for.
///
/// A thread that is in no task has only the game's loop beneath. When that waits for a group, it is
/// in a frame, and keeps to the group's family too. When it waits for a future, it takes any task
/// that is as urgent. Without workers it takes all.
class HelpPolicy {
public:
    /// Of a worker, which waits for nothing.
    HelpPolicy() = default;

    HelpPolicy(const ThreadContext& context, const JoinCounter& awaited, Priority priority,
               bool has_workers)
        : awaited_(&awaited),
          running_(context.running),
          priority_(priority),
          open_levels_(running_.join != nullptr ? 0
                       : !has_workers           ? priority_count
                       : awaited.is_future      ? index_of(priority) + 1
                                                : 0) {}

    [[nodiscard]] const JoinCounter* awaited() const { return awaited_; }
    [[nodiscard]] Priority priority() const { return priority_; }

    [[nodiscard]] bool takes_any(Priority priority) const {
        return index_of(priority) < open_levels_;
    }
    [[nodiscard]] bool is_restricted() const { return open_levels_ < priority_count; }
    void lift_restriction() { open_levels_ = priority_count; }

    [[nodiscard]] bool is_in_family(const Task& task) const {
        // Siblings that each wait could otherwise pile up until the stack overflows.
        constexpr int max_unawaited_depth = 32;
        if (task.join == awaited_) return true;
        if (running_.unawaited_depth >= max_unawaited_depth) return false;
        const void* family = task.join->family;
        return family == awaited_->family ||
               (running_.join != nullptr && family == running_.join->family);
    }

    /// For a task that was sent to this very thread. No other can run it, so the main thread takes
    /// those of other families too. But inside one such task, another starts only if the first
    /// waits for it.
    [[nodiscard]] bool takes_placed(const Task& task) const {
        if (awaited_ == nullptr || task.join == awaited_) return true;
        if (!running_.is_in_placed_task) {
            return task.placement.length != Length::lengthy || is_in_family(task);
        }
        return task.join->family == awaited_->family && awaited_->family != running_.join->family;
    }

private:
    const JoinCounter* awaited_ = nullptr;
    RunningTask running_;
    Priority priority_ = Priority::normal;
    std::size_t open_levels_ = priority_count;
};

}  // namespace throng::detail
