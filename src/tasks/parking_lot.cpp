#include "parking_lot.hpp"

#include <condition_variable>

namespace throng::detail {

struct ParkingLot::Sleeper {
    Ticket ticket;
    Sleeper* earlier = nullptr;
    bool is_woken = false;
    Reason reason = Reason::other;
    std::condition_variable bell{};
};

ParkingLot::Reason ParkingLot::park(const Ticket& ticket, FunctionRef<bool()> stay_awake) {
    const std::size_t weight = ticket.hunger == Hunger::none ? 0 : 1;
    std::unique_lock lock(mutex_);
    hungry_.fetch_add(weight);
    if (stay_awake()) {
        hungry_.fetch_sub(weight);
        return Reason::other;
    }
    Sleeper sleeper{.ticket = ticket, .earlier = latest_};
    latest_ = &sleeper;
    ++naps_;
    const auto is_woken = [&] { return sleeper.is_woken; };
    if (!ticket.is_timed) {
        sleeper.bell.wait(lock, is_woken);
    } else if (!sleeper.bell.wait_for(lock, std::chrono::milliseconds(10), is_woken)) {
        Sleeper** link = &latest_;
        while (*link != &sleeper) link = &(*link)->earlier;
        sleeper.reason = Reason::timeout;
        rouse(*link);
    }
    // NOLINTNEXTLINE(clang-analyzer-core.StackAddressEscape): its waker has unlinked it.
    return sleeper.reason;
}

/// The waker takes the sleeper off the list and the count, so that the next task wakes another.
void ParkingLot::rouse(Sleeper*& link) {
    Sleeper& sleeper = *link;
    link = sleeper.earlier;
    if (sleeper.ticket.hunger != Hunger::none) hungry_.fetch_sub(1);
    sleeper.is_woken = true;
    sleeper.bell.notify_one();
}

/// Among equals the latest, whose cache is the warmest.
void ParkingLot::wake_hungriest() {
    const std::lock_guard lock(mutex_);
    Sleeper** best = nullptr;
    Hunger most = Hunger::none;
    for (Sleeper** link = &latest_; *link != nullptr && most != Hunger::any;
         link = &(*link)->earlier) {
        if ((*link)->ticket.hunger <= most) continue;
        best = link;
        most = (*link)->ticket.hunger;
    }
    if (best == nullptr) return;
    (*best)->reason = Reason::task;
    rouse(*best);
}

void ParkingLot::wake(const void* key) {
    const std::lock_guard lock(mutex_);
    for (Sleeper** link = &latest_; *link != nullptr;) {
        if ((*link)->ticket.join == key || (*link)->ticket.queue == key) {
            rouse(*link);
        } else {
            link = &(*link)->earlier;
        }
    }
}

std::uint64_t ParkingLot::naps() {
    const std::lock_guard lock(mutex_);
    return naps_;
}

}  // namespace throng::detail
