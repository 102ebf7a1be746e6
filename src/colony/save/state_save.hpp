// A colony as bytes, between two ticks.
#pragma once

#include "commands/command_layer.hpp"

namespace throng::colony {

/// Writes all but the rules and the grid. `ai` may be null.
void save_state(detail::Writer& out, const ColonyState& state, const AiState* ai,
                const CommandQueue& commands);
/// Reads the rest of a record of any released format, into a new world with those.
Result<> load_state(detail::Reader& in, ColonyState& state, AiState* ai, CommandLayer& commands);

}  // namespace throng::colony
