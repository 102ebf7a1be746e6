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
struct Seat;

/// Each task that waits holds a thread, and what it waits for may need yet another. So many extra
/// threads start as soon as they are needed. Beyond that, one starts only when a waiter has slept
/// in vain beside queued tasks: a flood of blocking tasks then costs few threads, and still cannot
/// deadlock.
inline constexpr std::size_t ready_spares = 64;
enum class Need : bool { usual, dire };

struct Crew {
    /// How many run tasks at once. They start as needed. With 0 the queue is the main thread's.
    std::size_t threads = 1;
    /// Whether one that sleeps in a wait is replaced meanwhile.
    bool is_relieved = false;
    std::optional<unsigned> core{};
};

class BoundQueue {
public:
    BoundQueue(ThreadPool& pool, Memory* memory, std::string_view name, const Crew& crew);
    BoundQueue(const BoundQueue&) = delete;
    BoundQueue& operator=(const BoundQueue&) = delete;
    ~BoundQueue() { close(); }

    static BoundQueue* of(Place place) { return place.queue_; }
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

    /// One of its threads is about to sleep in the middle of a task. False if `lacks_relief`.
    [[nodiscard]] bool block(Need need);
    void unblock();
    /// Whether tasks are left without a thread because too many are blocked.
    [[nodiscard]] bool lacks_relief();

    /// While its thread sleeps on these timers instead, a push rouses it there. Null ends that.
    void rouse_on(Timers* timers);

    /// Refuses further tasks. Its threads run those that it has, and end.
    void close();

private:
    [[nodiscard]] bool needs_thread(std::size_t tasks) const;
    [[nodiscard]] bool may_add_thread(Need need) const;
    bool add_thread();
    void serve(Seat& seat);
    Task* take_locked(TaskFilter wanted);

    ThreadPool* pool_;
    std::pmr::string name_;
    Crew crew_;
    std::mutex mutex_;
    std::condition_variable bell_;
    std::array<TaskList, priority_count> tasks_;
    std::atomic<std::size_t> size_{0};
    std::uint32_t turn_ = 0;
    std::pmr::vector<std::thread> threads_;
    std::size_t busy_ = 0;     ///< Threads that are in a task.
    std::size_t blocked_ = 0;  ///< Those of them that are relieved.
    Timers* timers_ = nullptr;
    bool is_closed_ = false;
};

}  // namespace throng::detail
