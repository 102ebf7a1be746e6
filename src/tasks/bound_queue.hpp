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
struct Seat;

struct Crew {
    /// They start as tasks need them. With 0 the queue is the main thread's.
    std::size_t threads = 1;
    /// How many more may start while others wait for tasks, which may be in this very queue.
    std::size_t relief = 0;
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

    /// One of its threads starts or stops sleeping in the middle of a task.
    void set_blocked(bool is_blocked);

    /// Refuses further tasks. Its threads run those that it has, and end.
    void close();

private:
    [[nodiscard]] bool needs_thread(std::size_t tasks) const;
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
    std::size_t idle_ = 0;
    std::size_t blocked_ = 0;
    bool is_closed_ = false;
};

}  // namespace throng::detail
