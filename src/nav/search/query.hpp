// What a query asks for, as far as that is known without a search.
#pragma once

#include "layer/grid_state.hpp"
#include "map/overlay_state.hpp"
#include "throng/core/detail/pool.hpp"
#include "throng/nav/pathfinder.hpp"

namespace throng::nav {

/// An error that names the field if the query makes no sense on this grid.
Result<> check_query(const GridState& grid, const PathQuery& query);

inline std::span<const Position> targets_of(const PathQuery& query) {
    return query.any_of.empty() ? std::span(&query.to, 1) : query.any_of;
}

/// Whether an edit that is off the path can keep its end from meeting the goal.
inline bool needs_sight(const PathQuery& query) {
    return query.range != 0 && !query.away && query.sight != Sight::ignored;
}

/// Whether a mover at `p` has met the query's goal.
bool is_met(const MoverLayer& layer, const PathQuery& query, Position p);

/// Returns the answer that consists of these tiles, which can be walked.
Path path_along(const MoverLayer& layer, const PathQuery& query, std::span<const Position> tiles);

/// Writes all of a query but its overlay.
void write_query(detail::Writer& out, const PathQuery& query);
/// Reads what `write_query` wrote. Its `any_of` points into `targets`. It has not been checked.
PathQuery read_query(detail::Reader& in, std::pmr::vector<Position>& targets);

}  // namespace throng::nav
