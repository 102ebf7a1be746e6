#include "ai/wants.hpp"

#include "ai/needs.hpp"
#include "ai/supplies.hpp"

namespace throng::colony {
namespace {

constexpr Tick want_interval = 60;

Tick due_at(const AiState& ai, Slot worker, Slot need) {
    const Need& rules = ai.library.needs()[need];
    return ai.zero_at(worker, need) + ticks_to_level(rules, rules.above);
}

bool is_alarm_at(const AiState& ai, const WorkerStore& workers, Alarm alarm, Tick tick) {
    if (!workers[alarm.who].has_mind ||
        (ai.library.mind_tree(ai.of(alarm.who).mind_tree).needs >> alarm.stamp & 1U) == 0)
        return false;
    const Tick since = tick - due_at(ai, alarm.who, alarm.stamp);
    return since >= 0 && since % want_interval == 0;
}

bool could_be_made(const jobs::Board& board, const ItemNeeds& items) {
    return std::ranges::any_of(items.kinds,
                               [&](jobs::Kind kind) { return board.has_bill_for(kind); });
}

void post_wants_of(const Bodies& bodies, AiState& ai, Slot worker) {
    std::pmr::vector<jobs::Need>& wanted = ai.wanted.needs;
    wanted.clear();
    for_each_need(ai, worker, [&](Slot need) {
        const ItemNeeds& items = ai.library.relief_of(need).used;
        const bool lacks = bodies.senses.now >= due_at(ai, worker, need) &&
                           std::as_const(ai).of(worker).easing != need &&
                           could_be_made(bodies.board, items) &&
                           wanted.size() + items.needs.size() <= jobs::max_needs;
        if (lacks && !Supplies{bodies.senses}.has(worker, items))
            wanted.insert(wanted.end(), items.needs.begin(), items.needs.end());
    });
    // A want stands until the worker has its share, or else a rival would get each as it is made.
    if (!wanted.empty())
        bodies.board.want(bodies.workers.board_id(worker), bodies.walkers[worker].at, wanted)
            .value();
}

}  // namespace

void set_want_alarm(AiState& ai, Slot worker, Slot need, Tick first) {
    if (ai.library.relief_of(need).used.needs.empty()) return;
    const Tick due = due_at(ai, worker, need);
    const Tick rounds = (std::max<Tick>(first - due, 0) + want_interval - 1) / want_interval;
    ai.want_alarms.add(due + rounds * want_interval, {worker, need});
}

void post_wants(const Bodies& bodies, AiState& ai) {
    const Tick now = bodies.senses.now;
    const WorkerStore& workers = bodies.senses.workers;
    ai.want_alarms.sweep(
        [&](Tick tick, Alarm alarm) { return is_alarm_at(ai, workers, alarm, tick); });
    ai.want_alarms.take(ai.due);
    std::ranges::sort(ai.due);
    ai.due.erase(std::ranges::unique(ai.due).begin(), ai.due.end());
    for (const Alarm alarm : ai.due) {
        if (!is_alarm_at(ai, workers, alarm, now)) continue;
        ai.want_alarms.add(now + want_interval, alarm);
        if (could_be_made(bodies.board, ai.library.relief_of(alarm.stamp).used))
            post_wants_of(bodies, ai, alarm.who);
    }
}

}  // namespace throng::colony
