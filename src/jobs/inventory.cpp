#include "inventory.hpp"

namespace throng::jobs {

Inventory::Inventory(Index& index, Places& places, Recipes& recipes, Setbacks& setbacks,
                     Memory* memory)
    : index_(index),
      places_(places),
      recipes_(recipes),
      setbacks_(setbacks),
      stacks_(memory),
      sites_(memory),
      claims_(memory),
      stack_slots_(memory),
      site_slots_(memory),
      forbidden_(memory),
      delivered_to_(memory),
      changed_stations_(memory) {}

Slot Inventory::add_stack(StackId id, Position at, Kind kind, bool fixed) {
    const Slot slot = stacks_.add({.id = id, .at = at, .kind = kind, .fixed = fixed});
    stack_slots_.find_or_add(id, slot);
    places_.everything().add(Thing::stack, slot, at);
    return slot;
}

void Inventory::move_stack(Slot slot, Position at) {
    withdraw(slot);
    places_.everything().remove(Thing::stack, slot);
    stacks_[slot].at = at;
    places_.everything().add(Thing::stack, slot, at);
    setbacks_.forget(subject_of(stacks_[slot].id));
    stacks_[slot].resting = false;
}

void Inventory::forbid(Slot slot, bool forbidden) {
    StackRecord& stack = stacks_[slot];
    if (stack.forbidden == forbidden) return;
    stack.forbidden = forbidden;
    forbidden_.find_or_add(stack.kind, 0) += forbidden ? 1 : -1;
}

void Inventory::update_stack(Slot slot, Units quantity, Slot site) {
    StackRecord& stack = stacks_[slot];
    stack.quantity = quantity;
    if (const Slot left = std::exchange(stack.site, site); left != site) {
        if (left != no_slot) {
            unlink(stacks_, sites_[left].first_stack, slot);
            refresh_site(left);
        }
        if (site != no_slot) link_front(stacks_, sites_[site].first_stack, slot);
    }
    refresh(slot);
}

void Inventory::remove_stack(Slot slot) {
    forbid(slot, false);
    update_stack(slot, 0, no_slot);
    places_.everything().remove(Thing::stack, slot);
    setbacks_.forget(subject_of(stacks_[slot].id));
    stack_slots_.erase(stacks_[slot].id);
    stacks_.release(slot);
}

Slot Inventory::add_site(SiteId id, Position at) {
    const Slot slot = sites_.add({.id = id, .at = at});
    site_slots_.find_or_add(id, slot);
    places_.everything().add(Thing::site, slot, at);
    return slot;
}

void Inventory::update_site(Slot slot, Position at, Slot accepts, Units capacity,
                            std::int32_t priority) {
    SiteRecord& site = sites_[slot];
    unshelve(slot);
    if (site.at != at) {
        places_.everything().remove(Thing::site, slot);
        site.at = at;
        places_.everything().add(Thing::site, slot, at);
    }
    site.accepts = accepts;
    site.capacity = capacity;
    site.priority = priority;
    refresh_site(slot);
}

void Inventory::remove_site(Slot slot) {
    const SiteRecord& site = sites_[slot];
    for_each_linked(stacks_, site.first_stack,
                    [&](Slot stack) { update_stack(stack, stacks_[stack].quantity, no_slot); });
    unshelve(slot);
    places_.everything().remove(Thing::site, slot);
    setbacks_.forget(subject_of(site.id));
    site_slots_.erase(site.id);
    sites_.release(slot);
}

void Inventory::settle() {
    for (const SiteId id : delivered_to_) {
        if (const Slot site = find(id); site != no_slot) refresh_site(site);
    }
    delivered_to_.clear();
}

Units Inventory::haulable(const StackRecord& stack, std::int32_t priority) const {
    if (stack.site == no_slot) return stack.unclaimed();
    const SiteRecord& site = sites_[stack.site];
    if (site.kind != stack.kind || priority > site.priority) return stack.unclaimed();
    return std::min(stack.unclaimed(), site.excess);
}

std::int64_t Inventory::floor_of(const StackRecord& stack) const {
    if (stack.fixed) return rooted;
    if (stack.site == no_slot) return loose;
    const SiteRecord& site = sites_[stack.site];
    return site.kind == stack.kind && site.excess == 0 ? site.priority : loose;
}

/// A site keeps its kind while it can. Otherwise the accepted stack with the lowest id decides.
std::optional<Kind> Inventory::kind_of(const SiteRecord& site) const {
    if (site.claimed > 0) return site.kind;
    const StackRecord* chosen = nullptr;
    for (Slot slot = site.first_stack; slot != no_slot; slot = stacks_[slot].hook.next) {
        const StackRecord& stack = stacks_[slot];
        if (!recipes_.accepts(site.accepts, stack.kind)) continue;
        if (site.kind == stack.kind) return site.kind;
        if (chosen == nullptr || stack.id < chosen->id) chosen = &stack;
    }
    return chosen != nullptr ? std::optional(chosen->kind) : std::nullopt;
}

void Inventory::refresh(Slot stack) {
    if (stacks_[stack].site == no_slot) {
        offer(stack);
    } else {
        refresh_site(stacks_[stack].site);
    }
}

void Inventory::refresh_site(Slot slot) {
    SiteRecord& site = sites_[slot];
    site.kind = kind_of(site);
    site.held = 0;
    Units unclaimed = 0;
    for_each_linked(stacks_, site.first_stack, [&](Slot stack) {
        if (site.kind != stacks_[stack].kind) return;
        site.held += stacks_[stack].quantity;
        unclaimed += stacks_[stack].unclaimed();
    });
    site.excess = std::max<Units>(unclaimed - site.capacity, 0);
    for_each_linked(stacks_, site.first_stack, [&](Slot stack) { offer(stack); });

    if (!site.is_open()) return unshelve(slot);
    const Slot kinds = site.kind ? recipes_.only(*site.kind) : site.accepts;
    if (!site.shelves.empty() && index_.shelf(site.shelves.first).kinds == kinds) return;
    unshelve(slot);
    places_.for_each_realm({site.at}, [&](Realm realm) {
        places_.push(site.shelves,
                     index_.add_site(realm, kinds, site.priority, record_of_site(slot)));
    });
}

void Inventory::offer(Slot slot) {
    StackRecord& stack = stacks_[slot];
    const Units units = stack.unclaimed();
    const std::int64_t floor = floor_of(stack);
    if (units == 0 || (!stack.piles.empty() && index_.bucket(stack.piles.first).floor != floor)) {
        withdraw(slot);
    }
    if (units == stack.offered) return;
    if (stack.offered == 0) {
        if (stack.fixed) changed_stations_.push_back(stack.id);
        places_.for_each_realm({stack.at}, [&](Realm realm) {
            places_.push(stack.piles,
                         index_.add_stack(realm, stack.kind, floor, record_of_stack(slot)));
        });
    }
    const Units change = units - std::exchange(stack.offered, units);
    places_.for_each(stack.piles, [&](Slot pile) { index_.restock(pile, change); });
    index_.count_unclaimed(stack.kind, change);
}

void Inventory::withdraw(Slot slot) {
    StackRecord& stack = stacks_[slot];
    if (stack.offered == 0) return;
    if (stack.fixed) changed_stations_.push_back(stack.id);
    while (!stack.piles.empty()) {
        const Slot pile = places_.pop(stack.piles);
        index_.restock(pile, -stack.offered);
        index_.remove_stack(pile, record_of_stack(slot));
    }
    index_.count_unclaimed(stack.kind, -std::exchange(stack.offered, 0));
}

void Inventory::unshelve(Slot slot) {
    Listings& shelves = sites_[slot].shelves;
    while (!shelves.empty()) index_.remove_site(places_.pop(shelves), record_of_site(slot));
}

void Inventory::relist_stack(Slot slot) {
    if (is_listed_right(stacks_[slot])) return;
    withdraw(slot);
    offer(slot);
}

void Inventory::review_stack(Slot slot) {
    StackRecord& stack = stacks_[slot];
    stack.resting = setbacks_.rests(subject_of(stack.id));
    refresh(slot);
    places_.for_each(stack.piles, [&](Slot pile) { index_.announce(pile, record_of_stack(slot)); });
}

void Inventory::review_site(Slot slot) {
    sites_[slot].resting = setbacks_.rests(subject_of(sites_[slot].id));
    refresh_site(slot);
}

bool Inventory::is_listed_right(const StackRecord& stack) const {
    const auto realm_of = [&](Slot pile) { return index_.realm_of(index_.bucket(pile)); };
    return stack.offered == 0 ? stack.piles.empty()
                              : places_.agree(stack.piles, realm_of, {stack.at});
}

void Inventory::relist_site(Slot slot) {
    unshelve(slot);
    refresh_site(slot);
}

Record Inventory::record_of_stack(Slot slot) const {
    return {static_cast<std::uint64_t>(stacks_[slot].id), stacks_[slot].at, slot};
}

Record Inventory::record_of_site(Slot slot) const {
    return {static_cast<std::uint64_t>(sites_[slot].id), sites_[slot].at, slot};
}

}  // namespace throng::jobs
