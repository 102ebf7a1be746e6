#include "throng/tasks/task_group.hpp"

#include "runtime.hpp"

namespace throng::detail {
namespace {

/// The common end of a fork: nobody stole the children. Only a few, so that a group which keeps
/// renewing itself cannot escape the fairness of a full wait.
bool run_own_children(Seat& seat, GroupState& group) {
    constexpr int most = 8;
    const Join* outer_join = std::exchange(seat.running.join, &group);
    const Priority outer_priority = std::exchange(seat.running.priority, group.defaults.priority);
    bool is_over = false;
    for (int i = 0; i < most && !is_over; ++i) {
        Task* task = group.runtime->pool.search().pop_child(seat, group, group.defaults.priority);
        if (task == nullptr) break;
        task->run(*group.runtime, false);
        ++group.credit;
        is_over = group.is_over();
    }
    seat.running.join = outer_join;
    seat.running.priority = outer_priority;
    return is_over;
}

void start_anyhow(GroupState& group, Task& task) {
    Runtime& runtime = *group.runtime;
    const Sitting seat(runtime.pool.seats());
    if (group.add() >= runtime.max_tasks && task.placement.queue == nullptr) {
        task.placement.length = Length::tiny;
    }
    runtime.pool.submit(*seat, task);
}

}  // namespace

GroupState::GroupState(Scheduler& scheduler) : runtime(&runtime_of(scheduler)) {
    const Seat* seat = runtime->pool.seats().find();
    if (seat == nullptr || seat->running.join == nullptr) return;
    makers_seat = seat;
    makers_join = seat->running.join;
    credit = 1;
    state.store(one, std::memory_order_relaxed);
    family = makers_join->family;
    defaults.priority = seat->running.priority;
    if (seat->running.is_lengthy) [[unlikely]] {
        defaults.length = Length::lengthy;
        defaults.queue = &runtime->background;
    }
}

Placement GroupState::place(const TaskOptions& options) const {
    const bool has_place = defaults.queue != nullptr && defaults.queue != &runtime->background;
    return detail::place(
        *runtime, {.name = options.name != nullptr ? options.name : defaults.name,
                   .priority = options.priority.value_or(defaults.priority),
                   .length = options.length != Length::brief ? options.length : defaults.length,
                   .on = options.on == Place{} && has_place ? Place(*defaults.queue) : options.on});
}

void GroupState::start(Task& task) {
    Seat* seat = runtime->pool.seats().find();
    if (seat == nullptr || runtime->tracer != nullptr || task.placement.queue != nullptr ||
        task.placement.length == Length::tiny) [[unlikely]] {
        return start_anyhow(*this, task);
    }
    const bool is_prepaid = seat == makers_seat && seat->running.join == makers_join && credit != 0;
    if (is_prepaid) --credit;
    if ((is_prepaid || add() < runtime->max_tasks) && runtime->pool.search().push(*seat, task))
        [[likely]] {
        return;
    }
    task.placement.length = Length::tiny;
    submit(*runtime, task);
}

void GroupState::fail(std::exception_ptr cause) {
    if (!failed.exchange(true, std::memory_order_relaxed)) error = std::move(cause);
    cancelled.store(true, std::memory_order_relaxed);
}

void GroupState::settle() {
    if (credit != 0) runtime->pool.finish(*this, std::exchange(credit, 0));
}

void GroupState::wait() {
    Seat* seat = seat_in_use(*runtime);
    if (runtime->tracer == nullptr &&
        (is_over() || (seat != nullptr && run_own_children(*seat, *this)))) {
        return;
    }
    settle();
    detail::wait(*runtime, *this, defaults.priority);
    if ((state.load(std::memory_order_relaxed) & parked) != 0) state.fetch_and(~parked);
}

bool GroupState::conclude_cancelled() {
    cancelled.store(false, std::memory_order_relaxed);
    failed.store(false, std::memory_order_relaxed);
    if (error) std::rethrow_exception(std::exchange(error, nullptr));
    return false;
}

void GroupState::close() {
    if (!is_over()) wait();
    // If an exception is on its way out already, that one tells the story.
    if (error && std::uncaught_exceptions() == 0) report(*runtime, error);
}

}  // namespace throng::detail
