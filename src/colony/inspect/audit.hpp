// Checks, by reading everything, that the parts of a colony agree.
#pragma once

#include "ai/ai_state.hpp"
#include "state/colony_state.hpp"

namespace throng::colony {

/// `ai` may be null.
Result<> audit_state(const ColonyState& state, const AiState* ai);

}  // namespace throng::colony
