// Decides which of a colony's events are recorded, and keeps them until their signals are emitted.
#pragma once

#include "game.hpp"

namespace throng::godot {

/// Runs a tick, or only the commands that are due, and keeps the events that somebody listens to.
void advance(Game& game, bool is_tick);
/// Call this before applying a command, so that all its events are recorded and a frame shows it.
void expect_commands(Game& game);
/// Publishes what applied commands have done, and keeps their events for the next tick to tell.
/// That also runs queued commands that are due, so call it before queueing one: it then never does.
void refresh_snapshot(Game& game);
/// Has the colony record what commands do between ticks, for whoever connects before the next.
void listen_between_ticks(Game& game, colony::EventKinds in_ticks);
/// Subscribes to workers' activities and needs at once, if somebody has begun to listen to them.
void listen_for_workers(Game& game);

}  // namespace throng::godot
