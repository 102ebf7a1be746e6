// What a worker's body does for its mind. Each instruction ends in `finish_instruction`, at once or
// ticks later, which answers the script or ends the step. Follow any of these with
// `handle_changes`.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

void do_wait(World& world, Slot worker, Tick ticks);
void do_receive(World& world, Slot worker, std::optional<Tick> patience);
void do_walk(World& world, Slot worker, Position to);
void do_wander(World& world, Slot worker, std::int32_t radius);
void do_flee(World& world, Slot worker, Tick ticks);
void do_claim_job(World& world, Slot worker);
/// Does the job that it has claimed, or else the next that the board gives it within `patience`.
void do_work(World& world, Slot worker, Tick patience);
/// Uses the items that it has claimed.
void do_use(World& world, Slot worker, Tick ticks);

// These two are no instructions, and finish nothing.
bool claim_items(World& world, Slot worker, std::span<const jobs::Need> needs);
void drop_claim(World& world, Slot worker);

void finish_instruction(World& world, Slot worker, const minds::Reply& reply);
/// Leaves off any instruction, and frees every claim but an offer.
void abandon(World& world, Slot worker);
/// Has a worker that waits for an offer, or looks for a job, ask the board from where it is.
void keep_asking(World& world, Slot worker);

// What the rest of the colony tells a worker that has a mind.
/// It has stopped walking, has been moved, or has lost its assignment.
void continue_instruction(World& world, Slot worker);
/// The board has given it one. False if that goes on hold.
bool wants_assignment(World& world, Slot worker);
void assignment_done(World& world, Slot worker);
/// Ends the instructions whose time is up. Call once a tick, after the board's step.
void meet_deadlines(World& world);

/// Uniform in [0, bound), from the worker's own sequence, which is all that it changes.
std::uint32_t draw_random(const World& world, Slot worker, std::uint32_t bound);

}  // namespace throng::colony
