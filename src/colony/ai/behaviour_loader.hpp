// Checks the needs and trees of a `Behaviour`, and ties their nodes to the senses.
#pragma once

#include "ai/ai_context.hpp"
#include "ai/ai_state.hpp"

namespace throng::colony {

/// Adds to a library, whose nodes will read `ai` and `senses`. An error's field is
/// "needs.INDEX.KEY" or "trees.INDEX.NODE".
Result<> load_behaviour(BehaviourLibrary& library, const AiState& ai, const Senses& senses,
                        std::span<const Need> needs, std::span<const Node> trees);

}  // namespace throng::colony
