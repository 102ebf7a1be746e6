// The tasks of one Place, and the threads that serve it.
#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "priorities.hpp"
#include "task_list.hpp"

namespace throng::detail {

class ThreadPool;
class Timers;
struct ThreadContext;

/// Each task that waits holds a thread, and what it waits for may need yet another. So many extra
/// threads start as soon as they are needed. Beyond that, one starts only when a waiter has slept
/// in vain beside queued tasks: a flood of blocking tasks then costs few threads, and still cannot
/// deadlock.
inline constexpr std::size_t eager_spare_limit = 64;
enum class Urgency : bool { normal, stalled };

struct QueueConfig {
    /// How many run tasks at once. They start as needed. With 0 the queue is the main thread's.
    std::size_t threads = 1;
    /// Whether one that sleeps in a wait is replaced meanwhile.
    bool replaces_blocked = false;
    std::optional<unsigned> core{};
};

class PlaceQueue {
public:
    PlaceQueue(ThreadPool& pool, Memory* memory, std::string_view name, const QueueConfig& config);
    PlaceQueue(const PlaceQueue&) = delete;
    PlaceQueue& operator=(const PlaceQueue&) = delete;
    ~PlaceQueue() { close(); }

    static PlaceQueue* of(Place place) { return place.queue_; }
    [[nodiscard]] const ThreadPool& pool() const { return *pool_; }

    /// Starts a thread ahead of any task. False if the system has none to give.
    [[nodiscard]] bool start();

    /// False if the queue is closed, or needs another thread and cannot have one.
    [[nodiscard]] bool push(Task& task);
    Task* take(TaskFilter wanted);
    [[nodiscard]] bool has(TaskFilter wanted);
    /// Relaxed: only a hint. Before a thread parks it asks `has`.
    [[nodiscard]] std::size_t size() const { return size_.load(std::memory_order_relaxed); }
    /// Sets `is_due` in the tasks that it holds.
    void mark_due();

    /// One of its threads is about to sleep in the middle of a task. False if `is_starved`.
    [[nodiscard]] bool block(Urgency urgency);
    void unblock();
    /// Whether tasks are left without a thread because too many are blocked.
    [[nodiscard]] bool is_starved();

    /// While its thread sleeps on these timers instead, a push wakes it there. Null ends that.
    void wake_through(Timers* timers);

    /// Refuses further tasks. Its threads run those that it has, and end.
    void close();

private:
    [[nodiscard]] bool needs_thread(std::size_t tasks) const;
    [[nodiscard]] bool may_add_thread(Urgency urgency) const;
    bool add_thread();
    void serve(ThreadContext& context);
    Task* take_locked(TaskFilter wanted);

    ThreadPool* pool_;
    std::pmr::string name_;
    QueueConfig config_;
    std::mutex mutex_;
    std::condition_variable wake_signal_;
    std::array<TaskList, priority_count> tasks_;
    std::atomic<std::size_t> size_{0};
    std::uint32_t pick_count_ = 0;
    std::pmr::vector<std::thread> threads_;
    std::size_t busy_ = 0;     ///< Threads that are in a task.
    std::size_t blocked_ = 0;  ///< Those of them that sleep in a wait, and are replaced.
    Timers* timers_ = nullptr;
    bool is_closed_ = false;
};

}  // namespace throng::detail
