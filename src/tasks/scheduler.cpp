#include "throng/tasks/scheduler.hpp"

#include <string>

#include "runtime.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/tasks/task_group.hpp"

namespace throng {
namespace detail {

Runtime* runtime_behind(const Executor& executor) {
    return executor.own_runtime_;
}

namespace {

void stop_routines(Runtime& runtime) {
    std::unique_lock lock(runtime.mutex);
    while (RoutineState* routine = runtime.routines.pop_front()) {
        routine->hold();
        lock.unlock();
        routine->cancel();
        routine->release();
        lock.lock();
    }
}

/// Nobody will serve the main thread's queue again, so what it holds is run or refused here.
void close_main_queue(Runtime& runtime, ThreadContext& context) {
    runtime.main_thread.close();
    while (Task* task = runtime.main_thread.take([](const Task&) { return true; })) {
        runtime.pool.run(context, *task, !runtime.pool.contexts().is_main_thread());
    }
}

/// Runs what is queued and some of what that starts. A task that queues itself must not hold on.
void run_queued_tasks(Runtime& runtime) {
    constexpr std::size_t followers = 256;
    ThreadContexts& contexts = runtime.pool.contexts();
    runtime.pool.drain(*ContextScope(contexts), contexts.count_tasks() + followers);
}

Result<> check_core(const Cores& allowed, unsigned core) {
    if (core < allowed.size() && allowed[core]) return {};
    std::string cores;
    for (std::size_t i = 0; i < allowed.size(); ++i) {
        if (allowed[i]) cores += (cores.empty() ? "" : ", ") + std::to_string(i);
    }
    return invalid("core", "a thread cannot be pinned to core " + std::to_string(core) +
                               (cores.empty() ? ": this system does not pin threads"
                                              : ": this program may use " + cores));
}

}  // namespace
}  // namespace detail

Scheduler::Scheduler(const SchedulerOptions& options)
    : Executor(options.tracer),
      runtime_(detail::make_owned<detail::Runtime>(detail::or_default(options.memory), options,
                                                   detail::or_default(options.memory))) {
    own_runtime_ = runtime_.get();
}

Scheduler::~Scheduler() {
    shut_down();
}

unsigned Scheduler::concurrency() const {
    return runtime_->pool.concurrency();
}

bool Scheduler::has_threads() const {
    return runtime_->pool.has_threads();
}

void Scheduler::run(unsigned lanes, FunctionRef<void(unsigned)> work) {
    if (lanes == 0) return;
    TaskGroup group(*this, {.name = ""});
    for (unsigned lane = 1; lane < lanes; ++lane) group.run([work, lane] { work(lane); });
    group.run({.name = "", .length = Length::tiny}, [&work] { work(0); });
    group.wait();
}

Place Scheduler::main_thread() const {
    return Place(runtime_->main_thread);
}

Place Scheduler::io_lane() const {
    return Place(runtime_->io);
}

Result<Place> Scheduler::add_thread(const ThreadOptions& options) {
    detail::Runtime& runtime = *runtime_;
    if (options.name.empty()) return detail::invalid("name", "a thread needs a name");
    if (options.core) THRONG_TRY(detail::check_core(runtime.pool.cores(), *options.core));
    const std::lock_guard lock(runtime.mutex);
    if (runtime.is_closing.load()) {
        return Error{ErrorCode::cancelled, "no thread can be added: the scheduler has shut down"};
    }
    runtime.dedicated.push_back(detail::make_owned<detail::PlaceQueue>(
        runtime.memory, runtime.pool, runtime.memory, options.name,
        detail::QueueConfig{.core = options.core}));
    if (runtime.dedicated.back()->start()) return Place(*runtime.dedicated.back());
    runtime.dedicated.pop_back();
    return Error{ErrorCode::limit,
                 "the system cannot start the thread " + detail::in_quotes(options.name)};
}

void Scheduler::run_thread_tasks() {
    if (!has_threads()) {
        runtime_->timers.fire_due();
        detail::run_queued_tasks(*runtime_);
    }
    if (runtime_->pool.contexts().find() == nullptr) return;
    const detail::ContextScope context(runtime_->pool.contexts());
    if (context->queue == nullptr) return;
    // A routine that has only given way is due again, but one that never rests must not hold on.
    constexpr std::size_t further_turns = 256;
    if (context->queue->size() == 0) return;
    context->queue->mark_due();
    for (std::size_t left = context->queue->size() + further_turns; left > 0; --left) {
        detail::Task* task = context->queue->take(
            [](const detail::Task& queued) { return queued.placement.is_due; });
        if (task == nullptr) return;
        runtime_->pool.run(*context, *task);
    }
}

void Scheduler::end_frame() {
    detail::Runtime& runtime = *runtime_;
    if (has_threads() && !runtime.pool.has_workers()) detail::run_queued_tasks(runtime);
    run_thread_tasks();
    runtime.frames.end();

    std::unique_lock lock(runtime.mutex);
    const std::exception_ptr error = std::exchange(runtime.unreceived, nullptr);
    lock.unlock();
    if (error) std::rethrow_exception(error);
}

std::uint64_t Scheduler::frame() const {
    return runtime_->frames.count();
}

Time Scheduler::now() const {
    return runtime_->timers.now();
}

void Scheduler::advance_time(Duration step) {
    runtime_->timers.advance(step);
}

void Scheduler::shut_down() {
    detail::Runtime& runtime = *runtime_;
    const detail::ContextScope context(runtime.pool.contexts());
    if (context->running.join != nullptr)
        detail::misuse("a task cannot shut down its own Scheduler");
    if (runtime.is_closing.exchange(true)) return;
    runtime.timers.wake_sleepers();
    if (!runtime.pool.contexts().is_main_thread()) detail::close_main_queue(runtime, *context);
    detail::stop_routines(runtime);
    runtime.pool.work_until(*context, runtime.unfinished);

    // Only the tasks of groups are left, and their waiters see them through.
    detail::close_main_queue(runtime, *context);
    runtime.timers.close();
    for (const detail::Owned<detail::PlaceQueue>& thread : runtime.dedicated) thread->close();
    runtime.io.close();
    runtime.background.close();
    runtime.pool.stop();
}

const void* current_task() {
    return detail::current_context != nullptr ? detail::current_context->running.join : nullptr;
}

}  // namespace throng
