#include "ai/ratings.hpp"
#include "ai/look_ahead.hpp"
#include "ai/mind_memory.hpp"
#include "ai/needs.hpp"

namespace throng::colony {

Rater rate_by_need(const AiState& ai, const Senses& senses, Slot need, minds::Priority least,
                   minds::Priority most) {
    return [&ai, &senses, need, least, most](minds::Who worker) -> minds::Rating {
        const Tick now = senses.now;
        const Need& rules = ai.library.needs()[need];
        const std::int32_t level = need_level(ai, worker, need, now);
        const auto until = [&](std::int32_t reached) {
            return ai.zero_at(worker, need) + ticks_to_level(rules, reached) - now;
        };
        if (!senses.rules_off.has(jobs::Rule::look_ahead) && 6 * level >= rules.above - 6) {
            const LookAhead ahead(senses, ai, worker);
            const bool is_early = (ai.of(worker).meeting_first >> need & 1U) != 0;
            if (const Tick wait = level >= rules.above && !is_early ? ahead.wait_for_work(need) : 0;
                wait != 0)
                return {0, wait};
            if (ahead.goes_before_a_long_rest(need)) return {most, rules.ticks / full_need};
            if (is_early && level < rules.above) return {least, until(rules.above)};
        }
        if (level < rules.above) return {0, until(rules.above)};
        if (level == full_need || least == most) return most;
        return {least + (most - least) * (level - rules.above) / (full_need - rules.above),
                until(level + 1)};
    };
}

Rater rate_by_memory(const AiState& ai, std::string key, minds::Priority least) {
    return [&ai, key = std::move(key), least](minds::Who worker) -> minds::Rating {
        const minds::Value value = recall(ai.of(worker), key);
        if (value == minds::Value{true}) return minds::max_priority;
        const auto* number = std::get_if<std::int64_t>(&value);
        if (number == nullptr || *number <= 0) return 0;
        return static_cast<minds::Priority>(
            std::clamp<std::int64_t>(*number, least, minds::max_priority));
    };
}

Rater rate_by_condition(const AiState& ai, std::function<bool(Slot)> holds, Slot first, Slot end) {
    return [&ai, holds = std::move(holds), first, end](minds::Who worker) -> minds::Rating {
        const Slot step = ai.of(worker).action_step;
        return (step >= first && step < end) || holds(worker) ? minds::max_priority : 0;
    };
}

Rater rate_by_game(const WorkerStore& workers, std::function<minds::Rating(std::uint64_t)> rate) {
    return
        [&workers, rate = std::move(rate)](minds::Who worker) { return rate(workers[worker].id); };
}

std::function<minds::Readiness(minds::Who)> readiness_of(const AiState& ai, Supplies supplies,
                                                         const ActionStep& step, Tick retry) {
    const bool is_work = std::holds_alternative<steps::Work>(step.step.what);
    if (!is_work && step.used.needs.empty() && step.awaited.needs.empty()) return {};
    return [&ai, supplies, &step, is_work, retry](minds::Who worker) -> minds::Readiness {
        if (is_work && ai.of(worker).waits_for_offer) return false;
        if (supplies.has(worker, step.used) && supplies.has(worker, step.awaited)) return true;
        return {false, retry};
    };
}

}  // namespace throng::colony
