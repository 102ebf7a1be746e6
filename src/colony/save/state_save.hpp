// A colony as bytes, between two ticks.
#pragma once

#include "commands/command_layer.hpp"
#include "throng/core/detail/save_writer.hpp"

namespace throng::colony {

/// Writes the whole record. `ai` may be null.
void save_state(detail::SaveWriter& out, const ColonyState& state, const AiState* ai,
                const CommandQueue& commands);
/// Reads what follows the rules and the grid in any released format, into a new world with those.
/// Format 2 leaves its dangers in `unheard`, since its board knows nothing of them.
/// `state.definitions` has been read, and takes effect here.
Result<> load_state(detail::Reader& in, ColonyState& state, Ai* minds, CommandLayer& commands,
                    std::vector<ActiveDanger>& unheard);

}  // namespace throng::colony
