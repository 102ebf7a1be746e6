// The world as it is, told as events.
#pragma once

#include "ai/ai_state.hpp"
#include "state/colony_state.hpp"

namespace throng::colony {

/// Returns events of the subscribed kinds. `ai` may be null.
std::vector<Event> state_as_events(const ColonyState& state, const AiState* ai);

}  // namespace throng::colony
