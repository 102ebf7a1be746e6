#include "timers.hpp"

#include <algorithm>

#include "thread_pool.hpp"

namespace throng::detail {

Timers::Timers(ThreadPool& pool, Memory* memory, bool is_manual)
    : pool_(&pool),
      is_manual_(is_manual),
      origin_(is_manual ? Time{} : Time(std::chrono::steady_clock::now())),
      nodes_(memory),
      entries_(&nodes_) {}

Time Timers::now() const {
    if (is_manual_) return manual_now_.load(std::memory_order_relaxed);
    return std::chrono::steady_clock::now();
}

void Timers::advance(Duration step) {
    if (!is_manual_) misuse("advance_time needs SchedulerOptions::manual_time");
    if (step < Duration::zero()) misuse("advance_time cannot go backwards");
    std::unique_lock lock(mutex_);
    manual_now_.store(later(now(), step), std::memory_order_relaxed);
    sleepers_.notify_all();
    fire(lock);
}

std::optional<TimerId> Timers::add(Task& task, Time due, Duration slack) {
    const std::lock_guard lock(mutex_);
    if (due <= now()) return std::nullopt;
    if (!is_manual_ && pool_->has_threads() && !thread_.joinable()) {
        thread_ = pool_->start_thread({"timers"}, [this](ThreadContext&) { serve(); });
    }
    const TimerId alarm{due, ++alarms_};
    const Time latest = later(due, slack);
    entries_.emplace(alarm, Entry{&task, latest});
    // The thread need only think again if it is about to wake too late for this entry, or too early
    // and could have waited.
    if (latest < wake_at_ || (due > wake_at_ && due <= wake_by_)) wake_signal_.notify_one();
    wake_by_ = std::min(wake_by_, latest);
    return alarm;
}

bool Timers::remove(TimerId alarm) {
    const std::lock_guard lock(mutex_);
    return entries_.erase(alarm) != 0;
}

/// Waits for as many entries as the slack of the earlier ones allows, and no longer.
void Timers::plan() {
    wake_at_ = wake_by_ = Time::max();
    for (const auto& [alarm, entry] : entries_) {
        if (alarm.due > wake_by_) break;
        wake_at_ = alarm.due;
        wake_by_ = std::min(wake_by_, entry.latest);
        if (wake_by_ == wake_at_) break;
    }
}

Time Timers::next_wake_up() {
    const std::lock_guard lock(mutex_);
    plan();
    return wake_at_;
}

void Timers::fire(std::unique_lock<std::mutex>& lock) {
    TaskList due;
    const Time time = now();
    while (!entries_.empty() && entries_.begin()->first.due <= time) {
        due.push(*entries_.begin()->second.task);
        entries_.erase(entries_.begin());
    }
    lock.unlock();
    pool_->submit_all(*ContextScope(pool_->contexts()), due);
}

void Timers::fire_due() {
    std::unique_lock lock(mutex_);
    fire(lock);
}

void Timers::serve() {
    std::unique_lock lock(mutex_);
    while (!is_closed_) {
        plan();
        if (wake_at_ == Time::max()) {
            wake_signal_.wait(lock);
        } else if (now() < wake_at_) {
            wake_signal_.wait_until(lock, wake_at_);
        } else {
            fire(lock);
            lock.lock();
        }
    }
}

void Timers::sleep_until(Time time, FunctionRef<bool()> is_over) {
    std::unique_lock lock(mutex_);
    const auto is_awake = [&] { return is_over() || now() >= time; };
    if (is_manual_ || time == Time::max()) {
        sleepers_.wait(lock, is_awake);
    } else {
        sleepers_.wait_until(lock, time, is_awake);
    }
}

void Timers::wake_sleepers() {
    const std::lock_guard lock(mutex_);
    sleepers_.notify_all();
}

void Timers::close() {
    {
        const std::lock_guard lock(mutex_);
        is_closed_ = true;
    }
    wake_signal_.notify_one();
    if (thread_.joinable()) thread_.join();
}

}  // namespace throng::detail
