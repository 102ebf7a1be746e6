// `[surfaces]` and `[movers]` in a scenario file.
#pragma once

#include "scenario_data.hpp"
#include "toml_reader.hpp"

namespace throng::io {

Movement read_movement(const Table& scenario);

/// `value` is the name of a mover.
Mover read_mover(const Value& value, const Movement& movement);

}  // namespace throng::io
