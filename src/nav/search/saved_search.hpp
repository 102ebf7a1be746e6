// What the searches share to check their state when it has been read from a save.
#pragma once

#include <vector>

#include "map/goal.hpp"
#include "throng/core/detail/pool.hpp"

namespace throng::nav {

void fields(auto& archive, Metric& metric) {
    archive(metric.corner, metric.level, metric.is_hex);
}

/// Whether the parents lead from each of `count` nodes to one that has `no_slot`.
template <class ParentOf>
bool is_forest(detail::Slot count, ParentOf parent_of) {
    std::vector<detail::Slot> first_from(count, detail::no_slot);
    for (detail::Slot start = 0; start < count; ++start) {
        detail::Slot node = start;
        for (; node < count && first_from[node] == detail::no_slot; node = parent_of(node))
            first_from[node] = start;
        if (node != detail::no_slot && (node >= count || first_from[node] == start)) return false;
    }
    return true;
}

}  // namespace throng::nav
