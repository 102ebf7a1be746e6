// A path that keeps off tiles which the caller names. Jumps cannot know of those, so this is plain
// A*.
#pragma once

#include "search/goal_tiles.hpp"
#include "search/node_store.hpp"

namespace throng::nav {

class AvoidingSearch {
public:
    AvoidingSearch(const GridState& grid, Memory* memory)
        : grid_(grid),
          nodes_(grid.tiles.size(), memory),
          ends_(memory),
          tiles_(memory),
          flood_(memory),
          flooded_(grid.tiles.size(), memory) {}

    /// See `Pathfinder::find_around`. The query has been checked.
    Path run(const PathQuery& query, FunctionRef<bool(Position)> avoids,
             std::int64_t most_expansions);

private:
    enum class Flood : std::uint8_t { goes_on, has_met, is_shut_in };

    Flood flood_from_ends(const Terrain& terrain, FunctionRef<bool(Position)> avoids);
    Path trace(const PathQuery& query, NodeStore::NodeId end, std::int64_t expansions);

    const GridState& grid_;
    NodeStore nodes_;
    GoalTiles ends_;
    std::pmr::vector<Position> tiles_;
    std::pmr::vector<Position> flood_;  ///< The tiles that lead to an end, as far as is known.
    std::size_t next_to_flood_ = 0;
    NodeStore flooded_;
};

}  // namespace throng::nav
