// Checks, by reading everything, that the parts of a colony agree.
#pragma once

#include "ai/ai_state.hpp"
#include "world/world.hpp"

namespace throng::colony {

/// `ai` may be null.
Result<> audit_world(const World& world, const AiState* ai);

}  // namespace throng::colony
