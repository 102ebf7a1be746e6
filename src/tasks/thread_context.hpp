// A scheduler's state for each thread (its deques, block cache and running task), and how a thread
// finds its own.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <thread>

#include "block_pool.hpp"
#include "loop_history.hpp"
#include "priorities.hpp"
#include "steal_throttle.hpp"
#include "task_deque.hpp"
#include "task_list.hpp"

namespace throng::detail {

/// The innermost task on a thread's stack.
struct RunningTask {
    const JoinCounter* join = nullptr;  ///< Null outside any task.
    Priority priority = Priority::normal;
    bool is_lengthy = false;           ///< So its groups and loops keep off the frame's threads.
    bool is_in_placed_task = false;    ///< It, or one beneath it, was sent to this thread.
    std::uint8_t unawaited_depth = 0;  ///< Tasks on the stack that the wait beneath was not for.
    std::uint8_t inlined = 0;          ///< Tiny tasks on the stack.
};

/// Others only steal from its deques, and follow `next`.
struct ThreadContext {
    ThreadContext(Runtime& owner, Memory* memory, std::size_t index)
        : deques{TaskDeque(memory), TaskDeque(memory), TaskDeque(memory)},
          runtime(&owner),
          number(index) {}

    TaskDeque& deque(Priority priority) { return deques[index_of(priority)]; }

    std::array<TaskDeque, priority_count> deques;
    /// The ring of all contexts. The store that links a new context releases it to those that
    /// follow. It is sequentially consistent, so that a thread that parks cannot miss the context's
    /// tasks.
    alignas(cache_line) std::atomic<ThreadContext*> next{this};
    /// Acquire and release pass the context from one thread to the next.
    std::atomic<bool> is_taken{true};

    alignas(cache_line) Runtime* runtime;
    std::size_t number;
    PlaceQueue* queue = nullptr;   ///< Of the tasks that are sent to this thread.
    ThreadContext* victim = this;  ///< The last one that it stole from.
    StealThrottle steal_throttle;
    /// Its deque of normal priority has been filled with stolen tasks, and has had no push since.
    bool holds_only_stolen = false;
    std::uint32_t pick_count = 0;
    RunningTask running;
    TaskList tiny_tasks;  ///< Ready, and about to be run by this thread one after the other.
    BlockCache blocks;
    LoopHistory loops;
};

/// The context that the thread is using, in whichever scheduler. It is all that `tasks` keeps
/// outside its objects, and is null again when the thread leaves the scheduler's code.
inline constinit thread_local ThreadContext* current_context = nullptr;

inline ThreadContext* context_in_use(const Runtime& runtime) {
    ThreadContext* context = current_context;
    return context != nullptr && context->runtime == &runtime ? context : nullptr;
}

/// The main thread has the first context for good. Any other borrows one for a call, or for its
/// life. Contexts are never removed, so tasks that are left in a returned one are stolen as from
/// any other.
class ThreadContexts {
public:
    ThreadContexts(Runtime& runtime, Memory* memory);
    ThreadContexts(const ThreadContexts&) = delete;
    ThreadContexts& operator=(const ThreadContexts&) = delete;
    ~ThreadContexts();

    ThreadContext& main() { return main_; }
    [[nodiscard]] bool is_main_thread() const { return std::this_thread::get_id() == main_thread_; }

    /// The calling thread's context, or null if it would have to borrow one.
    ThreadContext* find() {
        if (ThreadContext* context = context_in_use(*runtime_)) [[likely]] {
            return context;
        }
        return is_main_thread() ? &main_ : nullptr;
    }

    ThreadContext& borrow();

    /// How many tasks are queued in all contexts.
    [[nodiscard]] std::size_t count_tasks() const;
    [[nodiscard]] bool have_tasks() const { return count_tasks() != 0; }

private:
    Runtime* runtime_;
    Memory* memory_;
    std::thread::id main_thread_ = std::this_thread::get_id();
    ThreadContext main_;
    std::mutex adding_;
    std::size_t count_ = 1;
};

/// Gives the calling thread a context for as long as this lives.
class ContextScope {
public:
    explicit ContextScope(ThreadContexts& contexts)
        : context_(contexts.find()), is_borrowed_(context_ == nullptr) {
        if (is_borrowed_) context_ = &contexts.borrow();
        current_context = context_;
    }
    /// Takes over a context that has been borrowed for this thread.
    explicit ContextScope(ThreadContext& borrowed) : context_(&borrowed), is_borrowed_(true) {
        current_context = context_;
    }
    ContextScope(const ContextScope&) = delete;
    ContextScope& operator=(const ContextScope&) = delete;
    ~ContextScope() {
        current_context = outer_;
        if (is_borrowed_) context_->is_taken.store(false, std::memory_order_release);
    }

    ThreadContext& operator*() const { return *context_; }
    ThreadContext* operator->() const { return context_; }

private:
    ThreadContext* outer_ = current_context;
    ThreadContext* context_;
    bool is_borrowed_;
};

}  // namespace throng::detail
