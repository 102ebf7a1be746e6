// The levels of the workers' needs, and the events about them.
#pragma once

#include "ai/ai_state.hpp"
#include "world/event_writer.hpp"

namespace throng::colony {

/// Returns how long after it was 0 a need gets to a level.
constexpr Tick ticks_to_level(const Need& need, std::int32_t level) {
    return (need.ticks * level + full_need - 1) / full_need;
}

/// Returns a level from 0 to 100.
std::int32_t need_level(const AiState& ai, Slot worker, Slot need, Tick now);

/// Calls `visit(need)` for each that the worker's tree has a node for.
template <class Visit>
void for_each_need(const AiState& ai, Slot worker, Visit visit) {
    const std::uint32_t needs = ai.library.mind_tree(ai.of(worker).mind_tree).needs;
    for (Slot need = 0; need < ai.need_counts.size(); ++need) {
        if ((needs >> need & 1U) != 0) visit(need);
    }
}

/// Lowers a need by that many levels.
void lower_need(AiState& ai, Slot worker, Slot need, std::int32_t levels, Tick now);

/// Adds a `need_changed` event with the need's level now. Returns false if nobody listens, or the
/// worker's tree does not act on the need.
bool report_need(const EventWriter& emit, const AiState& ai, Slot worker, Slot need, Cause cause);

/// Needs rise by themselves, so alarms tell when to report them. There are none unless the game
/// listens, and they are not part of the simulation's state.
class NeedReporter {
public:
    NeedReporter(AiState& ai, const WorkerStore& workers, const EventWriter& emit, Tick now)
        : ai_(ai), workers_(workers), emit_(emit), now_(now) {}

    /// Reports a need that was just set, and sets its alarm.
    void changed(Slot worker, Slot need, Cause cause);
    /// Reports the needs that rise to a threshold in this tick.
    void report_due();
    /// Sets the alarms of all workers afresh, for thresholds that they reach in tick `first` on.
    void reset_alarms(Tick first);

private:
    void set_alarm(Slot worker, Slot need, Tick first);

    AiState& ai_;
    const WorkerStore& workers_;
    const EventWriter& emit_;
    Tick now_;
};

}  // namespace throng::colony
