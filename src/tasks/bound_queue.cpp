#include "bound_queue.hpp"

#include <algorithm>

#include "thread_pool.hpp"

namespace throng::detail {

BoundQueue::BoundQueue(ThreadPool& pool, Memory* memory, std::string_view name, const Crew& crew)
    : pool_(&pool), name_(name, memory), crew_(crew), threads_(memory) {}

bool BoundQueue::start() {
    const std::lock_guard lock(mutex_);
    return add_thread();
}

bool BoundQueue::needs_thread(std::size_t tasks) const {
    return !is_closed_ && tasks > idle_ &&
           threads_.size() < crew_.threads + std::min(blocked_, crew_.relief);
}

bool BoundQueue::add_thread() {
    const bool is_started = !guarded([&] {
        threads_.reserve(crew_.threads + crew_.relief);
        const std::size_t number = crew_.threads + crew_.relief > 1 ? threads_.size() + 1 : 0;
        threads_.push_back(
            pool_->start_thread({name_, number, crew_.core}, [this](Seat& seat) { serve(seat); }));
    });
    if (is_started) ++idle_;
    return is_started;
}

bool BoundQueue::push(Task& task) {
    {
        const std::lock_guard lock(mutex_);
        if (is_closed_ || (needs_thread(size() + 1) && !add_thread())) return false;
        tasks_[index_of(task.placement.priority)].push(task);
        size_.store(size() + 1, std::memory_order_relaxed);
    }
    bell_.notify_one();
    pool_->lot().wake(this);  // A thread of this queue may be waiting for this very task.
    return true;
}

Task* BoundQueue::take_locked(TaskFilter wanted) {
    for (const Priority priority : priorities_at(turn_)) {
        if (Task* task = tasks_[index_of(priority)].take(wanted)) {
            size_.store(size() - 1, std::memory_order_relaxed);
            ++turn_;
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

void BoundQueue::set_blocked(bool is_blocked) {
    if (crew_.relief == 0) return;
    const std::lock_guard lock(mutex_);
    is_blocked ? ++blocked_ : --blocked_;
    if (is_blocked && needs_thread(size())) add_thread();
}

void BoundQueue::serve(Seat& seat) {
    seat.queue = this;
    std::unique_lock lock(mutex_);
    while (true) {
        bell_.wait(lock, [&] { return is_closed_ || size() != 0; });
        Task* task = take_locked([](const Task&) { return true; });
        if (task == nullptr) break;
        --idle_;
        lock.unlock();
        pool_->run(seat, *task);
        lock.lock();
        ++idle_;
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
