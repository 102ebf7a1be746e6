// Checks the needs and trees of a `Behaviour`, and ties their nodes to the world.
#pragma once

#include "ai/ai_state.hpp"
#include "world/world.hpp"

namespace throng::colony {

/// Fills `ai.library`. An error's field is "needs.INDEX.KEY" or "trees.INDEX.NODE".
Result<> load_behaviour(AiState& ai, const World& world, const Behaviour& behaviour,
                        std::span<const minds::Function> functions);

}  // namespace throng::colony
