// The part of a job's explanation that is about its inputs.
#pragma once

#include "store/board_data.hpp"

namespace throng::jobs {

// Each of these returns `queued` if there is enough.

/// Explains what the whole board lacks for a job, leaving out what any kit might meet.
Explanation explain_lack(const BoardData& data, const JobRecord& job);
/// Explains what keeps a job from the workers in a set whose kits meet `in_kit`.
Explanation explain_stock(const BoardData& data, const JobRecord& job, ReachableSet reachable,
                          NeedSet in_kit = 0);

/// Whether two workers in one set may differ in what they could supply a job with.
bool do_inputs_depend_on_worker(const BoardData& data, const JobRecord& job);
/// Explains what keeps a job from one worker that would take it, given its kit and the judge.
Explanation explain_stock(const BoardData& data, const JobRecord& job, ReachableSet reachable,
                          const WorkerRecord& worker);

}  // namespace throng::jobs
