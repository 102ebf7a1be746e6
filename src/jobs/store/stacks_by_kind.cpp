// The part of Inventory that finds the stacks of a kind.
#include "store/inventory.hpp"

namespace throng::jobs {

void Inventory::count_stack(Slot slot, Kind kind, bool is_added) {
    const auto count = [&](Kind counted) {
        const auto index = static_cast<std::size_t>(counted);
        if (index >= stack_counts_.size()) stack_counts_.resize(index + 1);
        is_added ? ++stack_counts_[index] : --stack_counts_[index];
    };
    count(kind);
    if (!kinds_.is_variant(kind)) return;
    count(kinds_.base_of(kind));
    if (is_added) {
        stacks_[slot].in_kind = variant_stacks_.add(kind, slot);
    } else {
        variant_stacks_.remove(stacks_[slot].in_kind);
    }
}

std::pmr::vector<Slot> Inventory::stacks_of(Kind kind) const {
    std::pmr::vector<Slot> found(stack_counts_.get_allocator());
    if (kinds_.is_variant(kind)) {
        variant_stacks_.for_each(kind, [&](Slot slot) { found.push_back(slot); });
    } else if (has_stacks_of(kind)) {
        stack_slots_.for_each([&](StackId, Slot slot) {
            if (stacks_[slot].kind == kind) found.push_back(slot);
        });
    }
    std::ranges::sort(found, {}, [&](Slot slot) { return stacks_[slot].id; });
    return found;
}

bool Inventory::review_kind(Kind kind) {
    bool is_in_a_site = false;
    for (const Slot slot : stacks_of(kind)) {
        refresh(slot);
        if (index_.buckets.has_refusals()) relist_stack(slot);
        const Slot site = stacks_[slot].site;
        if (site == no_slot) continue;
        is_in_a_site = true;
        if (overdrawn(sites_[site]) != no_slot)
            journals_.note(sites_[site].at, Chore::Type::site_overdrawn, site);
    }
    return is_in_a_site;
}

}  // namespace throng::jobs
