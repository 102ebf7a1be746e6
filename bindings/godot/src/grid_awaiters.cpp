#include "grid_awaiters.hpp"

namespace throng::godot {

void PathAwaiters::look(const Variant& grid, std::int64_t request, bool has_others) {
    const Variant connections = grid.call("get_signal_connection_list", "path_found");
    const std::span all = elements_of<Variant>(connections);
    bool is_wanted = request != 0 && (!has_others || all.size() > 1);
    std::set<std::int64_t> staying;
    for (const Variant& connection : all) {
        const Variant resume = connection["callable"];
        if (!resume.call("get_object").is_a("GDScriptFunctionState")) continue;
        const auto id = resume.call("get_object_id").as<std::int64_t>();
        if (!is_wanted || seen_.contains(id)) {
            staying.insert(id);
            continue;
        }
        // A connection, since Godot cuts those when the script's own object is freed.
        const Variant relay = singleton("ClassDB").call("instantiate", "RefCounted");
        relay.call("add_user_signal", relay_signal);
        relay.call("connect", relay_signal, resume, connection["flags"]);
        grid.call("disconnect", "path_found", resume);
        relays_[request] = relay;
        is_wanted = false;
    }
    seen_ = std::move(staying);
}

Variant PathAwaiters::take_relay(std::int64_t request) {
    const auto entry = relays_.extract(request);
    return entry ? entry.mapped() : Variant();
}

}  // namespace throng::godot
