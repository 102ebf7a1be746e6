// A colony as every binding drives it. docs/c-api.md lists the keys.
#pragma once

#include "record.hpp"
#include "throng/colony/colony.hpp"

namespace throng::bindings {

/// Returns the options that make a copy of the grid. They point into `tiles`.
nav::GridOptions options_of(const nav::Grid& grid, std::vector<nav::Tile>& tiles);
/// On a copy of the grid. `options` has what belongs to the host.
colony::Colony found_colony(const nav::Grid& grid, Record& settings, colony::ColonyOptions options);

/// `table` and the keys are those of a scenario file.
std::pair<colony::Command, colony::Schedule> command_of(std::string_view table,
                                                        const Record& record);
/// Gives the command's number.
std::uint64_t submit(colony::Colony& colony, std::string_view table, const Record& record);

/// A line for each.
std::string to_text(std::span<const colony::Explanation> explanations);

}  // namespace throng::bindings
