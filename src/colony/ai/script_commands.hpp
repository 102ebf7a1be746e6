// Makes a command of the keys and values that a script passes.
#pragma once

#include "throng/colony/commands.hpp"
#include "throng/minds/program.hpp"

namespace throng::colony {

/// `pairs` has a key before each value. A list repeats its key for each element, and a table of
/// counts has keys such as "needs.log". A position without a level is on `level`.
Result<Command> read_script_command(std::string_view table, std::span<const minds::Value> pairs,
                                    std::int32_t level);

}  // namespace throng::colony
