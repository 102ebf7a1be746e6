// Puts jobs on the ground and on the board, and takes them off again.
#pragma once

#include "commands/command_run.hpp"

namespace throng::colony {

/// Returns the slot of the worker that a job is to be done to, or else fails and returns `no_slot`.
Slot require_target(CommandRun& run, const Jobs& jobs);

/// Posts all the copies of a command.
void post_jobs(CommandRun& run, const Jobs& jobs);
}  // namespace throng::colony
