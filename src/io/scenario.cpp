#include "throng/io/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "command_tables.hpp"
#include "cross_check.hpp"
#include "expectations.hpp"
#include "tile_text.hpp"

namespace throng::io {
namespace {

void read_tiles(const Value& value, Map& map) {
    const std::string text = value.text();
    const toml::source_region& source = value.node().source();
    const bool one_line = source.begin.line == source.end.line;
    // Counted from the end, because TOML drops a newline that follows the opening quotes.
    const std::int64_t first =
        std::max<std::int64_t>(source.begin.line, source.end.line - std::ranges::count(text, '\n'));
    append_levels(Lines(text, {value.location().file, first}, one_line), map);
}

void read_terrain(const Table& table, ScenarioData& scenario) {
    const std::optional<Value> file = table.find("map");
    const std::optional<Value> tiles = table.find("tiles");
    if (file && tiles) tiles->location().fail("give 'map' or 'tiles', not both");
    if (file) {
        const std::filesystem::path path = scenario.files.front().parent_path() / file->text();
        Result<Map> map = read_map(path);
        if (!map) file->location().fail(map.error().message, map.error().code);
        scenario.map = *std::move(map);
        scenario.files.push_back(path);
    } else if (!tiles) {
        scenario.at(1).fail("a scenario needs 'map' or 'tiles', before its first table");
    } else if (tiles->node().is_string()) {
        read_tiles(*tiles, scenario.map);
    } else {
        for (const Value& level :
             tiles->elements("a string, or an array with one for each level")) {
            read_tiles(level, scenario.map);
        }
        if (scenario.map.tiles.empty()) tiles->location().fail("'tiles' has no levels");
    }
}

void read_limits(const Value& value, colony::Limits& limits) {
    constexpr std::array<std::string_view, 4> keys{"workers", "jobs", "stacks", "stockpiles"};
    const Table table(value, "[limits]", keys);
    table.read("workers", limits.workers);
    table.read("jobs", limits.jobs);
    table.read("stacks", limits.stacks);
    table.read("stockpiles", limits.stockpiles);
}

/// Those under [kinds], and then those that need no declaring, so that any command can name any.
std::vector<colony::Kind> read_kinds(const Table& table, const ScenarioData& scenario) {
    std::vector<colony::Kind> kinds;
    std::set<std::string> taken;
    const std::optional<Value> declared = table.find("kinds");
    for (const Value& value :
         declared ? declared->members("written [kinds.NAME]") : std::vector<Value>{}) {
        constexpr std::array<std::string_view, 1> keys{"tags"};
        const Table kind(value, fmt::format("[kinds.{}]", value.key()), keys);
        const std::optional<Value> tags = kind.find("tags");
        kinds.push_back({value.key(), tags ? tags->texts() : std::vector<std::string>{}});
        taken.insert(value.key());
        taken.insert(kinds.back().tags.begin(), kinds.back().tags.end());
    }
    const auto mention = [&](const std::string& name) {
        if (!name.empty() && taken.insert(name).second) kinds.push_back({name});
    };
    for_each_command<colony::Items>(
        scenario, [&](const colony::Items& items, const Entry&) { mention(items.kind); });
    for_each_command<colony::Jobs>(scenario, [&](const colony::Jobs& jobs, const Entry&) {
        for (const colony::Amount& product : jobs.makes) mention(product.kind);
    });
    return kinds;
}

std::shared_ptr<const ScenarioData> read_scenario(const std::filesystem::path& file) {
    const toml::table document = parse_toml(file);
    std::vector<std::string_view> keys{"map",    "tiles",  "seed",  "ticks",
                                       "ageing", "limits", "kinds", "expect"};
    std::ranges::copy(command_table_names(), std::back_inserter(keys));
    const Table table(Value(document, "", file), "a scenario", keys);

    const auto scenario = std::make_shared<ScenarioData>();
    scenario->files = {file};
    scenario->origin = origin_of(table);
    colony::ColonyOptions& options = scenario->options;
    if (const auto seed = table.find("seed")) {
        options.seed = static_cast<std::uint64_t>(seed->integer());
    }
    if (const auto ticks = table.find("ticks")) {
        scenario->ticks = ticks->integer(0, colony::max_tick);
    }
    if (const auto ageing = table.find("ageing")) {
        options.ageing = ageing->integer(1, colony::max_tick);
    }
    if (const auto limits = table.find("limits")) read_limits(*limits, options.limits);
    scenario->entries = read_commands(table);
    options.kinds = read_kinds(table, *scenario);
    read_terrain(table, *scenario);
    options.map = {scenario->map.size, scenario->map.tiles};
    cross_check(*scenario);
    if (const auto expect = table.find("expect")) {
        scenario->expectations = catching([&] { return read_expectations(*expect, *scenario); });
    }
    return scenario;
}

Error locate(const ScenarioData& scenario, const Origin& origin, const Error& error) {
    return {error.code, scenario.at(origin.line_of(error.field)).say(error.message), error.field};
}

}  // namespace

Result<Scenario> Scenario::read(const std::filesystem::path& file) {
    return catching([&] { return Scenario(read_scenario(file)); });
}

Result<colony::Colony> Scenario::start(const StartOptions& options) const {
    colony::ColonyOptions all = data_->options;
    all.executor = options.executor;
    all.step_events = options.step_events;
    all.memory = options.memory;
    Result<colony::Colony> colony = colony::Colony::create(all);
    if (!colony) return locate(*data_, data_->origin, colony.error());
    for (const Entry& entry : data_->entries) {
        if (const auto number = colony->submit(entry.command, entry.schedule); !number) {
            return locate(*data_, entry.origin, number.error());
        }
    }
    return colony;
}

colony::Tick Scenario::ticks() const {
    return data_->ticks;
}

std::span<const std::filesystem::path> Scenario::files() const {
    return data_->files;
}

std::span<const std::string> Scenario::warnings() const {
    return data_->warnings;
}

std::string Scenario::describe(const colony::Warning& warning) const {
    if (warning.command >= data_->entries.size()) return warning.message;
    return data_->at(data_->entries[warning.command].origin.line).say(warning.message);
}

Result<std::size_t> Scenario::expectations() const {
    if (!data_->expectations) return data_->expectations.error();
    return data_->expectations->size();
}

std::vector<std::string> Scenario::unmet(const colony::Report& report,
                                         const Timings& timings) const {
    if (!data_->expectations) return {data_->expectations.error().message};
    std::vector<std::string> lines;
    for (const Expectation& expectation : *data_->expectations) {
        if (const auto mismatch = find_mismatch(expectation, report, timings)) {
            lines.push_back(data_->at(expectation.line).say(*mismatch));
        }
    }
    return lines;
}

}  // namespace throng::io
