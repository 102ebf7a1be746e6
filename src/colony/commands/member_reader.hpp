// Reads the value of one key of a record into a member of a command.
#pragma once

#include "commands/fields.hpp"
#include "throng/colony/command_info.hpp"

namespace throng::colony {

Result<> read_member(Member member, const Field& field, const Data& data,
                     const ReadOptions& options);

}  // namespace throng::colony
