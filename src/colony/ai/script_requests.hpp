// The calls of scripts that change the world or take time. docs/minds.md lists them.
#pragma once

#include "ai/ai_context.hpp"
#include "ai/ai_state.hpp"

namespace throng::colony {

/// They come first among a runner's functions.
std::vector<minds::Function> list_requests();
/// Carries one out. They run one at a time, and each ends in `Actor::finish`.
void run_request(const Bodies& bodies, AiState& ai, const minds::Outcome& request);

}  // namespace throng::colony
