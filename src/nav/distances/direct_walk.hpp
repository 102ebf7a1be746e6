// Most walks in a colony are as short as a straight line. Measuring them needs no search.
#pragma once

#include "distances/stands.hpp"

namespace throng::nav {

/// Returns the length of the straight line between two tiles if a path on even ground is as short,
/// or else `no_way`. It may miss one over 56 tiles long.
Distance direct_walk(const Terrain& terrain, Position from, Position to);

}  // namespace throng::nav
