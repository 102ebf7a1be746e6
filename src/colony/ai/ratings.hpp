// What a tree's nodes ask of the colony. Nothing here writes, since minds think in parallel.
// Each function keeps the references that it is given.
#pragma once

#include "ai/ai_state.hpp"
#include "ai/supplies.hpp"
#include "data/workers.hpp"
#include "movement/walkers.hpp"
#include "throng/jobs/board.hpp"

namespace throng::colony {

using Rater = std::function<minds::Rating(minds::Who)>;

Rater rate_by_need(const AiState& ai, const Senses& senses, Slot need, minds::Priority least,
                   minds::Priority most);
Rater rate_by_memory(const AiState& ai, std::string key, minds::Priority least);
/// Applies while `holds` does, or one of the action steps from `first` to before `end` is running.
Rater rate_by_condition(const AiState& ai, std::function<bool(Slot)> holds, Slot first, Slot end);
Rater rate_by_game(const WorkerStore& workers, std::function<minds::Rating(std::uint64_t)> rate);
/// Returns an empty function if the step is always ready.
std::function<minds::Readiness(minds::Who)> readiness_of(const AiState& ai, Supplies supplies,
                                                         const ActionStep& step, Tick retry);

}  // namespace throng::colony
