// Mistakes that show only in a scenario as a whole, which a colony, taking commands one at a time,
// could only warn of when it got there.
#pragma once

#include <set>

#include "scenario_data.hpp"

namespace throng::io {

/// Throws for the first. The likely mistakes are in misspellings.hpp and unused_input.hpp.
void cross_check(const ScenarioData& scenario);

using NameSet = std::set<std::string_view>;

template <class WorkersOrJobs>
NameSet names_in(const ScenarioData& scenario) {
    NameSet names;
    for_each_command<WorkersOrJobs>(scenario, [&](const WorkersOrJobs& command, const Entry&) {
        if (!command.name.empty()) names.insert(command.name);
    });
    return names;
}

/// Fails with "there is no `what` named ...", and a suggestion.
void require_known(const NameSet& known, std::string_view name, std::string_view what,
                   Location where);

}  // namespace throng::io
