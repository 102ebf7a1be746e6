// Jobs that need several workers at once.
//
// A team that is forming outranks all other work, and the oldest the most. So it gets every worker
// that could come, and two cannot each hold a worker that the other waits for.
#pragma once

#include "assign/tickets.hpp"

namespace throng::jobs {

/// Whether there are `min_workers` who would take a job, were they idle. `leader` counts in any
/// case.
bool can_form_team(BoardData& data, Slot job, Slot leader);
/// Offers again the jobs that had too few workers, where this one may now make a difference.
void unshelve_for(BoardData& data, WorkerRecord& worker);
/// Before a worker is said to be at `at`.
void note_arrival(BoardData& data, Slot worker, Position at);
/// Calls off the teams that can no longer be completed, and retries those that might be.
void review_forming_teams(BoardData& data, Tickets& tickets);

}  // namespace throng::jobs
