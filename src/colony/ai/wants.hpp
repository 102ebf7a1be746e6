// Tells the board what workers want and cannot find, so that bills make it.
#pragma once

#include "ai/ai_context.hpp"
#include "ai/ai_state.hpp"

namespace throng::colony {

/// A need is looked at when it comes due and every 60 ticks from then on. So its alarms follow from
/// its level, and no save holds them.
void set_want_alarm(AiState& ai, Slot worker, Slot need, Tick first);

/// Call once a tick.
void post_wants(const Bodies& bodies, AiState& ai);

}  // namespace throng::colony
