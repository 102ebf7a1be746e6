// The audit of scaffolds, and of the jobs that wait for support.
#pragma once

#include "state/colony_state.hpp"
#include "throng/core/detail/findings.hpp"

namespace throng::colony {

void audit_construction(const ColonyState& state, detail::Findings& findings);

}  // namespace throng::colony
