#include "help_thread.hpp"

#include "engine.hpp"

namespace throng::godot {

void guard_against_help_thread() {
    // Without a main loop the editor is still starting, and has no such thread yet.
    const Variant godot = singleton("Engine");
    if (!godot.call("is_editor_hint").as<bool>() || godot.call("get_main_loop").object() == nullptr)
        return;

    // No call only waits for the thread. Removing the help of a nameless script waits, and then
    // finds nothing to remove.
    Variant script = singleton("ClassDB").call("instantiate", "GDScript");
    script.set("source_code", "extends RefCounted");
    script.call("reload");
    const Variant editor = singleton("EditorInterface").call("get_script_editor");

    // The add-on's help goes into the table that the thread fills, and there is no lock.
    editor.call("clear_docs_from_script", script);

    // Godot is about to start the thread again, and its last act is to queue a call that uses that
    // table. An editor that quits at once has freed the table by then, and crashes (Godot's issue
    // 111048). Waiting in this frame has the queued call made in this frame.
    editor.call("call_deferred", "clear_docs_from_script", script);
}

}  // namespace throng::godot
