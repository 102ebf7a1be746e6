// The tables of a scenario that give workers minds.
#pragma once

#include "scenario_data.hpp"
#include "toml_reader.hpp"

namespace throng::io {

/// `[needs]`, `[[trees.NAME]]`, `[minds]` and `scripts`.
void read_behaviour(const Table& table, ScenarioData& scenario);

}  // namespace throng::io
