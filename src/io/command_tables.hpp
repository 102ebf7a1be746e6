// The `[[tables]]` of a scenario file.
#pragma once

#include "scenario_data.hpp"
#include "toml_reader.hpp"

namespace throng::io {

std::vector<std::string_view> command_table_names();

/// Checks keys and types. What the values may be is the colony's business.
std::vector<Entry> read_commands(const Table& scenario);

Origin origin_of(const Table& table);

}  // namespace throng::io
