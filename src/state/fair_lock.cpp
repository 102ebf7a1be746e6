#include <chrono>
#include <thread>

#include "throng/core/detail/contention.hpp"
#include "throng/state/detail/cell.hpp"

namespace throng::state::detail {
namespace {

/// Nothing wakes a waiter, which keeps unlocking a plain store. Most holds take nanoseconds, and
/// one that blocks is looked at again within a quarter of a millisecond.
template <class Condition>
void wait_until(Condition holds) {
    constexpr unsigned spins = 64;
    constexpr unsigned yields = 2000;
    for (unsigned tries = 0; !holds(); tries = std::min(tries + 1, yields)) {
        if (tries < spins) {
            throng::detail::spin(2);
        } else if (tries < yields) {
            std::this_thread::yield();
        } else {
            std::this_thread::sleep_for(std::chrono::microseconds(200));
        }
    }
}

}  // namespace

bool FairLock::try_lock_briefly() {
    if (try_lock()) return true;
    throng::detail::Backoff backoff;
    for (int tries = 0; tries < 4; ++tries) {
        backoff.pause();
        if (!is_held_.load(std::memory_order_relaxed) && try_lock()) return true;
    }
    return false;
}

void FairLock::lock_slowly() {
    // A line convoys when threads are preempted, so it is the last resort.
    for (int tries = 0; tries < 8; ++tries) {
        if (try_lock_briefly()) return;
        std::this_thread::yield();
    }
    const std::uint16_t place_in_line = next_.fetch_add(1, std::memory_order_relaxed);
    wait_until([&] {
        return serving_.load(std::memory_order_relaxed) == place_in_line &&
               !is_held_.load(std::memory_order_relaxed) &&
               !is_held_.exchange(true, std::memory_order_acquire);
    });
    serving_.fetch_add(1, std::memory_order_relaxed);
}

}  // namespace throng::state::detail
