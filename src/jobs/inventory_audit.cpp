// Inventory's audit and hash: the two things that read all of it.
#include "inventory.hpp"

namespace throng::jobs {

Units Inventory::sum_of_claims(Slot first, std::size_t& count) const {
    Units sum = 0;
    for_each_linked(claims_, first, [&](Slot claim) {
        sum += claims_[claim].quantity;
        ++count;
    });
    return sum;
}

Inventory::Census Inventory::audit(detail::Findings& findings) const {
    Census census{.things = stack_slots_.size() + site_slots_.size()};
    // What the index counts, less what the stacks add up to.
    detail::FlatMap<Slot, Units> stock_errors(std::pmr::new_delete_resource());
    detail::FlatMap<Kind, Units> tally_errors(std::pmr::new_delete_resource());

    stack_slots_.for_each([&](StackId id, Slot slot) {
        const StackRecord& stack = stacks_[slot];
        findings.expect(sum_of_claims(stack.first_claim, census.claims) == stack.claimed, "stack",
                        id, "has lost count of its claims");
        findings.expect(overdrawn(stack) == no_slot, "stack", id, "has more claims than units");
        findings.expect(stack.offered == stack.unclaimed(), "stack", id, "offers the wrong amount");
        tally_errors.find_or_add(stack.kind, index_.unclaimed(stack.kind)) -= stack.offered;
        findings.expect(is_listed_right(stack), "stack", id,
                        "is listed in the wrong area; was map_changed called?");
        places_.for_each(stack.piles, [&](Slot pile) {
            const Bucket& bucket = index_.bucket(pile);
            ++census.listings;
            stock_errors.find_or_add(bucket.stock, index_.stock(bucket.stock).available) -=
                stack.offered;
            findings.expect(bucket.floor == floor_of(stack), "stack", id, "is in the wrong pile");
        });
    });
    stock_errors.for_each([&](Slot stock, Units error) {
        findings.expect(error == 0, "kind", index_.stock(stock).kind, "is miscounted in an area");
    });
    tally_errors.for_each([&](Kind kind, Units error) {
        findings.expect(error == 0, "kind", kind, "is miscounted");
    });

    site_slots_.for_each([&](SiteId id, Slot slot) {
        const SiteRecord& site = sites_[slot];
        findings.expect(sum_of_claims(site.first_claim, census.claims) == site.claimed, "site", id,
                        "has lost count of its claims");
        findings.expect(overdrawn(site) == no_slot, "site", id, "has more claims than room");
        places_.for_each(site.shelves, [&](Slot) { ++census.listings; });
        const auto realm_of = [&](Slot shelf) {
            return index_.queue(index_.shelf(shelf).queue).realm;
        };
        const bool listed_right = !site.is_open()
                                      ? site.shelves.empty()
                                      : places_.agree(site.shelves, realm_of, Spot{site.at});
        findings.expect(listed_right || std::ranges::count(delivered_to_, id) != 0, "site", id,
                        "is listed in the wrong area; was map_changed called?");
    });
    census.loans = claims_.size() - census.claims;
    return census;
}

std::uint64_t Inventory::hash(FunctionRef<WorkerId(Slot)> worker_id) const {
    std::uint64_t sum = 0;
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
        if (stack.site != no_slot) hasher.add(sites_[stack.site].id);
        add_with_claims(hasher, stack.first_claim);
    });
    site_slots_.for_each([&](SiteId id, Slot slot) {
        const SiteRecord& site = sites_[slot];
        detail::Hasher hasher;
        hasher.add(Thing::site, id, site.at, site.capacity, site.priority);
        hasher.add_all(recipes_.kinds(site.accepts))
            .add(site.kind.has_value(), site.kind.value_or(Kind{}));
        add_with_claims(hasher, site.first_claim);
    });
    return sum;
}

}  // namespace throng::jobs
