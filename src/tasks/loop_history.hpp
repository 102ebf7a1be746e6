// What a thread remembers of its loops, in order to tell whether one is worth waking others for.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "throng/tasks/task_options.hpp"

namespace throng::detail {

class LoopHistory {
public:
    /// A woken thread arrives after about 100 µs with a cold cache, and the call to wake it costs
    /// the caller a good part of that.
    static constexpr Duration worth_waking = std::chrono::microseconds(200);

    /// A loop that has not been seen is never small. Nor is one that closely follows others which
    /// ran alone, if together they are not: threads that are woken for it will serve the next too.
    [[nodiscard]] bool is_small(std::uintptr_t kind, std::size_t count, Time now) const {
        const Entry& entry = entries_[slot(kind)];
        const Duration left = worth_waking - streak_at(now);
        return entry.kind == kind && entry.nanoseconds_each * static_cast<double>(count) <
                                         static_cast<double>(left.count());
    }

    void record(std::uintptr_t kind, std::size_t count, Duration time) {
        entries_[slot(kind)] = {kind,
                                static_cast<double>(time.count()) / static_cast<double>(count)};
    }

    void note_alone(Time start, Time end) {
        streak_ = streak_at(start) + (end - start);
        streak_end_ = end;
    }

private:
    struct Entry {
        std::uintptr_t kind = 0;
        double nanoseconds_each = 0;
    };

    static std::size_t slot(std::uintptr_t kind) {
        return static_cast<std::size_t>(std::uint64_t{kind} * 0x9E3779B97F4A7C15 >> 58);
    }

    [[nodiscard]] Duration streak_at(Time now) const {
        return now - streak_end_ < worth_waking / 2 ? streak_ : Duration::zero();
    }

    std::array<Entry, 64> entries_{};
    Duration streak_{};
    Time streak_end_{};
};

}  // namespace throng::detail
