// The threads that run tasks.
//
//     Scheduler scheduler;  // One thread a core, counting this one, which is its main thread.
//     const Place sound = scheduler.add_thread({.name = "sound"}).value();
//     while (playing) {
//         parallel_for(scheduler, count, 256, move_particles);
//         spawn(scheduler, {.on = sound}, play_footsteps);
//         scheduler.end_frame();
//     }
//
// Work comes from task_group.hpp, future.hpp, parallel_for.hpp, frame_graph.hpp and coroutine.hpp.
// Any thread may use a scheduler, and a task may start and wait for more tasks. A thread that waits
// runs other tasks meanwhile, so it must not hold a lock that one of them may want.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <string_view>

#include "throng/core/result.hpp"
#include "throng/tasks/detail/task.hpp"
#include "throng/tasks/executor.hpp"
#include "throng/tasks/task_options.hpp"

namespace throng {

struct SchedulerOptions {
    /// Threads that run tasks, the main one included; 0 for one a core. More than 1,024 means
    /// 1,024. With 1, queued tasks run when a thread waits, and in `end_frame`. Even then
    /// tasks can run at once, since a spare thread may stand in for one that waits.
    unsigned threads = 0;
    /// How many tasks of the I/O lane may block at once, from 1 to 1,024. Threads start as needed.
    unsigned io_threads = 4;
    /// How long an idle thread looks for work before it parks. Waking it takes about 100 µs.
    std::uint32_t spin_microseconds = 100;
    /// A group that has this many unfinished tasks runs further ones on the caller. When there are
    /// this many unfinished futures and routines, further ones fail with `ErrorCode::limit`.
    std::size_t max_tasks = std::size_t{1} << 22;
    /// Time stands still but for `advance_time`: for game time, replays and tests.
    bool manual_time = false;
    /// Null for no tracing. Must outlive the scheduler.
    Tracer* tracer = nullptr;
    /// Must be safe to use from several threads. Null for the default resource.
    std::pmr::memory_resource* memory = nullptr;
};

struct ThreadOptions {
    /// For debuggers and traces. Linux shows the first 15 bytes.
    std::string_view name{};
    /// Keeps the thread on this core, as the operating system numbers them.
    std::optional<unsigned> core{};
};

class Scheduler;

namespace detail {
inline Runtime& runtime_of(Scheduler& scheduler);
}

/// Must outlive everything that is made with it.
class Scheduler final : public Executor {
public:
    explicit Scheduler(const SchedulerOptions& options = {});
    /// Shuts down. An exception that nobody has received is dropped.
    ~Scheduler() override;

    [[nodiscard]] unsigned concurrency() const override;
    /// False in WebAssembly without `-pthread`, or if the system refused the first worker. Tasks
    /// and timers then run on the caller, in waits, `run_thread_tasks` and `end_frame`. Any task
    /// may start on top of one that waits, so continue from a future with `then` or `co_await`.
    [[nodiscard]] bool has_threads() const;
    /// If lanes throw, the first exception is rethrown when none is running.
    void run(unsigned lanes, FunctionRef<void(unsigned lane)> work) override;

    /// The thread that made the scheduler. It runs its tasks in `run_thread_tasks` and `end_frame`,
    /// and those that are not lengthy also while it waits. So such a task may start on top of any
    /// other, and should continue from a future with `then` or `co_await`, not block on it.
    [[nodiscard]] Place main_thread() const;
    /// Threads for tasks that block on files or sockets, apart from those that compute.
    [[nodiscard]] Place io_lane() const;
    /// Starts a thread that runs only what is sent to it: one task at a time, in the order sent
    /// within a priority. It ends with the scheduler. A task there may wait for its own children on
    /// the thread, but not for work elsewhere that needs the thread in turn.
    Result<Place> add_thread(const ThreadOptions& options);

    /// Runs the tasks that are queued for the calling thread, but none that they add.
    void run_thread_tasks();

    /// In this order: runs the calling thread's tasks, flushes Batchers, refills FrameBudgets and
    /// wakes the routines that await `next_frame`. Then it rethrows the first exception, if any, of
    /// the tasks that nobody waited for. One thread at a time may call it.
    void end_frame();
    /// How many frames have ended.
    [[nodiscard]] std::uint64_t frame() const;

    /// The clock of timers and budgets: `std::chrono::steady_clock`, unless time is manual.
    [[nodiscard]] Time now() const;
    /// Moves manual time forwards, and fires the timers that fall due.
    void advance_time(Duration step);

    /// The pool that tasks live in, for messages that one thread makes and another frees. It has
    /// blocks of up to 1 KiB, and passes on the rest to the memory resource.
    [[nodiscard]] void* allocate(std::size_t bytes, std::size_t alignment) {
        return detail::allocate(*runtime_, bytes, alignment);
    }
    void deallocate(void* block, std::size_t bytes, std::size_t alignment) {
        detail::deallocate(*runtime_, block, bytes, alignment);
    }

    /// Stops routines at their next await, lets accepted futures and their continuations finish,
    /// and ends the threads. From its start, new futures and routines fail with
    /// `ErrorCode::cancelled`. Groups, loops and graphs go on working, on the thread that waits for
    /// them, but are cancelled if they need a Place that has ended. Not for a task to call.
    void shut_down();

private:
    friend detail::Runtime& detail::runtime_of(Scheduler& scheduler);
    detail::Owned<detail::Runtime> runtime_;
};

/// Differs for a task and for its children or others' tasks that run on top of it while it waits,
/// so that what it keeps in a thread-local variable can be told from theirs. Null outside any task.
[[nodiscard]] const void* current_task();

inline detail::Runtime& detail::runtime_of(Scheduler& scheduler) {
    return *scheduler.runtime_;
}

}  // namespace throng
