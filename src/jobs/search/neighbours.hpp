// What lies close to a job or a stack, and what that means for carrying things there or away.
#pragma once

#include "store/board_data.hpp"

namespace throng::jobs {

/// Calls `visit(slot)` for the things of one sort on the level of `centre` that are at most
/// `radius` from it along each axis, in an order that no result may depend on.
template <class Visit>
void for_each_near(const BoardData& data, Thing thing, Position centre, std::int32_t radius,
                   Visit visit) {
    const Position reach{radius, radius};
    data.index.shards().for_each_in({centre - reach, centre + reach}, [&](Entry entry, Position) {
        if (entry.thing() == thing) visit(entry.slot);
    });
}

/// Returns the bucket that has a job or a stack in a set, or null.
const Bucket* bucket_in(const BoardData& data, ReachableSet reachable, Listings listings,
                        Position at);

/// The units of a stack that jobs close by are about to use, and the nearest such job.
struct ImminentUse {
    Units units = 0;
    Slot job = no_slot;
};

/// With a `site`, only the jobs count from which that is much further than the stack is.
ImminentUse imminent_use(const BoardData& data, const StackRecord& stack,
                         std::optional<Position> site);

}  // namespace throng::jobs
