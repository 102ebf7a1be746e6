#include "throng/tasks/task_group.hpp"

#include "runtime.hpp"

namespace throng::detail {
namespace {

/// The common end of a fork: nobody stole the children. Only a few, so that a group which keeps
/// renewing itself cannot escape the fairness of a full wait.
bool run_own_children(ThreadContext& context, GroupState& group) {
    constexpr int most = 8;
    const JoinCounter* outer_join = std::exchange(context.running.join, &group);
    const Priority outer_priority =
        std::exchange(context.running.priority, group.defaults.priority);
    bool is_over = false;
    for (int i = 0; i < most && !is_over; ++i) {
        Task* task =
            group.runtime->pool.search().pop_child(context, group, group.defaults.priority);
        if (task == nullptr) break;
        task->run(*group.runtime, false);
        ++group.unused_counts;
        is_over = group.is_over();
    }
    context.running.join = outer_join;
    context.running.priority = outer_priority;
    return is_over;
}

void start_slow_path(GroupState& group, Task& task) {
    Runtime& runtime = *group.runtime;
    const ContextScope context(runtime.pool.contexts());
    if (group.add() >= runtime.max_tasks && task.placement.queue == nullptr) {
        task.placement.length = Length::tiny;
    }
    runtime.pool.submit(*context, task);
}

}  // namespace

GroupState::GroupState(Scheduler& scheduler) : runtime(&runtime_of(scheduler)) {
    const ThreadContext* context = runtime->pool.contexts().find();
    if (context == nullptr || context->running.join == nullptr) return;
    creator_context = context;
    creator_join = context->running.join;
    unused_counts = 1;
    state.store(one, std::memory_order_relaxed);
    family = creator_join->family;
    defaults.priority = context->running.priority;
    if (context->running.is_lengthy) [[unlikely]] {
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
    ThreadContext* context = runtime->pool.contexts().find();
    if (context == nullptr || runtime->tracer != nullptr || task.placement.queue != nullptr ||
        task.placement.length == Length::tiny) [[unlikely]] {
        return start_slow_path(*this, task);
    }
    const bool is_precounted =
        context == creator_context && context->running.join == creator_join && unused_counts != 0;
    if (is_precounted) --unused_counts;
    if ((is_precounted || add() < runtime->max_tasks) &&
        runtime->pool.search().push(*context, task)) [[likely]] {
        return;
    }
    task.placement.length = Length::tiny;
    submit(*runtime, task);
}

void GroupState::fail(std::exception_ptr cause) {
    if (!failed.exchange(true, std::memory_order_relaxed)) error = std::move(cause);
    cancelled.store(true, std::memory_order_relaxed);
}

void GroupState::flush_counts() {
    if (unused_counts != 0) runtime->pool.finish(*this, std::exchange(unused_counts, 0));
}

void GroupState::wait() {
    ThreadContext* context = context_in_use(*runtime);
    if (runtime->tracer == nullptr &&
        (is_over() || (context != nullptr && run_own_children(*context, *this)))) {
        return;
    }
    flush_counts();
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
