#include "ai/needs.hpp"

namespace throng::colony {

std::int32_t need_level(const AiState& ai, Slot worker, Slot need, Tick now) {
    const Tick ticks = ai.library.needs()[need].ticks;
    const Tick since = std::min(now - ai.zero_at(worker, need), ticks);
    return static_cast<std::int32_t>(since * full_need / ticks);
}

void lower_need(AiState& ai, Slot worker, Slot need, std::int32_t levels, Tick now) {
    const Need& rules = ai.library.needs()[need];
    Tick& zero_at = ai.zero_at(worker, need);
    ++ai.need_counts[need].met;
    ai.need_counts[need].unmet += int{need_level(ai, worker, need, now) == full_need};
    zero_at = std::min(now, std::max(zero_at, now - rules.ticks) + ticks_to_level(rules, levels));
    ai.relief_left(worker, need) = 0;
    ai.of(worker).meeting_first &= ~(1U << need);
    ai.minds.wake(worker);
}

bool report_need(const EventWriter& emit, const AiState& ai, Slot worker, Slot need, Cause cause) {
    if ((ai.library.mind_tree(ai.of(worker).mind_tree).needs >> need & 1U) == 0) return false;
    Event* event = emit.worker(EventKind::need_changed, worker);
    if (event == nullptr) return false;
    event->need = static_cast<std::uint8_t>(need);
    event->cause = cause;
    event->quantity = need_level(ai, worker, need, event->tick);
    event->until = ai.zero_at(worker, need) + ai.library.needs()[need].ticks;
    return true;
}

void NeedReporter::changed(Slot worker, Slot need, Cause cause) {
    if (report_need(emit_, ai_, worker, need, cause)) set_alarm(worker, need, now_ + 1);
}

void NeedReporter::report_due() {
    std::pmr::vector<NeedAlarm>& alarms = ai_.need_alarms;
    for (NeedAlarm last; !alarms.empty() && alarms.front().tick <= now_;) {
        std::ranges::pop_heap(alarms, std::greater{});
        const NeedAlarm alarm = alarms.back();
        alarms.pop_back();
        const Slot worker = workers_.ids.find(alarm.worker);
        if (std::exchange(last, alarm) == alarm || worker == no_slot ||
            ai_.zero_at(worker, alarm.need) != alarm.zero_at) {
            continue;
        }
        const bool is_full = need_level(ai_, worker, alarm.need, now_) == full_need;
        changed(worker, alarm.need, is_full ? Cause::full : Cause::wanted);
    }
    // Void alarms of slow needs that are satisfied often would pile up.
    if (alarms.size() > 64 + 4 * ai_.zero_ticks.size()) reset_alarms(now_ + 1);
}

void NeedReporter::reset_alarms(Tick first) {
    ai_.need_alarms.clear();
    workers_.for_each([&](Slot slot, const Worker& worker) {
        if (worker.has_mind)
            for_each_need(ai_, slot, [&](Slot need) { set_alarm(slot, need, first); });
    });
}

void NeedReporter::set_alarm(Slot worker, Slot need, Tick first) {
    const Need& rules = ai_.library.needs()[need];
    const Tick zero_at = ai_.zero_at(worker, need);
    for (const std::int32_t level : {rules.above, full_need}) {
        const Tick tick = zero_at + ticks_to_level(rules, level);
        if (tick < first) continue;
        ai_.need_alarms.push_back({tick, workers_[worker].id, need, zero_at});
        std::ranges::push_heap(ai_.need_alarms, std::greater{});
        return;
    }
}

}  // namespace throng::colony
