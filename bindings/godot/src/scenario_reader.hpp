// Reads a scenario (docs/scenarios.md) from its text, with the reader that `throng` itself uses.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/colony/colony.hpp"

namespace throng::godot {

struct ScenarioCommand {
    colony::Command command{};
    colony::Schedule schedule{};
    std::string place{};  ///< "file:line".
};

/// The map that a scenario's `tiles` draw.
struct ScenarioMap {
    nav::Size size{};
    std::vector<nav::Tile> tiles{};
    std::int32_t neighbours = 8;
    bool voxel = false;
    std::vector<nav::MoverClass> movers{};
    std::vector<nav::Link> links{};
    std::vector<std::string> mover_names{};
    std::vector<std::string> surface_names{};

    /// Returns options that point into this map.
    [[nodiscard]] nav::GridOptions grid_options() const;
};

struct ScenarioContents {
    /// The settings, kinds, filters, biases, behaviour and doors. Its `map` is empty.
    colony::ColonyOptions options{};
    /// In the order in which to submit them. Positions count from the map's corner.
    std::vector<ScenarioCommand> commands{};
    /// What is allowed but looks like a mistake. Each starts with the file and the line.
    std::vector<std::string> warnings{};
    /// The host actions that its trees run, each with the place of the first step that does.
    std::map<std::string, std::string> actions{};
    /// Only `read_scenario_with_map` gives one.
    std::optional<ScenarioMap> map{};
    /// The place of each part of `options` by its `Error::field`, and under "" that of the whole.
    std::map<std::string, std::string> option_places{};

    /// Puts the file and the line before an error that `Colony::create` gave for `options`.
    [[nodiscard]] Error locate(Error error) const;
};

/// Reads a scenario in UTF-8 for a map that the game has, which takes the place of the scenario's
/// `map` or `tiles`. The names are those of that map's movers and surfaces, by number. The first of
/// each list also goes by the built-in name, "walker" or "ground", and a list may be empty.
/// Throws a `bindings::Refusal` whose message starts with the file and the line.
ScenarioContents read_scenario(std::string_view text, std::string_view file_name,
                               std::span<const std::string> mover_names,
                               std::span<const std::string> surface_names = {});

/// Reads a scenario in UTF-8 for a game that has no map, so the text must have `tiles`.
/// Throws a `bindings::Refusal` whose message starts with the file and the line.
ScenarioContents read_scenario_with_map(std::string_view text, std::string_view file_name);

}  // namespace throng::godot
