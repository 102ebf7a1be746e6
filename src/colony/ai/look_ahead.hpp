// Needs that look ahead: at the work in hand, at the trip to come, and at each other.
#pragma once

#include "ai/ai_context.hpp"
#include "ai/ai_state.hpp"

namespace throng::colony {

/// What a worker should do about its needs before a new assignment. The masks have a bit for each.
struct TripPlan {
    std::uint32_t meet_first = 0;
    std::uint32_t press_on = 0;  ///< They come due on the way, and must wait until it has arrived.
    Tick put_off = 0;            ///< If not 0: it cannot get there and back in time.
};

/// Looks ahead for one worker. It only reads, so minds use it while they think.
class LookAhead {
public:
    LookAhead(const Senses& senses, const AiState& ai, Slot worker)
        : senses_(senses),
          ai_(ai),
          slot_(worker),
          worker_(senses.workers[worker]),
          walker_(senses.walkers[worker]) {}

    [[nodiscard]] TripPlan plan_trip() const;
    /// Returns for how long a need that is due should wait for the work in hand, or 0.
    [[nodiscard]] Tick wait_for_work(Slot need) const;
    /// Whether what it walks to use is now to be had much nearer.
    [[nodiscard]] bool has_nearer(const jobs::Need& item) const;
    /// Whether a need should be met now, because another that is due takes so long to meet.
    [[nodiscard]] bool goes_before_a_long_rest(Slot need) const;

private:
    [[nodiscard]] Tick ticks_for(Distance walk) const {
        return walk * walker_.ticks_per_tile / step_distance;
    }
    [[nodiscard]] Tick reaches(Slot need, std::int32_t level) const;
    /// Returns where its assignment ends, as far as it knows.
    [[nodiscard]] Spot goal() const;
    [[nodiscard]] Tick work_left() const;
    /// Returns when it will have finished, from now. Empty if it has yet to fetch something.
    [[nodiscard]] std::optional<Tick> assignment_left() const;
    /// Returns the walk from a spot to what meets a need. Empty if nothing is unclaimed.
    [[nodiscard]] std::optional<Tick> walk_to_relief(Slot need, Spot from) const;
    void plan_for(Slot need, TripPlan& plan) const;

    const Senses& senses_;
    const AiState& ai_;
    Slot slot_;
    const Worker& worker_;
    const Walker& walker_;
};

}  // namespace throng::colony
