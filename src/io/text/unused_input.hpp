// What a scenario says that can have no effect.
#pragma once

#include "scenario_data.hpp"

namespace throng::io {

/// Checks of pairs stop after about a tenth of a second.
inline constexpr std::int64_t most_comparisons = 10'000'000;

/// Adds a warning for each definition that nobody has, and each command that can change nothing.
void warn_of_unused(ScenarioData& scenario);

/// The same for links, while those that the map starts with are still among the commands.
void warn_of_dead_links(ScenarioData& scenario);

/// A warning about the commands that a run of `end` ticks does not reach, if there are any.
std::optional<std::string> find_late_commands(const ScenarioData& scenario, colony::Tick end);

template <class Visit>
void for_each_node(const colony::Node& node, const Visit& visit) {
    visit(node);
    for (const colony::Node& child : node.children) for_each_node(child, visit);
}

}  // namespace throng::io
