// The objects of a Tiled map, as the tables that a scenario would have for them.
#pragma once

#include "map_reader.hpp"
#include "text/scenario_data.hpp"

namespace throng::io {

/// Adds the object's commands to the scenario's.
void read_object(const MapObject& object, ScenarioData& scenario);

}  // namespace throng::io
