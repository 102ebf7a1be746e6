// Turns a scenario's text into settings and commands. This folder opens no file, and needs only the
// headers of toml++ and fmt, so the Godot add-on compiles it for every platform too.
#pragma once

#include "scenario_host.hpp"

namespace throng::io {

inline constexpr std::size_t most_scenario_megabytes = 64;

/// Fills an empty `scenario` from what `plain_text` gave, or throws a `Failure`. It is filled in
/// place because its options point into it. `file` serves only for messages.
void read_scenario_text(std::string_view text, const std::filesystem::path& file,
                        ScenarioHost& host, ScenarioData& scenario);

/// Returns the steps that run scripts, in the order of `ScenarioData::programs`.
std::vector<colony::steps::Run*> script_steps(colony::Behaviour& behaviour);

}  // namespace throng::io
