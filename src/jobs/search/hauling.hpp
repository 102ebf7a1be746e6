// Where a stack is hauled to, and which stacks go along on the same trip.
#pragma once

#include "search/nearest.hpp"

namespace throng::jobs {

/// Whether the judge, if there is one, lets a worker haul a stack to a site.
inline bool is_allowed(const BoardData& data, const WorkerRecord& worker, const StackRecord& stack,
                       const SiteRecord& site) {
    const Judge* judge = data.options.judge;
    return judge == nullptr ||
           judge->allows_site({worker.id, worker.at, stack.id, stack.kind, site.id, site.at});
}

/// Returns the site for a pile's stack: of those that the worker is allowed, one of the highest
/// priority, and then the nearest to the stack. `no_slot` if the judge refuses all.
Slot best_site(const BoardData& data, const WorkerRecord& worker, const Bucket& pile, Slot stack);
/// Whether there is such a site.
bool has_allowed_site(const BoardData& data, const WorkerRecord& worker, const Bucket& pile,
                      Slot stack);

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
    const Kind kind = data.inventory.stack(extra.stack).kind;
    return std::min(haulable_to(data, extra.stack, extra.site),
                    data.kinds.units_that_fit(kind, hauler.carry, hauler.load));
}

}  // namespace throng::jobs
