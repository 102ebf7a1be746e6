// Limits how often a thread steals from a stream of tiny tasks.
#pragma once

#include <cstddef>

#include "throng/tasks/task_options.hpp"

namespace throng::detail {

/// Each look at a deque costs its owner a cache miss, which is more than a tiny task takes. So a
/// thief that soon finishes what it stole waits for a moment, and then takes a larger batch.
class StealThrottle {
public:
    [[nodiscard]] bool allows_steal() {
        if (is_throttled_) is_throttled_ = std::chrono::steady_clock::now() < throttled_until_;
        return !is_throttled_;
    }

    /// A single task is no sign of a stream, and is what a fork or a loop gives. A full batch shows
    /// that the backlog is large enough already.
    void note_steal(std::size_t tasks, std::size_t most) {
        is_throttled_ = tasks > 1 && tasks < most;
        if (is_throttled_) throttled_until_ = std::chrono::steady_clock::now() + interval;
    }

private:
    static constexpr Duration interval = std::chrono::microseconds(6);

    Time throttled_until_{};
    bool is_throttled_ = false;
};

}  // namespace throng::detail
