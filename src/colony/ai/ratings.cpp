#include "ai/ratings.hpp"

#include "ai/mind_memory.hpp"

namespace throng::colony {
namespace {

/// How long after it was 0 a need gets to a level.
Tick ticks_to(const Need& need, std::int32_t level) {
    return (need.ticks * level + full_need - 1) / full_need;
}

bool is_there(const World& world, Slot worker, const ItemNeeds& wanted) {
    return std::ranges::all_of(wanted.needs, [&](const jobs::Need& need) {
        return available_to(world, worker, {&need.kind, 1}) +
                   available_to(world, worker, need.substitutes) >=
               need.quantity;
    });
}

}  // namespace

std::int32_t level_of(const World& world, Slot worker, Slot need) {
    const Tick ticks = world.ai->library.needs()[need].ticks;
    const Tick since = std::min(world.now - world.ai->zero_at(worker, need), ticks);
    return static_cast<std::int32_t>(since * full_need / ticks);
}

void satisfy(World& world, Slot worker, Slot need, std::int32_t levels) {
    AiState& ai = *world.ai;
    const Need& rules = ai.library.needs()[need];
    Tick& zero_at = ai.zero_at(worker, need);
    ++ai.need_counts[need].met;
    ai.need_counts[need].unmet += int{level_of(world, worker, need) == full_need};
    zero_at =
        std::min(world.now, std::max(zero_at, world.now - rules.ticks) + ticks_to(rules, levels));
    ai.minds.wake(worker);
}

Units available_to(const World& world, Slot worker, std::span<const jobs::Kind> kinds) {
    Units units = 0;
    for (const jobs::Kind kind : kinds) {
        units += world.board.available(world.id_of(worker), world.walkers[worker].at, kind);
    }
    return units;
}

Rater rate_by_need(const World& world, Slot need, minds::Priority least, minds::Priority most) {
    return [&world, need, least, most](minds::Who worker) -> minds::Rating {
        const Need& rules = world.ai->library.needs()[need];
        const std::int32_t level = level_of(world, worker, need);
        const auto until = [&](std::int32_t reached) {
            return world.ai->zero_at(worker, need) + ticks_to(rules, reached) - world.now;
        };
        if (level < rules.above) return {0, until(rules.above)};
        if (level == full_need || least == most) return most;
        return {least + (most - least) * (level - rules.above) / (full_need - rules.above),
                until(level + 1)};
    };
}

Rater rate_by_memory(const World& world, std::string key, minds::Priority least) {
    return [&world, key = std::move(key), least](minds::Who worker) -> minds::Rating {
        const minds::Value value = recall(world.ai->of(worker), key);
        if (value == minds::Value{true}) return minds::max_priority;
        const auto* number = std::get_if<std::int64_t>(&value);
        if (number == nullptr || *number <= 0) return 0;
        return static_cast<minds::Priority>(
            std::clamp<std::int64_t>(*number, least, minds::max_priority));
    };
}

Rater rate_by_event(const World& world, When when, Slot first, Slot end) {
    return [&world, when, first, end](minds::Who worker) -> minds::Rating {
        const Mind& mind = world.ai->of(worker);
        if (mind.action_step >= first && mind.action_step < end) return minds::max_priority;
        if (when == When::has_mail) return mind.letters != 0 ? minds::max_priority : 0;
        return world.ai->dangers.until(world.walkers[worker].at) > world.now ? minds::max_priority
                                                                             : 0;
    };
}

Rater rate_by_game(const World& world, std::function<minds::Rating(std::uint64_t)> rate) {
    return [&world, rate = std::move(rate)](minds::Who worker) {
        return rate(world.workers[worker].number);
    };
}

std::function<minds::Readiness(minds::Who)> readiness_of(const World& world,
                                                         const ActionStep& action_step,
                                                         Tick retry) {
    const bool is_work = std::holds_alternative<steps::Work>(action_step.step.what);
    if (!is_work && action_step.used.needs.empty() && action_step.awaited.needs.empty()) return {};
    return [&world, &action_step, is_work, retry](minds::Who worker) -> minds::Readiness {
        if (is_work && world.ai->of(worker).waits_for_offer) return false;
        if (is_there(world, worker, action_step.used) &&
            is_there(world, worker, action_step.awaited))
            return true;
        return {false, retry};
    };
}

}  // namespace throng::colony
