#include "senses.hpp"

#include "mail.hpp"

namespace throng::colony {
namespace {

/// How long after it was 0 a need gets to a level.
Tick ticks_to(const Need& need, std::int32_t level) {
    return (need.ticks * level + full_need - 1) / full_need;
}

bool is_there(const World& world, Slot worker, const Wanted& wanted) {
    return std::ranges::all_of(wanted.needs, [&](const jobs::Need& need) {
        return available_to(world, worker, {&need.kind, 1}) +
                   available_to(world, worker, need.substitutes) >=
               need.quantity;
    });
}

}  // namespace

std::int32_t level_of(const World& world, Slot worker, Slot need) {
    const Tick ticks = world.psyche->repertoire.needs()[need].ticks;
    const Tick since = std::min(world.now - world.psyche->sated_at(worker, need), ticks);
    return static_cast<std::int32_t>(since * full_need / ticks);
}

void satisfy(World& world, Slot worker, Slot need, std::int32_t levels) {
    Psyche& psyche = *world.psyche;
    const Need& rules = psyche.repertoire.needs()[need];
    Tick& sated_at = psyche.sated_at(worker, need);
    ++psyche.tallies[need].met;
    psyche.tallies[need].unmet += int{level_of(world, worker, need) == full_need};
    sated_at =
        std::min(world.now, std::max(sated_at, world.now - rules.ticks) + ticks_to(rules, levels));
    psyche.minds.wake(worker);
}

Units available_to(const World& world, Slot worker, std::span<const jobs::Kind> kinds) {
    Units units = 0;
    for (const jobs::Kind kind : kinds) {
        units += world.board.available(world.id_of(worker), world.walkers[worker].at, kind);
    }
    return units;
}

Rater sense_need(const World& world, Slot need, minds::Priority least, minds::Priority most) {
    return [&world, need, least, most](minds::Who worker) -> minds::Rating {
        const Need& rules = world.psyche->repertoire.needs()[need];
        const std::int32_t level = level_of(world, worker, need);
        const auto until = [&](std::int32_t reached) {
            return world.psyche->sated_at(worker, need) + ticks_to(rules, reached) - world.now;
        };
        if (level < rules.above) return {0, until(rules.above)};
        if (level == full_need || least == most) return most;
        return {least + (most - least) * (level - rules.above) / (full_need - rules.above),
                until(level + 1)};
    };
}

Rater sense_memory(const World& world, std::string key, minds::Priority least) {
    return [&world, key = std::move(key), least](minds::Who worker) -> minds::Rating {
        const minds::Value value = recall(world.psyche->of(worker), key);
        if (value == minds::Value{true}) return minds::max_priority;
        const auto* number = std::get_if<std::int64_t>(&value);
        if (number == nullptr || *number <= 0) return 0;
        return static_cast<minds::Priority>(
            std::clamp<std::int64_t>(*number, least, minds::max_priority));
    };
}

Rater sense_event(const World& world, When when, Slot first, Slot end) {
    return [&world, when, first, end](minds::Who worker) -> minds::Rating {
        const Mind& mind = world.psyche->of(worker);
        if (mind.measure >= first && mind.measure < end) return minds::max_priority;
        if (when == When::has_mail) return mind.letters != 0 ? minds::max_priority : 0;
        return world.psyche->dangers.until(world.walkers[worker].at) > world.now
                   ? minds::max_priority
                   : 0;
    };
}

Rater sense_game(const World& world, std::function<minds::Rating(std::uint64_t)> rate) {
    return [&world, rate = std::move(rate)](minds::Who worker) {
        return rate(world.workers[worker].number);
    };
}

std::function<minds::Readiness(minds::Who)> sense_readiness(const World& world,
                                                            const Measure& measure, Tick retry) {
    const bool is_work = std::holds_alternative<steps::Work>(measure.step.what);
    if (!is_work && measure.used.needs.empty() && measure.awaited.needs.empty()) return {};
    return [&world, &measure, is_work, retry](minds::Who worker) -> minds::Readiness {
        if (is_work && world.psyche->of(worker).is_on_call) return false;
        if (is_there(world, worker, measure.used) && is_there(world, worker, measure.awaited))
            return true;
        return {false, retry};
    };
}

}  // namespace throng::colony
