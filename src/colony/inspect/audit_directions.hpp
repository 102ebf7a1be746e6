// The audit of orders, of jobs on targets, and of the beds that downed workers have claimed.
#pragma once

#include "ai/ai_state.hpp"
#include "state/colony_state.hpp"
#include "throng/core/detail/findings.hpp"

namespace throng::colony {

/// `ai` may be null.
void audit_orders(const ColonyState& state, const AiState* ai, detail::Findings& findings);
void audit_targets(const ColonyState& state, detail::Findings& findings);

}  // namespace throng::colony
