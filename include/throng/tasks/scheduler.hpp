// A work-stealing thread pool.
//
//     Scheduler scheduler;  // One thread a core, counting the caller.
//     TaskGroup group(scheduler);
//     group.run([&] { animate(); });
//     group.run([&] { mix_sound(); });
//     group.wait();  // The caller runs tasks too.
//
// Any thread may use a scheduler, and a task may start and wait for more tasks. Idle threads look
// for work briefly and then park. Nothing is allocated once the task pools are warm.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory_resource>
#include <new>
#include <type_traits>
#include <utility>

#include "throng/core/detail/memory.hpp"
#include "throng/tasks/executor.hpp"

namespace throng {

struct SchedulerOptions {
    /// Threads that run tasks, the caller included; 0 for one a core. More than 1,024 means 1,024.
    unsigned threads = 0;
    /// How long an idle thread looks for work before it parks. Waking it takes about 100 µs.
    std::uint32_t spin_microseconds = 100;
    /// Must be safe to use from several threads. Null for the default resource.
    std::pmr::memory_resource* memory = nullptr;
};

namespace detail {

class ThreadPool;

/// What the tasks of a group share with the thread that waits for them.
struct Join {
    /// Each task's decrement releases its work to the waiter, whose load acquires it.
    std::atomic<std::size_t> pending{0};
    /// Elects the one task that writes `error`. Relaxed: `pending` publishes the write.
    std::atomic<bool> failed{false};
    std::exception_ptr error;
};

/// Calls the callable in `storage` and destroys it.
using TaskBody = void (*)(void* storage);
inline constexpr std::size_t task_storage_size = 96;
inline constexpr std::size_t task_storage_alignment = 16;

}  // namespace detail

/// Must outlive its task groups.
class Scheduler final : public Executor {
public:
    explicit Scheduler(const SchedulerOptions& options = {});
    ~Scheduler() override;

    [[nodiscard]] unsigned concurrency() const override;
    /// If lanes throw, the first exception is rethrown when all have ended.
    void run(unsigned lanes, FunctionRef<void(unsigned lane)> work) override;

private:
    friend class TaskGroup;
    detail::Owned<detail::ThreadPool> pool_;
};

/// Tasks that are waited for together. Reusable after `wait`.
class TaskGroup {
public:
    explicit TaskGroup(Scheduler& scheduler) : pool_(scheduler.pool_.get()) {}
    TaskGroup(const TaskGroup&) = delete;
    TaskGroup& operator=(const TaskGroup&) = delete;
    /// Waits. An exception that `wait` has not delivered is dropped.
    ~TaskGroup();

    /// Queues `task()`. Any thread may call this, the group's own tasks included. A callable of up
    /// to 96 bytes is stored in the pooled task; a larger one takes an allocation.
    template <class F>
    void run(F&& task) {
        using Callable = std::decay_t<F>;
        if constexpr (sizeof(Callable) <= detail::task_storage_size &&
                      alignof(Callable) <= detail::task_storage_alignment) {
            spawn([&](void* storage) { ::new (storage) Callable(std::forward<F>(task)); },
                  &call_and_destroy<Callable>);
        } else {
            run([boxed = detail::make_owned<Callable>(memory(), std::forward<F>(task))] {
                (*boxed)();
            });
        }
    }

    /// Runs queued tasks, of any group, until this group's have ended. Then rethrows the first
    /// exception that one of them threw. One thread at a time may wait.
    void wait();

private:
    friend class Scheduler;

    template <class Callable>
    static void call_and_destroy(void* storage) {
        const auto destroy = [](Callable* callable) { callable->~Callable(); };
        const std::unique_ptr<Callable, decltype(destroy)> callable(
            std::launder(static_cast<Callable*>(storage)), destroy);
        (*callable)();
    }

    void spawn(FunctionRef<void(void* storage)> construct, detail::TaskBody body);
    [[nodiscard]] std::pmr::memory_resource* memory() const;

    detail::ThreadPool* pool_;
    detail::Join join_;
};

}  // namespace throng
