// What the reader of a scenario's text leaves to the program that it is in.
#pragma once

#include "scenario_data.hpp"

namespace throng::io {

/// The names that a game has for the movers and the surfaces of its own map, by number.
struct GameNames {
    std::span<const std::string> movers{};
    std::span<const std::string> surfaces{};
};

/// A map file, as a scenario names it.
struct MapName {
    MapOptions options{};  ///< Without the project, whose file is still to be found.
    std::string project{};
    std::string file{};
    Location where{};
};

class ScenarioHost {
public:
    virtual ~ScenarioHost() = default;

    /// Gives the names of a game's map, if that takes the place of the scenario's.
    [[nodiscard]] virtual std::optional<GameNames> game() const { return std::nullopt; }
    /// Fills the scenario's map from the file, unless a game has the map.
    virtual void read_map_file(const MapName& name, ScenarioData& scenario) = 0;
    /// Adds the commands for those of that file's objects that belong to this table.
    virtual void add_map_objects(std::string_view /*table*/, ScenarioData& /*scenario*/) const {}
    /// Returns the same text for names that a reader would take for the same.
    [[nodiscard]] virtual std::string fold_name(std::string_view name) const {
        return lower_case(trim(name));
    }
};

}  // namespace throng::io
