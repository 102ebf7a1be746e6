#include "listening.hpp"

#include "signal_routes.hpp"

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

}  // namespace

void listen_for_workers(Game& game) {
    const EventKinds recorded = game.colony.subscriptions();
    if ((recorded | costly_to_change) == recorded) return;
    if (has_listeners(game, Sort::worker) || game.is_connected(game.node, "need_changed") ||
        game.is_connected(game.node, "worker_state_changed"))
        game.colony.subscribe(recorded | costly_to_change);
}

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

}  // namespace throng::godot
