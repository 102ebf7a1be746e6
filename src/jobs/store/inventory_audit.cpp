// Inventory's audit and hash: the two things that read all of it.
#include "store/inventory.hpp"

namespace throng::jobs {

Units Inventory::sum_of_claims(Slot first, std::size_t& count) const {
    Units sum = 0;
    for_each_linked(claims_, first, [&](Slot claim) {
        sum += claims_[claim].quantity;
        ++count;
    });
    return sum;
}

Inventory::Census Inventory::audit(detail::Findings& findings, Index::Audit& listings) const {
    Census census;
    // What the index counts, less what the stacks add up to.
    detail::FlatMap<Kind, Units> tally_errors(std::pmr::new_delete_resource());
    std::size_t stacks = 0;
    stack_slots_.for_each([&](StackId id, Slot slot) {
        const StackRecord& stack = stacks_[slot];
        ++stacks;
        findings.expect(sum_of_claims(stack.first_claim, census.claims) == stack.claimed, "stack",
                        id, "has lost count of its claims");
        findings.expect(overdrawn(stack) == no_slot, "stack", id, "has more claims than units");
        findings.expect(stack.resting || !is_in_danger(options_, stack.at), "stack", id,
                        "is on offer in a danger");
        findings.expect(stack.offered == stack.unclaimed(), "stack", id, "offers the wrong amount");
        findings.expect(stack.site == no_slot || sites_[stack.site].is_spread ||
                            partition_of(sites_[stack.site].at) == partition_of(stack.at),
                        "stack", id, "could be changed by two threads at once");
        tally_errors.find_or_add(stack.kind, index_.buckets.unclaimed_exactly(stack.kind)) -=
            stack.offered;
        findings.expect(has_stacks_of(stack.kind) && has_stacks_of(kinds_.base_of(stack.kind)) &&
                            kinds_.is_variant(stack.kind) == (stack.in_kind != no_slot),
                        "stack", id, "is not found by its kind");
        listings.check("stack", record_of_stack(slot), Thing::stack, Access::on, stack.piles,
                       offer_of(stack));
    });
    findings.expect(stacks == stacks_.size(), "a stack has no id");
    tally_errors.for_each([&](Kind kind, Units error) {
        findings.expect(error == 0, "kind", kind, "is miscounted");
    });
    site_slots_.for_each([&](SiteId id, Slot slot) {
        const SiteRecord& site = sites_[slot];
        findings.expect(sum_of_claims(site.first_claim, census.claims) == site.claimed, "site", id,
                        "has lost count of its claims");
        findings.expect(overdrawn(site) == no_slot, "site", id, "has more claims than room");
        for_each_linked(claims_, site.first_claim, [&](Slot claim) {
            findings.expect(site.mixed || site.kind == kinds_.base_of(claims_[claim].kind), "site",
                            id, "is promised to two kinds");
        });
        listings.check("site", record_of_site(slot), Thing::site, Access::on, site.shelves,
                       offer_of(site));
    });
    census.loans = claims_.size() - census.claims;
    return census;
}

std::uint64_t Inventory::hash(FunctionRef<WorkerId(Slot)> worker_id) const {
    std::uint64_t sum = 0;
    for (const auto& [until, id] : left_until_) sum += detail::hash_of(until, id);
    const auto add_with_claims = [&](detail::Hasher hasher, Slot first) {
        for_each_linked(claims_, first, [&](Slot claim) {
            hasher.add(worker_id(claims_[claim].worker), claims_[claim].quantity);
        });
        sum += hasher.value();
    };
    stack_slots_.for_each([&](StackId id, Slot slot) {
        const StackRecord& stack = stacks_[slot];
        detail::Hasher hasher;
        hasher.add(Thing::stack, id, stack.at, stack.kind, stack.quantity, stack.fixed,
                   bool{stack.forbidden});
        hasher.add(bool{stack.is_left}, bool{stack.was_left}, stack.passed_over);
        if (stack.site != no_slot) hasher.add(sites_[stack.site].id);
        if (stack.user != UserData{}) hasher.add_all(stack.user);
        add_with_claims(hasher, stack.first_claim);
    });
    site_slots_.for_each([&](SiteId id, Slot slot) {
        const SiteRecord& site = sites_[slot];
        detail::Hasher hasher;
        hasher.add(Thing::site, id, site.at, site.capacity, site.priority, site.is_topped_up);
        hasher.add_all(recipes_.kinds(site.accepts))
            .add(site.kind.has_value(), site.kind.value_or(Kind{}));
        if (site.filter != FilterId::any || site.mixed || site.owner != Owner{})
            hasher.add(kinds_.filters.hash(site.filter), site.mixed, site.owner);
        add_with_claims(hasher, site.first_claim);
    });
    return sum;
}

}  // namespace throng::jobs
