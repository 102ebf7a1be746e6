// Adds kinds, needs and trees to a colony that already runs.
#pragma once

#include "simulation.hpp"

namespace throng::colony {

/// Does what `Colony::define` says.
Result<> add_definitions(Simulation& simulation, const Definitions& given);

inline bool has_behaviour(const Definitions& definitions) {
    return !definitions.needs.empty() || !definitions.trees.empty();
}

}  // namespace throng::colony
