#include "handle.hpp"

#include "handle_class.hpp"
#include "signal_routes.hpp"

namespace throng::godot {

Pose pose_of(colony::Activity activity) {
    using enum colony::Activity;
    switch (activity) {
        case walking:
        case stepping_aside:
        case roaming:
        case marching:
            return Pose::walking;
        case working:
        case assisting:
        case awaiting:
            return Pose::working;
        case using_items:
            return Pose::using_items;
        case downed:
            return Pose::downed;
        default:
            return Pose::idle;
    }
}

const char* name_of(Pose pose) {
    constexpr std::array names{"idle", "walking", "working", "using_items", "downed"};
    return names.at(static_cast<std::size_t>(pose));
}

Game* Handle::game() const {
    Game* played = of_game.lock().get();
    return played != nullptr && played->owner != nullptr ? played : nullptr;
}

ColonyNode& Handle::node() const {
    if (game() == nullptr)
        refuse(title() + " is of a colony that has been freed, started anew or loaded");
    return *game()->owner;
}

bool Handle::exists() const {
    return game() != nullptr && game()->exists(sort, id);
}

void Handle::drop_handlers() const {
    for (const SignalRoute& route : signal_routes) {
        const char* signal = route.on_handles.at(static_cast<std::size_t>(sort));
        if (signal != nullptr) disconnect_all(self(), signal);
    }
    if (sort != Sort::worker) return;
    for (const char* signal : {"activity_changed", "turned"}) disconnect_all(self(), signal);
}

std::string Handle::title() const {
    return std::string(key_of(sort)) + " " + std::to_string(id);
}

bool Handle::command(const char* table, const Dictionary& fields) const {
    return !apply_fields(node(), table, with_id(fields)).error;
}

Dictionary Handle::with_id(const Dictionary& fields) const {
    Dictionary all(fields.call("duplicate"));
    all.set(key_of(sort), static_cast<std::int64_t>(id));
    return all;
}

Dictionary dictionary_of(const std::vector<colony::Amount>& amounts) {
    return counts_of(amounts, &colony::Amount::kind, &colony::Amount::quantity);
}

void register_handles() {
    const Registration type(
        Handle::name, "RefCounted",
        "Stands for a worker, a job, a stack or a stockpile of a [ThrongColony].\n"
        "The colony makes handles, and gives the same one for the same thing each time. Its "
        "properties are read from the simulation when you ask. Once the thing is gone, its cell "
        "stays where it last was and the rest are empty.\n"
        "Starting or loading a colony ends all its handles, so keep [member id] in a save.",
        {});
    const Members<Handle> members(type);
    members.reader(
        "id", [](const Handle& self) { return static_cast<std::int64_t>(self.id); },
        "Counts from 1 for each sort of thing, is never used again, and survives saves.");
    members.reader(
        "colony",
        [](const Handle& self) {
            return Object<"ThrongColony">(self.game() != nullptr ? self.game()->node : Variant());
        },
        "The colony that it is in, or `null` after that has been started or loaded anew.");
    members.method<&Handle::exists>("exists", {}, "Returns whether it is still in the world.");
    register_worker_handle();
    register_job_handle();
    register_item_handles();
}

}  // namespace throng::godot
