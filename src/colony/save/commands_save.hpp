// Queued commands, and the terms of open jobs, in a save. Both are kept as packed commands.
#pragma once

#include "commands/command_layer.hpp"

namespace throng::colony {

/// Returns the number that stands for the terms in each slot. Slots themselves are not saved.
std::vector<Slot> save_commands(detail::Writer& out, const CommandQueue& queue,
                                const JobStore& jobs);
/// Returns the slots of the terms, by their numbers. The caller is a user of each.
std::vector<Slot> load_commands(detail::Reader& in, CommandLayer& commands, JobStore& jobs);

}  // namespace throng::colony
