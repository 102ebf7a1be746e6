// The workers, and what any thread does to queue a task, run one, or wait.
#pragma once

#include <atomic>
#include <optional>
#include <string_view>
#include <thread>
#include <vector>

#include "parking_lot.hpp"
#include "place_queue.hpp"
#include "platform.hpp"
#include "spare_threads.hpp"
#include "task_search.hpp"
#include "thread_context.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::detail {

struct ThreadLabel {
    std::string_view name;   ///< Must outlast the thread.
    std::size_t number = 0;  ///< Follows the name, unless it is 0.
    std::optional<unsigned> core{};
};

class ThreadPool {
public:
    ThreadPool(Runtime& runtime, const SchedulerOptions& options, Memory* memory);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool() { stop(); }

    /// Apart from construction, so that the destructor ends the threads that started if one fails.
    /// If the first is refused, it does without threads.
    void start_workers();
    /// Ends the threads, and runs what they left.
    void stop();

    [[nodiscard]] unsigned concurrency() const { return concurrency_; }
    [[nodiscard]] bool has_workers() const { return has_workers_.load(std::memory_order_relaxed); }
    /// False if the system gives none, so that every task runs on a thread that calls in.
    [[nodiscard]] bool has_threads() const { return has_threads_; }
    /// Whether a task would have to wake a thread.
    [[nodiscard]] bool are_all_parked() const {
        return lot_.available_sleepers() + 1 >= concurrency_;
    }
    [[nodiscard]] const Cores& cores() const { return cores_; }
    ThreadContexts& contexts() { return contexts_; }
    TaskSearch& search() { return search_; }
    ParkingLot& lot() { return lot_; }

    /// Calls `body(context)` on a new thread.
    template <class F>
    std::thread start_thread(const ThreadLabel& label, F body) {
        return std::thread([this, label, body, &context = contexts_.borrow()] {
            const ContextScope scope(context);
            set_up_thread(label);
            body(context);
        });
    }

    void submit(ThreadContext& context, Task& task);
    void submit_all(ThreadContext& context, TaskList& tasks);
    void enqueue(ThreadContext& context, Task& task);
    /// Runs a task here and now, and counts it off.
    void run(ThreadContext& context, Task& task, bool refused = false);
    void wait(ThreadContext& context, JoinCounter& join, Priority priority);
    /// Runs any tasks at all until the JoinCounter is done.
    void work_until(ThreadContext& context, JoinCounter& join);
    /// Runs queued tasks until there is none, or `most` have run.
    void drain(ThreadContext& context, std::size_t most);

    /// Counts tasks off a JoinCounter, and tells its waiter if they were the last.
    void finish(JoinCounter& join, std::size_t tasks = 1);

private:
    class Waiter;

    void do_without_threads();
    void set_up_thread(const ThreadLabel& label);
    /// Returns the JoinCounter to count it off, if any.
    JoinCounter* execute(ThreadContext& context, Task& task, bool refused, bool is_unawaited);
    FollowUp run_traced(Task& task, bool refused);

    Runtime* runtime_;
    Tracer* tracer_;
    unsigned concurrency_;
    bool has_threads_ = platform_has_threads;
    Duration spin_;
    Cores cores_ = allowed_cores();
    /// Relaxed: a waiter that reads it late only asks for a spare thread, or lifts its restriction.
    std::atomic<bool> has_workers_{false};
    ThreadContexts contexts_;
    ParkingLot lot_;
    TaskSearch search_{lot_};
    JoinCounter quit_;
    std::pmr::vector<std::thread> workers_;
    SpareThreads spare_threads_;
};

}  // namespace throng::detail
