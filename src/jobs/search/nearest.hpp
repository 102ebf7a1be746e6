// Finds the nearest thing of a selection. Searches only read, so any number run at once.
#pragma once

#include "search/nearest_query.hpp"
#include "search/selection.hpp"

namespace throng::jobs {

/// Replaces `best` if a thing is before it, and says so. By walking, that thing is as near to the
/// best as the map's distances promise.
bool improve(const BoardData& data, const Selection& selection, const NearestQuery& query,
             Nearest& best);

inline Nearest find_nearest(const BoardData& data, const Selection& selection,
                            const NearestQuery& query) {
    Nearest best;
    improve(data, selection, query, best);
    return best;
}

/// Returns the place and the access of a thing.
Spot spot_of(const BoardData& data, Thing thing, const Record& record);

}  // namespace throng::jobs
