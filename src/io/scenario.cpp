#include "throng/io/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "object_tables.hpp"
#include "text/expectations.hpp"
#include "text/scenario_text.hpp"
#include "text/unused_input.hpp"
#include "text_file.hpp"
#include "throng/core/detail/messages.hpp"
#include "unicode.hpp"

namespace throng::io {
namespace {

/// Reads what a scenario names from the folder that it is in.
class FolderHost final : public ScenarioHost {
public:
    void read_map_file(const MapName& name, ScenarioData& scenario) override {
        MapOptions options = name.options;
        if (!name.project.empty()) options.project = beside(scenario.files.front(), name.project);
        const std::filesystem::path path = beside(scenario.files.front(), name.file);
        Result<MapContents> contents =
            catching([&] { return read_map_contents(path, options, scenario.movement.legend); });
        if (!contents) name.where.fail(contents.error().message, contents.error().code);
        scenario.map = std::move(contents->map);
        const nav::Layout& layout = scenario.map.layout;
        if (layout.is_hex) {
            name.where.fail(
                "this map is hexagonal, and a colony needs square tiles; 'throng path' and "
                "nav::Grid "
                "take the map itself");
        }
        if (layout.stagger != nav::Stagger::none) {
            scenario.warnings.push_back(name.where.say(fmt::format(
                "this staggered map is turned into a grid of {} by {}, whose positions the "
                "scenario "
                "uses; Tiled's [0, 0] is {} there",
                scenario.map.size.width, scenario.map.size.height, to_string(layout.to_grid({})))));
        }
        std::ranges::copy(scenario.map.warnings, std::back_inserter(scenario.warnings));
        std::ranges::copy(contents->object_warnings, std::back_inserter(scenario.warnings));
        scenario.files.push_back(path);
        objects_ = std::move(contents->objects);
    }

    void add_map_objects(std::string_view table, ScenarioData& scenario) const override {
        for (const MapObject& object : objects_) {
            if (object.table == table) read_object(object, scenario);
        }
    }

    [[nodiscard]] std::string fold_name(std::string_view name) const override {
        return fold_word(name);
    }

private:
    std::vector<MapObject> objects_;
};

std::shared_ptr<const ScenarioData> read_scenario(const std::filesystem::path& file) {
    const std::string text = read_text(file, most_scenario_megabytes);
    require_utf8(text, file);
    const auto scenario = std::make_shared<ScenarioData>();
    FolderHost host;
    read_scenario_text(text, file, host, *scenario);
    for (const auto* list : {&scenario->programs, &scenario->modules}) {
        for (const ScriptName& script : *list) {
            const std::filesystem::path path = beside(file, script.file);
            if (std::ranges::count(scenario->files, path) == 0) scenario->files.push_back(path);
        }
    }
    scenario->timeless_warnings = scenario->warnings.size();
    if (auto late = find_late_commands(*scenario, scenario->ticks))
        scenario->warnings.push_back(*std::move(late));
    return scenario;
}

/// Reads the scenario's scripts, and puts their programs into a copy of its behaviour.
Result<> load_programs(const ScenarioData& scenario, ScriptFiles& files,
                       colony::Behaviour& behaviour) {
    const auto place = [&](const ScriptName& script, const Error& error) {
        return Error{error.code, scenario.at(script.line).say(error.message)};
    };
    for (const auto* list : {&scenario.modules, &scenario.programs}) {
        for (const ScriptName& script : *list) {
            const Result<> loaded = files.load(scenario.files.front().parent_path(), script.file);
            if (!loaded) return place(script, loaded.error());
        }
    }
    const std::vector<colony::steps::Run*> runs = script_steps(behaviour);
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const ScriptName& script = scenario.programs.at(i);
        auto program = files.program(script.file, script.function);
        if (!program) return place(script, program.error());
        runs[i]->program = *std::move(program);
    }
    return {};
}

Error locate(const ScenarioData& scenario, const Origin& origin, const Error& error) {
    return {error.code, scenario.at(origin, error.field).say(error.message), error.field};
}

}  // namespace

Result<Scenario> Scenario::read(const std::filesystem::path& file) {
    return catching([&] { return Scenario(read_scenario(file)); });
}

Result<colony::Colony> Scenario::start(const StartOptions& options) const {
    colony::ColonyOptions all = data_->options;
    all.executor = options.executor;
    all.step_events = options.step_events;
    all.events = options.events;
    all.publish = options.publish;
    all.memory = options.memory;
    ScriptFiles without_lua;
    THRONG_TRY(load_programs(*data_, options.scripts != nullptr ? *options.scripts : without_lua,
                             all.behaviour));
    Result<colony::Colony> colony = colony::Colony::create(all);
    if (!colony) return locate(*data_, data_->origin, colony.error());
    for (const Entry& entry : data_->entries) {
        if (const auto number = colony->submit(entry.command, entry.schedule); !number) {
            return locate(*data_, entry.origin, number.error());
        }
    }
    return colony;
}

const nav::GridOptions& Scenario::map() const {
    return data_->options.map;
}

std::span<const std::string> Scenario::movers() const {
    return data_->movement.movers;
}

std::span<const Surface> Scenario::surfaces() const {
    return data_->movement.surfaces;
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

std::vector<std::string> Scenario::warnings(colony::Tick end) const {
    const std::span timeless = std::span(data_->warnings).first(data_->timeless_warnings);
    std::vector<std::string> all(timeless.begin(), timeless.end());
    if (auto late = find_late_commands(*data_, std::max(end, data_->ticks)))
        all.push_back(*std::move(late));
    return all;
}

std::string Scenario::describe(const colony::Warning& warning) const {
    if (warning.command >= data_->entries.size()) return warning.message;
    return data_->at(data_->entries[warning.command].origin).say(warning.message);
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
    if (report.totals.faults != 0 &&
        std::ranges::count(*data_->expectations, "faults", &Expectation::field) == 0) {
        lines.push_back(data_->at(0).say(fmt::format(
            "faults should be 0, but is {}; if scripts are meant to go wrong, expect 'faults'",
            report.totals.faults)));
    }
    return lines;
}

}  // namespace throng::io
