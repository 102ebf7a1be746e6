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
      seats_(runtime, memory),
      workers_(memory),
      stand_ins_(runtime, *this, memory) {
    if (tracer_ != nullptr) tracer_->name_thread("main");
}

void ThreadPool::start_workers() {
    if (!platform_has_threads) return do_without_threads();
    if (concurrency_ == 1) return;
    quit_.add();
    has_workers_.store(true, std::memory_order_relaxed);
    workers_.reserve(concurrency_ - 1);
    const auto start_next = [this] {
        workers_.push_back(start_thread({"worker", workers_.size() + 1},
                                        [this](Seat& seat) { work_until(seat, quit_); }));
    };
    if (is_refused(start_next)) return do_without_threads();
    while (workers_.size() + 1 < concurrency_) start_next();
}

void ThreadPool::do_without_threads() {
    has_threads_ = false;
    concurrency_ = 1;
    has_workers_.store(false, std::memory_order_relaxed);
    stand_ins_.close();
}

void ThreadPool::stop() {
    if (has_workers_.exchange(false, std::memory_order_relaxed)) finish(quit_);
    for (std::thread& worker : workers_) worker.join();
    workers_.clear();
    stand_ins_.close();
    if (seats_.have_tasks()) drain(*Sitting(seats_), std::numeric_limits<std::size_t>::max());
}

void ThreadPool::introduce_thread(const ThreadLabel& label) {
    // A thread inherits the cores of the one that starts it, which may be pinned.
    set_allowed_cores(label.core ? Cores().set(*label.core) : cores_);
    std::array<char, 64> numbered{};
    std::snprintf(numbered.data(), numbered.size(), "%.*s %u", static_cast<int>(label.name.size()),
                  label.name.data(), static_cast<unsigned>(label.number));
    const std::string_view name = label.number == 0 ? label.name : numbered.data();
    set_thread_name(name);
    if (tracer_ != nullptr) tracer_->name_thread(name);
}

void ThreadPool::submit(Seat& seat, Task& task) {
    // A long chain of tiny continuations would otherwise overflow the stack.
    constexpr int most_inlined = 16;
    const Placement& placement = task.placement;
    if (placement.length != Length::tiny || placement.queue != nullptr ||
        seat.running.inlined == most_inlined) {
        return enqueue(seat, task);
    }
    if (tracer_ != nullptr) ThreadTrace::of(*tracer_).stamp(task.stamp);
    ++seat.running.inlined;
    run(seat, task);
    --seat.running.inlined;
}

void ThreadPool::submit_all(Seat& seat, TaskList& tasks) {
    while (Task* task = tasks.pop()) {
        task->placement.length == Length::tiny ? seat.tiny_tasks.push(*task) : enqueue(seat, *task);
    }
    while (Task* task = seat.tiny_tasks.pop()) submit(seat, *task);
}

void ThreadPool::enqueue(Seat& seat, Task& task) {
    if (tracer_ != nullptr) ThreadTrace::of(*tracer_).stamp(task.stamp);
    BoundQueue*& queue = task.placement.queue;
    if (!has_threads_ && (queue == &runtime_->background || queue == &runtime_->io))
        queue = nullptr;
    if (queue != nullptr ? !queue->push(task) : !search_.push(seat, task)) {
        run(seat, task, queue != nullptr);
    }
}

void ThreadPool::run(Seat& seat, Task& task, bool refused) {
    if (Join* ended = execute(seat, task, refused, false)) finish(*ended);
}

Join* ThreadPool::execute(Seat& seat, Task& task, bool refused, bool is_detour) {
    const Running outer = seat.running;
    seat.running = {
        .join = task.join,
        .priority = task.placement.priority,
        .is_lengthy = task.placement.length == Length::lengthy ||
                      (task.placement.length == Length::tiny && outer.is_lengthy),
        .is_in_bound_task = outer.is_in_bound_task || task.placement.queue != nullptr,
        .detours = static_cast<std::uint8_t>(outer.detours + (is_detour && outer.detours < 255)),
        .inlined = outer.inlined};
    Sequel sequel{.next = &task};
    do {
        sequel = tracer_ == nullptr ? sequel.next->run(*runtime_, refused)
                                    : run_traced(*sequel.next, refused);
    } while (sequel.next != nullptr);
    seat.running = outer;
    return sequel.ended;
}

Sequel ThreadPool::run_traced(Task& task, bool refused) {
    ThreadTrace& trace = ThreadTrace::of(*tracer_);
    const Placement& placement = task.placement;
    trace.open(placement.length == Length::lengthy ? Stretch::lengthy_task : Stretch::task,
               placement.name != nullptr ? placement.name : "task", task.stamp);
    const Sequel sequel = task.run(*runtime_, refused);
    const Stamp end = trace.close();
    if (sequel.ended != nullptr) raise(sequel.ended->stamp, end);
    return sequel;
}

void ThreadPool::finish(Join& join, std::size_t tasks) {
    // The watcher is taken in the same step, or a task that is added later could tell it first.
    std::size_t before = join.state.load(std::memory_order_relaxed);
    bool is_last = false;
    do {
        is_last = before / Join::one == tasks;
    } while (!join.state.compare_exchange_weak(
        before, is_last ? before & Join::parked : before - tasks * Join::one));
    if (!is_last) return;
    if ((before & Join::parked) != 0) lot_.wake(&join);
    if ((before & Join::watched) != 0) join.watcher->notify(join);
}

void ThreadPool::wait(Seat& seat, Join& join, Priority priority) {
    while (Task* task = seat.tiny_tasks.pop()) enqueue(seat, *task);  // It may be waiting for one.
    ThreadTrace* trace = tracer_ != nullptr ? &ThreadTrace::of(*tracer_) : nullptr;
    if (trace != nullptr) trace->open(Stretch::wait);
    Waiter(*this, seat, join, Appetite(seat, join, priority, has_workers())).work();
    if (trace != nullptr) trace->close(join.stamp.load(std::memory_order_relaxed));
}

void ThreadPool::work_until(Seat& seat, Join& join) {
    Waiter(*this, seat, join, Appetite()).work();
}

void ThreadPool::drain(Seat& seat, std::size_t most) {
    BoundQueue* queue = std::exchange(seat.queue, nullptr);
    for (; most > 0; --most) {
        Task* task = search_.find(seat, Appetite());
        if (task == nullptr) break;
        seat.queue = queue;
        run(seat, *task);
        seat.queue = nullptr;
    }
    seat.queue = queue;
}

}  // namespace throng::detail
