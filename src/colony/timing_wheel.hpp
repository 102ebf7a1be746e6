// Who wakes at which tick. A worker costs nothing in the ticks between.
#pragma once

#include <algorithm>
#include <vector>

#include "names.hpp"

namespace throng::colony {

/// Alarms are never removed. One is void if its stamp is no longer the worker's.
struct Alarm {
    Slot worker = no_slot;
    std::uint32_t stamp = 0;

    friend auto operator<=>(const Alarm&, const Alarm&) = default;
};

class TimingWheel {
public:
    explicit TimingWheel(Memory* memory) : near_(span, memory), far_(memory) {}

    /// A tick that has been taken means the next one.
    void add(Tick tick, Alarm alarm) {
        if (tick < next_ + span) return slot(std::max(tick, next_)).push_back(alarm);
        far_.emplace_back(tick, alarm);
        std::ranges::push_heap(far_, std::greater{});
    }

    /// Replaces `due` with the alarms of the next tick. Call once a tick.
    void take(std::pmr::vector<Alarm>& due) {
        due.assign(slot(next_).begin(), slot(next_).end());
        slot(next_).clear();
        for (; !far_.empty() && far_.front().first == next_; far_.pop_back()) {
            std::ranges::pop_heap(far_, std::greater{});
            due.push_back(far_.back().second);
        }
        ++next_;
    }

    /// Calls `visit(tick, alarm)`.
    template <class Visit>
    void for_each(Visit visit) const {
        for (Tick tick = next_; tick < next_ + span; ++tick) {
            for (const Alarm alarm : near_[static_cast<std::size_t>(tick % span)]) {
                visit(tick, alarm);
            }
        }
        for (const auto& [tick, alarm] : far_) visit(tick, alarm);
    }

private:
    static constexpr Tick span = 256;

    std::pmr::vector<Alarm>& slot(Tick tick) {
        return near_[static_cast<std::size_t>(tick % span)];
    }

    std::pmr::vector<std::pmr::vector<Alarm>> near_;
    std::pmr::vector<std::pair<Tick, Alarm>> far_;  ///< A heap.
    Tick next_ = 0;
};

}  // namespace throng::colony
