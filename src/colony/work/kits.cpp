#include "work/kits.hpp"

#include "throng/core/detail/messages.hpp"

namespace throng::colony {

bool Kits::has_room(Slot worker, jobs::Kind kind, Units quantity) const {
    std::size_t entries = 0;
    bool has_it = false;
    std::as_const(workers).for_each_in_kit(worker, [&](const Load& load) {
        ++entries;
        quantity += load.quantity;
        has_it = has_it || load.kind == kind;
    });
    return (has_it || entries < jobs::max_kit) && quantity <= jobs::max_kit_units;
}

void Kits::put_in(Slot worker, jobs::Kind kind, Units quantity) const {
    emit.load(EventKind::equipped, worker, {.kind = kind, .quantity = quantity});
    Slot* link = &workers.kits.find_or_add(worker, no_slot);
    while (*link != no_slot && workers.loads[*link].kind != kind) link = &workers.loads[*link].next;
    if (*link == no_slot)
        *link = workers.loads.add({.kind = kind, .worker = worker, .is_in_kit = true});
    workers.loads[*link].quantity += quantity;
    tell_board(worker);
}

Result<> Kits::create(Slot worker, jobs::Kind kind, Units quantity) const {
    if (!has_room(worker, kind, quantity)) {
        return Error{ErrorCode::limit, "the kit of the " + workers.subject_of(worker) +
                                           " is full: it holds " + std::to_string(jobs::max_kit) +
                                           " sorts of item and " +
                                           std::to_string(jobs::max_kit_units) + " units"};
    }
    THRONG_TRY(ground.count_created(kind, quantity));
    if (Event* event = emit.load(EventKind::created, worker, {.kind = kind, .quantity = quantity}))
        event->carried = true;
    put_in(worker, kind, quantity);
    return {};
}

void Kits::take_out(Slot worker, jobs::Kind kind, Units quantity) const {
    emit.load(EventKind::unequipped, worker, {.kind = kind, .quantity = quantity});
    Slot* const first = workers.kits.find(worker);
    Slot* link = first;
    while (workers.loads[*link].kind != kind) link = &workers.loads[*link].next;
    workers.loads[*link].quantity -= quantity;
    if (workers.loads[*link].quantity != 0) return;
    const Slot next = std::exchange(workers.loads[*link], {}).next;
    workers.loads.release(std::exchange(*link, next));
    if (*first == no_slot) workers.kits.erase(worker);
}

Units Kits::unequip(Slot worker, FunctionRef<bool(jobs::Kind)> is_meant, Units most,
                    bool destroy) const {
    const Position at = settle(grid, walkers[worker].at);
    Units taken = 0;
    for (const auto [kind, quantity] : contents(worker)) {
        const Load load{.kind = kind, .quantity = std::min(quantity, most - taken)};
        if (load.quantity == 0 || !is_meant(kind)) continue;
        taken += load.quantity;
        take_out(worker, kind, load.quantity);
        if (destroy) {
            if (Event* event = emit.load(EventKind::destroyed, worker, load)) event->carried = true;
            ground.count_destroyed(kind, load.quantity);
            continue;
        }
        ground.put_all({.kind = kind, .quantity = load.quantity}, {&at, 1},
                       [&](const Stack& stack) {
                           if (Event* event = emit.load(EventKind::put_down, worker, load)) {
                               set_units(*event, stack, load.quantity);
                               event->at = at;
                           }
                       });
    }
    if (taken != 0) tell_board(worker);
    return taken;
}

void Kits::tell_board(Slot worker) const {
    board.set_kit(workers.board_id(worker), contents(worker)).value();
}

std::pmr::vector<jobs::Amount> Kits::contents(Slot worker) const {
    std::pmr::vector<jobs::Amount> all(ground.changed_stacks.get_allocator());
    std::as_const(workers).for_each_in_kit(
        worker, [&](const Load& load) { all.push_back({load.kind, load.quantity}); });
    std::ranges::sort(all, {}, [&](jobs::Amount x) {
        return std::pair(ground.catalog()[x.kind].traits.made, x.kind);
    });
    return all;
}

}  // namespace throng::colony
