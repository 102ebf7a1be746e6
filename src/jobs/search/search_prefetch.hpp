// Asks for the memory that a search is likely to read. Each pair of calls is two links of a chain.
#pragma once

#include "search/job_search.hpp"

namespace throng::jobs {

/// For a search from where a worker is, for its best type of work or for stacks.
void prefetch_shards_near(const BoardData& data, Slot worker);
void prefetch_work_near(const BoardData& data, Slot worker);
void prefetch_stacks_near(const BoardData& data, Slot worker);

/// For `complete`.
void prefetch_target(const BoardData& data, const Proposal& proposal);
void prefetch_supplies(const BoardData& data, const Proposal& proposal);

}  // namespace throng::jobs
