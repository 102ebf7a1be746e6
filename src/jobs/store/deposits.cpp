// The part of Inventory that adds a batch of items: first by id, and then by place.
#include "store/inventory.hpp"

namespace throng::jobs {

void Inventory::add_items(std::span<const Deposit> deposits, std::span<Deposited> results,
                          FunctionRef<UserData(std::size_t)> user_of, BatchRunner& batch) {
    spare_stacks_.resize(deposits.size());
    stacks_.acquire_unset(spare_stacks_);
    for (std::size_t i = 0; i < deposits.size(); ++i) {
        recipes_.prepare(kinds_.base_of(deposits[i].kind));
        batch.add(stack_slots_.segment_of(deposits[i].stack), i);
    }
    batch.run_keyed(
        "find stacks",
        [&](std::size_t i) {
            stack_slots_.prefetch(deposits[i].stack);
            stacks_.prefetch(spare_stacks_[i]);
            detail::prefetch_all<Deposited>({&results[i], 1});
        },
        [&](std::size_t i) {
            if (const Slot known = find(deposits[i].stack); known != no_slot)
                stacks_.prefetch(known);
        },
        [&](std::size_t i) { open_deposit(deposits[i], spare_stacks_[i], results[i]); });

    for (std::size_t i = 0; i < deposits.size(); ++i) {
        Deposited& result = results[i];
        if (result.is_new) {
            result.stack.user = user_of(i);
            count_stack(result.stack.index, deposits[i].kind, true);
            if (deposits[i].forbidden) ++forbidden_.find_or_add(deposits[i].kind, 0);
        } else {
            stacks_.release(spare_stacks_[i]);
        }
        if (result.accepted) batch.add(has_spread_sites_ ? 0 : partition_of(deposits[i].at), i);
    }
    journals_.open(batch.used_keys());
    batch.run_keyed(
        "add items",
        [&](std::size_t i) {
            detail::prefetch_all<Deposit>({&deposits[i], 1});
            detail::prefetch_all<Deposited>({&results[i], 1});
        },
        [&](std::size_t i) {
            index_.prefetch_place(deposits[i].at);
            stacks_.prefetch(results[i].stack.index);
        },
        [&](std::size_t i) {
            index_.prefetch_lists(deposits[i].at,
                                  Category::of_stacks(deposits[i].kind, loose).tag());
            prefetch_neighbours(Thing::stack, results[i].stack.index);
        },
        [&](std::size_t i) { deposit(deposits[i], results[i]); });
}

/// Finds or makes the stack's record.
void Inventory::open_deposit(const Deposit& deposit, Slot spare, Deposited& result) {
    stacks_[spare] = {.id = deposit.stack,
                      .at = deposit.at,
                      .kind = deposit.kind,
                      .fixed = deposit.fixed,
                      .forbidden = deposit.forbidden,
                      .resting = is_in_danger(options_, deposit.at)};
    const Slot slot = stack_slots_.find_or_add(deposit.stack, spare);
    const StackRecord& stack = stacks_[slot];
    result = {.accepted = stack.at == deposit.at && stack.kind == deposit.kind &&
                          stack.fixed == deposit.fixed && stack.forbidden == deposit.forbidden,
              .is_new = slot == spare,
              .stack = {.index = slot}};
}

void Inventory::deposit(const Deposit& deposit, Deposited& result) {
    const Slot slot = result.stack.index;
    StackRecord& stack = stacks_[slot];
    result.accepted = deposit.quantity <= max_units - stack.quantity;
    if (result.is_new) stack.user = result.stack.user;
    const Slot site = result.is_new && !stack.fixed ? site_at(stack.at) : stack.site;
    if (result.accepted) update_stack(slot, stack.quantity + deposit.quantity, site);
    if (site != no_slot && overdrawn(sites_[site]) != no_slot) {
        journals_.note(stack.at, Chore::Type::site_overdrawn, site);
    }
    result.stack = view(slot);
}

/// Of several sites on a tile, returns the one with the lowest id.
Slot Inventory::site_at(Position at) const {
    Slot found = no_slot;
    index_.shards().for_each_on_tile(at, Thing::site, [&](Entry entry) {
        if (found == no_slot || sites_[entry.slot].id < sites_[found].id) found = entry.slot;
    });
    return found;
}

}  // namespace throng::jobs
