// The claims in Inventory.
#include "store/inventory.hpp"

namespace throng::jobs {

Slot Inventory::overdrawn(const StackRecord& stack) const {
    const Units allowed = stack.forbidden ? 0 : stack.quantity;
    return stack.claimed > allowed ? claims_[stack.first_claim].worker : no_slot;
}

Slot Inventory::overdrawn(const SiteRecord& site) const {
    return site.claimed > 0 && site.room() < 0 ? claims_[site.first_claim].worker : no_slot;
}

void Inventory::attach(Slot slot, const Claim& claim, Kind kind) {
    claims_[slot] = claim;
    if (claim.what == Claimed::room) {
        claims_[slot].quantity = 0;
        claims_[slot].kind = kind;
        link_front(claims_, sites_[claim.target].first_claim, slot);
        return widen(slot, claim.quantity);
    }
    StackRecord& stack = stacks_[claim.target];
    link_front(claims_, stack.first_claim, slot);
    stack.claimed += claim.quantity;
    stack.passed_over = 0;
    // It is still there for bills to count.
    if (claim.what == Claimed::fixture) count_coming(stack.at, stack.kind, claim.quantity);
    refresh(claim.target);
}

void Inventory::widen(Slot slot, Units quantity) {
    const Kind kind = claims_[slot].kind;
    SiteRecord& site = sites_[claims_[slot].target];
    claims_[slot].quantity += quantity;
    site.claimed += quantity;
    if (!site.mixed) site.kind = kinds_.base_of(kind);
    count_coming(site.at, kind, quantity);
    refresh_site(claims_[slot].target);
}

Slot Inventory::find_room(Slot first, Slot site, Kind kind) const {
    while (first != no_slot && (claims_[first].target != site || claims_[first].kind != kind))
        first = claims_[first].next;
    return first;
}

Slot Inventory::claim_units(Slot worker, Slot stack, Units quantity, Slot next, bool tool) {
    const Claimed what = stacks_[stack].fixed ? Claimed::fixture : Claimed::units;
    const Slot slot = new_claim();
    attach(slot, {{}, stack, worker, quantity, next, what, tool}, stacks_[stack].kind);
    return slot;
}

Slot Inventory::lend(Slot worker, Slot stack, Units quantity, Slot next) {
    const StackRecord& tools = stacks_[stack];
    const Slot loan =
        claims_.add({{}, static_cast<Slot>(tools.kind), worker, quantity, next, Claimed::loan});
    lent_from_.find_or_add(loan, tools.at);
    count_coming(tools.at, tools.kind, quantity);
    return loan;
}

Slot Inventory::claim_kit(Slot worker, Amount items, Slot next, bool tool) {
    return claims_.add({{}, no_slot, worker, items.quantity, next, Claimed::kit, tool, items.kind});
}

void Inventory::for_each_coming(Coming::Visit visit) const {
    const auto visit_owned = [&](Position at, Kind kind, Units units) {
        visit({at}, kind, kinds_.owner_of(kind), units);
    };
    site_slots_.for_each([&](SiteId, Slot slot) {
        for_each_linked(claims_, sites_[slot].first_claim, [&](Slot claim) {
            visit_owned(sites_[slot].at, claims_[claim].kind, claims_[claim].quantity);
        });
    });
    stack_slots_.for_each([&](StackId, Slot slot) {
        const StackRecord& stack = stacks_[slot];
        if (stack.fixed && stack.claimed != 0) visit_owned(stack.at, stack.kind, stack.claimed);
    });
    lent_from_.for_each([&](Slot loan, Position at) {
        visit_owned(at, static_cast<Kind>(claims_[loan].target), claims_[loan].quantity);
    });
}

Slot Inventory::claim_room(Slot worker, Slot site, Kind kind, Units quantity, Slot first) {
    if (const Slot own = find_room(first, site, kind); own != no_slot) {
        widen(own, quantity);
        return first;
    }
    const Slot slot = new_claim();
    attach(slot, {{}, site, worker, quantity, no_slot, Claimed::room}, kind);
    return append(first, slot);
}

Slot Inventory::append(Slot first, Slot claim) {
    Slot* link = &first;
    while (*link != no_slot) link = &claims_[*link].next;
    *link = claim;
    return first;
}

Units Inventory::give_up_room(Slot& first, Kind kind, Units quantity) {
    if (first == no_slot) return quantity;
    Claim& claim = claims_[first];
    quantity = give_up_room(claim.next, kind, quantity);
    if (quantity == 0 || claim.what != Claimed::room || claim.kind != kind) return quantity;
    const Units units = std::min(quantity, claim.quantity);
    if (units == claim.quantity) {
        first = release(first);
    } else {
        widen(first, -units);
    }
    return quantity - units;
}

Slot Inventory::release(Slot slot) {
    const Claim claim = claims_[slot];
    forget(slot);
    if (claim.what == Claimed::room) refresh_site(claim.target);
    if (claim.is_on_stack()) refresh(claim.target);
    return claim.next;
}

Slot Inventory::pick_up(Slot slot, Units quantity) {
    Claim& claim = claims_[slot];
    const Slot target = claim.target;
    StackRecord& stack = stacks_[target];
    stack.quantity -= quantity;
    stack.claimed -= quantity;
    claim.quantity -= quantity;
    const Slot next = claim.quantity > 0 ? slot : claim.next;
    if (claim.quantity == 0) forget(slot);
    if (stack.quantity == 0) {
        remove_stack(target);
    } else {
        refresh(target);
    }
    return next;
}

Slot Inventory::put_down(Slot slot) {
    const Claim claim = claims_[slot];
    forget(slot);
    // Until the game adds the items, the site would look empty, and free for another kind.
    SiteRecord& site = sites_[claim.target];
    site.held += claim.quantity;
    site.unreported += claim.quantity;
    journals_.note(site.at, Chore::Type::site_filled, no_slot, static_cast<std::uint64_t>(site.id));
    return claim.next;
}

void Inventory::transfer(Slot from, Slot to, Units quantity) {
    StackRecord& source = stacks_[from];
    StackRecord& target = stacks_[to];
    source.quantity -= quantity;
    target.quantity += quantity;
    while (source.claimed > source.quantity) {
        Slot moved = source.first_claim;
        Claim& claim = claims_[moved];
        const Units units = std::min(claim.quantity, source.claimed - source.quantity);
        if (units == claim.quantity) {
            unlink(claims_, source.first_claim, moved);
        } else {
            moved = claims_.add(claim);
            claim.next = moved;
            claim.quantity -= units;
            claims_[moved].quantity = units;
        }
        claims_[moved].target = to;
        link_front(claims_, target.first_claim, moved);
        source.claimed -= units;
        target.claimed += units;
        if (!source.fixed) continue;
        count_coming(source.at, source.kind, -units);
        count_coming(target.at, target.kind, units);
    }
    refresh(to);
    refresh(from);
}

void Inventory::forget(Slot slot) {
    const Claim& claim = claims_[slot];
    Position at{};
    if (claim.is_on_stack()) {
        StackRecord& stack = stacks_[claim.target];
        at = stack.at;
        unlink(claims_, stack.first_claim, slot);
        stack.claimed -= claim.quantity;
        if (claim.what == Claimed::fixture) count_coming(at, stack.kind, -claim.quantity);
    } else if (claim.what == Claimed::room) {
        SiteRecord& site = sites_[claim.target];
        at = site.at;
        unlink(claims_, site.first_claim, slot);
        site.claimed -= claim.quantity;
        count_coming(at, claim.kind, -claim.quantity);
    } else if (claim.what == Claimed::loan) {
        at = lent_from(slot);
        lent_from_.erase(slot);
        count_coming(at, static_cast<Kind>(claim.target), -claim.quantity);
    }
    journals_.note(at, Chore::Type::claim_freed, slot);
}

}  // namespace throng::jobs
