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

/// What the add-on acts on itself, whoever listens.
constexpr EventKinds own_events{
    EventKind::tile,    EventKind::done,        EventKind::left,   EventKind::cancelled,
    EventKind::arrived, EventKind::order_ended, EventKind::called, EventKind::script_ended};

/// Subscribing to these reads every worker, so they are not turned on and off between ticks.
constexpr EventKinds costly_to_change{EventKind::activity_changed, EventKind::need_changed};

/// Says whether there are handles of a sort, or a handler may make some and connect to them.
bool has_listeners(Game& game, Sort sort) {
    constexpr std::array births{"worker_joined", "job_posted", "stack_added",
                                "stockpile_cell_added"};
    const auto index = static_cast<std::size_t>(sort);
    return !game.handles.at(index).empty() || game.is_connected(game.node, births.at(index));
}

EventKinds wanted_events(Game& game) {
    std::array<bool, sort_count> is_heard{};
    for (std::size_t sort = 0; sort < sort_count; ++sort)
        is_heard.at(sort) = has_listeners(game, static_cast<Sort>(sort));
    EventKinds wanted;
    if (is_heard[0]) wanted = {EventKind::activity_changed};
    for (const SignalRoute& route : signal_routes) {
        bool is_wanted = game.is_connected(game.node, route.on_colony);
        for (std::size_t sort = 0; sort < sort_count; ++sort)
            is_wanted |= route.on_handles.at(sort) != nullptr && is_heard.at(sort);
        if (is_wanted) wanted = wanted | EventKinds{route.kind};
    }
    // Any event may lead to a stack's or a stockpile's handle, which must hear of its end.
    if (wanted != EventKinds{})
        wanted = wanted | EventKinds{EventKind::stack_removed, EventKind::stockpile_removed};
    return wanted | own_events;
}

/// Subscribes to the costly kinds at once if somebody has begun to listen since the last tick.
void listen_for_workers(Game& game) {
    const EventKinds recorded = game.colony.subscriptions();
    if ((recorded | costly_to_change) == recorded) return;
    if (has_listeners(game, Sort::worker) || game.is_connected(game.node, "need_changed") ||
        game.is_connected(game.node, "worker_state_changed"))
        game.colony.subscribe(recorded | costly_to_change);
}

/// Keeps these kinds of the colony's latest events until they are told, and prints its warnings.
void collect(Game& game, EventKinds kinds, bool with_results) {
    game.is_snapshot_stale = false;
    const std::set<std::string> refusals = std::exchange(game.refusals, {});
    for (const colony::Warning& warning : game.colony.warnings()) {
        const auto repeats = [&](const std::string& error) {
            return warning.message.starts_with(error);
        };
        if (std::ranges::none_of(refusals, repeats)) warn(game.map.in_cells(warning.message));
    }
    for (const colony::Notice& notice : game.colony.notices())
        report(game.map.in_cells(notice.subject), game.map.in_cells(notice.text));
    for (const Event& event : game.colony.events()) {
        if (!kinds.has(event.kind)) continue;
        game.note_ending(event);
        game.untold.push_back(event);
    }
    if (with_results)
        std::ranges::copy(game.colony.results(), std::back_inserter(game.untold_results));
}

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

void listen_between_ticks(Game& game, EventKinds in_ticks) {
    game.colony.subscribe(in_ticks | (colony::all_events - costly_to_change));
}

void advance(Game& game, bool is_tick) {
    // Each such tick would give other actions a turn, and so on without end.
    if (game.runs_action) refuse("an action cannot tick its colony");
    const EventKinds wanted = wanted_events(game);
    game.colony.subscribe(wanted);
    is_tick ? game.colony.tick() : void(game.colony.apply_commands());
    listen_between_ticks(game, wanted);
    collect(game, wanted, game.is_connected(game.node, "command_ran"));
}

void expect_commands(Game& game) {
    game.is_snapshot_stale = true;
    listen_for_workers(game);
}

void refresh_snapshot(Game& game) {
    if (!game.is_snapshot_stale) return;
    game.colony.apply_commands();
    collect(game, colony::all_events - EventKinds{EventKind::call_ended}, true);
}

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
