// The hash of all simulation state.
#pragma once

#include "ai/ai_state.hpp"
#include "commands/command_queue.hpp"
#include "state/colony_state.hpp"

namespace throng::colony {

/// `ai` may be null.
Hashes hashes_of(const ColonyState& state, const AiState* ai, const CommandQueue& commands);

}  // namespace throng::colony
