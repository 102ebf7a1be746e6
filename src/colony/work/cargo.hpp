// Items between a worker's picking them up and the end of its assignment.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

/// For a fetch that was reported to the board.
void pick_up_cargo(World& world, Slot worker, Position at, const Load& load);
/// Puts part of a hauler's cargo on a tile.
void store_cargo(World& world, Slot worker, Position at, const Load& stored);
/// Leaves what it carries on its tile. That is still its job's, and nobody else sees it.
void deliver_cargo(World& world, Slot worker);
/// Takes up again what it has delivered on its tile, because it has to work from another.
void recover_cargo(World& world, Slot worker);
/// Makes ordinary items of all that it has fetched. What it carries lands on `at`.
void drop_cargo(World& world, Slot worker, Position at);
/// Destroys all that it has fetched but tools, which land on `at`.
void use_up_cargo(World& world, Slot worker, Position at);

/// A worker that has delivered items on a tile, of `kind` if one is given, or `no_slot`.
Slot find_deliverer(const World& world, Position at, std::optional<jobs::Kind> kind);

}  // namespace throng::colony
