#include "parking_lot.hpp"

#include <condition_variable>

namespace throng::detail {

struct ParkingLot::Sleeper {
    ParkRequest request;
    Sleeper* earlier = nullptr;
    bool is_woken = false;
    Reason reason = Reason::other;
    std::condition_variable wake_signal{};
};

ParkingLot::Reason ParkingLot::park(const ParkRequest& request, FunctionRef<bool()> stay_awake) {
    const std::size_t weight = request.accepts == Accepts::none ? 0 : 1;
    std::unique_lock lock(mutex_);
    available_.fetch_add(weight);
    if (stay_awake()) {
        available_.fetch_sub(weight);
        return Reason::other;
    }
    Sleeper sleeper{.request = request, .earlier = latest_};
    latest_ = &sleeper;
    ++park_count_;
    const auto is_woken = [&] { return sleeper.is_woken; };
    if (!request.is_timed) {
        sleeper.wake_signal.wait(lock, is_woken);
    } else if (!sleeper.wake_signal.wait_for(lock, std::chrono::milliseconds(10), is_woken)) {
        Sleeper** link = &latest_;
        while (*link != &sleeper) link = &(*link)->earlier;
        sleeper.reason = Reason::timeout;
        wake_sleeper(*link);
    }
    // NOLINTNEXTLINE(clang-analyzer-core.StackAddressEscape): its waker has unlinked it.
    return sleeper.reason;
}

/// The waker takes the sleeper off the list and the count, so that the next task wakes another.
void ParkingLot::wake_sleeper(Sleeper*& link) {
    Sleeper& sleeper = *link;
    link = sleeper.earlier;
    if (sleeper.request.accepts != Accepts::none) available_.fetch_sub(1);
    sleeper.is_woken = true;
    sleeper.wake_signal.notify_one();
}

/// Among equals the latest, whose cache is the warmest.
void ParkingLot::wake_for_task() {
    const std::lock_guard lock(mutex_);
    Sleeper** best = nullptr;
    Accepts most = Accepts::none;
    for (Sleeper** link = &latest_; *link != nullptr && most != Accepts::any;
         link = &(*link)->earlier) {
        if ((*link)->request.accepts <= most) continue;
        best = link;
        most = (*link)->request.accepts;
    }
    if (best == nullptr) return;
    (*best)->reason = Reason::task;
    wake_sleeper(*best);
}

void ParkingLot::wake(const void* key) {
    const std::lock_guard lock(mutex_);
    for (Sleeper** link = &latest_; *link != nullptr;) {
        if ((*link)->request.join == key || (*link)->request.queue == key) {
            wake_sleeper(*link);
        } else {
            link = &(*link)->earlier;
        }
    }
}

std::uint64_t ParkingLot::park_count() {
    const std::lock_guard lock(mutex_);
    return park_count_;
}

}  // namespace throng::detail
