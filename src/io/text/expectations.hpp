// The `[expect]` table of a scenario.
#pragma once

#include "scenario_data.hpp"
#include "toml_reader.hpp"

namespace throng::io {

std::vector<Expectation> read_expectations(const Value& table, const ScenarioData& scenario);

/// What the run gave instead, or nothing if it meets the expectation.
std::optional<std::string> find_mismatch(const Expectation& expectation,
                                         const colony::Report& report, const Timings& timings);

}  // namespace throng::io
