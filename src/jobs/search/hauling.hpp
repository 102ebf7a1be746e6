// Where a stack is hauled to, and which stacks go along on the same trip.
#pragma once

#include "search/nearest.hpp"

namespace throng::jobs {

/// Returns the site for a pile's stack: of the highest priority, and then the nearest to it.
Slot best_site(const BoardData& data, const Bucket& pile, Position stack);

/// Returns how much of a stack could go to a site now.
Units haulable_to(const BoardData& data, Slot stack, Slot site);

/// One more stack for a hauler, and the site for that.
struct ExtraStack {
    Slot stack = no_slot;  ///< `no_slot` if there is none.
    Slot site = no_slot;
};

/// For a hauler that has picked up all that it had claimed. Choosing only then leaves it the stacks
/// that no idle hauler wanted.
ExtraStack choose_extra_stack(const BoardData& data, const WorkerRecord& hauler);

/// Returns how much of its extra stack a hauler could claim now.
inline Units units_of(const BoardData& data, const WorkerRecord& hauler, ExtraStack extra) {
    return std::min(haulable_to(data, extra.stack, extra.site), hauler.carry - hauler.load);
}

}  // namespace throng::jobs
