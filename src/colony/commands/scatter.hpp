// Where the copies of a command go.
#pragma once

#include "commands/command_run.hpp"
#include "commands/scatter_tiles.hpp"

namespace throng::colony {

/// Whether it is one stockpile that covers an area.
inline bool fills_area(const ScatterRequest& request) {
    return request.purpose == ScatterRequest::Purpose::stockpile && request.where.area &&
           !request.where.count;
}

/// Calls `place` with a position for each copy, until it returns false. Warns if tiles run out,
/// and handles the board's changes after each.
void for_each_copy(CommandRun& run, const ScatterRequest& request,
                   FunctionRef<bool(Position)> place);

/// For a command that names no tile: gives each of its copies a random one, as it is asked.
class Scatter {
public:
    Scatter(CommandRun& run, const ScatterRequest& request);

    /// Empty at the end, with a warning if tiles have run out. Use each before asking for the next.
    std::optional<Position> next();
    /// Draws a tile without counting it as a copy. Empty, with no warning, if they have run out.
    std::optional<Position> pick();

private:
    void look_ahead();
    std::optional<Position> guess();
    std::optional<Position> pick_from_list();

    CommandRun& run_;
    World& world_;
    ScatterTiles tiles_;
    std::int64_t count_;
    std::int64_t left_;
    /// It guesses while that is cheaper than listing the tiles would be. Only the list can tell
    /// that they have run out.
    std::uint32_t misses_left_;
    bool is_listed_ = false;
    Random scout_;  ///< Runs ahead, so that the tiles to come are on their way to the cache.
};

}  // namespace throng::colony
