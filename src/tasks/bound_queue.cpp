#include "bound_queue.hpp"

#include <algorithm>

#include "thread_pool.hpp"
#include "timers.hpp"

namespace throng::detail {

BoundQueue::BoundQueue(ThreadPool& pool, Memory* memory, std::string_view name, const Crew& crew)
    : pool_(&pool), name_(name, memory), crew_(crew), threads_(memory) {}

bool BoundQueue::start() {
    const std::lock_guard lock(mutex_);
    return add_thread();
}

bool BoundQueue::needs_thread(std::size_t tasks) const {
    return !is_closed_ && tasks > threads_.size() - busy_ &&
           threads_.size() - blocked_ < crew_.threads;
}

bool BoundQueue::may_add_thread(Need need) const {
    return need == Need::dire || threads_.size() < crew_.threads ||
           threads_.size() - crew_.threads < ready_spares;
}

bool BoundQueue::add_thread() {
    if (!pool_->has_threads()) return false;
    return !guarded([&] {
        // First, because a thread that has started cannot be dropped.
        if (threads_.size() == threads_.capacity()) threads_.reserve(2 * threads_.size() + 1);
        const bool is_alone = crew_.threads == 1 && !crew_.is_relieved;
        threads_.push_back(
            pool_->start_thread({name_, is_alone ? 0 : threads_.size() + 1, crew_.core},
                                [this](Seat& seat) { serve(seat); }));
    });
}

bool BoundQueue::push(Task& task) {
    std::unique_lock lock(mutex_);
    if (is_closed_ || (needs_thread(size() + 1) && may_add_thread(Need::usual) && !add_thread())) {
        return false;
    }
    tasks_[index_of(task.placement.priority)].push(task);
    size_.store(size() + 1, std::memory_order_relaxed);
    Timers* timers = timers_;
    ParkingLot& lot = pool_->lot();
    bell_.notify_one();
    lock.unlock();  // A queue that ends with its last task may be gone after this.

    lot.wake(this);  // A thread of this queue may be waiting for this very task.
    if (timers != nullptr) timers->rouse_sleepers();
    return true;
}

Task* BoundQueue::take_locked(TaskFilter wanted) {
    for (const Priority priority : priorities_at(turn_)) {
        if (Task* task = tasks_[index_of(priority)].take(wanted)) {
            size_.store(size() - 1, std::memory_order_relaxed);
            ++turn_;
            task->placement.is_due = false;
            return task;
        }
    }
    return nullptr;
}

Task* BoundQueue::take(TaskFilter wanted) {
    const std::lock_guard lock(mutex_);
    return take_locked(wanted);
}

bool BoundQueue::has(TaskFilter wanted) {
    const std::lock_guard lock(mutex_);
    return std::ranges::any_of(tasks_, [&](const TaskList& list) { return list.has(wanted); });
}

void BoundQueue::mark_due() {
    const std::lock_guard lock(mutex_);
    for (const TaskList& list : tasks_) {
        for (Task* task = list.first(); task != nullptr; task = task->next) {
            task->placement.is_due = true;
        }
    }
}

bool BoundQueue::block(Need need) {
    if (!crew_.is_relieved) return true;
    const std::lock_guard lock(mutex_);
    ++blocked_;
    if (size() != 0) bell_.notify_one();
    return !needs_thread(size()) || (may_add_thread(need) && add_thread());
}

void BoundQueue::unblock() {
    if (!crew_.is_relieved) return;
    const std::lock_guard lock(mutex_);
    --blocked_;
}

bool BoundQueue::lacks_relief() {
    const std::lock_guard lock(mutex_);
    return blocked_ != 0 && threads_.size() == blocked_ && needs_thread(size());
}

void BoundQueue::rouse_on(Timers* timers) {
    const std::lock_guard lock(mutex_);
    timers_ = timers;
}

void BoundQueue::serve(Seat& seat) {
    seat.queue = this;
    std::unique_lock lock(mutex_);
    while (true) {
        bell_.wait(lock,
                   [&] { return is_closed_ || (size() != 0 && busy_ - blocked_ < crew_.threads); });
        Task* task = take_locked([](const Task&) { return true; });
        if (task == nullptr) break;
        ++busy_;
        lock.unlock();
        pool_->run(seat, *task);
        lock.lock();
        --busy_;
    }
    seat.queue = nullptr;
}

void BoundQueue::close() {
    std::pmr::vector<std::thread> threads(threads_.get_allocator());
    {
        const std::lock_guard lock(mutex_);
        is_closed_ = true;
        threads.swap(threads_);
    }
    bell_.notify_all();
    for (std::thread& thread : threads) thread.join();
}

}  // namespace throng::detail
