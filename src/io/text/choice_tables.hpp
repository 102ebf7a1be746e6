// The keys and tables of a scenario that say who does what.
#pragma once

#include "scenario_data.hpp"
#include "toml_reader.hpp"

namespace throng::io {

/// The top-level keys, and `[[biases]]`.
void read_choice_options(const Table& table, ScenarioData& scenario);

}  // namespace throng::io
