// The terms of jobs, and the command that they come from.
#pragma once

#include "data/jobs.hpp"
#include "throng/jobs/board.hpp"

namespace throng::colony {

/// Adds terms for a valid command, with one user. `packed` is what `write_command` makes of it.
Slot add_job_terms(JobStore& store, Catalog& catalog, const Jobs& jobs, std::string_view packed,
                   std::uint64_t number);
Jobs command_of(const JobTerms& terms);

/// Returns the jobs that an open job still comes after, as the board knows them.
std::vector<jobs::JobId> prerequisites_of(const JobStore& store, const jobs::Board& board,
                                          Slot job);

}  // namespace throng::colony
