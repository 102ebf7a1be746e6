#include "scenario_text.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "behaviour_tables.hpp"
#include "choice_tables.hpp"
#include "command_tables.hpp"
#include "cross_check.hpp"
#include "expectations.hpp"
#include "item_tables.hpp"
#include "map_keys.hpp"
#include "misspellings.hpp"
#include "movement_tables.hpp"
#include "unused_input.hpp"

namespace throng::io {
namespace {

void read_limits(const Value& value, colony::Limits& limits) {
    constexpr std::array<std::string_view, 4> keys{"workers", "jobs", "stacks", "stockpiles"};
    const Table table(value, "[limits]", keys);
    table.read("workers", limits.workers);
    table.read("jobs", limits.jobs);
    table.read("stacks", limits.stacks);
    table.read("stockpiles", limits.stockpiles);
}

void find_runs(std::vector<colony::Node>& nodes, std::vector<colony::steps::Run*>& runs) {
    for (colony::Node& node : nodes) {
        for (colony::Step& step : node.steps) {
            if (auto* run = std::get_if<colony::steps::Run>(&step.what)) runs.push_back(run);
        }
        find_runs(node.children, runs);
    }
}

}  // namespace

void read_scenario_text(std::string_view text, const std::filesystem::path& file,
                        ScenarioHost& host, ScenarioData& scenario) {
    const toml::table document = parse_toml(text, file);
    std::vector<std::string_view> keys{
        "map",           "tiles",     "neighbours",    "voxel",      "surfaces",
        "movers",        "seed",      "ticks",         "ageing",     "matching",
        "takeover",      "gather",    "back_off",      "spread",     "detour",
        "biases",        "limits",    "kinds",         "needs",      "trees",
        "scripts",       "minds",     "expect",        "walls",      "wall_properties",
        "cost_property", "project",   "rules_off",     "keep_for",   "skill_bonus",
        "support",       "scaffolds", "scaffold_work", "collisions", "squeeze"};
    std::ranges::copy(command_table_names(), std::back_inserter(keys));
    const Table table(Value(document, "", file), "a scenario", keys);

    scenario.files = {file};
    scenario.origin = origin_of(table);
    colony::ColonyOptions& options = scenario.options;
    if (const auto seed = table.find("seed")) {
        options.seed = static_cast<std::uint64_t>(seed->integer());
    }
    if (const auto ticks = table.find("ticks")) {
        scenario.ticks = ticks->integer(0, colony::max_tick);
    }
    read_choice_options(table, scenario);
    if (const auto limits = table.find("limits")) read_limits(*limits, options.limits);
    scenario.movement = read_movement(table, host.game());
    read_terrain(table, host, scenario);
    read_commands(table, host, scenario);
    read_item_options(table, scenario);
    options.doors = scenario.movement.doors;
    warn_of_dead_links(scenario);
    read_map_options(table, scenario);
    read_behaviour(table, scenario);
    cross_check(scenario);
    if (const auto expect = table.find("expect")) {
        scenario.expectations = catching([&] { return read_expectations(*expect, scenario); });
    }
    warn_of_misspellings(scenario, host);
    warn_of_unused(scenario);
}

std::vector<colony::steps::Run*> script_steps(colony::Behaviour& behaviour) {
    std::vector<colony::steps::Run*> runs;
    find_runs(behaviour.trees, runs);
    return runs;
}

}  // namespace throng::io
