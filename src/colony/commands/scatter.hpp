// Where the copies of a command go.
#pragma once

#include "commands/command_run.hpp"
#include "commands/scatter_tiles.hpp"

namespace throng::colony {

/// Whether it is one stockpile that covers areas.
inline bool fills_area(const ScatterRequest& request) {
    return request.purpose == ScatterRequest::Purpose::stockpile &&
           (request.where.area || !request.areas.empty()) && !request.where.count;
}

/// Calls `place` with a position for each copy, until it returns false. Warns if tiles run out,
/// and handles the board's changes after each.
void for_each_copy(CommandRun& run, const ScatterRequest& request,
                   FunctionRef<bool(Position)> place);

/// Likewise, for copies that do not keep each other off a tile. Each call has many, and returns
/// whether to go on.
void for_each_batch(CommandRun& run, const ScatterRequest& request,
                    FunctionRef<bool(std::span<const Position>)> place);

/// For a command that names no tile: gives each of its copies a random one, as it is asked.
///
/// It tries the guesses to come on every core, and then takes them in order as if one by one.
class Scatter {
public:
    Scatter(CommandRun& run, const ScatterRequest& request);

    /// Returns nothing at the end, with a warning if tiles have run out. Use each tile before
    /// asking for the next.
    std::optional<Position> next();
    /// Draws a tile without counting it as a copy. Empty, with no warning, if they have run out.
    std::optional<Position> pick();

    /// Whether a tile suits now. One that was drawn may not, once edits that waited are made.
    [[nodiscard]] bool would_draw(Position at) const { return tiles_.has(at); }
    /// Takes back the last copy, whose tile did not suit after all.
    void retry() { ++left_; }

private:
    /// Fills the scratch lists with about as many guesses as the copies will take.
    void guess_more();
    std::optional<Position> pick_from_list();

    CommandRun& run_;
    ScatterTiles tiles_;
    std::int64_t count_;
    std::int64_t left_;

    std::int64_t guesses_ = 0;
    std::int64_t hits_ = 0;
    /// It guesses while that is cheaper than listing the tiles would be. Only the list can tell
    /// that they have run out.
    std::int64_t misses_left_;
    std::size_t next_drawn_ = 0;
    bool is_listed_ = false;
};

}  // namespace throng::colony
