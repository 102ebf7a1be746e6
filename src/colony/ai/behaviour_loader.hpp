// Checks the needs and trees of a `Behaviour`, and ties their nodes to the senses.
#pragma once

#include "ai/ai_context.hpp"
#include "ai/ai_state.hpp"

namespace throng::colony {

/// Fills `ai.library`. An error's field is "needs.INDEX.KEY" or "trees.INDEX.NODE".
Result<> load_behaviour(AiState& ai, const Senses& senses, const Behaviour& behaviour,
                        std::span<const minds::Function> functions);

}  // namespace throng::colony
