// The Waits that coroutine.hpp offers.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "throng/tasks/detail/routine_state.hpp"
#include "throng/tasks/future.hpp"
#include "throng/tasks/task_group.hpp"

namespace throng::detail {

/// Identifies an entry in the scheduler's timers.
struct TimerId {
    Time due{};
    std::uint64_t number = 0;
    auto operator<=>(const TimerId&) const = default;
};

class SleepWait final : public Wait {
public:
    explicit SleepWait(Time until) : alarm_{.due = until} {}
    explicit SleepWait(Duration span) : span_(span) {}

    bool poll(RoutineState& routine) override;
    bool withdraw(RoutineState& routine) override;

private:
    std::optional<Duration> span_;  ///< Until the first poll, which knows the clock.
    TimerId alarm_;
};

class FrameWait final : public Wait {
public:
    bool poll(RoutineState& routine) override;
    bool withdraw(RoutineState& routine) override;

private:
    bool has_waited_ = false;
};

/// Goes to the back of a queue.
class RequeueWait final : public Wait {
public:
    explicit RequeueWait(std::optional<Place> place) : place_(place) {}

    bool poll(RoutineState& routine) override;

private:
    std::optional<Place> place_;
    bool has_waited_ = false;
};

template <class T>
class FutureWait final : public Wait {
public:
    explicit FutureWait(Future<T>&& future) : future_(std::move(future)) {}

    bool poll(RoutineState& routine) override {
        return routine.poll_tasks(FutureAccess::state(future_).end());
    }
    bool withdraw(RoutineState& /*routine*/) override {
        return FutureAccess::state(future_).end().unwatch();
    }
    bool cancel_tasks() override {
        future_.cancel();
        return true;
    }
    Result<T> await_resume() { return future_.get(); }

private:
    Future<T> future_;
};

class GroupWait final : public Wait {
public:
    explicit GroupWait(TaskGroup& group) : group_(&group) {}

    bool poll(RoutineState& routine) override {
        group_->state_.flush_counts();
        return routine.poll_tasks(group_->state_);
    }
    bool withdraw(RoutineState& /*routine*/) override { return group_->state_.unwatch(); }
    bool cancel_tasks() override {
        group_->cancel();
        return true;
    }
    bool await_resume() { return group_->wait(); }

private:
    TaskGroup* group_;
};

}  // namespace throng::detail
