// The `[[tables]]` of a scenario file.
#pragma once

#include "map_reader.hpp"
#include "scenario_data.hpp"
#include "toml_reader.hpp"

namespace throng::io {

std::vector<std::string_view> command_table_names();

/// Checks keys and types. What the values may be is the colony's business. The objects of the
/// scenario's map come before its own tables of the same kind.
std::vector<Entry> read_commands(const Table& document, std::span<const MapObject> objects,
                                 const ScenarioData& scenario);

Origin origin_of(const Table& table);

}  // namespace throng::io
