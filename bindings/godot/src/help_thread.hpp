// Gives the editor the add-on's help. The editor reads its own on a thread, which Godot 4.6 does
// not guard against an add-on.
#pragma once

namespace throng::godot {

/// Call this at the editor's level of initialization.
void give_help_to_editor();

}  // namespace throng::godot
