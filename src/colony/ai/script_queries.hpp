// The calls of scripts that are answered at once. docs/minds.md lists them.
#pragma once

#include "ai/ai_context.hpp"
#include "ai/ai_state.hpp"

namespace throng::colony {

/// They run in parallel, so they only read the senses. Of `ai` they write the caller's mind, its
/// group's buffer and its lane.
void add_queries(const Senses& senses, AiState& ai, std::vector<minds::Function>& functions);

}  // namespace throng::colony
