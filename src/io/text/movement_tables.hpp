// `[surfaces]` and `[movers]` in a scenario file.
#pragma once

#include "scenario_host.hpp"
#include "toml_reader.hpp"

namespace throng::io {

/// With a game's map, the scenario can describe only the surfaces and movers that this has.
Movement read_movement(const Table& scenario, const std::optional<GameNames>& game);

Result<Mover> find_mover(std::string_view name, const Movement& movement);

}  // namespace throng::io
