// The keys and tables of a scenario that say who does what.
#pragma once

#include "scenario_data.hpp"
#include "toml_reader.hpp"

namespace throng::io {

/// `does`, `skills`, `zone` and `range`.
colony::Retrain read_training(const Table& table);
colony::Command read_zone(const Table& table, const Movement& movement);
colony::Command read_preference(const Table& table, const Movement& movement);
/// The top-level keys, and `[[biases]]`.
void read_choice_options(const Table& table, ScenarioData& scenario);

}  // namespace throng::io
