#include "store/inventory.hpp"

namespace throng::jobs {

Inventory::Inventory(const BoardOptions& options, Index& index, Journals& journals,
                     Recipes& recipes, KindTable& kinds, BackoffTable& backoffs, Memory* memory)
    : options_(options),
      index_(index),
      journals_(journals),
      recipes_(recipes),
      kinds_(kinds),
      backoffs_(backoffs),
      stacks_(memory),
      sites_(memory),
      claims_(memory),
      stack_slots_(memory),
      site_slots_(memory),
      lent_from_(memory),
      forbidden_(memory),
      stack_counts_(memory),
      variant_stacks_(memory),
      left_until_(memory),
      delivered_to_(memory),
      changed_stations_(memory),
      overdrawn_sites_(memory),
      spare_stacks_(memory) {}

StackView Inventory::view(Slot slot) const {
    const StackRecord& stack = stacks_[slot];
    const bool is_stored = stack.site != no_slot && accepts(sites_[stack.site], stack.kind);
    return {stack.id,  stack.at, stack.kind,     stack.forbidden, stack.fixed,
            is_stored, slot,     stack.quantity, stack.user};
}

Slot Inventory::add_stack(StackId id, Position at, Kind kind, bool fixed) {
    recipes_.prepare(kinds_.base_of(kind));
    const Slot slot = stacks_.add(
        {.id = id, .at = at, .kind = kind, .fixed = fixed, .resting = is_in_danger(options_, at)});
    stack_slots_.find_or_add(id, slot);
    count_stack(slot, kind, true);
    return slot;
}

void Inventory::move_stack(Slot slot, Position at) {
    take_off_map(slot);
    if (const StackRecord& stack = stacks_[slot]; stack.fixed) {
        count_coming(stack.at, stack.kind, -stack.claimed);
        count_coming(at, stack.kind, stack.claimed);
    }
    stacks_[slot].at = at;
    backoffs_.forget(subject_of(stacks_[slot].id));
    stacks_[slot].resting = is_in_danger(options_, at);
}

void Inventory::forbid(Slot slot, bool forbidden) {
    StackRecord& stack = stacks_[slot];
    if (stack.forbidden == forbidden) return;
    stack.forbidden = forbidden;
    forbidden_.find_or_add(stack.kind, 0) += forbidden ? 1 : -1;
}

void Inventory::update_stack(Slot slot, Units quantity, Slot site) {
    StackRecord& stack = stacks_[slot];
    const Units arrived = quantity - (stack.site == site ? stack.quantity : 0);
    stack.quantity = quantity;
    put_in_site(slot, site);
    if (site != no_slot && arrived > 0 && holds(sites_[site], stack.kind)) {
        sites_[site].unreported -= std::min(sites_[site].unreported, arrived);
    }
    refresh(slot);
}

void Inventory::put_in_site(Slot slot, Slot site) {
    const Slot left = std::exchange(stacks_[slot].site, site);
    if (left == site) return;
    if (left != no_slot) {
        unlink(stacks_, sites_[left].first_stack, slot);
        refresh_site(left);
    }
    if (site != no_slot) link_front(stacks_, sites_[site].first_stack, slot);
}

void Inventory::remove_stack(Slot slot) {
    StackRecord& stack = stacks_[slot];
    forbid(slot, false);
    stack.quantity = 0;
    stack.is_news = false;
    put_in_site(slot, no_slot);
    take_off_map(slot);
    journals_.note(stack.at, Chore::Type::stack_freed, slot, static_cast<std::uint64_t>(stack.id),
                   stack.kind);
}

Slot Inventory::add_site(SiteId id, Position at) {
    const Slot slot = sites_.add({.id = id, .at = at, .resting = is_in_danger(options_, at)});
    site_slots_.find_or_add(id, slot);
    index_.enter(listed_site(slot), std::nullopt);
    return slot;
}

void Inventory::update_site(Slot slot, const Site& terms, Slot accepts, FilterId filter) {
    SiteRecord& site = sites_[slot];
    const Position at = terms.at;
    if (site.at != at) {
        index_.leave(listed_site(slot));
        site.at = at;
        site.resting = backoffs_.rests(subject_of(site.id)) || is_in_danger(options_, at);
        index_.enter(listed_site(slot), std::nullopt);
    }
    if (site.mixed != terms.mixed || (site.kind && !recipes_.accepts(accepts, *site.kind)))
        site.unreported = 0;
    // The owner is in no category, so `refresh_site` would not see it change.
    if (site.owner != terms.owner) index_.relist(listed_site(slot), std::nullopt);
    site.filter = filter;
    site.mixed = terms.mixed;
    site.owner = terms.owner;
    site.accepts = accepts;
    site.is_topped_up =
        site.is_topped_up && site.capacity == terms.capacity && site.priority == terms.priority;
    site.capacity = terms.capacity;
    site.priority = terms.priority;
    refresh_site(slot);
}

void Inventory::remove_site(Slot slot) {
    const SiteRecord& site = sites_[slot];
    for_each_linked(stacks_, site.first_stack,
                    [&](Slot stack) { update_stack(stack, stacks_[stack].quantity, no_slot); });
    index_.leave(listed_site(slot));
    backoffs_.forget(subject_of(site.id));
    site_slots_.erase(site.id);
    sites_[slot].capacity = 0;
    sites_.release(slot);
}

void Inventory::settle() {
    for (const SiteId id : delivered_to_) {
        const Slot site = find(id);
        if (site != no_slot && std::exchange(sites_[site].unreported, 0) != 0) refresh_site(site);
    }
    delivered_to_.clear();
}

void Inventory::do_chore(const Chore& chore) {
    if (chore.type == Chore::Type::claim_freed) {
        claims_.release(chore.slot);
    } else if (chore.type == Chore::Type::stack_freed) {
        backoffs_.forget(subject_of(StackId{chore.id}));
        stack_slots_.erase_later(StackId{chore.id});
        count_stack(chore.slot, chore.kind, false);
        stacks_.release(chore.slot);
    } else if (chore.type == Chore::Type::site_filled) {
        delivered_to_.push_back(SiteId{chore.id});
    } else if (chore.type == Chore::Type::site_overdrawn) {
        overdrawn_sites_.push_back(chore.slot);
    } else {
        changed_stations_.push_back(StackId{chore.id});
    }
}

Units Inventory::haulable(const StackRecord& stack, std::int32_t priority) const {
    if (stack.site == no_slot) return stack.unclaimed();
    const SiteRecord& site = sites_[stack.site];
    if (!holds(site, stack.kind) || priority > site.priority) return stack.unclaimed();
    return std::min(stack.unclaimed(), site.excess);
}

std::int64_t Inventory::floor_of(const StackRecord& stack) const {
    return stack.fixed || stack.is_left || kinds_.is_set_aside(stack.kind) ? rooted
                                                                           : stored_priority(stack);
}

bool Inventory::has_accepted_stack(const SiteRecord& site) const {
    for (Slot slot = site.first_stack; slot != no_slot; slot = stacks_[slot].hook.next) {
        if (accepts(site, stacks_[slot].kind)) return true;
    }
    return false;
}

std::int64_t Inventory::stored_priority(const StackRecord& stack) const {
    if (stack.site == no_slot) return loose;
    const SiteRecord& site = sites_[stack.site];
    return holds(site, stack.kind) && site.excess == 0 ? site.priority : loose;
}

/// A site keeps its kind while it can. Otherwise the accepted stack with the lowest id decides.
std::optional<Kind> Inventory::kind_of(const SiteRecord& site) const {
    if (site.mixed) return std::nullopt;
    if (site.claimed + site.unreported > 0) return site.kind;
    const StackRecord* chosen = nullptr;
    for (Slot slot = site.first_stack; slot != no_slot; slot = stacks_[slot].hook.next) {
        const StackRecord& stack = stacks_[slot];
        if (!accepts(site, stack.kind)) continue;
        if (site.kind == kinds_.base_of(stack.kind)) return site.kind;
        if (chosen == nullptr || stack.id < chosen->id) chosen = &stack;
    }
    return chosen != nullptr ? std::optional(kinds_.base_of(chosen->kind)) : std::nullopt;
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
    site.held = site.unreported;
    site.is_spread = false;
    Units unclaimed = 0;
    for_each_linked(stacks_, site.first_stack, [&](Slot stack) {
        if (partition_of(stacks_[stack].at) != partition_of(site.at))
            site.is_spread = has_spread_sites_ = true;
        if (!holds(site, stacks_[stack].kind)) return;
        site.held += stacks_[stack].quantity;
        unclaimed += stacks_[stack].unclaimed();
    });
    site.excess = std::max<Units>(unclaimed - site.capacity, 0);
    review_top_up(site);
    for_each_linked(stacks_, site.first_stack, [&](Slot stack) { offer(stack); });

    const std::optional<Offer> room = offer_of(site);
    const bool is_same = room && !site.shelves.empty() &&
                         index_.part(site.at, site.shelves.first).category == room->category;
    if (!is_same) relist_site(slot);
}

/// A load is what a worker carries by default, or a fifth of a large site, or half of a small one.
void Inventory::review_top_up(SiteRecord& site) const {
    const Units load =
        std::min(std::max(Worker{}.carry, site.capacity / 5), (site.capacity + 1) / 2);
    site.is_topped_up =
        follows(options_, Rule::top_up_by_load) && site.room() < (site.is_topped_up ? load : 1);
}

std::optional<Offer> Inventory::offer_of(const StackRecord& stack) const {
    if (stack.unclaimed() == 0) return std::nullopt;
    return Offer{Category::of_stacks(stack.kind, floor_of(stack)), InZones::yes, stack.unclaimed(),
                 kinds_.owner_of(stack.kind)};
}

std::optional<Offer> Inventory::offer_of(const SiteRecord& site) const {
    if (!site.is_open()) return std::nullopt;
    const Slot kinds = site.kind ? recipes_.only(*site.kind) : site.accepts;
    return Offer{
        .category = Category::of_sites(kinds, site.filter, site.priority, site.is_topped_up),
        .owner = site.owner};
}

void Inventory::offer(Slot slot) {
    StackRecord& stack = stacks_[slot];
    const Units units = stack.unclaimed();
    const std::int64_t floor = floor_of(stack);
    const auto keeps_its_floor = [&] {
        if (stack.offered_loose || floor == loose) return stack.offered_loose && floor == loose;
        return stack.piles.empty() ||
               index_.part(stack.at, stack.piles.first).category.floor() == floor;
    };
    if (!stack.is_placed || (units == 0) != (stack.offered == 0) ||
        (units != 0 && !keeps_its_floor())) {
        relist_stack(slot);
    } else if (units != stack.offered) {
        if (units > stack.offered) note_offered(stack.at, Chore::Type::stack_offered, slot);
        index_.restock(stack.piles, stack.at, units - stack.offered);
        count_offered(stack, units);
    }
}

void Inventory::relist_stack(Slot slot) {
    StackRecord& stack = stacks_[slot];
    const std::optional<Offer> units = offer_of(stack);
    if (stack.is_placed) {
        index_.relist(listed_stack(slot), units, stack.offered);
    } else {
        index_.enter(listed_stack(slot), units);
    }
    stack.is_placed = true;
    stack.offered_loose = floor_of(stack) == loose;
    count_offered(stack, stack.unclaimed());
    if (units) note_offered(stack.at, Chore::Type::stack_offered, slot);
    if (stack.is_news || !index_.is_news(stack.piles, stack.at)) return;
    stack.is_news = true;
    journals_.note(stack.at, Chore::Type::stack_is_news, slot);
}

void Inventory::take_off_map(Slot slot) {
    StackRecord& stack = stacks_[slot];
    if (stack.is_placed) index_.leave(listed_stack(slot), stack.offered);
    stack.is_placed = false;
    count_offered(stack, 0);
}

void Inventory::count_offered(StackRecord& stack, Units offered) {
    const Units before = std::exchange(stack.offered, offered);
    if (before == offered) return;
    journals_.at(stack.at).kinds.add(owned_key(Owner{}, stack.kind), offered - before, 0);
    if (!stack.fixed || (before != 0 && offered != 0)) return;
    journals_.note(stack.at, Chore::Type::station_changed, no_slot,
                   static_cast<std::uint64_t>(stack.id));
}

void Inventory::relist_site(Slot slot) {
    index_.relist(listed_site(slot), offer_of(sites_[slot]));
    note_offered(sites_[slot].at, Chore::Type::site_offered, slot);
}

void Inventory::leave_in_place(Slot slot) {
    constexpr std::uint64_t look_again_after = 240;
    if (stacks_[slot].is_left) return;
    stacks_[slot].is_left = stacks_[slot].was_left = true;
    left_until_.emplace_back(backoffs_.now() + look_again_after, stacks_[slot].id);
    refresh(slot);
}

void Inventory::end_leaving() {
    for (; !left_until_.empty() && left_until_.front().first <= backoffs_.now();
         left_until_.pop_front()) {
        const Slot slot = find(left_until_.front().second);
        if (slot == no_slot || !stacks_[slot].is_left) continue;
        stacks_[slot].is_left = false;
        refresh(slot);
    }
}

void Inventory::review_stack(Slot slot) {
    StackRecord& stack = stacks_[slot];
    stack.resting = backoffs_.rests(subject_of(stack.id)) || is_in_danger(options_, stack.at);
    refresh(slot);
    relist_stack(slot);
}

void Inventory::review_site(Slot slot) {
    SiteRecord& site = sites_[slot];
    site.resting = backoffs_.rests(subject_of(site.id)) || is_in_danger(options_, site.at);
    refresh_site(slot);
}

bool Inventory::is_current(const StackRecord& stack) const {
    const std::optional<Offer> units = offer_of(stack);
    return !units || index_.is_current(stack.piles, {stack.at}, *units);
}

bool Inventory::is_current(const SiteRecord& site) const {
    const std::optional<Offer> room = offer_of(site);
    return !room || index_.is_current(site.shelves, {site.at}, *room);
}

Record Inventory::record_of_stack(Slot slot) const {
    return {stack_ids_(slot), stacks_[slot].at, slot};
}

Record Inventory::record_of_site(Slot slot) const {
    return {site_ids_(slot), sites_[slot].at, slot};
}

Listed Inventory::listed_stack(Slot slot) {
    return {record_of_stack(slot), Thing::stack, Access::on, stacks_[slot].piles, stack_ids_};
}

Listed Inventory::listed_site(Slot slot) {
    return {record_of_site(slot), Thing::site, Access::on, sites_[slot].shelves, site_ids_};
}

}  // namespace throng::jobs
