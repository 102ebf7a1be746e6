// One worker's choice of work. Reads the ledger only, so any number of searches run at once.
#pragma once

#include "planner.hpp"

namespace throng::jobs {

/// What a worker would do, and all that it would have to claim.
struct Proposal {
    Rank rank{};
    std::uint32_t stage = 0;          ///< Of its job type.
    std::uint32_t musters_begun = 0;  ///< The low bits of that count, at the time of the search.
    /// A job, or the stack to haul. Not found if there is nothing to do. Its distance is the
    /// worker's own way with its penalty, whatever the preference.
    Nearest target{};
    WorkerId worker_id{};
    Slot worker = no_slot;
    Slot site = no_slot;  ///< Where a haul goes.
    /// Its inputs in the order of fetching, as a range of the buffer that the search was given.
    const std::pmr::vector<Take>* buffer = nullptr;
    std::uint32_t first_take = 0;
    std::uint32_t take_count = 0;
    /// False if its inputs lie in many stacks. Those are picked only for the worker that wins.
    bool is_planned = true;
    bool helps = false;

    [[nodiscard]] bool is_haul() const { return site != no_slot; }
    [[nodiscard]] std::span<const Take> takes() const {
        return std::span(*buffer).subspan(first_take, take_count);
    }
};

/// Gives what a scan of every job would. The index must be settled. Appends to `takes`.
Proposal propose(const Ledger& ledger, Slot worker, std::pmr::vector<Take>& takes);

/// Picks the inputs of a proposal that is not planned. Its job must be on offer to its worker.
void plan_in_full(const Ledger& ledger, Proposal& proposal, std::pmr::vector<Take>& takes,
                  std::pmr::vector<Nearest>& scratch);

/// Where its work was found.
Realm realm_of(const Ledger& ledger, const Proposal& proposal);
/// The site for a pile's stack: of the highest priority, and then the nearest to it.
Slot best_site(const Ledger& ledger, const Bucket& pile, Position stack);
/// How much of a stack could go to a site now.
Units haulable_to(const Ledger& ledger, Slot stack, Slot site);

/// Warms the cache for a few workers that are about to `propose`.
void prefetch_searches(const Ledger& ledger, std::span<const Slot> workers);

/// Whether a proposal can still be claimed after others were, and so is still the worker's best.
bool still_stands(const Ledger& ledger, const Proposal& proposal);

}  // namespace throng::jobs
