// Finds a walk round a few obstacles without a queue, in a band along the straight line.
#pragma once

#include "distances/stands.hpp"

namespace throng::nav {

/// How far apart along x or y the ends of a sweep may be.
inline constexpr int longest_sweep = 255;

/// Returns at least the length of some walk between two tiles that keeps to even ground on their
/// level, or `no_way` if it finds none that is within `most_detour` of a straight line. It misses
/// walks that turn back, or stray over 28 tiles from the line.
Distance sweep_for_walk(const Terrain& terrain, Position from, Position to, Distance most_detour);

}  // namespace throng::nav
