// Where threads with nothing to do sleep.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>

#include "throng/core/function_ref.hpp"

namespace throng::detail {

/// A sleeper counts itself in and then looks for a reason to stay awake. A waker publishes its
/// reason and then reads the count. All four are sequentially consistent, so one sees the other.
/// There is no epoch or sequence number, and so nothing that could wrap.
/// tests/tasks/models/parking.pml checks this. It uses condition variables, because libstdc++ 12's
/// `std::atomic::wait` loses wake-ups where there is no futex.
class ParkingLot {
public:
    /// Which new tasks a sleeper would run.
    enum class Accepts : std::uint8_t { none, restricted, any };

    struct ParkRequest {
        const void* join = nullptr;
        const void* queue = nullptr;
        Accepts accepts = Accepts::any;
        bool is_timed = false;  ///< It sleeps for 10 ms at most.
    };

    enum class Reason : std::uint8_t { other, task, timeout };

    /// Sleeps, unless `stay_awake`, until woken by one of its keys or for a task. For a task, the
    /// caller must then pass that wake-up on to another thread, unless no task is left.
    Reason park(const ParkRequest& request, FunctionRef<bool()> stay_awake);

    [[nodiscard]] std::size_t available_sleepers() const { return available_.load(); }

    /// After queueing a task.
    void wake_one() {
        if (available_sleepers() != 0) wake_for_task();
    }

    /// Wakes those that have this key, which is not dereferenced.
    void wake(const void* key);

    /// How many times a thread has gone to sleep.
    [[nodiscard]] std::uint64_t park_count();

private:
    struct Sleeper;

    void wake_for_task();
    void wake_sleeper(Sleeper*& link);

    std::atomic<std::size_t> available_{0};
    std::mutex mutex_;
    Sleeper* latest_ = nullptr;
    std::uint64_t park_count_ = 0;
};

}  // namespace throng::detail
