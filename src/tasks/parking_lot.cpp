#include "parking_lot.hpp"

namespace throng::detail {

bool ParkingLot::park(const void* key, FunctionRef<bool()> stay_awake) {
    Sleeper self{.key = key};
    std::unique_lock lock(mutex_);
    count(self, 1);
    if (stay_awake()) {
        count(self, -1);
        return false;
    }
    self.next = std::exchange(sleepers_, &self);
    self.signal.wait(lock, [&] { return self.woken; });
    return self.for_work;
}

void ParkingLot::wake_one() {
    if (parked_.load() == 0) return;
    const std::scoped_lock lock(mutex_);
    if (sleepers_ != nullptr) wake_at(sleepers_, true);
}

void ParkingLot::wake(const void* key) {
    if (parked_with_key_.load() == 0) return;
    const std::scoped_lock lock(mutex_);
    for (Sleeper** link = &sleepers_; *link != nullptr;) {
        if ((*link)->key == key) {
            wake_at(*link, false);
        } else {
            link = &(*link)->next;
        }
    }
}

void ParkingLot::wake_all() {
    const std::scoped_lock lock(mutex_);
    while (sleepers_ != nullptr) wake_at(sleepers_, false);
}

void ParkingLot::count(const Sleeper& sleeper, int change) {
    parked_.fetch_add(change);
    if (sleeper.key != nullptr) parked_with_key_.fetch_add(change);
}

void ParkingLot::wake_at(Sleeper*& link, bool for_work) {
    Sleeper& sleeper = *std::exchange(link, link->next);
    count(sleeper, -1);
    sleeper.woken = true;
    sleeper.for_work = for_work;
    // Under the mutex, because the sleeper's stack frame ends as soon as it can take it.
    sleeper.signal.notify_one();
}

}  // namespace throng::detail
