// Starting, saving and loading a ThrongColony.
#include "commands.hpp"
#include "definitions.hpp"
#include "grid.hpp"
#include "host_actions.hpp"
#include "records.hpp"
#include "scenario_reader.hpp"

namespace throng::godot {
namespace {

Reference<Grid> grid_of_layers(const ColonyNode& node) {
    Reference<Grid> grid = Reference<Grid>::make();
    if (node.grid_settings.object() != nullptr) grid->set_settings(node.grid_settings);
    grid->fill_from_layers(Array(node.layers));
    return grid;
}

CellMap cell_map_of(Grid& grid) {
    CellMap map{grid.layout(), grid.mover_names(), grid.rules().surfaces, &grid.map()->grid};
    if (!map.layout.keeps_rectangles()) map.region = grid.extent().region;
    if (map.layout.is_hexagonal())
        refuse("a colony needs square or isometric tiles; only ThrongGrid takes hexagons");
    return map;
}

/// Returns the keys of a ThrongColonySettings that C's settings have too.
Dictionary plain_settings(const Variant& resource) {
    Dictionary fields;
    if (resource.object() == nullptr) return fields;
    for (const char* key :
         {"collisions", "squeeze", "skill_bonus", "ageing", "takeover", "gather", "keep_for",
          "detour", "back_off", "spread", "rules_off", "support", "scaffolds", "scaffold_work"})
        fields.set(key, resource[key]);
    fields.set("seed", resource["random_seed"]);
    fields.set("matching",
               resource["matching"].as<std::int64_t>() == 0 ? "nearest_first" : "least_walking");
    return fields;
}

/// Returns one of the lists of the node's ThrongColonySettings.
Variant listed(const ColonyNode& node, const char* list) {
    return node.settings.object() != nullptr ? node.settings[list] : Array();
}

std::vector<colony::Kind> listed_kinds(const ColonyNode& node) {
    const Variant resources = listed(node, "kinds");
    std::vector<colony::Kind> kinds;
    std::ranges::transform(elements_of<Variant>(resources), std::back_inserter(kinds), kind_of);
    return kinds;
}

void define_listed_kinds(ColonyNode& node, Game& game) {
    const Variant kinds = listed(node, "kinds");
    for (const Variant& kind : elements_of<Variant>(kinds)) define(node, game, kind);
}

std::shared_ptr<Game> game_of(ColonyNode& node, Grid& grid, const Dictionary& settings,
                              std::shared_ptr<Executor> executor) {
    CellMap map = cell_map_of(grid);
    colony::ColonyOptions options{
        .publish = true, .executor = executor.get(), .doors = grid.doors()};
    options.kinds = listed_kinds(node);
    const Variant biases = listed(node, "biases");
    for (const Variant& bias : elements_of<Variant>(biases))
        std::ranges::move(biases_of(bias, map), std::back_inserter(options.biases));
    const Dictionary fields = plain_settings(node.settings);
    fields.call("merge", settings, true);
    bindings::Record record = record_of(fields);
    colony::Colony made = bindings::found_colony(*map.grid, record, std::move(options));
    return std::make_shared<Game>(std::move(executor), std::move(made), std::move(map),
                                  node.self());
}

bool start(ColonyNode& node, const Reference<Grid>& grid, const Dictionary& settings) {
    if (grid.target == nullptr && node.layers.size() == 0)
        refuse("it needs a ThrongGrid, or layers");
    node.begin(game_of(node, *(grid.target != nullptr ? grid : grid_of_layers(node)), settings,
                       shared_executor()));
    return true;
}

std::string text_of_file(const std::string& path) {
    const Variant classes = singleton("ClassDB");
    if (!classes.call("class_call_static", "FileAccess", "file_exists", path).as<bool>())
        refuse("there is no file '" + path + "'; an export needs *.toml among its filters");
    const Bytes bytes(classes.call("class_call_static", "FileAccess", "get_file_as_bytes", path));
    return std::string(view_of(bytes));
}

bool load_scenario(ColonyNode& node, const std::string& path, Reference<Grid> grid) {
    const std::string text = text_of_file(path);
    if (grid.target == nullptr && node.layers.size() > 0) grid = grid_of_layers(node);
    CellMap map = grid.target != nullptr ? cell_map_of(*grid) : CellMap();
    ScenarioContents scenario = grid.target != nullptr
                                    ? read_scenario(text, path, map.movers, map.surfaces)
                                    : read_scenario_with_map(text, path);
    std::shared_ptr<Executor> executor = shared_executor();
    colony::ColonyOptions& options = scenario.options;
    options.publish = true;
    options.executor = executor.get();
    bindings::allow_host_actions(options);
    std::vector<nav::Tile> tiles;
    if (scenario.map) {
        options.map = scenario.map->grid_options();
        map.movers = scenario.map->mover_names;
        map.surfaces = scenario.map->surface_names;
    } else {
        options.map = bindings::options_of(*map.grid, tiles);
        if (options.doors.empty()) options.doors = grid->doors();
    }
    Result<colony::Colony> made = colony::Colony::create(options);
    if (!made) refuse(scenario.locate(made.error()).message);
    const auto game =
        std::make_shared<Game>(std::move(executor), std::move(*made), map, node.self());
    define_listed_kinds(node, *game);
    for (const auto& [command, schedule, place] : scenario.commands) {
        const Result<std::uint64_t> queued = game->colony.submit(command, schedule);
        if (!queued) refuse(place + ": " + queued.error().message);
    }
    for (const std::string& warning : scenario.warnings) warn(warning);
    node.begin(game);
    return true;
}

Dictionary save_state(ColonyNode& node) {
    const Game& game = node.game();
    Dictionary state;
    state.set("colony", to_bytes(game.colony.save()));
    game.map.layout.save(state);
    state.set("movers", strings_of(game.map.movers));
    state.set("surfaces", strings_of(game.map.surfaces));
    if (game.map.region) state.set("region", *game.map.region);
    game.types.save(state);
    return state;
}

bool load_state(ColonyNode& node, const Dictionary& state) {
    const Bytes bytes(state["colony"].to(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY));
    TypeTable types = TypeTable::load(state);
    if (node.object == nullptr) return false;  // Another thread has freed it meanwhile.
    CellMap map{CellLayout::load(state), {"walker"}, {"ground"}};
    if (!state["movers"].is_null()) map.movers = texts_of(state["movers"]);
    if (!state["surfaces"].is_null()) map.surfaces = texts_of(state["surfaces"]);
    if (!state["region"].is_null()) map.region = state["region"].as<Rect2i>();
    std::shared_ptr<Executor> executor = shared_executor();
    colony::LoadOptions options{.publish = true, .executor = executor.get()};
    bindings::allow_host_actions(options);
    colony::Colony loaded = check(colony::Colony::load(view_of(bytes), options));
    const auto game =
        std::make_shared<Game>(std::move(executor), std::move(loaded), std::move(map), node.self());
    for (std::size_t i = 0; node.is_started() && i < node.game().types.size(); ++i) {
        const Variant type = node.game().types.resource(static_cast<std::int64_t>(i));
        if (!type.is_null()) types.adopt(type);
    }
    game->types = std::move(types);
    note_saved_definitions(*game);
    define_listed_kinds(node, *game);
    for (std::size_t i = 0; i < game->types.size(); ++i) {
        const Variant type = game->types.resource(static_cast<std::int64_t>(i));
        if (!type.is_null()) define(node, *game, type);
    }
    // The turns that actions were waiting for come again.
    for (const colony::CallView& call : game->colony.calls()) {
        game->untold.push_back(
            {.worker = call.worker, .kind = colony::EventKind::called, .number = call.id});
    }
    node.begin(game);
    return true;
}

bool define_resource(ColonyNode& node, const Object<"Resource">& resource) {
    if (resource.object() == nullptr) refuse("it needs a resource");
    define(node, node.game(), resource);
    return true;
}

}  // namespace

std::shared_ptr<Game> game_of_layers(ColonyNode& node) {
    return game_of(node, *grid_of_layers(node), {}, shared_executor());
}

void check_setup(ColonyNode& node) {
    const auto is_unpainted = [](const Variant& layer) {
        return (layer.is_a("TileMapLayer") || layer.is_a("GridMap")) &&
               layer.call("get_used_cells").size() == 0;
    };
    if (!std::ranges::all_of(elements_of<Variant>(node.layers), is_unpainted)) {
        game_of(node, *grid_of_layers(node), {}, nullptr);
        return;
    }
    // What does not depend on the map can still be checked.
    GridRules::of(node.grid_settings);
    colony::ColonyOptions options{.map = {.size = {1, 1}}};
    options.kinds = listed_kinds(node);
    check(colony::Colony::create(options));
}

void register_starting(const ColonyClass& type) {
    type.method<&start>(
        "start", {{"grid", Variant()}, {"settings", no_fields()}},
        "Starts a new, empty colony on a copy of [param grid], or without one on [member layers]. "
        "The keys of [param settings], such as `{seed = 1}`, go before [member settings]. A colony "
        "with layers also starts by itself, when it is first used.");
    type.method<&ColonyNode::is_started>("is_started", {},
                                         "Returns whether it has been started or loaded.");
    type.method<&load_scenario>(
        "load_scenario", {"path", {"grid", Variant()}},
        "Starts a new colony with the settings, kinds, needs, trees and commands of a scenario "
        "file. "
        "The map is [param grid], or else [member layers], or else the file's own `tiles`. "
        "Positions "
        "in the file count from the map's corner. Supply its scripts with [method set_action].");
    type.method<&define_resource>(
        "define", {"resource"},
        "Makes a [ThrongKind], a [ThrongNeed] or a [ThrongBehavior] known by its name. "
        "[method add_worker] does this for its type. A colony reads each resource once. After a "
        "load, call it for the worker and job types that have a [member Resource.resource_name] "
        "but "
        "no file.");
    type.method<&save_state>(
        "save_state", {},
        "Returns the whole colony and its map, for [method FileAccess.store_var].");
    type.method<&load_state>(
        "load_state", {"state"},
        "Replaces the colony with what [method save_state] returned. Ids are as they were, but "
        "handles are new and no node follows a worker: see [method announce_state]. If it is "
        "refused, the colony goes on as it was.");
}

}  // namespace throng::godot
