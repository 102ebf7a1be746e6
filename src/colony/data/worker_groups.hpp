// How the workers are shared out among threads. Each is in one of 64 groups for life, and a pass
// runs each group on one thread. What the groups leave for one thread is then done in their order.
#pragma once

#include <bit>

#include "data/names.hpp"
#include "throng/tasks/parallel_for.hpp"

namespace throng::colony {

inline constexpr unsigned group_count = 64;

/// Has a bit for each group.
using GroupSet = std::uint64_t;

/// Workers who joined together do the same work, so a large colony deals them out in stripes.
inline constexpr Slot workers_per_stripe = 1024;

constexpr unsigned group_of(Slot worker) {
    return worker / workers_per_stripe % group_count;
}

constexpr GroupSet only_group(unsigned group) {
    return GroupSet{1} << group;
}

template <class Visit>
void for_each_group(GroupSet groups, Visit visit) {
    for (; groups != 0; groups &= groups - 1)
        visit(static_cast<unsigned>(std::countr_zero(groups)));
}

/// Calls `visit(group, lane)` for each, on every core.
template <class Visit>
void for_each_group_in_parallel(Executor& executor, GroupSet groups, const char* name,
                                Visit visit) {
    std::array<std::uint8_t, group_count> listed{};
    std::size_t count = 0;
    for_each_group(groups,
                   [&](unsigned group) { listed[count++] = static_cast<std::uint8_t>(group); });
    const auto run_some = [&](Batch batch) {
        for (std::size_t i = batch.begin; i < batch.end; ++i)
            visit(unsigned{listed[i]}, batch.lane);
    };
    if (count != 0) parallel_for(executor, count, 1, run_some, name);
}

}  // namespace throng::colony
