// Reads a colony that was saved in format 2.
#pragma once

#include "commands/command_layer.hpp"

namespace throng::colony {

/// Reads all that follows the tick and the random numbers. Jobs, stacks and stockpiles get ids, and
/// each tile of a stockpile becomes one of its own.
Result<> load_format_2(detail::Reader& in, ColonyState& state, AiState* ai, CommandLayer& commands,
                       std::vector<ActiveDanger>& dangers);

}  // namespace throng::colony
