// The objects of a Tiled map, as the tables that a scenario would have for them.
#pragma once

#include "map_reader.hpp"
#include "toml_reader.hpp"

namespace throng::io {

/// Only translates: the command's own reader checks the keys and their types. Of the optional
/// properties it takes only those that the command has. `here` is the object.
toml::table table_of(const MapObject& object, Location here);

}  // namespace throng::io
