#include "map_keys.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace throng::io {
namespace {

void read_tiles(const Value& value, ScenarioData& scenario) {
    const std::string text = value.text();
    const toml::source_region& source = value.node().source();
    const bool one_line = source.begin.line == source.end.line;
    // Counted from the end, because TOML drops a newline that follows the opening quotes.
    const std::int64_t first =
        std::max<std::int64_t>(source.begin.line, source.end.line - std::ranges::count(text, '\n'));
    append_levels(Lines(text, {value.location().file, first}, one_line), scenario.movement.legend,
                  scenario.map);
}

MapName read_map_name(const Table& table, const Value& file) {
    const auto one_or_more = [](const Value& value) {
        return value.node().is_string() ? std::vector{value.text()} : value.texts();
    };
    MapName map{.where = file.location()};
    MapOptions& options = map.options;
    if (const auto walls = table.find("walls")) options.walls = one_or_more(*walls);
    if (const auto names = table.find("wall_properties"))
        options.wall_properties = one_or_more(*names);
    if (const auto name = table.find("cost_property")) {
        options.cost_property = name->node().value<std::string>() == "" ? "" : name->text();
    }
    if (const auto project = table.find("project")) map.project = project->file_name();
    map.file = file.file_name();
    return map;
}

/// A link that is there from the start belongs to the map, which takes any number at little cost.
void take_first_links(ScenarioData& scenario) {
    std::erase_if(scenario.entries, [&](const Entry& entry) {
        const auto* added = std::get_if<colony::AddLink>(&entry.command);
        if (added == nullptr || entry.schedule.tick != 0 || entry.schedule.every != 0) return false;
        if (const Result<> valid = nav::check_link(scenario.map.size, added->link); !valid) {
            scenario.at(entry.origin, valid.error().field).fail(valid.error().message);
        }
        scenario.links.push_back(added->link);
        return true;
    });
}

/// These keys change how workers walk, so a game that has its own map should hear that it overrules
/// them.
void warn_of_overruled_keys(const Table& table, ScenarioData& scenario) {
    const auto warn = [&](const Value& value, std::string_view what) {
        scenario.warnings.push_back(value.location().say(
            fmt::format("{} has no effect here, since the game's map sets that", what)));
    };
    for (const char* key : {"neighbours", "voxel"}) {
        if (const auto value = table.find(key)) warn(*value, fmt::format("'{}'", key));
    }
    const std::optional<Value> movers = table.find("movers");
    if (!movers) return;
    for (const Value& mover : movers->members({})) {
        if (!mover.members({}).empty()) warn(mover, fmt::format("[movers.{}]", mover.key()));
    }
}

}  // namespace

void read_terrain(const Table& table, ScenarioHost& host, ScenarioData& scenario) {
    const std::optional<Value> file = table.find("map");
    const std::optional<Value> tiles = table.find("tiles");
    if (file && tiles) tiles->location().fail("give 'map' or 'tiles', not both");
    if (file) return host.read_map_file(read_map_name(table, *file), scenario);
    if (const auto walls = table.find("walls")) {
        walls->location().fail("'walls' names layers of a Tiled map, so it needs 'map'");
    }
    for (const char* key : {"wall_properties", "cost_property", "project"}) {
        if (const auto value = table.find(key))
            value->location().fail(fmt::format("'{}' is for a Tiled map, so it needs 'map'", key));
    }
    if (scenario.movement.is_the_games) return;
    if (!tiles) {
        scenario.at(1).fail("a scenario needs 'map' or 'tiles', before its first table");
    } else if (tiles->node().is_string()) {
        read_tiles(*tiles, scenario);
    } else {
        for (const Value& level :
             tiles->elements("a string, or an array with one for each level")) {
            read_tiles(level, scenario);
        }
        if (scenario.map.tiles.empty()) tiles->location().fail("'tiles' has no levels");
    }
}

void read_map_options(const Table& table, ScenarioData& scenario) {
    if (scenario.movement.is_the_games) {
        warn_of_overruled_keys(table, scenario);
    } else {
        take_first_links(scenario);
    }
    nav::GridOptions& map = scenario.options.map;
    map = {.size = scenario.map.size,
           .tiles = scenario.map.tiles,
           .movers = scenario.movement.classes,
           .links = scenario.links};
    table.read("voxel", map.voxel);
    table.read("neighbours", map.neighbours);
    if (map.neighbours != 4 && map.neighbours != 8) {
        table.require("neighbours")
            .location()
            .fail(fmt::format("'neighbours' is {}, but must be 4 or 8{}", map.neighbours,
                              map.neighbours == 6 ? ": a colony cannot live on hexagons" : ""));
    }
}

}  // namespace throng::io
