// What overlays, sight, hexagons and the repair of flow fields cost. They have no peer.
#pragma once

#include "nav_race.hpp"

namespace throng::bench {

void time_features(const Course& course);

}  // namespace throng::bench
