// Jobs that need several workers at once.
//
// A muster outranks all other work, and the oldest the most. So it gets every worker that could
// come, and two cannot each hold a worker that the other waits for.
#pragma once

#include "tickets.hpp"

namespace throng::jobs {

/// Whether there are `min_workers` who would take a job, were they idle. `leader` counts in any
/// case.
bool can_muster(Ledger& ledger, Slot job, Slot leader);
/// Offers again the jobs that had too few workers, where this one may now make a difference.
void unshelve_for(Ledger& ledger, WorkerRecord& worker);
/// Before a worker is said to be at `at`.
void note_arrival(Ledger& ledger, Slot worker, Position at);
/// Calls off the musters that can no longer be completed, and retries those that might be.
void review_musters(Ledger& ledger, Tickets& tickets);

}  // namespace throng::jobs
