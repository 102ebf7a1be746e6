// Which stacks go along with a hauler on the same trip.
#pragma once

#include "search/hauling.hpp"

namespace throng::jobs {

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
    const Kind kind = data.inventory.stack(extra.stack).kind;
    return std::min(haulable_to(data, extra.stack, extra.site),
                    data.kinds.units_that_fit(kind, hauler.carry, hauler.load));
}

}  // namespace throng::jobs
