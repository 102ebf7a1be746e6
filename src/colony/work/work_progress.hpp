// Time spent at a job or on reserved items. A job keeps its progress when its workers leave.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

/// Tells the game that the worker has begun its task, unless it has been told.
inline void note_start(WorkerStore& workers, const EventWriter& emit, Slot worker) {
    if (std::exchange(workers[worker].has_started, true)) return;
    emit.task(EventKind::started, worker);
}

/// For a worker that has arrived for the step `work`, `assist` or `use`. False if that is its job
/// and only the finishing is left.
bool start_work(World& world, Slot worker);
/// Does nothing if it has not started. It leaves the worker's alarm as it is.
void stop_work(World& world, Slot worker);

}  // namespace throng::colony
