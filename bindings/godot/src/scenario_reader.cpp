#include "scenario_reader.hpp"

#include <algorithm>
#include <array>

#include "host_actions.hpp"
#include "io/text/scenario_text.hpp"
#include "refusal.hpp"

namespace throng::godot {
namespace {

/// The add-on opens no map file. A game's own map can stand in for one that has only tiles.
class TextOnlyHost final : public io::ScenarioHost {
public:
    explicit TextOnlyHost(std::optional<io::GameNames> game) : game_(game) {}

    [[nodiscard]] std::optional<io::GameNames> game() const override { return game_; }

    void read_map_file(const io::MapName& name, io::ScenarioData& /*scenario*/) override {
        if (!game_) {
            name.where.fail(
                "the add-on reads no map file; give the colony a map, or write this one as "
                "'tiles'");
        }
        constexpr std::array<std::string_view, 4> tiled{".tmx", ".tmj", ".json", ".xml"};
        const io::MapOptions& options = name.options;
        if (std::ranges::count(tiled, io::extension_of(io::path_from_utf8(name.file))) != 0 ||
            !options.walls.empty() || !options.wall_properties.empty() || options.cost_property ||
            !name.project.empty()) {
            name.where.fail(
                "the add-on reads no Tiled map, so its objects would be lost; write them here as "
                "commands, and leave 'map' out");
        }
    }

private:
    std::optional<io::GameNames> game_;
};

/// `throng` joins each accent to its letter, for which the add-on lacks Unicode's tables.
void warn_of_loose_accents(std::string_view text, io::ScenarioData& scenario) {
    for (std::size_t i = 0; i + 1 < text.size(); ++i) {
        const std::string_view rest = text.substr(i, 3);
        const bool is_accent = rest >= "\xcc\x80" && rest < "\xcd\xb0";  // U+0300 to U+036F.
        const bool is_kana_mark = rest == "\xe3\x82\x99" || rest == "\xe3\x82\x9a";
        if (!is_accent && !is_kana_mark) continue;
        scenario.warnings.push_back(
            scenario.at(1 + std::ranges::count(text.substr(0, i), '\n'))
                .say("an accent is stored apart from its letter here, so names that look alike "
                     "may differ; save the file in Unicode's form NFC"));
        return;
    }
}

/// Has each step that names a script run a host action. Returns where each of those is first named.
std::map<std::string, std::string> bind_script_steps(io::ScenarioData& scenario) {
    if (!scenario.modules.empty()) {
        scenario.at(scenario.modules.front().line)
            .fail("the add-on runs no Lua, so it cannot load 'scripts'; leave that key out");
    }
    std::map<std::string, std::string> places;
    std::map<std::string, std::size_t> first_steps;
    const auto steps = io::script_steps(scenario.options.behaviour);
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const io::ScriptName& script = scenario.programs.at(i);
        const io::Location here = scenario.at(script.line);
        const std::string name =
            script.function.empty()
                ? io::as_chars(io::path_from_utf8(script.file).stem().u8string())
                : script.function;
        if (name.empty()) here.fail(io::excerpt(script.file) + " is a folder, not a script");
        const std::size_t first_step = first_steps.emplace(name, i).first->second;
        const io::ScriptName& first = scenario.programs[first_step];
        if (first.file != script.file || first.function != script.function) {
            here.fail("this script and that on line " + std::to_string(first.line) +
                      " would both be the action " + io::excerpt(name) + "; rename one");
        }
        places.emplace(name, here.place());
        steps[i]->program =
            i == first_step ? bindings::host_action(name) : steps[first_step]->program;
    }
    if (!steps.empty()) bindings::allow_host_actions(scenario.options);
    return places;
}

ScenarioMap take_drawn_map(io::ScenarioData& scenario) {
    ScenarioMap map{.size = scenario.map.size,
                    .tiles = std::move(scenario.map.tiles),
                    .neighbours = scenario.options.map.neighbours,
                    .voxel = scenario.options.map.voxel,
                    .movers = std::move(scenario.movement.classes),
                    .links = std::move(scenario.links),
                    .mover_names = std::move(scenario.movement.movers)};
    for (const io::Surface& surface : scenario.movement.surfaces)
        map.surface_names.push_back(surface.name);
    return map;
}

ScenarioContents read_scenario_contents(std::string_view bytes, std::string_view file_name,
                                        std::optional<io::GameNames> game) {
    const std::filesystem::path file = io::path_from_utf8(file_name);
    io::check_file_size(bytes.size(), io::most_scenario_megabytes, file);
    const std::string text = io::plain_text(std::string(bytes), file);
    TextOnlyHost host(game);
    io::ScenarioData scenario;
    io::read_scenario_text(text, file, host, scenario);
    warn_of_loose_accents(text, scenario);

    ScenarioContents contents;
    contents.actions = bind_script_steps(scenario);
    if (!game) contents.map = take_drawn_map(scenario);
    contents.options = std::move(scenario.options);
    contents.options.map = {};
    contents.warnings = std::move(scenario.warnings);
    for (io::Entry& entry : scenario.entries) {
        contents.commands.push_back(
            {std::move(entry.command), entry.schedule, scenario.at(entry.origin).place()});
    }
    contents.option_places.emplace("", scenario.at(scenario.origin).place());
    for (const auto& [field, line] : scenario.origin.keys)
        contents.option_places.emplace(field, scenario.at(line).place());
    return contents;
}

}  // namespace

nav::GridOptions ScenarioMap::grid_options() const {
    return {size, tiles, neighbours, voxel, movers, links};
}

Error ScenarioContents::locate(Error error) const {
    auto place = option_places.find(error.field);
    if (place == option_places.end()) place = option_places.find("");
    if (place != option_places.end()) error.message.insert(0, place->second + ": ");
    return error;
}

ScenarioContents read_scenario(std::string_view text, std::string_view file_name,
                               std::span<const std::string> mover_names,
                               std::span<const std::string> surface_names) {
    const io::GameNames game{mover_names, surface_names};
    return bindings::check(
        io::catching([&] { return read_scenario_contents(text, file_name, game); }));
}

ScenarioContents read_scenario_with_map(std::string_view text, std::string_view file_name) {
    return bindings::check(
        io::catching([&] { return read_scenario_contents(text, file_name, std::nullopt); }));
}

}  // namespace throng::godot
