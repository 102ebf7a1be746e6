// `throng path --walk`: one unit that goes a step at a time, while the map changes around it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "commands.hpp"
#include "throng/nav/pathfinder.hpp"

namespace throng::cli {

struct TimedEdit {
    std::int64_t after_steps = 0;
    nav::TileEdit edit{};
};

struct Walk {
    std::vector<Position> tiles;
    bool reached = false;
    double length = 0;
    std::int64_t searches = 0;  ///< Or, for a flow field, the tiles that its repairs looked at.
    std::size_t edits_made = 0;
    bool is_walled_in = false;  ///< An edit has closed the tile that it is on.
};

/// Walks until the unit arrives, or can only wait and no edit is left. The edits are in order. With
/// `reloads`, everything is saved and loaded again before each step. That changes nothing.
Walk walk(const nav::Grid& grid, const nav::PathQuery& query, Guide guide,
          std::span<const TimedEdit> edits, bool reloads);

}  // namespace throng::cli
