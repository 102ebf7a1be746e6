// Ways for a test to order its threads. None has a time limit: a test that is wrong hangs.
#pragma once

#include <atomic>
#include <thread>

#include "tasks/runtime.hpp"

namespace throng {

/// With one thread and manual time, routines move only in `end_frame`, and in a fixed order.
inline constexpr SchedulerOptions stepped{.threads = 1, .manual_time = true};

template <class Condition>
void spin_until(Condition holds) {
    while (!holds()) std::this_thread::yield();
}

/// Holds threads without their running any other task.
class Gate {
public:
    void pass() {
        ++arrived_;
        spin_until([&] { return is_open_.load(); });
    }
    void await_arrivals(int count = 1) const {
        spin_until([&] { return arrived_ >= count; });
    }
    void open() { is_open_ = true; }

private:
    std::atomic<int> arrived_{0};
    std::atomic<bool> is_open_{false};
};

inline detail::ParkingLot& lot_of(Scheduler& scheduler) {
    return detail::runtime_of(scheduler).pool.lot();
}

inline void await_parked(Scheduler& scheduler, std::size_t threads) {
    spin_until([&] { return lot_of(scheduler).available_sleepers() >= threads; });
}

}  // namespace throng
