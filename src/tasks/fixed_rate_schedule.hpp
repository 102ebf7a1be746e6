// Times at a fixed period, which do not drift however late each is served.
#pragma once

#include <cstdint>

#include "timers.hpp"

namespace throng::detail {

struct Occurrence {
    Time due;
    std::uint64_t skipped = 0;  ///< Periods given up just before this one.
    bool is_behind = false;     ///< It was served a whole period late, or more.
};

class FixedRateSchedule {
public:
    FixedRateSchedule(Time first, Duration period, std::uint32_t max_catch_up)
        : next_(first), period_(period), max_catch_up_(max_catch_up) {}

    [[nodiscard]] Time next() const { return next_; }

    /// For a `now` that is not before `next()`.
    Occurrence take(Time now) {
        const std::int64_t overdue = (now - next_) / period_;
        const std::int64_t skipped = overdue > max_catch_up_ ? overdue - max_catch_up_ : 0;
        const Time due = next_ + skipped * period_;
        next_ = later(due, period_);
        return {due, static_cast<std::uint64_t>(skipped), overdue > 0};
    }

private:
    Time next_;
    Duration period_;
    std::int64_t max_catch_up_;
};

}  // namespace throng::detail
