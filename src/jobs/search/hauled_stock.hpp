// The units that hauls have claimed and not yet picked up. A reservation outranks those claims.
//
// The index lists only what is unclaimed, so these are found by reading the stacks close by.
#pragma once

#include "search/input_stock.hpp"

namespace throng::jobs {

/// Whether a busy worker is on a haul that the board chose, and so may take from it.
inline bool is_plain_hauler(const WorkerRecord& worker) {
    return worker.job == no_slot && worker.role == Role::leader && !worker.is_ordered;
}

struct HaulClaim {
    Slot claim = no_slot;
    Distance walk = 0;
};

/// Returns how many units of exactly these kinds, which are sorted, hauls have claimed near `at`.
Units units_claimed_by_hauls(const BoardData& data, ReachableSet reachable, Position at,
                             std::span<const Kind> kinds);

/// Appends the claims that a worker at `at` should take for a need, since what is unclaimed is too
/// little or much further. It leaves out those that are in the list already.
void list_hauls_to_overrule(const BoardData& data, const InputStock& stock, Position at,
                            const Recipe& recipe, std::size_t need,
                            std::pmr::vector<HaulClaim>& claims);

}  // namespace throng::jobs
