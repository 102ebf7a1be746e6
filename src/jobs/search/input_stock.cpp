#include "search/input_stock.hpp"

#include "search/hauling.hpp"
#include "search/neighbours.hpp"
#include "search/outwards.hpp"

namespace throng::jobs {

InputStock::InputStock(const BoardData& data, const Fetcher& fetcher, const Recipe& recipe,
                       Shunning shunning)
    : data_(data),
      fetcher_(fetcher),
      recipe_(recipe),
      needs_(recipe.all_needs() & ~data.kits.meets(fetcher.worker.id, recipe)),
      is_judged_(fetcher.is_judged && supply_refusals(data) != SupplyRefusals::none),
      shuns_(shunning != Shunning::never && data.backoffs.names(fetcher.worker.id)) {
    if (!shuns_ || shunning == Shunning::always || is_enough()) return;
    shuns_ = false;
    counts_ = 0;
}

Units InputStock::units(Kind kind) const {
    if (shuns_ && !is_judged_)
        return available_unshunned(data_, fetcher_.worker.id, fetcher_.reachable, kind);
    const Units there = data_.index.buckets.available_exactly(fetcher_.reachable, kind);
    if (!is_judged_ || there == 0) return there;
    const std::span<const Amount> known =
        std::span(counted_).first(std::min(counts_, counted_.size()));
    if (const auto count = std::ranges::find(known, kind, &Amount::kind); count != known.end())
        return count->quantity;
    return (counted_[counts_++ % counted_.size()] = {kind, count_allowed(kind)}).quantity;
}

Units InputStock::count_allowed(Kind kind) const {
    Units most = 1;
    for (const Demand& need : recipe_.needs) most += need.quantity;
    Units allowed = 0;
    visit_selected(data_, Selection::of_stock(data_.index, fetcher_.reachable, {&kind, 1}),
                   fetcher_.at, [&](const Record& record) {
                       const StackRecord& stack = data_.inventory.stack(record.slot);
                       if (allows(stack)) allowed += stack.unclaimed();
                       return allowed < most;
                   });
    // Which stacks were read differs after a load, so what they had beyond that must not matter.
    return std::min(allowed, most);
}

Units available_unshunned(const BoardData& data, WorkerId worker, ReachableSet reachable,
                          Kind kind) {
    Units units = data.index.buckets.available_exactly(reachable, kind);
    data.backoffs.for_each_shunned(worker, [&](Subject subject) {
        const Slot slot =
            subject.thing == Thing::stack ? data.inventory.find(StackId{subject.id}) : no_slot;
        if (slot == no_slot) return;
        const StackRecord& stack = data.inventory.stack(slot);
        if (stack.kind == kind && bucket_in(data, reachable, stack.piles, stack.at) != nullptr)
            units -= stack.unclaimed();
    });
    return units;
}

bool are_supplies_allowed(const BoardData& data, const WorkerRecord& worker, const Bucket& bucket,
                          Slot thing) {
    if (supply_refusals(data) == SupplyRefusals::none || bucket.rank.is_forced()) return true;
    if (bucket.is_pile()) return has_allowed_site(data, worker, bucket, thing);
    if (bucket.first_use == no_slot) return true;
    const JobRecord& job = data.jobs[thing];
    return InputStock(data, {worker, worker.at, bucket.reachable, job.id}, data.recipes[job.recipe],
                      InputStock::Shunning::never)
        .is_enough();
}

bool may_inherit_claims(const BoardData& data, const WorkerRecord& taker,
                        const WorkerRecord& holder) {
    const Inventory& inventory = data.inventory;
    Fetcher fetcher{taker, taker.at, ReachableSet::none};
    std::optional<StackId> station;
    if (holder.job != no_slot) {
        const JobRecord& job = data.jobs[holder.job];
        if (data.kits.meets(taker.id, data.recipes[job.recipe]) != 0) return false;
        fetcher.job = job.id;
        station = data.jobs.extras(job).station;
    }
    if (data.options.judge == nullptr && !data.kits.has(holder.id)) return true;
    for (Slot slot = holder.first_claim; slot != no_slot; slot = inventory.claim(slot).next) {
        const Claim& claim = inventory.claim(slot);
        if (claim.what == Claimed::kit) return false;
        if (claim.what == Claimed::room) {
            const StackRecord& load = inventory.stack(inventory.claim(holder.first_claim).target);
            if (!is_allowed(data, taker, load, inventory.site(claim.target))) return false;
        } else if (claim.is_on_stack() && fetcher.job) {
            const StackRecord& stack = inventory.stack(claim.target);
            if (stack.id != station && !is_allowed(data, fetcher, stack)) return false;
        }
    }
    return true;
}

}  // namespace throng::jobs
