// Makes a colony's commands of dictionaries, which may hold cells, handles, names and resources.
#pragma once

#include "node.hpp"

namespace throng::godot {

using ScheduledCommand = std::pair<colony::Command, colony::Schedule>;

/// Returns the sort of thing whose id a command takes under this key.
Sort sort_of_key(std::string_view key);

/// Returns one command, or several if it clears an area of slanted cells. Beside the keys of the
/// table, `fields` may have "KEY_level" for each that is a position.
std::vector<ScheduledCommand> commands_of(ColonyNode& node, const std::string& table,
                                          const Dictionary& fields);

}  // namespace throng::godot
