// The `[[tables]]` of a scenario file.
#pragma once

#include "scenario_host.hpp"
#include "toml_reader.hpp"

namespace throng::io {

std::vector<std::string_view> command_table_names();

/// Reads one table of that name, which messages call `title`. It checks keys and types. What the
/// values may be is the colony's business.
Entry read_entry(std::string_view name, const Value& value, const std::string& title,
                 const Movement& movement);

/// The objects of the scenario's map come before its own tables of the same kind.
void read_commands(const Table& document, const ScenarioHost& host, ScenarioData& scenario);

Origin origin_of(const Table& table);

}  // namespace throng::io
