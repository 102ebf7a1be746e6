// Puts jobs on the ground and on the board, and takes them off again.
#pragma once

#include "commands/command_run.hpp"

namespace throng::colony {

/// Posts all the copies of a command.
void post_jobs(CommandRun& run, const Jobs& jobs);
/// Cancels a job, with all that come after it.
void cancel_job(CommandRun& run, jobs::JobId job);

}  // namespace throng::colony
