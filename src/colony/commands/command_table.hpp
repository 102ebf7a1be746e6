// Finds the type of a command.
#pragma once

#include "commands/command_type.hpp"

namespace throng::colony {

/// Returns every type, in the order of their tags.
std::span<const CommandType* const> command_types();
const CommandType& type_of(const Command& command);

}  // namespace throng::colony
