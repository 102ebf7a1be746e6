// Tasks that are started one by one and waited for together.
//
//     TaskGroup group(scheduler);
//     group.run([&] { animate(); });
//     group.run({.name = "sound", .priority = Priority::high}, [&] { mix_sound(); });
//     group.wait();  // The caller runs tasks too.
//
// The task or thread that makes a group waits for it. For work that others wait for, use a Future.
#pragma once

#include <atomic>
#include <exception>
#include <type_traits>
#include <utility>

#include "throng/tasks/detail/task.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng {

namespace detail {

struct ThreadContext;

struct GroupState : JoinCounter {
    explicit GroupState(Scheduler& scheduler);

    /// `defaults`, with what `options` set.
    [[nodiscard]] Placement place(const TaskOptions& options) const;
    void start(Task& task);
    void fail(std::exception_ptr cause);
    void wait();
    /// Once it is done: readies it for reuse, and throws or returns what `TaskGroup::wait` does.
    bool conclude() { return !cancelled.load(std::memory_order_relaxed) || conclude_cancelled(); }
    bool conclude_cancelled();
    void close();

    [[nodiscard]] bool is_over() const { return state.load() / one == unused_counts; }
    /// Before the JoinCounter is used as any other.
    void flush_counts();

    Runtime* runtime;
    Placement defaults;
    std::exception_ptr error;
    /// Counts in `state` that stand for no task: those that the waiter has run itself, and one that
    /// is there from the start for the first fork. Only the maker uses them, so the usual fork and
    /// join takes no atomic operation here.
    std::size_t unused_counts = 0;
    /// Where the task that made it was running, if a task did.
    const ThreadContext* creator_context = nullptr;
    const JoinCounter* creator_join = nullptr;
    /// Elects the one task that writes `error`. Relaxed: `state` publishes the write.
    std::atomic<bool> failed{false};
    /// Relaxed: it guards no data. Every task reads it, so it is a cache line away from `state`.
    std::atomic<bool> cancelled{false};
};

template <class F>
class GroupTask final : public Task {
public:
    template <class From>
    GroupTask(GroupState& group, const Placement& where, From&& work)
        : work_(std::forward<From>(work)) {
        join = &group;
        placement = {where.name, where.priority, false, where.length, where.queue};
    }

    FollowUp run(Runtime& runtime, bool refused) override {
        auto& group = static_cast<GroupState&>(*join);
        if (refused) group.cancelled.store(true, std::memory_order_relaxed);
        if (!group.cancelled.load(std::memory_order_relaxed)) {
            if (std::exception_ptr error = guarded(work_)) group.fail(std::move(error));
        }
        destroy_pooled(runtime, *this);
        return {.ended = &group};
    }

private:
    [[no_unique_address]] F work_;
};

class GroupWait;

}  // namespace detail

class TaskGroup {
public:
    explicit TaskGroup(Scheduler& scheduler) : state_(scheduler) {}
    /// `options` apply to each task, but for what its own set. The tasks of a group that is made in
    /// a lengthy task, or on the I/O lane, are lengthy too.
    TaskGroup(Scheduler& scheduler, const TaskOptions& options) : state_(scheduler) {
        state_.defaults = state_.place(options);
    }
    TaskGroup(const TaskGroup&) = delete;
    TaskGroup& operator=(const TaskGroup&) = delete;
    /// Waits. An exception that `wait` has not delivered goes to `Scheduler::end_frame`.
    ~TaskGroup() {
        if (!state_.is_over() || state_.error) state_.close();
    }

    /// Queues `work()`. Any thread may call this, the group's own tasks included. The callable is
    /// kept in a pooled block; only one of more than 960 bytes takes an allocation.
    template <detail::Procedure F>
    void run(F&& work) {
        start(state_.defaults, std::forward<F>(work));
    }

    template <detail::Procedure F>
    void run(const TaskOptions& options, F&& work) {
        start(state_.place(options), std::forward<F>(work));
    }

    /// Returns when every task has ended or been skipped, and says whether the group was left
    /// uncancelled. If a task threw, rethrows the first exception instead. Either way the group can
    /// be used again.
    bool wait() {
        state_.wait();
        return state_.conclude();
    }

    /// Skips the tasks that have not started, until `wait` returns. A task that throws does this
    /// too. Any thread may call it, and a running task may ask in order to end early.
    void cancel() { state_.cancelled.store(true, std::memory_order_relaxed); }
    [[nodiscard]] bool is_cancelled() const {
        return state_.cancelled.load(std::memory_order_relaxed);
    }

private:
    friend class detail::GroupWait;

    template <class F>
    void start(const detail::Placement& placement, F&& work) {
        state_.start(detail::make_pooled<detail::GroupTask<std::decay_t<F>>>(
            *state_.runtime, state_, placement, std::forward<F>(work)));
    }

    detail::GroupState state_;
};

}  // namespace throng
