// Where idle threads sleep.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <mutex>

#include "throng/core/function_ref.hpp"

namespace throng::detail {

/// No wake-up is lost, because both sides write and then read, all sequentially consistent:
///
///     sleeper: count itself in;    look for a reason to stay awake
///     waker:   publish the reason; look at the count
///
/// At least one sees the other's write. The sleeper holds the mutex from counting itself in until
/// it waits, so a waker that saw the count finds it in the list. There is no epoch that could wrap.
class ParkingLot {
public:
    /// Sleeps unless `stay_awake()`. Besides `wake_one` and `wake_all`, `wake(key)` ends the sleep.
    /// Returns true if `wake_one` did: the thread then owes a look for work.
    bool park(const void* key, FunctionRef<bool()> stay_awake);

    void wake_one();
    /// `key` is only compared, so what it points to may be gone.
    void wake(const void* key);
    void wake_all();

private:
    struct Sleeper {
        const void* key = nullptr;
        Sleeper* next = nullptr;
        bool woken = false;
        bool for_work = false;
        std::condition_variable signal{};
    };

    void count(const Sleeper& sleeper, int change);
    void wake_at(Sleeper*& link, bool for_work);

    std::mutex mutex_;
    Sleeper* sleepers_ = nullptr;  ///< Latest first: its caches are the warmest.
    std::atomic<int> parked_{0};
    std::atomic<int> parked_with_key_{0};
};

}  // namespace throng::detail
