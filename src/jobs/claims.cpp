// The claims in Inventory.
#include "inventory.hpp"

namespace throng::jobs {

Slot Inventory::overdrawn(const StackRecord& stack) const {
    const Units allowed = stack.forbidden ? 0 : stack.quantity;
    return stack.claimed > allowed ? claims_[stack.first_claim].worker : no_slot;
}

Slot Inventory::overdrawn(const SiteRecord& site) const {
    return site.claimed > 0 && site.room() < 0 ? claims_[site.first_claim].worker : no_slot;
}

Slot Inventory::claim_units(Slot worker, Slot stack, Units quantity, Slot next, bool tool) {
    const Claimed what = stacks_[stack].fixed ? Claimed::fixture : Claimed::units;
    const Slot claim = claims_.add({{}, stack, worker, quantity, next, what, tool});
    link_front(claims_, stacks_[stack].first_claim, claim);
    stacks_[stack].claimed += quantity;
    // It is still there for bills to count.
    if (what == Claimed::fixture) index_.count_coming(stacks_[stack].kind, quantity);
    refresh(stack);
    return claim;
}

Slot Inventory::lend(Slot worker, Kind kind, Units quantity, Slot next) {
    index_.count_coming(kind, quantity);
    return claims_.add({{}, static_cast<Slot>(kind), worker, quantity, next, Claimed::loan});
}

Slot Inventory::claim_room(Slot worker, Slot site, Kind kind, Units quantity, Slot first) {
    Slot* link = &first;
    while (*link != no_slot && claims_[*link].target != site) link = &claims_[*link].next;
    if (*link == no_slot) {
        *link = claims_.add({.target = site, .worker = worker, .what = Claimed::room});
        link_front(claims_, sites_[site].first_claim, *link);
    }
    claims_[*link].quantity += quantity;
    sites_[site].claimed += quantity;
    sites_[site].kind = kind;
    index_.count_coming(kind, quantity);
    refresh_site(site);
    return first;
}

Units Inventory::give_up_room(Slot& first, Kind kind, Units quantity) {
    if (first == no_slot) return quantity;
    Claim& claim = claims_[first];
    quantity = give_up_room(claim.next, kind, quantity);
    if (quantity == 0 || claim.what != Claimed::room || sites_[claim.target].kind != kind)
        return quantity;
    const Units units = std::min(quantity, claim.quantity);
    if (units == claim.quantity) {
        first = release(first);
    } else {
        claim.quantity -= units;
        sites_[claim.target].claimed -= units;
        index_.count_coming(kind, -units);
        refresh_site(claim.target);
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
    // The site is not refreshed yet: for a moment it would look empty, and free for another kind.
    sites_[claim.target].held += claim.quantity;
    delivered_to_.push_back(sites_[claim.target].id);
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
    }
    refresh(to);
    refresh(from);
}

void Inventory::forget(Slot slot) {
    const Claim& claim = claims_[slot];
    if (claim.is_on_stack()) {
        StackRecord& stack = stacks_[claim.target];
        unlink(claims_, stack.first_claim, slot);
        stack.claimed -= claim.quantity;
        if (claim.what == Claimed::fixture) index_.count_coming(stack.kind, -claim.quantity);
    } else if (claim.what == Claimed::room) {
        SiteRecord& site = sites_[claim.target];
        unlink(claims_, site.first_claim, slot);
        site.claimed -= claim.quantity;
        index_.count_coming(site.kind.value_or(Kind{}), -claim.quantity);
    } else {
        index_.count_coming(static_cast<Kind>(claim.target), -claim.quantity);
    }
    claims_.release(slot);
}

}  // namespace throng::jobs
