// Finds out which signals the game listens to.
#pragma once

#include <unordered_map>

#include "engine.hpp"

namespace throng::godot {

/// Asks an object whether a signal has a handler, quickly enough to do so for each event.
class Connections {
public:
    bool operator()(const Variant& emitter, const char* signal) {
        const Name& name = names_.try_emplace(signal, signal).first->second;
        GDExtensionBool has_any = 0;
        has_connections_(emitter.object(), {name.raw()}, &has_any);
        return has_any != 0;
    }

private:
    std::unordered_map<const char*, Name> names_;
    DirectMethod has_connections_{"Object", "has_connections", 2619796661};
};

}  // namespace throng::godot
