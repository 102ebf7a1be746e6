// The life of a mind: it chooses an action, takes its steps, and is preempted, suspended or
// stopped.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

/// Makes `world.psyche`, if there are needs or trees.
Result<> set_up_minds(World& world, const ColonyOptions& options, Memory* memory);

void add_mind(World& world, Slot worker, Slot mind_tree);
/// These two leave its assignment to the caller.
void remove_mind(World& world, Slot worker);
void suspend_mind(World& world, Slot worker);
void resume_mind(World& world, Slot worker);

/// A tick's thoughts and scripts, in parallel, and then what they ask for, in order.
void run_minds(World& world);

[[nodiscard]] bool runs_script(const World& world, Slot worker);
/// Cleans up after its action, if that ends too.
void end_step(World& world, Slot worker, minds::Ending ending);

/// Wakes the minds that a new danger covers.
void alarm_workers(World& world, const ActiveDanger& danger);
/// Wakes a worker's mind if it is in danger.
void look_around(World& world, Slot worker);

}  // namespace throng::colony
