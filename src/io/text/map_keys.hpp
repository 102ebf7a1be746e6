// The top-level keys of a scenario that give its map.
#pragma once

#include "scenario_host.hpp"
#include "toml_reader.hpp"

namespace throng::io {

/// Reads `tiles`, or has the host read `map`.
void read_terrain(const Table& table, ScenarioHost& host, ScenarioData& scenario);
/// Call once the commands have been read. Fills the options' map.
void read_map_options(const Table& table, ScenarioData& scenario);

}  // namespace throng::io
