// What Godot calls when it loads the add-on.
#include "classes.hpp"
#include "help_thread.hpp"

#if defined(_WIN32)
#define THRONG_EXPORT __declspec(dllexport)
#else
#define THRONG_EXPORT __attribute__((visibility("default")))
#endif

extern "C" THRONG_EXPORT GDExtensionBool
throng_godot_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                  GDExtensionInitialization* initialization) {
    using namespace throng::godot;
    if (!connect_to_engine(find, library)) return 0;
    const auto begin = [](void* /*data*/, GDExtensionInitializationLevel level) {
        if (level == GDEXTENSION_INITIALIZATION_EDITOR) give_help_to_editor();
        if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
        register_grid();
        register_pursuit();
        register_queue();
        register_job_board();
        register_colony();
    };
    const auto end = [](void* /*data*/, GDExtensionInitializationLevel level) {
        if (level == GDEXTENSION_INITIALIZATION_SCENE) unregister_classes();
    };
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, begin, end};
    return 1;
}
