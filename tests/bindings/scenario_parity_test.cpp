// The add-on makes the same colony of each of the project's scenarios as `io::Scenario` does.
#include <algorithm>
#include <filesystem>
#include <fstream>

#include "host_actions.hpp"
#include "io/text/scenario_text.hpp"
#include "refusal.hpp"
#include "scenario_reader.hpp"
#include "support/checks.hpp"
#include "throng/io/scenario.hpp"
#include "throng/lua/scripts.hpp"

namespace throng::godot {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> scenario_files() {
    std::vector<fs::path> files;
    for (const char* folder : {"scenarios", "tests"}) {
        for (const auto& entry :
             fs::recursive_directory_iterator(fs::path(THRONG_SOURCE_DIR) / folder)) {
            if (entry.path().extension() == ".toml") files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

std::string text_in(const fs::path& file) {
    std::ifstream stream(file, std::ios::binary);
    std::string text(fs::file_size(file), '\0');
    stream.read(text.data(), std::ssize(text));
    return text;
}

/// Returns the hashes at the start, which take in the commands that wait, and after a short run.
std::pair<std::uint64_t, std::uint64_t> hashes_of(colony::Colony colony) {
    const std::uint64_t first = colony.hash();
    while (colony.now() < 60) colony.tick();
    return {first, colony.hash()};
}

colony::Colony colony_of(ScenarioContents contents, const nav::GridOptions& map) {
    contents.options.map = map;
    colony::Colony colony = colony::Colony::create(contents.options).value();
    for (const ScenarioCommand& entry : contents.commands)
        EXPECT_TRUE(succeeds(colony.submit(entry.command, entry.schedule))) << entry.place;
    return colony;
}

/// A game's map gets as commands the links that the scenario's own starts with.
void expect_and_drop_first_links(ScenarioContents& contents, std::span<const nav::Link> expected) {
    std::vector<nav::Link> links;
    std::erase_if(contents.commands, [&](const ScenarioCommand& entry) {
        const auto* added = std::get_if<colony::AddLink>(&entry.command);
        if (added == nullptr || entry.schedule.tick != 0 || entry.schedule.every != 0) return false;
        links.push_back(added->link);
        return true;
    });
    EXPECT_TRUE(std::ranges::equal(links, expected));
}

/// Stands in for a game that has an action for each function of the scenario's one Lua file.
void restore_scripts(ScenarioContents& contents, io::ScriptFiles& scripts, const fs::path& file) {
    if (contents.actions.empty()) return;
    contents.options.behaviour.functions.pop_back();  // That by which host actions take turns.
    for (colony::steps::Run* run : io::script_steps(contents.options.behaviour)) {
        for (const auto& [action, place] : contents.actions) {
            if (run->program->name() != bindings::host_action(action)->name()) continue;
            run->program = scripts.program(file.filename().string(), action).value();
        }
    }
}

TEST(ScenarioParity, EveryScenarioGivesTheSameColony) {
    int on_a_games_map = 0;
    int on_their_own_map = 0;
    for (const fs::path& file : scenario_files()) {
        SCOPED_TRACE(file.string());
        const io::Scenario scenario = io::Scenario::read(file).value();
        const fs::path& last_file = scenario.files().back();
        const std::string text = text_in(file);
        if (last_file.extension() == ".tmx") {
            EXPECT_THROW(read_scenario(text, file.string(), {}), bindings::Refusal);
            continue;
        }
        lua::Scripts lua;
        io::ScriptFiles scripts(&lua);
        const auto expected = hashes_of(scenario.start({.scripts = &scripts}).value());

        std::vector<std::string> surfaces;
        for (const io::Surface& surface : scenario.surfaces()) surfaces.push_back(surface.name);
        ScenarioContents contents = read_scenario(text, file.string(), scenario.movers(), surfaces);
        const std::vector<std::string> warnings = scenario.warnings(colony::max_tick);
        for (const std::string& warning : contents.warnings) {
            EXPECT_TRUE(warning.ends_with("since the game's map sets that") ||
                        std::ranges::count(warnings, warning) == 1)
                << warning;
        }
        expect_and_drop_first_links(contents, scenario.map().links);
        restore_scripts(contents, scripts, last_file);
        EXPECT_EQ(hashes_of(colony_of(contents, scenario.map())), expected);
        ++on_a_games_map;

        if (last_file.extension() == ".txt") continue;
        contents = read_scenario_with_map(text, file.string());
        EXPECT_EQ(contents.warnings, warnings);
        const ScenarioMap map = contents.map.value_or(ScenarioMap{});
        restore_scripts(contents, scripts, last_file);
        EXPECT_EQ(hashes_of(colony_of(contents, map.grid_options())), expected);
        ++on_their_own_map;
    }
    EXPECT_GE(on_a_games_map, 186);
    EXPECT_GE(on_their_own_map, 184);
}

}  // namespace
}  // namespace throng::godot
