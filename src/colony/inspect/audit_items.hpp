// The audit of variants, kits, owners, and the units that are set aside for jobs.
#pragma once

#include "state/colony_state.hpp"
#include "throng/core/detail/findings.hpp"

namespace throng::colony {

void audit_items(const ColonyState& state, detail::Findings& findings);

}  // namespace throng::colony
