// Reads many records in order of distance, where asking for each next one would be quadratic.
#pragma once

#include <algorithm>
#include <vector>

#include "forest.hpp"

namespace throng::jobs {

/// Calls `visit(record)`, from near to far, for as long as it returns true. The records are those
/// of the trees that `for_each_tree` names, which it may change. False if they run out.
template <class ForEachTree, class Visit>
bool visit_outwards(const Forest& forest, Position centre, ForEachTree for_each_tree,
                    std::pmr::vector<Nearest>& ring, Visit visit) {
    for (std::int32_t inner = -1, outer = 8;; inner = std::exchange(outer, 2 * outer)) {
        const Position reach{outer, outer, outer};
        std::int64_t beyond = 0;
        ring.clear();
        for_each_tree([&](const Tree& tree) {
            beyond += tree.size;
            forest.for_each_in(tree, {centre - reach, centre + reach}, [&](const Record& record) {
                const std::int64_t distance = manhattan(record.at, centre);
                if (distance > outer) return;
                --beyond;
                if (distance > inner)
                    ring.push_back({static_cast<std::uint32_t>(distance), record});
            });
        });
        std::ranges::sort(ring, &Nearest::is_before);
        for (const Nearest& next : ring) {
            if (!visit(next.record)) return true;
        }
        if (beyond == 0) return false;
    }
}

}  // namespace throng::jobs
