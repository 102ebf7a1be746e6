// Shortest paths, and the other questions about a grid that take a search.
//
//     nav::Pathfinder finder(grid);
//     nav::Path path = finder.find({.from = {0, 0}, .to = {40, 7}}).value();
//     if (path.reached) follow(path.tiles);
//
// A pathfinder is scratch memory and nothing else, so give each thread its own and reuse it: once
// warm, a query allocates and clears nothing. Answers depend only on the query and on the grid as
// it is now. The grid must outlive it, and must not be edited during a query.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>

#include "throng/core/detail/memory.hpp"
#include "throng/nav/cost_overlay.hpp"
#include "throng/nav/grid.hpp"

namespace throng::nav {

struct PathQuery {
    Position from{};
    Position to{};
    /// End beside `to`, which may itself be a wall: see `Grid::stands`.
    bool beside = false;
    /// If the goal is out of reach, go to the reachable tile nearest to `to` in a straight line (a
    /// level counts as one tile). Among equals, to the one with the cheapest walk.
    bool closest = false;
    /// Plan a long trip over chunks first, which is far less work. The path is then not always the
    /// shortest: docs/performance.md says by how much. What it reaches is the same.
    bool fast = false;
    /// End on any tile of the level of `to` that is at most this far from it in a straight line,
    /// and from which `to` is in sight. On hexagons it counts steps. Not together with `beside`.
    std::int32_t range = 0;
    /// If it is not empty it takes the place of `to`, and the path goes to whichever is cheapest.
    std::span<const Position> any_of{};
    Mover mover{};
    /// What must not lie between a goal in range and its target: see `Grid::can_see`.
    Sight sight = Sight::no_walls;
    /// Flee: end on a tile that is further than `range` from `to`, or from all of `any_of`,
    /// whatever lies between. A level counts as one tile. If there is none, `closest` goes as far
    /// as it can.
    bool away = false;
    /// Extra costs that the path weighs against its length. Null for none.
    const CostOverlay* costs = nullptr;
};

struct Path {
    /// False is an answer, not an error. So is starting on a wall.
    bool reached = false;
    /// The search was cut short by its limit, so whether there is a way is not known.
    bool gave_up = false;
    /// Start and end included, so never empty. Valid until the pathfinder's next query.
    std::span<const Position> tiles{};
    /// The sums of `Step::cost`, for the steps that are not diagonal and those that are.
    std::int64_t straight_cost = 0;
    std::int64_t diagonal_cost = 0;
    /// The work that the search took. 0 if none was needed, as for a goal in another area.
    std::int64_t expansions = 0;
    /// The index in `PathQuery::any_of` of the one that it ends at, or nearest to.
    std::size_t target = 0;
    /// The sums of `Step::discount`, as for the costs. No figure here includes an overlay's costs.
    std::int64_t straight_discount = 0;
    std::int64_t diagonal_discount = 0;

    /// Returns the cost in steps on even ground, for display. Keep floating point out of a
    /// simulation that must be deterministic.
    [[nodiscard]] double length() const;
};

using Patch = TilePatch;
using Cut = MapCut;

class GoalTiles;

class Pathfinder {
public:
    explicit Pathfinder(const Grid& grid, std::pmr::memory_resource* memory = nullptr);
    Pathfinder(Pathfinder&&) noexcept;
    Pathfinder& operator=(Pathfinder&&) noexcept;
    ~Pathfinder();

    /// Fails only if a position is off the map, or the goal or the mover is not valid. Gives up
    /// after `most_expansions`; to go on in a later frame instead, use a PathService.
    Result<Path> find(const PathQuery& query, std::int64_t most_expansions = INT64_MAX);

    /// Finds the cheapest path that never steps onto a tile which `avoids` holds for, such as one
    /// in a fire. From a start among such tiles it soon leaves them. It reads neither `closest` nor
    /// `fast`, and looks at every tile on its way, so give it a limit.
    Result<Path> find_around(const PathQuery& query, FunctionRef<bool(Position)> avoids,
                             std::int64_t most_expansions);

    /// The corners of a path with straight legs at any angle, its ends included, for movers that
    /// are not bound to tiles. A leg touches no wall, and a short cut crosses no dearer ground than
    /// the tiles that it replaces. Climbs and links are kept. Valid until the next call. Fails if
    /// `tiles` cannot be walked.
    Result<std::span<const Position>> smooth(std::span<const Position> tiles, Mover mover = {});

    /// What it would do to put a wall, or another tile, at `at`. The cost follows the smaller
    /// sides, and if they have a link, the number of links and chunks. Valid until the next call.
    Result<Cut> cut_off_by(Position at, Mover mover = {}, Tile tile = wall);

private:
    friend class Pursuit;
    [[nodiscard]] const GridState& grid() const;
    GoalTiles& goal_tiles();

    struct Scratch;
    detail::Owned<Scratch> scratch_;
};

}  // namespace throng::nav
