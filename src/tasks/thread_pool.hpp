// The threads behind Scheduler: who runs which task, and when a thread may sleep.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>
#include <vector>

#include "parking_lot.hpp"
#include "task.hpp"
#include "task_deque.hpp"

namespace throng::detail {

class ThreadPool {
public:
    ThreadPool(const SchedulerOptions& options, Memory* memory);

    /// Apart from the constructor, so that the destructor joins what started if one thread fails
    /// to.
    void start();
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    void spawn(Join& join, FunctionRef<void(void*)> construct, TaskBody body);
    /// Runs tasks until `join` has none pending.
    void wait(Join& join);

    [[nodiscard]] unsigned size() const { return static_cast<unsigned>(seats_.size()); }
    [[nodiscard]] Memory* memory() const { return memory_; }

private:
    /// What one thread needs to queue tasks without a lock. Each pool thread has a seat for life.
    /// Seat 0 is lent to one outside thread at a time, and the others use the shared stack.
    struct Seat {
        explicit Seat(Memory* memory) : tasks(memory) {}
        TaskDeque deque;
        TaskPool tasks;
        unsigned index = 0;
    };
    class Sitting;

    void work(Seat& seat);
    /// Runs tasks until `done()`, which must stay true once it is. `key` is for ParkingLot::wake.
    template <class Done>
    void run_until(Seat* seat, const void* key, Done done);
    Task* find_task(Seat* seat);
    [[nodiscard]] bool has_tasks() const;
    void execute(Task& task, Seat* seat);
    Task& take_block(Seat* seat);
    void push_shared(Task& task);
    Task* pop_shared();

    Memory* memory_;
    std::chrono::microseconds spin_;
    std::pmr::vector<Owned<Seat>> seats_;
    std::pmr::vector<std::thread> threads_;
    ParkingLot parking_;
    /// Sequentially consistent, as a reason to stay awake.
    std::atomic<bool> stopping_{false};
    /// A lock on seat 0: taking it acquires what its last holder released.
    alignas(cache_line) std::atomic<bool> guest_seated_{false};

    // For threads without a seat, and for what a full deque cannot take. Latest first, like a
    // deque: a waiter that ran siblings before its own children would nest without bound.
    std::mutex shared_mutex_;
    TaskPool shared_tasks_;
    /// Written under the mutex. Sequentially consistent, as a reason to stay awake.
    std::atomic<Task*> shared_head_{nullptr};
};

/// Calls `function`, and keeps in `join` what it throws.
void call_catching(Join& join, FunctionRef<void()> function);

}  // namespace throng::detail
