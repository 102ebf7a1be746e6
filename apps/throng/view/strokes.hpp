// What a drag with a tool tells the colony.
#pragma once

#include "frame.hpp"
#include "throng/colony/colony.hpp"

namespace throng::view {

/// Returns the commands for the part of a stroke that is on the map, or an error that says why
/// there are none.
Result<std::vector<colony::Command>> commands_for(const Stroke& stroke,
                                                  const colony::Colony& colony);

}  // namespace throng::view
