// The totals and the report.
#pragma once

#include "inspect/explain.hpp"

namespace throng::colony {

inline Totals totals_of(const Totals& counted, const JobStore& jobs) {
    Totals totals = counted;
    totals.jobs_open = jobs.size();
    return totals;
}

/// Leaves out the hash. `ai` may be null.
Report report_of(const ColonyState& state, const AiState* ai, const Explainer& explainer);

}  // namespace throng::colony
