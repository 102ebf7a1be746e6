// `[surfaces]` and `[movers]` in a scenario file.
#pragma once

#include "scenario_data.hpp"
#include "toml_reader.hpp"

namespace throng::io {

Movement read_movement(const Table& scenario);

Result<Mover> find_mover(std::string_view name, const Movement& movement);

}  // namespace throng::io
