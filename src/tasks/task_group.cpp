#include "throng/tasks/task_group.hpp"

#include "runtime.hpp"

namespace throng {
namespace detail {

GroupState::GroupState(Runtime& owner, const TaskOptions& options)
    : runtime(&owner), defaults(place(owner, options)) {
    family = owner.family(family);
}

void GroupState::start(Task& task) {
    const Sitting seat(runtime->pool.seats());
    if (add() >= runtime->max_tasks && task.placement.queue == nullptr) {
        task.placement.length = Length::tiny;
    }
    runtime->pool.submit(*seat, task);
}

void GroupState::fail(std::exception_ptr cause) {
    if (!failed.exchange(true, std::memory_order_relaxed)) error = std::move(cause);
    cancelled.store(true, std::memory_order_relaxed);
}

bool GroupState::conclude() {
    if ((state.load(std::memory_order_relaxed) & parked) != 0) state.fetch_and(~parked);
    if (!cancelled.load(std::memory_order_relaxed)) return true;
    cancelled.store(false, std::memory_order_relaxed);
    failed.store(false, std::memory_order_relaxed);
    if (error) std::rethrow_exception(std::exchange(error, nullptr));
    return false;
}

}  // namespace detail

TaskGroup::TaskGroup(Scheduler& scheduler, const TaskOptions& options)
    : state_(detail::runtime_of(scheduler), options) {}

TaskGroup::~TaskGroup() {
    if (!state_.is_done()) detail::wait(*state_.runtime, state_, state_.defaults.priority);
    // If an exception is on its way out already, that one tells the story.
    if (state_.error && std::uncaught_exceptions() == 0) {
        detail::report(*state_.runtime, state_.error);
    }
}

bool TaskGroup::wait() {
    detail::wait(*state_.runtime, state_, state_.defaults.priority);
    return state_.conclude();
}

}  // namespace throng
