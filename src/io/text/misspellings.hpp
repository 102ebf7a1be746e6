// Names that need no declaring, so that a slip of the pen makes a new one.
#pragma once

#include "scenario_host.hpp"

namespace throng::io {

/// Adds a warning for each job type, kind or tag that leads nowhere and is nearly another.
void warn_of_misspellings(ScenarioData& scenario, const ScenarioHost& host);

}  // namespace throng::io
