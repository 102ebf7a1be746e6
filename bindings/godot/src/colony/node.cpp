// ThrongColony's life in the scene tree: its ticks, its frames and its properties.
#include "node.hpp"

#include <cmath>

#include "event.hpp"
#include "field_classes.hpp"
#include "grid_rules.hpp"
#include "records.hpp"
#include "value_classes.hpp"

namespace throng::godot {
namespace {

/// Godot's numbers for them.
enum Notification : std::uint16_t {
    postinitialize = 0,
    physics_process = 16,
    process = 17,
    editor_post_save = 9002,
};

constexpr double top_speed = 1000;

void set_layers(ColonyNode& node, const Layers& layers) {
    const Layers own;
    for (const Variant& layer : elements_of<Variant>(layers)) {
        // The inspector adds an empty slot first.
        if (!layer.is_null() && !layer.is_a("Node")) refuse("a layer must be a node");
        own.call("append", layer);
    }
    if (node.is_started() && node.layers.size() > 0 && node.layers.printed() != own.printed())
        warn("The colony has started, so its map stays as it is until its next start().");
    node.layers = own;
    node.self().call("update_configuration_warnings");
}

template <auto member, ClassName script>
void set_resource(ColonyNode& node, const Object<"Resource">& resource) {
    if (resource.object() != nullptr && !has_script_class(resource, script.text))
        refuse(std::string("it needs a ") + script.text);
    if (node.is_started())
        warn("The colony has started, so these settings wait for its next start().");
    node.*member = resource;
    node.self().call("update_configuration_warnings");
}

void set_speed(ColonyNode& node, double speed) {
    if (std::isnan(speed) || speed < 0 || speed > top_speed) refuse("it must be from 0 to 1000");
    node.speed = speed;
}

Strings get_setup_warnings(ColonyNode& node) {
    return strings_of(node.configuration_warnings());
}

Strings get_help_pages(ColonyNode& /*node*/) {
    return strings_of(help_pages());
}

void register_properties(const ColonyClass& type) {
    type.property<&ColonyNode::layers, &set_layers>(
        "layers",
        "The [TileMapLayer]s or [GridMap]s that make the map, from the ground up. They are read "
        "when the colony starts; after painting a cell, call [method refresh_cell].",
        {Hint::Kind::type_string, "24/34:TileMapLayer,GridMap"});
    type.property<&ColonyNode::grid_settings,
                  &set_resource<&ColonyNode::grid_settings, "ThrongGridSettings">>(
        "grid_settings",
        "A [ThrongGridSettings]: how the layers are read, and the movers, doors, levels and links. "
        "It may be empty.",
        {Hint::Kind::resource, "ThrongGridSettings"});
    type.property<&ColonyNode::settings,
                  &set_resource<&ColonyNode::settings, "ThrongColonySettings">>(
        "settings",
        "A [ThrongColonySettings]: the kinds of item, the seed, collisions and other rules. It may "
        "be empty.",
        {Hint::Kind::resource, "ThrongColonySettings"});
    type.property<&ColonyNode::running>(
        "running",
        "Whether the colony runs by itself in each physics frame. Turn it off to call "
        "[method tick] yourself, as a lockstep game does.");
    type.property<&ColonyNode::paused>(
        "paused",
        "While it is paused no time passes, but commands take effect and their signals come, so "
        "that the player can plan.");
    type.property<&ColonyNode::speed, &set_speed>(
        "speed",
        "How many ticks run in each physics frame, from 0 to 1000. It changes nothing in what the "
        "ticks do.",
        {Hint::Kind::range, "0,10,0.05,or_greater"});
}

}  // namespace

ColonyNode::~ColonyNode() {
    try {
        if (game_) game_->end(false);
    } catch (const bindings::Refusal& refusal) {
        warn(refusal.error.message);
    }
}

Game& ColonyNode::game() {
    if (game_) return *game_;
    if (layers.size() == 0) refuse("set the layers, or call start() first");
    begin(game_of_layers(*this));
    return *game_;
}

void ColonyNode::begin(std::shared_ptr<Game> next) {
    // Now, so that what an action does to tidy up goes to the game that it ran in.
    if (const std::shared_ptr<Game> old = game_) old->stop_minds();
    listen_between_ticks(*next, colony::default_events);
    next->owner = object != nullptr ? this : nullptr;
    const std::shared_ptr<Game> old = std::exchange(game_, std::move(next));
    ticks_owed_ = 0;
    if (!old) return;
    old->end(true);
    if (object != nullptr) call_game(self(), "emit_signal", std::array{Variant("restarted")});
}

void ColonyNode::tick() {
    const std::shared_ptr<Game> played = shared_game();
    advance(*played, true);
    const Variant now = played->colony.now();
    tell_events(*this);
    if (plays(*played)) call_game(self(), "emit_signal", std::array{Variant("ticked"), now});
}

void ColonyNode::apply_commands() {
    advance(game(), false);
    tell_events(*this);
}

void ColonyNode::run_physics_frame() {
    if (!running || (!game_ && (layers.size() == 0 || has_failed_to_start_))) return;
    has_failed_to_start_ = true;  // So that a refusal is not repeated in every frame.
    game();
    has_failed_to_start_ = false;
    ticks_owed_ += paused ? 0 : speed;
    if (ticks_owed_ < 1) return apply_commands();
    while (ticks_owed_ >= 1 && object != nullptr) {
        ticks_owed_ -= 1;
        tick();
        if (paused || !running) ticks_owed_ = 0;  // As a signal's handler may have asked.
    }
}

double ColonyNode::time_to_draw(colony::Tick now) const {
    const Variant me = self();
    const bool is_moving = running && !paused && me.call("is_inside_tree").as<bool>() &&
                           me.call("can_process").as<bool>() &&
                           me.call("is_physics_processing").as<bool>();
    const auto latest = static_cast<double>(now);
    if (!is_moving) return latest;
    const auto blend = singleton("Engine").call("get_physics_interpolation_fraction").as<double>();
    return std::min(latest, latest - std::ceil(speed) + ticks_owed_ + blend * speed);
}

Transform3D ColonyNode::map_transform() const {
    const Variant layer = layers.size() > 0 ? layers[0] : Variant();
    if (layer.object() == nullptr) return {};
    const bool is_inside = layer.call("is_inside_tree").as<bool>();
    const Variant transform = layer[is_inside ? "global_transform" : "transform"];
    if (transform.type() == GDEXTENSION_VARIANT_TYPE_TRANSFORM3D)
        return transform.as<Transform3D>();
    if (transform.is_null()) return {};
    const auto [x, y, origin] = transform.as<Transform2D>();
    return {{{{x.x, y.x, 0}, {x.y, y.y, 0}, {0, 0, 1}}}, {origin.x, origin.y, 0}};
}

Frame ColonyNode::frame() {
    Game& played = game();
    refresh_snapshot(played);
    colony::Snapshot world = played.colony.snapshot();
    const double time = time_to_draw(world.tick);
    return {&played.map, played.map.grid->movers(), map_transform(), std::move(world), time};
}

void ColonyNode::move_followers() {
    if (!game_ || game_->followers.empty()) return;
    const std::shared_ptr<Game> played = game_;
    for (const Signal& turn : played->followers.move(frame())) {
        if (!plays(*played)) break;
        call_game(turn.emitter, "emit_signal", std::array{Variant(turn.name), turn.arguments[0]});
    }
}

void ColonyNode::notify(std::int32_t what) {
    if (what == postinitialize) {
        is_in_editor_ = singleton("Engine").call("is_editor_hint").as<bool>();
        // Now, and not when it is ready, so that whatever the game sets afterwards holds.
        self().call("set_physics_process", !is_in_editor_);
        self().call("set_process", !is_in_editor_);
    }
    if (what == editor_post_save) self().call("update_configuration_warnings");
    if (is_in_editor_) return;
    if (what == physics_process) run_physics_frame();
    if (what == process) move_followers();
}

std::vector<std::string> ColonyNode::configuration_warnings() {
    if (layers.size() == 0) {
        return {
            "The colony has no map. Add TileMapLayers or GridMaps to Layers, or give start() a "
            "grid from code."};
    }
    try {
        check_setup(*this);
    } catch (const bindings::Refusal& refusal) {
        return {"The colony cannot start: " + refusal.error.message + "."};
    }
    return {};
}

void register_colony() {
    register_value_classes();
    register_field_classes();
    register_handles();
    register_order();
    register_event();
    const ColonyClass type(
        "Node",
        "A whole colony: a map, items, stockpiles, and workers who find their own jobs.\n"
        "Give it [member layers], add workers and post jobs. It starts by itself, and ticks on "
        "every core in each physics frame.\n"
        "[codeblock]\n"
        "colony.layers = [$Ground, $Walls]\n"
        "var ada := colony.add_worker(cell, preload(\"colonist.tres\"))\n"
        "ada.node = $Ada\n"
        "ada.activity_changed.connect($Ada.play)\n"
        "var hunt := colony.post(preload(\"hunt.tres\"), deer)\n"
        "hunt.finishing.connect(roll_the_meat)\n"
        "await ada.move_to(cell).arrived\n"
        "[/codeblock]\n"
        "A call takes effect at once, and its signals come after the next tick. A call that is "
        "refused gives a Godot error that names the cause, and an empty result. The same calls at "
        "the same ticks give the same colony on every machine.");
    type.constant(
        "", "AUTO_LEVEL", auto_level,
        "Stands for a level that you leave to the colony: level 0, or on a [GridMap] the "
        "highest floor of the cell. For an area that is searched or cleared, all levels.");
    register_properties(type);
    type.method<&ColonyNode::tick>("tick", {}, "Runs one tick, and emits its signals.");
    type.method<&ColonyNode::apply_commands>(
        "apply_commands", {},
        "Runs the queued commands that are due and emits their signals, without a tick passing. A "
        "[member paused] colony does this in each physics frame.");
    type.signal("restarted", {},
                "Emitted when a colony that had started is started anew or loaded. All its handles "
                "have ended without a signal of their own, so free your nodes here.");
    type.signal("ticked", {{"tick", declaration_of<std::int64_t>}},
                "Emitted after each tick and its other signals, with the number of ticks so far.");
    type.method<&get_setup_warnings>("get_setup_warnings", {},
                                     "Returns what would keep the colony from starting, as the "
                                     "editor shows it beside the node.");
    type.method<&get_help_pages>("_get_help_pages", {}, "");
    register_starting(type);
    register_adding(type);
    register_commanding(type);
    register_queries(type);
    register_map_queries(type);
    register_rows(type);
    register_multimesh(type);
    register_signals(type);
    register_actions(type);
}

}  // namespace throng::godot
