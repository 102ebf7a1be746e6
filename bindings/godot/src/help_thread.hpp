// The editor reads its help on a thread, which Godot 4.6 does not guard against an add-on that it
// finds while it is running, as on a project's first import.
#pragma once

namespace throng::godot {

/// Call this at the editor's level of initialization, before giving the editor any help.
void guard_against_help_thread();

}  // namespace throng::godot
