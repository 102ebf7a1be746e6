// The parts of an explanation that say when one of the rules for sensible workers has acted.
#pragma once

#include "store/board_data.hpp"

namespace throng::jobs {

/// For a bucket of jobs that is not ready although there is enough for `needs`. `near` picks the
/// job that it names.
Explanation explain_unready(const BoardData& data, const Bucket& bucket, NeedSet needs,
                            Position near);
/// Adds to `why` the reason for which a job is shelved.
Explanation explain_shelved(const BoardData& data, const JobRecord& job, Explanation why);
/// Returns a worker that is bringing a job its inputs.
std::optional<WorkerId> supplier_of(const BoardData& data, const JobRecord& job);
/// See `Board::kept_for`.
std::optional<JobId> kept_for(const BoardData& data, const StackRecord& stack);

}  // namespace throng::jobs
