// Holds back a thief that robs a stream of tiny tasks.
#pragma once

#include <cstddef>

#include "throng/tasks/task_options.hpp"

namespace throng::detail {

/// Each look at a deque costs its owner a cache miss, which is more than a tiny task takes. So a
/// thief that is soon through with its loot stays away for a moment, and then takes a larger pile.
class TheftPace {
public:
    [[nodiscard]] bool allows_theft() {
        if (is_resting_) is_resting_ = std::chrono::steady_clock::now() < rests_until_;
        return !is_resting_;
    }

    /// A single task is no sign of a stream, and is what a fork or a loop gives. A full load shows
    /// that the pile is large enough already.
    void note_theft(std::size_t tasks, std::size_t most) {
        is_resting_ = tasks > 1 && tasks < most;
        if (is_resting_) rests_until_ = std::chrono::steady_clock::now() + interval;
    }

private:
    static constexpr Duration interval = std::chrono::microseconds(6);

    Time rests_until_{};
    bool is_resting_ = false;
};

}  // namespace throng::detail
