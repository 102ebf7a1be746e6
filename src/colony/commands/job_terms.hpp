// The terms of jobs, and the command that they come from.
#pragma once

#include "ai/behaviour_library.hpp"
#include "data/jobs.hpp"
#include "throng/jobs/board.hpp"

namespace throng::colony {

inline bool has_stack(const Jobs& jobs) {
    return jobs.stack || !jobs.on.empty();
}

/// Returns a job with `install` that has the input and the product which that stands for.
Jobs with_furniture(const Catalog& catalog, Jobs jobs);

/// Adds terms for a valid command, with one user. `packed` is what `write_command` makes of it.
Slot add_job_terms(JobStore& store, Catalog& catalog, const BehaviourLibrary* library,
                   const Jobs& given, std::string_view packed, std::uint64_t number);
Jobs command_of(const JobTerms& terms);

/// Returns the jobs that an open job still comes after, as the board knows them.
std::vector<jobs::JobId> prerequisites_of(const JobStore& store, const jobs::Board& board,
                                          Slot job);

/// Has all terms in use take the kinds that their tags and filters stand for now. Returns the
/// sorted slots of those whose inputs have gained any.
std::vector<Slot> resolve_kinds(JobStore& store, const Catalog& catalog);

}  // namespace throng::colony
