// ThrongEvent: what a colony's signals pass.
#pragma once

#include "game.hpp"

namespace throng::godot {

Variant object_of_event(Game& game, const colony::Event& event);
void register_event();

}  // namespace throng::godot
