// Queued commands, and the terms of open jobs, in a save. Both are kept as packed commands.
#pragma once

#include "commands/command_layer.hpp"
#include "throng/core/detail/save_writer.hpp"

namespace throng::colony {

/// The number that stands for the terms in each slot. Slots themselves are not saved.
using TermsNumbers = std::shared_ptr<const std::vector<Slot>>;

/// The numbers are filled in once the save has been written this far.
TermsNumbers save_commands(detail::SaveWriter& out, const CommandQueue& queue,
                           const JobStore& jobs);
/// Returns the slots of the terms, by their numbers. The caller is a user of each.
std::vector<Slot> load_commands(detail::Reader& in, CommandLayer& commands, JobStore& jobs);

}  // namespace throng::colony
