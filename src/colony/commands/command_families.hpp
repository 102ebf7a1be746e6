// The types of command that each file of this folder defines.
#pragma once

#include "commands/command_type.hpp"

namespace throng::colony {

std::span<const CommandType> map_commands();
std::span<const CommandType> item_commands();
std::span<const CommandType> stockpile_commands();
std::span<const CommandType> job_commands();
std::span<const CommandType> worker_commands();
std::span<const CommandType> user_value_commands();
std::span<const CommandType> worker_update_commands();
std::span<const CommandType> job_update_commands();
std::span<const CommandType> order_commands();
std::span<const CommandType> mind_commands();
std::span<const CommandType> trait_commands();

}  // namespace throng::colony
