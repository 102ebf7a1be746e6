// What the templates of `tasks` need of the scheduler's insides.
#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "throng/core/detail/memory.hpp"
#include "throng/tasks/task_options.hpp"

namespace throng::detail {

struct Runtime;
struct JoinCounter;

/// When something could have happened at the earliest, given endless threads. Only tracing sets it.
using TraceTime = std::int64_t;

/// Is told when a JoinCounter's last task has ended.
class JoinWatcher {
public:
    virtual void notify(JoinCounter& ended) = 0;

protected:
    ~JoinWatcher() = default;
};

/// A count of unfinished tasks, for which one thread may wait or one JoinWatcher watch.
struct JoinCounter {
    static constexpr std::size_t parked = 1;
    static constexpr std::size_t watched = 2;
    static constexpr std::size_t one = 4;

    /// Returns how many there were. The task's way to a thread orders this before its decrement.
    std::size_t add() { return state.fetch_add(one, std::memory_order_relaxed) / one; }

    [[nodiscard]] bool is_done() const { return state.load() < one; }

    /// False, and no call to come, if it is done already.
    bool watch(JoinWatcher& next) {
        watcher = &next;
        std::size_t seen = state.load();
        while (seen >= one && !state.compare_exchange_weak(seen, seen | watched)) {
        }
        return seen >= one;
    }

    /// False if the watcher has been or will be told regardless.
    bool unwatch() {
        std::size_t seen = state.load();
        while (seen >= one && (seen & watched) != 0) {
            if (state.compare_exchange_weak(seen, seen & ~watched)) return true;
        }
        return false;
    }

    /// The count and the flags share a word, so whoever ends the last task learns in the same step
    /// whom to tell, and need not touch a JoinCounter that its waiter may have destroyed. Each
    /// decrement releases a task's work to the load in `is_done`.
    std::atomic<std::size_t> state{0};
    JoinWatcher* watcher = nullptr;
    /// The latest end among the tasks. Relaxed: `state` publishes it.
    std::atomic<TraceTime> path_time{0};
    /// Names the outermost piece of work that these tasks are part of. See HelpPolicy.
    const void* family = this;
    bool is_future = false;
};

/// TaskOptions with the defaults filled in. Like members are kept apart, or the compiler copies
/// them as one and stalls on the two stores that have just set them.
struct Placement {
    const char* name = nullptr;
    Priority priority = Priority::normal;
    /// In a PlaceQueue: it is to run in the `run_thread_tasks` that is under way.
    bool is_due = false;
    Length length = Length::brief;
    PlaceQueue* queue = nullptr;  ///< Null for any thread.
};

class Task;

/// What the thread does after a task: count it off `ended`, or run `next` in its stead, or neither.
struct FollowUp {
    JoinCounter* ended = nullptr;
    Task* next = nullptr;
};

/// Anything that a queue holds: a task of a group, a future, a coroutine, a node of a graph.
class Task {
public:
    /// Does not throw, and may free the task. `refused` says that no thread of its place is left.
    virtual FollowUp run(Runtime& runtime, bool refused) = 0;

    JoinCounter* join = nullptr;
    Task* next = nullptr;  ///< In a TaskList.
    TraceTime path_time = 0;
    Placement placement;

protected:
    ~Task() = default;
};

Memory* memory_of(Runtime& runtime);
Time now(Runtime& runtime);
Placement place(Runtime& runtime, const TaskOptions& options);

/// Blocks of up to 1 KiB are pooled, in sizes that double from a cache line.
inline constexpr std::size_t block_sizes = 5;
inline constexpr std::size_t largest_block = cache_line << (block_sizes - 1);
void* take_block(Runtime& runtime, std::size_t size_class);
void put_block(Runtime& runtime, std::size_t size_class, void* block) noexcept;

constexpr std::size_t size_class(std::size_t bytes) {
    return static_cast<std::size_t>(std::bit_width((bytes - 1) / cache_line));
}

inline void* allocate(Runtime& runtime, std::size_t bytes, std::size_t alignment) {
    return bytes <= largest_block && alignment <= cache_line
               ? take_block(runtime, size_class(bytes))
               : memory_of(runtime)->allocate(bytes, alignment);
}

inline void deallocate(Runtime& runtime, void* block, std::size_t bytes, std::size_t alignment) {
    bytes <= largest_block&& alignment <= cache_line
        ? put_block(runtime, size_class(bytes), block)
        : memory_of(runtime)->deallocate(block, bytes, alignment);
}

/// Queues the task, or runs it if it is tiny.
void submit(Runtime& runtime, Task& task);
/// Queues the task even if it is tiny, for a caller that holds a lock.
void enqueue(Runtime& runtime, Task& task);
/// Works on other tasks until the JoinCounter is done.
void wait(Runtime& runtime, JoinCounter& join, Priority priority);
/// Keeps an exception that has no waiter, for `Scheduler::end_frame` to throw.
void report(Runtime& runtime, std::exception_ptr error) noexcept;

template <class T, class... Args>
T& make_pooled(Runtime& runtime, Args&&... args) {
    const auto undo = [&](void* block) { deallocate(runtime, block, sizeof(T), alignof(T)); };
    std::unique_ptr<void, decltype(undo)> block(allocate(runtime, sizeof(T), alignof(T)), undo);
    T* object = ::new (block.get()) T(std::forward<Args>(args)...);
    static_cast<void>(block.release());  // NOLINT(bugprone-unused-return-value): `object` has it.
    return *object;
}

template <class T>
void destroy_pooled(Runtime& runtime, T& object) {
    object.~T();
    deallocate(runtime, &object, sizeof(T), alignof(T));
}

/// Returns what `work` throws, or null.
template <class F>
std::exception_ptr guarded(F&& work) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        work();
    } catch (...) {
        return std::current_exception();
    }
#else
    work();
#endif
    return nullptr;
}

/// A result would be lost, and a coroutine would never run.
template <class F, class... Args>
concept Procedure = std::is_void_v<std::invoke_result_t<std::decay_t<F>&, Args...>>;

/// For work that nobody waits for.
template <class F>
void run_or_report(Runtime& runtime, F&& work) {
    if (std::exception_ptr error = guarded(work)) report(runtime, std::move(error));
}

}  // namespace throng::detail
