// Runs the steps of workers' trees that are written in GDScript.
#include "grid_rules.hpp"
#include "host_actions.hpp"
#include "node.hpp"

namespace throng::godot {
namespace {

using colony::ScriptValue;

ScriptValue script_value_of(const Variant& value) {
    switch (value.type()) {
        case GDEXTENSION_VARIANT_TYPE_NIL:
            return {};
        case GDEXTENSION_VARIANT_TYPE_BOOL:
            return value.as<bool>();
        case GDEXTENSION_VARIANT_TYPE_INT:
            return value.as<std::int64_t>();
        case GDEXTENSION_VARIANT_TYPE_STRING:
        case GDEXTENSION_VARIANT_TYPE_STRING_NAME:
            return value.text();
        default:
            refuse("a mind takes a bool, an int or a text, and not " + value.type_name());
    }
}

/// Returns nothing if that call is over, as when the action has been cut short since.
std::optional<bindings::HostTurn> turn_of(const Game& game, std::uint64_t worker,
                                          std::uint64_t call) {
    const Result<colony::CallView> view = game.colony.call(colony::WorkerId(worker));
    return view && view->id == call ? bindings::host_turn_of(*view) : std::nullopt;
}

/// Returns the add-on's script with this `class_name`, wherever the project keeps it.
Variant script_named(std::string_view class_name) {
    const Variant classes = singleton("ProjectSettings").call("get_global_class_list");
    for (const Variant& entry : elements_of<Variant>(classes)) {
        if (entry["class"].text() != class_name) continue;
        Variant script = call_game(singleton("ResourceLoader"), "load", std::array{entry["path"]});
        if (script.object() != nullptr) return script;
    }
    refuse("Godot does not know the add-on's script " + std::string(class_name) +
           "; open the project in the editor once, or run it with --import");
}

void stop_mind(Game& game, std::uint64_t worker) {
    if (const auto running = game.minds.extract(worker))
        call_game(running.mapped(), "_stop", std::array{Variant(true)});
}

void start_mind(ColonyNode& node, Game& game, const bindings::HostTurn& turn) {
    const auto action = node.actions.find(turn.action);
    if (action == node.actions.end()) {
        if (game.missing_actions.insert(turn.action).second) {
            report("ThrongColony",
                   "there is no action '" + turn.action +
                       "'; give its tree to define(), or the action to set_action()");
        }
        game.map.check(game.colony.apply(bindings::end_action(turn, false)));
        return;
    }
    const Variant mind =
        game.mind_script.call("new", game.handle(Sort::worker, turn.worker), action->second);
    game.minds[turn.worker] = mind;
    call_game(mind, "_start", std::array{Variant(static_cast<std::int64_t>(turn.call))});
}

bool request(ColonyNode& node, std::int64_t worker, std::int64_t call, const std::string& function,
             const Array& arguments) {
    Game& game = node.game();
    std::vector<ScriptValue> values;
    for (const Variant& argument : elements_of<Variant>(arguments)) {
        if (argument.type() != GDEXTENSION_VARIANT_TYPE_VECTOR3I) {
            values.push_back(script_value_of(argument));
            continue;
        }
        const auto [x, y, level] = argument.as<Vector3i>();
        const Position at = game.map.checked_place_of({x, y}, game.level_for(worker, level));
        values.insert(values.end(), {std::int64_t{at.x}, std::int64_t{at.y}, std::int64_t{at.z}});
    }
    if (const auto turn = turn_of(game, worker, call))
        game.map.check(game.colony.apply(bindings::call_from_action(*turn, function, values)));
    return true;
}

void end_action(ColonyNode& node, std::int64_t worker, std::int64_t call, bool succeeded) {
    Game& game = node.game();
    if (const auto turn = turn_of(game, worker, call))
        game.map.check(game.colony.apply(bindings::end_action(*turn, succeeded)));
}

void set_action(ColonyNode& node, const std::string& name, const Object<"Resource">& action) {
    if (!has_script_class(action, "ThrongAction")) refuse("it needs a ThrongAction");
    node.actions[name] = action;
}

}  // namespace

Variant variant_of(const colony::ScriptValue& value) {
    return std::visit(
        [](const auto& held) {
            if constexpr (std::is_same_v<decltype(held), const std::monostate&>) {
                return Variant();
            } else {
                return Variant(held);
            }
        },
        value);
}

void run_action(ColonyNode& node, Game& game, const colony::Event& event) {
    if (event.kind == colony::EventKind::script_ended) return stop_mind(game, event.worker);
    if (game.mind_script.is_null()) game.mind_script = script_named("ThrongMind");
    const std::optional<bindings::HostTurn> turn = turn_of(game, event.worker, event.number);
    if (!turn || !node.plays(game)) return;
    const bool ran_action = std::exchange(game.runs_action, true);
    const std::shared_ptr<void> leave(nullptr, [&](void*) { game.runs_action = ran_action; });
    if (turn->is_start) return start_mind(node, game, *turn);
    const auto mind = game.minds.find(event.worker);
    if (mind == game.minds.end()) {  // A load leaves no mind.
        game.map.check(game.colony.apply(bindings::restart_action(*turn)));
        return;
    }
    const Array results;
    for (const ScriptValue& value : turn->results) results.call("append", variant_of(value));
    call_game(Variant(mind->second), "_resume",
              std::array<Variant, 2>{static_cast<std::int64_t>(turn->call), results});
}

void register_actions(const ColonyClass& type) {
    type.method<&set_action>("set_action", {"name", "action"},
                             "Supplies the [ThrongAction] for a script that the trees of a "
                             "scenario name: `hunt` for the step \"hunt.lua\". The "
                             "actions of a [ThrongBehavior] need no such call.");
    type.method<&request>("_request", {"worker", "call", "function", "arguments"}, "");
    type.method<&end_action>("_end_action", {"worker", "call", "succeeded"}, "");
}

}  // namespace throng::godot
