// Turns a colony's events into signals, of the node and of the handles.
#include "event.hpp"
#include "node.hpp"
#include "signal_routes.hpp"
#include "value_classes.hpp"

namespace throng::godot {
namespace {

using colony::Event;
using colony::EventKind;
using colony::EventKinds;

/// Emits the signals of one event after another, for as long as the node plays the game.
class Teller {
public:
    Teller(ColonyNode& node, Game& game) : node_(node), game_(game) {}

    void tell(const Event& event) {
        const std::array<std::uint64_t, 4> ids{event.worker, event.job, event.stack,
                                               event.stockpile};
        if (event.kind == EventKind::called || event.kind == EventKind::script_ended)
            return run_action(node_, game_, event);
        const SignalRoute& route =
            *std::ranges::find(signal_routes, event.kind, &SignalRoute::kind);
        Variant object;
        const auto tell_to = [&](const Variant& emitter, const char* signal) {
            if (!node_.plays(game_) || !game_.is_connected(emitter, signal)) return;
            if (object.is_null()) object = object_of_event(game_, event);
            emit(emitter, signal, object);
        };
        for (std::size_t sort = 0; sort < ids.size(); ++sort) {
            const Handle* handle = game_.find_handle(static_cast<Sort>(sort), ids.at(sort));
            const bool applies = event.kind != EventKind::stockpile_removed || event.quantity == 0;
            if (handle != nullptr && route.on_handles.at(sort) != nullptr && applies)
                tell_to(handle->self(), route.on_handles.at(sort));
        }
        const bool had_handle = game_.find_handle(Sort::worker, event.worker) != nullptr;
        tell_to(game_.node, route.on_colony);
        if (event.kind == EventKind::join && !had_handle) tell_first_pose(event.worker);
        tell_short_form(event);
        if (event.kind == EventKind::arrived || event.kind == EventKind::order_ended)
            tell_order(event);
    }

    void tell(const colony::CommandResult& result) {
        if (game_.is_connected(game_.node, "command_ran"))
            emit(game_.node, "command_ran", Variant(object_of_result(game_.map, result)));
    }

private:
    template <class... Arguments>
    void emit(const Variant& emitter, const char* signal, const Arguments&... arguments) {
        if (node_.plays(game_) && game_.is_connected(emitter, signal))
            call_game(emitter, emit_signal_,
                      std::array{Variant(Name(signal)), Variant(arguments)...});
    }

    /// Emits the signals that have plain arguments in place of an event.
    void tell_short_form(const Event& event) {
        const Vector2i cell = game_.map.layout.cell_of(event.at);
        if (event.kind == EventKind::tile)
            emit(game_.node, "tile_changed", cell, !event.tile.is_open());
        if (event.kind == EventKind::done)
            emit(game_.node, "job_done", static_cast<std::int64_t>(event.worker), cell);
        if (event.kind != EventKind::activity_changed) return;
        Handle* handle = game_.find_handle(Sort::worker, event.worker);
        const Pose pose = pose_of(event.activity);
        if (handle != nullptr && std::exchange(handle->pose, pose) != pose)
            emit(handle->self(), "activity_changed", Name(name_of(pose)));
    }

    /// A handler of a worker's joining takes it for idle, but it may be on its way by now.
    void tell_first_pose(std::uint64_t worker) {
        const Handle* handle = game_.find_handle(Sort::worker, worker);
        if (handle != nullptr && handle->pose != Pose::idle)
            emit(handle->self(), "activity_changed", Name(name_of(handle->pose)));
    }

    void tell_order(const Event& event) {
        const auto found = game_.orders.find(event.number);
        if (found == game_.orders.end() || !node_.plays(game_)) return;
        const Reference<Order> order = found->second;
        if (order->hear(event)) game_.orders.erase(event.number);
    }

    ColonyNode& node_;
    Game& game_;
    Name emit_signal_{"emit_signal"};
};

void announce_state(ColonyNode& node) {
    Game& game = node.game();
    // What commands have done since the last tick is part of the state, and must not come twice.
    refresh_snapshot(game);
    using enum EventKind;
    constexpr EventKinds repeated{join,        posted,          created,
                                  stack_added, stockpile_added, danger_added};
    std::erase_if(game.untold, [&](const Event& event) { return repeated.has(event.kind); });
    listen_for_workers(game);
    std::ranges::copy(game.colony.state_as_events(), std::back_inserter(game.untold));
    tell_events(node);
}

}  // namespace

void tell_events(ColonyNode& node) {
    const std::shared_ptr<Game> game = node.shared_game();
    // Code that has awaited a signal runs inside this loop. If it ticks, it must hear that tick's
    // signals at once, so the loop nests. Only a handler that ticks again and again is cut off, and
    // leaves its events to the loop outside.
    constexpr int deepest = 16;
    if (game->telling_depth == deepest) return;
    ++game->telling_depth;
    const std::shared_ptr<void> leave(nullptr, [&](void*) { --game->telling_depth; });
    Teller teller(node, *game);
    const auto tell_first = [&](auto& list) {
        const auto first = std::move(list.front());
        list.pop_front();
        teller.tell(first);
    };
    while (node.plays(*game) && (!game->untold.empty() || !game->untold_results.empty()))
        game->untold_results.empty() ? tell_first(game->untold) : tell_first(game->untold_results);
    if (game->telling_depth == 1) game->forget_ended();
}

void register_handle_signals(const Registration& type, Sort sort) {
    for (const SignalRoute& route : signal_routes) {
        const char* signal = route.on_handles.at(static_cast<std::size_t>(sort));
        if (signal == nullptr) continue;
        const std::string when =
            route.kind == EventKind::stockpile_removed ? "its last cell is gone" : route.when;
        type.signal(signal, {{"event", declaration_of<Object<"ThrongEvent">>}},
                    std::string("As [signal ThrongColony.") + route.on_colony + "], for this " +
                        key_of(sort) + " alone: emitted when " + when + ".");
    }
}

void register_signals(const ColonyClass& type) {
    for (const SignalRoute& route : signal_routes) {
        type.signal(route.on_colony, {{"event", declaration_of<Object<"ThrongEvent">>}},
                    std::string("Emitted when ") + route.when + ". The event's kind is `" +
                        std::string(to_string(route.kind)) + "`.");
    }
    type.signal("tile_changed", {{"id", declaration_of<Vector2i>}, {"solid", declaration_of<bool>}},
                "A short form of [signal cell_changed], for a map of one level.");
    type.signal("job_done",
                {{"worker", declaration_of<std::int64_t>}, {"id", declaration_of<Vector2i>}},
                "A short form of [signal job_finished], with the worker's id and the job's cell.");
    type.signal("command_ran", {{"result", declaration_of<Object<"ThrongResult">>}},
                "Emitted for each run of a command, such as one from [method queue].");
    type.method<&announce_state>(
        "announce_state", {},
        "Emits the signals that would build all that is now on the map from nothing, such as "
        "[signal worker_joined], [signal stack_added] and [signal job_posted]. Call it after "
        "[method load_state], so that the handlers that make your nodes make them again. It leaves "
        "out cells: see [method get_solid_cells].");
}

}  // namespace throng::godot
