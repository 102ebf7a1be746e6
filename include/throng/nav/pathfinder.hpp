// Shortest paths, and the other questions about a grid that take a search.
//
//     nav::Pathfinder finder(grid);
//     nav::Path path = finder.find({.from = {0, 0}, .to = {40, 7}}).value();
//     if (path.reached) follow(path.tiles);
//
// A pathfinder is scratch memory and nothing else, so give each thread its own and reuse it: once
// warm, a query allocates and clears nothing. Answers depend only on the query and on the tiles as
// they are now. The grid must outlive it, and must not be edited during a query.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>

#include "throng/core/detail/memory.hpp"
#include "throng/nav/grid.hpp"

namespace throng::nav {

struct PathQuery {
    Position from{};
    Position to{};
    /// End on one of the four tiles beside `to`, which may itself be a wall.
    bool beside = false;
    /// If the goal is out of reach, go to the reachable tile nearest to `to` in a straight line (a
    /// level counts as one tile). Among equals, to the one with the cheapest walk.
    bool closest = false;
    /// Accept a path up to 10% longer than the shortest, to search less.
    bool fast = false;
    /// End on any tile of the level of `to` that is at most this far from it in a straight line,
    /// whatever lies between. Not together with `beside`.
    std::int32_t range = 0;
    /// If it is not empty it takes the place of `to`, and the path goes to whichever is cheapest.
    std::span<const Position> any_of{};
};

struct Path {
    /// False is an answer, not an error. So is starting on a wall.
    bool reached = false;
    /// Start and end included, so never empty. Valid until the pathfinder's next query.
    std::span<const Position> tiles{};
    /// The costs of the tiles entered by straight and ladder steps, and by diagonal ones.
    std::int64_t straight_cost = 0;
    std::int64_t diagonal_cost = 0;
    /// The work that the search took. 0 if none was needed, as for a goal in another area.
    std::int64_t expansions = 0;
    /// The index in `PathQuery::any_of` of the one that it ends at, or nearest to.
    std::size_t target = 0;

    /// For display. Keep floating point out of a simulation that must be deterministic.
    [[nodiscard]] double length() const;
};

/// Some of the tiles in a square of 16 by 16.
struct Patch {
    static constexpr std::int32_t side = 16;

    Position corner{};  ///< Its x and y are multiples of `side`.
    /// Bit x of `rows[y]` stands for the tile at `corner + {x, y}`.
    std::array<std::uint16_t, side> rows{};
};

class Pathfinder {
public:
    explicit Pathfinder(const Grid& grid, std::pmr::memory_resource* memory = nullptr);
    Pathfinder(Pathfinder&&) noexcept;
    Pathfinder& operator=(Pathfinder&&) noexcept;
    ~Pathfinder();

    /// Fails only if a position is off the map, or the goal is not valid.
    Result<Path> find(const PathQuery& query);

    /// The corners of a path with straight legs at any angle, its ends included, for movers that
    /// are not bound to tiles. A leg touches no wall, and a short cut crosses no dearer ground than
    /// the tiles that it replaces. Valid until the next call. Fails if `tiles` cannot be walked.
    Result<std::span<const Position>> smooth(std::span<const Position> tiles);

    /// The tiles that a wall at `at` would cut off from the largest part of their area: none if it
    /// would split nothing. The cost follows the smaller parts. Valid until the next query.
    Result<std::span<const Patch>> cut_off_by(Position at);

private:
    struct Scratch;
    detail::Owned<Scratch> scratch_;
};

}  // namespace throng::nav
