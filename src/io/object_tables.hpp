// The objects of a Tiled map, as the tables that a scenario would have for them.
#pragma once

#include "map_reader.hpp"
#include "toml_reader.hpp"

namespace throng::io {

/// Only translates: the command's own reader checks the keys and their types. Of the optional
/// properties it takes only `keys`. `here` is the object.
toml::table table_of(const MapObject& object, std::span<const std::string_view> keys,
                     Location here);

}  // namespace throng::io
