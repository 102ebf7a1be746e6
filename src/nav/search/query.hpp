// What a query asks for, as far as that is known without a search.
#pragma once

#include <vector>

#include "layer/grid_state.hpp"
#include "throng/nav/pathfinder.hpp"

namespace throng::nav {

/// An error that names the field if the query makes no sense on this grid.
Result<> check_query(const GridState& grid, const PathQuery& query);

inline std::span<const Position> targets_of(const PathQuery& query) {
    return query.any_of.empty() ? std::span(&query.to, 1) : query.any_of;
}

/// Whether a mover at `p` has met the query's goal by way of `target`.
bool meets(const MoverLayer& layer, const PathQuery& query, Position target, Position p);

/// Fills `ends` with the tiles that can be reached from the start, which is open, and by which a
/// mover from outside can first meet the goal. If there is none, `areas` holds all that can be
/// reached, in order.
void find_ends(const MoverLayer& layer, const PathQuery& query, std::pmr::vector<Area>& areas,
               std::pmr::vector<Position>& ends);

}  // namespace throng::nav
