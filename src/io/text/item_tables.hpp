// Reads what a scenario says of its items: [kinds] and [[filters]].
#pragma once

#include "scenario_data.hpp"
#include "toml_reader.hpp"

namespace throng::io {

/// Call once the commands have been read. Fills the options' kinds and filters.
void read_item_options(const Table& table, ScenarioData& scenario);

}  // namespace throng::io
