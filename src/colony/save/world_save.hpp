// A colony as bytes, between two ticks.
#pragma once

#include "commands/command_layer.hpp"

namespace throng::colony {

/// Writes all but the rules and the grid. `ai` may be null.
void save_world(detail::Writer& out, const World& world, const AiState* ai,
                const CommandQueue& commands);
/// Reads the rest of a record of any released format, into a new world with those.
Result<> load_world(detail::Reader& in, World& world, AiState* ai, CommandLayer& commands);

}  // namespace throng::colony
