// The scheduler's clock, and the tasks that wait for a time.
#pragma once

#include <atomic>
#include <condition_variable>
#include <map>
#include <memory_resource>
#include <mutex>
#include <optional>
#include <thread>

#include "throng/tasks/detail/waits.hpp"

namespace throng::detail {

class ThreadPool;
struct ThreadContext;

/// Stops at the end of time.
inline Time later(Time time, Duration span) {
    if (span <= Duration::zero()) return time;
    return time >= Time::max() - span ? Time::max() : time + span;
}

/// One thread, started with the first timer, sleeps until the next falls due. No other thread has
/// to wake to look. Manual time needs no thread.
class Timers {
public:
    Timers(ThreadPool& pool, Memory* memory, bool is_manual);
    Timers(const Timers&) = delete;
    Timers& operator=(const Timers&) = delete;
    ~Timers() { close(); }

    [[nodiscard]] Time now() const;
    [[nodiscard]] Time origin() const { return origin_; }
    void advance(Duration step);

    /// Submits the task between `due` and `slack` later. Empty, and nothing done, if it is due now.
    std::optional<TimerId> add(Task& task, Time due, Duration slack);
    /// False if it has fired.
    bool remove(TimerId alarm);

    /// Does the timer thread's work on the caller, where there are no threads to be had.
    void fire_due();

    /// Blocks the calling thread. Whoever makes `is_over` true calls `wake_sleepers` afterwards.
    void sleep_until(Time time, FunctionRef<bool()> is_over);
    void wake_sleepers();

    /// When the thread would wake next, given the present timers.
    [[nodiscard]] Time next_wake_up();

    void close();

private:
    struct Entry {
        Task* task;
        Time latest;
    };

    void serve();
    void plan();
    void fire(std::unique_lock<std::mutex>& lock);

    ThreadPool* pool_;
    bool is_manual_;
    Time origin_;
    /// Written under the lock. Relaxed: it guards no data.
    std::atomic<Time> manual_now_{};

    std::mutex mutex_;
    std::condition_variable wake_signal_;
    std::condition_variable sleepers_;
    std::pmr::unsynchronized_pool_resource nodes_;
    std::pmr::map<TimerId, Entry> entries_;
    std::uint64_t alarms_ = 0;
    Time wake_at_ = Time::max();
    Time wake_by_ = Time::max();  ///< The earliest end of any entry's slack.
    bool is_closed_ = false;
    std::thread thread_;
};

}  // namespace throng::detail
