// What a drag with a tool tells the colony.
#pragma once

#include <set>

#include "frame.hpp"

namespace throng::view {

/// `marked` has the tiles that earlier strokes of this tick have given a job, and gets these.
Result<std::vector<colony::Command>> commands_for(const Stroke& stroke,
                                                  const colony::Snapshot& world,
                                                  std::set<Position>& marked);

}  // namespace throng::view
