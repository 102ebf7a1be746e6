#include "thread_pool.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <limits>
#include <system_error>

#include "runtime.hpp"
#include "trace_log.hpp"
#include "waiter.hpp"

namespace throng::detail {
namespace {

constexpr unsigned most_threads = 1024;

unsigned thread_count(unsigned asked) {
    return std::clamp(asked != 0 ? asked : std::thread::hardware_concurrency(), 1U, most_threads);
}

/// Whether the system gave no thread to a call that starts one.
bool is_refused(FunctionRef<void()> start) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        start();
    } catch (const std::system_error&) {
        return true;
    }
#else
    start();
#endif
    return false;
}

}  // namespace

ThreadPool::ThreadPool(Runtime& runtime, const SchedulerOptions& options, Memory* memory)
    : runtime_(&runtime),
      tracer_(options.tracer),
      concurrency_(thread_count(options.threads)),
      spin_(std::chrono::microseconds(options.spin_microseconds)),
      contexts_(runtime, memory),
      workers_(memory),
      spare_threads_(runtime, *this, memory) {
    if (tracer_ != nullptr) tracer_->name_thread("main");
}

void ThreadPool::start_workers() {
    if (!platform_has_threads) return do_without_threads();
    if (concurrency_ == 1) return;
    quit_.add();
    has_workers_.store(true, std::memory_order_relaxed);
    workers_.reserve(concurrency_ - 1);
    const auto start_next = [this] {
        workers_.push_back(
            start_thread({"worker", workers_.size() + 1},
                         [this](ThreadContext& context) { work_until(context, quit_); }));
    };
    if (is_refused(start_next)) return do_without_threads();
    while (workers_.size() + 1 < concurrency_) start_next();
}

void ThreadPool::do_without_threads() {
    has_threads_ = false;
    concurrency_ = 1;
    has_workers_.store(false, std::memory_order_relaxed);
    spare_threads_.close();
}

void ThreadPool::stop() {
    if (has_workers_.exchange(false, std::memory_order_relaxed)) finish(quit_);
    for (std::thread& worker : workers_) worker.join();
    workers_.clear();
    spare_threads_.close();
    if (contexts_.have_tasks())
        drain(*ContextScope(contexts_), std::numeric_limits<std::size_t>::max());
}

void ThreadPool::set_up_thread(const ThreadLabel& label) {
    // A thread inherits the cores of the one that starts it, which may be pinned.
    set_allowed_cores(label.core ? Cores().set(*label.core) : cores_);
    std::array<char, 64> numbered{};
    std::snprintf(numbered.data(), numbered.size(), "%.*s %u", static_cast<int>(label.name.size()),
                  label.name.data(), static_cast<unsigned>(label.number));
    const std::string_view name = label.number == 0 ? label.name : numbered.data();
    set_thread_name(name);
    if (tracer_ != nullptr) tracer_->name_thread(name);
}

void ThreadPool::submit(ThreadContext& context, Task& task) {
    // A long chain of tiny continuations would otherwise overflow the stack.
    constexpr int most_inlined = 16;
    const Placement& placement = task.placement;
    if (placement.length != Length::tiny || placement.queue != nullptr ||
        context.running.inlined == most_inlined) {
        return enqueue(context, task);
    }
    if (tracer_ != nullptr) ThreadTrace::of(*tracer_).raise_to_present(task.path_time);
    ++context.running.inlined;
    run(context, task);
    --context.running.inlined;
}

void ThreadPool::submit_all(ThreadContext& context, TaskList& tasks) {
    while (Task* task = tasks.pop()) {
        task->placement.length == Length::tiny ? context.tiny_tasks.push(*task)
                                               : enqueue(context, *task);
    }
    while (Task* task = context.tiny_tasks.pop()) submit(context, *task);
}

void ThreadPool::enqueue(ThreadContext& context, Task& task) {
    if (tracer_ != nullptr) ThreadTrace::of(*tracer_).raise_to_present(task.path_time);
    PlaceQueue*& queue = task.placement.queue;
    if (!has_threads_ && (queue == &runtime_->background || queue == &runtime_->io))
        queue = nullptr;
    if (queue != nullptr ? !queue->push(task) : !search_.push(context, task)) {
        run(context, task, queue != nullptr);
    }
}

void ThreadPool::run(ThreadContext& context, Task& task, bool refused) {
    if (JoinCounter* ended = execute(context, task, refused, false)) finish(*ended);
}

JoinCounter* ThreadPool::execute(ThreadContext& context, Task& task, bool refused,
                                 bool is_unawaited) {
    const RunningTask outer = context.running;
    context.running = {
        .join = task.join,
        .priority = task.placement.priority,
        .is_lengthy = task.placement.length == Length::lengthy ||
                      (task.placement.length == Length::tiny && outer.is_lengthy),
        .is_in_placed_task = outer.is_in_placed_task || task.placement.queue != nullptr,
        .unawaited_depth = static_cast<std::uint8_t>(outer.unawaited_depth +
                                                     (is_unawaited && outer.unawaited_depth < 255)),
        .inlined = outer.inlined};
    FollowUp follow_up{.next = &task};
    do {
        follow_up = tracer_ == nullptr ? follow_up.next->run(*runtime_, refused)
                                       : run_traced(*follow_up.next, refused);
    } while (follow_up.next != nullptr);
    context.running = outer;
    return follow_up.ended;
}

FollowUp ThreadPool::run_traced(Task& task, bool refused) {
    ThreadTrace& trace = ThreadTrace::of(*tracer_);
    const Placement& placement = task.placement;
    trace.open(placement.length == Length::lengthy ? SpanKind::lengthy_task : SpanKind::task,
               placement.name != nullptr ? placement.name : "task", task.path_time);
    const FollowUp follow_up = task.run(*runtime_, refused);
    const TraceTime end = trace.close();
    if (follow_up.ended != nullptr) raise(follow_up.ended->path_time, end);
    return follow_up;
}

void ThreadPool::finish(JoinCounter& join, std::size_t tasks) {
    // The watcher is taken in the same step, or a task that is added later could tell it first.
    std::size_t before = join.state.load(std::memory_order_relaxed);
    bool is_last = false;
    do {
        is_last = before / JoinCounter::one == tasks;
    } while (!join.state.compare_exchange_weak(
        before, is_last ? before & JoinCounter::parked : before - tasks * JoinCounter::one));
    if (!is_last) return;
    if ((before & JoinCounter::parked) != 0) lot_.wake(&join);
    if ((before & JoinCounter::watched) != 0) join.watcher->notify(join);
}

void ThreadPool::wait(ThreadContext& context, JoinCounter& join, Priority priority) {
    while (Task* task = context.tiny_tasks.pop())
        enqueue(context, *task);  // It may be waiting for one.
    ThreadTrace* trace = tracer_ != nullptr ? &ThreadTrace::of(*tracer_) : nullptr;
    if (trace != nullptr) trace->open(SpanKind::wait);
    Waiter(*this, context, join, HelpPolicy(context, join, priority, has_workers())).work();
    if (trace != nullptr) trace->close(join.path_time.load(std::memory_order_relaxed));
}

void ThreadPool::work_until(ThreadContext& context, JoinCounter& join) {
    Waiter(*this, context, join, HelpPolicy()).work();
}

void ThreadPool::drain(ThreadContext& context, std::size_t most) {
    PlaceQueue* queue = std::exchange(context.queue, nullptr);
    for (; most > 0; --most) {
        Task* task = search_.find(context, HelpPolicy());
        if (task == nullptr) break;
        context.queue = queue;
        run(context, *task);
        context.queue = nullptr;
    }
    context.queue = queue;
}

}  // namespace throng::detail
