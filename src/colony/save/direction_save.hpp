// What the game has told its workers and decided about its jobs, in a save: orders, rates, targets
// and decisions.
#pragma once

#include "data/jobs.hpp"
#include "data/workers.hpp"
#include "movement/walkers.hpp"
#include "throng/core/detail/archive.hpp"

namespace throng::colony {

void save_worker_orders(detail::Writer& out, const WorkerStore& workers);
void save_targets(detail::Writer& out, const JobStore& jobs);

// Call these two once the workers and the jobs have been loaded.
void load_worker_orders(detail::Reader& in, WorkerStore& workers, const JobStore& jobs,
                        const Catalog& catalog, nav::Size map);
void load_targets(detail::Reader& in, JobStore& jobs, const WorkerStore& workers, Walkers& walkers,
                  const Catalog& catalog, Tick now);

}  // namespace throng::colony
