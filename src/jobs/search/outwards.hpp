// Visits many things of a selection, where asking for the nearest again and again would be
// quadratic.
#pragma once

#include "search/nearest.hpp"

namespace throng::jobs {

/// Visits each thing once, in an order that no result may depend on.
void for_each_selected(const BoardData& data, const Selection& selection,
                       FunctionRef<void(const Record&)> visit);

/// Does the same until `visit` returns false. It starts near `from`.
void visit_selected(const BoardData& data, const Selection& selection, Position from,
                    FunctionRef<bool(const Record&)> visit);

/// Visits things from near to far until `visit` returns false, and returns whether it did. `visit`
/// must not change the index. The query has no filter and no range.
bool visit_outwards(const BoardData& data, const Selection& selection, const NearestQuery& query,
                    std::pmr::vector<Nearest>& scratch, FunctionRef<bool(const Record&)> visit);

}  // namespace throng::jobs
