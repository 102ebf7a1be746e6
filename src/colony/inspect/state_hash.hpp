// The hash of all simulation state.
#pragma once

#include "ai/ai_state.hpp"
#include "commands/command_queue.hpp"
#include "world/world.hpp"

namespace throng::colony {

/// `ai` may be null.
Hashes hashes_of(const World& world, const AiState* ai, const CommandQueue& commands);

}  // namespace throng::colony
