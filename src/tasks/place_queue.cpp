#include "place_queue.hpp"

#include <algorithm>

#include "thread_pool.hpp"
#include "timers.hpp"

namespace throng::detail {

PlaceQueue::PlaceQueue(ThreadPool& pool, Memory* memory, std::string_view name,
                       const QueueConfig& config)
    : pool_(&pool), name_(name, memory), config_(config), threads_(memory) {}

bool PlaceQueue::start() {
    const std::lock_guard lock(mutex_);
    return add_thread();
}

bool PlaceQueue::needs_thread(std::size_t tasks) const {
    return !is_closed_ && tasks > threads_.size() - busy_ &&
           threads_.size() - blocked_ < config_.threads;
}

bool PlaceQueue::may_add_thread(Urgency urgency) const {
    return urgency == Urgency::stalled || threads_.size() < config_.threads ||
           threads_.size() - config_.threads < eager_spare_limit;
}

bool PlaceQueue::add_thread() {
    if (!pool_->has_threads()) return false;
    return !guarded([&] {
        // First, because a thread that has started cannot be dropped.
        if (threads_.size() == threads_.capacity()) threads_.reserve(2 * threads_.size() + 1);
        const bool is_alone = config_.threads == 1 && !config_.replaces_blocked;
        threads_.push_back(
            pool_->start_thread({name_, is_alone ? 0 : threads_.size() + 1, config_.core},
                                [this](ThreadContext& context) { serve(context); }));
    });
}

bool PlaceQueue::push(Task& task) {
    std::unique_lock lock(mutex_);
    if (is_closed_ ||
        (needs_thread(size() + 1) && may_add_thread(Urgency::normal) && !add_thread())) {
        return false;
    }
    tasks_[index_of(task.placement.priority)].push(task);
    size_.store(size() + 1, std::memory_order_relaxed);
    Timers* timers = timers_;
    ParkingLot& lot = pool_->lot();
    wake_signal_.notify_one();
    lock.unlock();  // A queue that ends with its last task may be gone after this.

    lot.wake(this);  // A thread of this queue may be waiting for this very task.
    if (timers != nullptr) timers->wake_sleepers();
    return true;
}

Task* PlaceQueue::take_locked(TaskFilter wanted) {
    for (const Priority priority : priorities_at(pick_count_)) {
        if (Task* task = tasks_[index_of(priority)].take(wanted)) {
            size_.store(size() - 1, std::memory_order_relaxed);
            ++pick_count_;
            task->placement.is_due = false;
            return task;
        }
    }
    return nullptr;
}

Task* PlaceQueue::take(TaskFilter wanted) {
    const std::lock_guard lock(mutex_);
    return take_locked(wanted);
}

bool PlaceQueue::has(TaskFilter wanted) {
    const std::lock_guard lock(mutex_);
    return std::ranges::any_of(tasks_, [&](const TaskList& list) { return list.has(wanted); });
}

void PlaceQueue::mark_due() {
    const std::lock_guard lock(mutex_);
    for (const TaskList& list : tasks_) {
        for (Task* task = list.first(); task != nullptr; task = task->next) {
            task->placement.is_due = true;
        }
    }
}

bool PlaceQueue::block(Urgency urgency) {
    if (!config_.replaces_blocked) return true;
    const std::lock_guard lock(mutex_);
    ++blocked_;
    if (size() != 0) wake_signal_.notify_one();
    return !needs_thread(size()) || (may_add_thread(urgency) && add_thread());
}

void PlaceQueue::unblock() {
    if (!config_.replaces_blocked) return;
    const std::lock_guard lock(mutex_);
    --blocked_;
}

bool PlaceQueue::is_starved() {
    const std::lock_guard lock(mutex_);
    return blocked_ != 0 && threads_.size() == blocked_ && needs_thread(size());
}

void PlaceQueue::wake_through(Timers* timers) {
    const std::lock_guard lock(mutex_);
    timers_ = timers;
}

void PlaceQueue::serve(ThreadContext& context) {
    context.queue = this;
    std::unique_lock lock(mutex_);
    while (true) {
        wake_signal_.wait(lock, [&] {
            return is_closed_ || (size() != 0 && busy_ - blocked_ < config_.threads);
        });
        Task* task = take_locked([](const Task&) { return true; });
        if (task == nullptr) break;
        ++busy_;
        lock.unlock();
        pool_->run(context, *task);
        lock.lock();
        --busy_;
    }
    context.queue = nullptr;
}

void PlaceQueue::close() {
    std::pmr::vector<std::thread> threads(threads_.get_allocator());
    {
        const std::lock_guard lock(mutex_);
        is_closed_ = true;
        threads.swap(threads_);
    }
    wake_signal_.notify_all();
    for (std::thread& thread : threads) thread.join();
}

}  // namespace throng::detail
