// A world as bytes, between two ticks.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

/// All but its rules and its grid.
void save_world(detail::Writer& out, const World& world);
/// Into a new world with those.
Result<> load_world(detail::Reader& in, World& world);

void save_minds(detail::Writer& out, const World& world);
Result<> load_minds(detail::Reader& in, World& world);

}  // namespace throng::colony
