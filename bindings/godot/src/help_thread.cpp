#include "help_thread.hpp"

#include "classes.hpp"

namespace throng::godot {
namespace {

/// No call only waits for the thread. Removing the help of a nameless script waits, and then finds
/// nothing to remove.
void wait_for_help_thread(bool is_deferred) {
    Variant script = singleton("ClassDB").call("instantiate", "GDScript");
    script.set("source_code", "extends RefCounted");
    script.call("reload");
    const Variant editor = singleton("EditorInterface").call("get_script_editor");
    if (is_deferred) {
        editor.call("call_deferred", "clear_docs_from_script", script);
    } else {
        editor.call("clear_docs_from_script", script);
    }
}

void load_pages() {
    const auto load = reinterpret_cast<void (*)(const char*)>(
        find_function("editor_help_load_xml_from_utf8_chars"));
    for (const std::string& page : help_pages()) load(page.c_str());
}

/// Says whether the editor has read its own help from a cache that an earlier run made.
bool has_used_cache() {
    const Variant version = singleton("Engine").call("get_version_info");
    const Variant folder =
        singleton("EditorInterface").call("get_editor_paths").call("get_cache_dir");
    const std::string file = folder.text() + "/editor_doc_cache-" + version["major"].printed() +
                             "." + version["minor"].printed() + ".res";
    const Variant classes = singleton("ClassDB");
    if (!classes.call("class_call_static", "FileAccess", "file_exists", file).as<bool>())
        return false;
    const Variant clock = singleton("Time");
    const double start = clock.call("get_unix_time_from_system").as<double>() -
                         clock.call("get_ticks_msec").as<double>() / 1000;
    return classes.call("class_call_static", "FileAccess", "get_modified_time", file).as<double>() <
           start - 1;
}

/// An editor that has no cache of its help yet makes one in its first frames, and forgets the pages
/// of add-ons as it does. Loading them again brings back all but the default values.
void load_pages_again() {
    constexpr int settled_frame = 10;
    static int frame = 0;
    if (frame == settled_frame) return;
    if (++frame < settled_frame) return;
    try {
        wait_for_help_thread(false);
        if (!has_used_cache()) load_pages();
    } catch (const bindings::Refusal& refusal) {
        warn(refusal.error.message);
    }
}

}  // namespace

void give_help_to_editor() {
    const Variant godot = singleton("Engine");
    const bool is_editor = godot.call("is_editor_hint").as<bool>();
    // Without a main loop the editor is still starting, and has no such thread yet.
    if (is_editor && godot.call("get_main_loop").object() != nullptr) {
        // The pages go into the table that the thread fills, and there is no lock.
        wait_for_help_thread(false);
        // Godot is about to start the thread again, and its last act is to queue a call that uses
        // that table. An editor that quits at once has freed the table by then, and crashes
        // (Godot's issue 111048). Waiting in this frame has the queued call made in this frame.
        wait_for_help_thread(true);
    }
    load_pages();
    if (!is_editor) return;
    const GDExtensionMainLoopCallbacks callbacks{nullptr, nullptr, load_pages_again};
    THRONG_ENGINE(RegisterMainLoopCallbacks, "register_main_loop_callbacks")(library(), &callbacks);
}

}  // namespace throng::godot
