// The part of Ground that keeps the stacks.
#include "data/ground.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {

Result<const Stack*> Ground::create(const Stack& items) {
    Units& total = count_of(items.kind).total;
    if (total + items.quantity > jobs::max_units) {
        return Error{ErrorCode::limit, "no more " +
                                           detail::in_quotes(catalog_.name_of(items.kind)) +
                                           " can be added: a colony holds at most " +
                                           std::to_string(jobs::max_units) + " units of a kind"};
    }
    total += items.quantity;
    return &put(items);
}

Units Ground::destroy(Position at, jobs::Kind kind, Units most) {
    return take_from(at, kind, most, [&](Slot stack, Units rest) { return destroy(stack, rest); });
}

Units Ground::destroy(Slot stack, Units most) {
    Stack rest = stacks[stack];
    const Units units = std::min(rest.quantity, most);
    if (Event* event = events_.add(EventKind::destroyed, rest.at)) set_units(*event, rest, units);
    rest.quantity -= units;
    Spot& here = open_spot(rest.at);
    tell_board(here, rest);
    shrink(here, stack, units);
    count_destroyed(rest.kind, units);
    return units;
}

const Stack& Ground::put(const Stack& items) {
    Spot& here = open_spot(items.at);
    const Stack& stack = grow(here, items, items.at);
    tell_board(here, stack);
    return stack;
}

void Ground::pick_up(Position at, jobs::Kind kind, Units quantity) {
    Spot& here = open_spot(at);
    shrink(here, find_stack(here, kind, false), quantity);
}

Units Ground::move(Position from, Position to, jobs::Kind kind, Units most) {
    return take_from(from, kind, most,
                     [&](Slot stack, Units rest) { return move(stack, to, rest); });
}

Units Ground::move(Slot stack, Position to, Units most) {
    const Stack source = stacks[stack];
    Stack arriving = source;
    arriving.at = to;
    arriving.quantity = std::min(source.quantity, most);
    if (source.at == to) return arriving.quantity;
    board_.transfer(board_id(source), board_id(arriving), arriving.quantity).value();
    const Stack& arrived = transfer(stack, arriving);
    tell_board(spot(to), arrived);
    if (Event* event = events_.add(EventKind::shifted, to)) {
        set_units(*event, arrived, arriving.quantity);
        event->from = source.at;
    }
    return arriving.quantity;
}

void Ground::move_all(Position from, Position to) {
    while (from != to && has_items(from)) {
        move(from, to, stacks[spot(from).first_stack].kind, jobs::max_units);
    }
}

void Ground::forbid(Position at, std::span<const jobs::Kind> kinds, bool forbidden) {
    for_each_linked(stacks, spot(at).first_stack, [&](Slot slot) {
        const jobs::Kind kind = std::as_const(stacks)[slot].kind;
        if (kinds.empty() || std::ranges::count(kinds, kind) != 0) forbid(slot, forbidden);
    });
}

void Ground::forbid(Slot stack, bool forbidden) {
    Stack arriving = std::as_const(stacks)[stack];
    if (arriving.forbidden == forbidden) return;
    board_.remove_stack(board_id(arriving)).value();
    arriving.forbidden = forbidden;
    const Stack& arrived = transfer(stack, arriving);
    tell_board(spot(arrived.at), arrived);
}

void Ground::for_each_stack(FunctionRef<void(const Stack&)> visit) const {
    for (Slot slot = 0; slot < stacks.extent(); ++slot) {
        if (stacks[slot].quantity != 0) visit(stacks[slot]);
    }
}

Units Ground::quantity(Position at, jobs::Kind kind) const {
    Units units = 0;
    for_each_stack_at(
        at, [&](const Stack& stack) { units += stack.kind == kind ? stack.quantity : 0; });
    return units;
}

void Ground::restore_stack(Slot slot) {
    Stack& stack = stacks[slot];
    Spot& here = open_spot(stack.at);
    stack.is_stored = stores(here, stack.kind);
    count_in_stacks(stack, stack.quantity);
    link_front(stacks, here.first_stack, slot);
    update_spot(here, stack.at);
}

Slot Ground::find_stack(const Spot& here, jobs::Kind kind, bool forbidden) const {
    Slot slot = here.first_stack;
    while (slot != no_slot && (stacks[slot].kind != kind || stacks[slot].forbidden != forbidden)) {
        slot = stacks[slot].hook.next;
    }
    return slot;
}

bool Ground::stores(const Spot& here, jobs::Kind kind) const {
    return here.stockpile_tile != no_slot && !catalog_.is_fixed(kind) &&
           stockpiles.accepts(stockpile_at(here), kind);
}

KindCount& Ground::count_of(jobs::Kind kind) {
    const auto index = static_cast<std::size_t>(kind);
    if (index >= counts_.size()) counts_.resize(index + 1);
    return counts_[index];
}

void Ground::count_in_stacks(const Stack& stack, Units change) {
    KindCount& count = count_of(stack.kind);
    count.in_stacks += change;
    if (stack.is_stored) count.stored += change;
    if (stack.forbidden) count.forbidden += change;
}

void Ground::update_stored(const Spot& here) {
    for_each_linked(stacks, here.first_stack, [&](Slot slot) {
        Stack& stack = stacks[slot];
        count_in_stacks(stack, -stack.quantity);
        stack.is_stored = stores(here, stack.kind);
        count_in_stacks(stack, stack.quantity);
    });
}

Units Ground::take_from(Position at, jobs::Kind kind, Units most,
                        FunctionRef<Units(Slot, Units)> take) const {
    Units taken = 0;
    for (const bool forbidden : {false, true}) {
        const Slot stack = find_stack(at, kind, forbidden);
        if (stack != no_slot && taken < most) taken += take(stack, most - taken);
    }
    return taken;
}

Stack& Ground::grow(Spot& here, const Stack& added, Position from) {
    Slot slot = find_stack(here, added.kind, added.forbidden);
    if (slot != no_slot) {
        Stack& stack = stacks[slot];
        if (stack.user == 0 && added.user != 0) {
            stack.user = added.user;
            report(EventKind::user_changed, stack, {});
        }
        stack.quantity += added.quantity;
        count_in_stacks(stack, added.quantity);
        report(EventKind::stack_changed, stack, stack.at);
        return stack;
    }
    slot = stacks.add(added);
    Stack& stack = stacks[slot];
    if (stack.id == 0) stack.id = StackId{stack_ids.issue()};
    stack_ids.insert(stack.id, slot);
    stack.is_stored = stores(here, stack.kind);
    count_in_stacks(stack, stack.quantity);
    link_front(stacks, here.first_stack, slot);
    update_spot(here, stack.at);
    report(added.id == 0 ? EventKind::stack_added : EventKind::stack_changed, stack, from);
    return stack;
}

void Ground::shrink(Spot& here, Slot slot, Units by) {
    Stack& stack = stacks[slot];
    stack.quantity -= by;
    count_in_stacks(stack, -by);
    report(stack.quantity != 0 ? EventKind::stack_changed : EventKind::stack_removed, stack,
           stack.at);
    if (stack.quantity == 0) unlist_stack(here, slot);
}

void Ground::unlist_stack(Spot& here, Slot slot) {
    Stack& stack = stacks[slot];
    count_in_stacks(stack, -std::exchange(stack.quantity, 0));
    stack_ids.erase(stack.id);
    unlink(stacks, here.first_stack, slot);
    update_spot(here, stack.at);
    stacks.release(slot);
}

Stack& Ground::transfer(Slot slot, Stack arriving) {
    const Position from = stacks[slot].at;
    if (arriving.quantity == stacks[slot].quantity &&
        find_stack(arriving.at, arriving.kind, arriving.forbidden) == no_slot) {
        unlist_stack(open_spot(from), slot);
    } else {
        shrink(open_spot(from), slot, arriving.quantity);
        arriving.id = {};
        arriving.user = 0;
    }
    return grow(open_spot(arriving.at), arriving, from);
}

void Ground::tell_board(const Spot& here, const Stack& stack) {
    if (stack.quantity == 0) return board_.remove_stack(board_id(stack)).value();
    jobs::Stack copy{stack.at, stack.kind,      stack.quantity,
                     {},       stack.forbidden, catalog_.is_fixed(stack.kind)};
    if (here.stockpile_tile != no_slot && !copy.fixed) copy.site = site_id(stack.at);
    board_.set_stack(board_id(stack), copy).value();
}

void Ground::report(EventKind kind, const Stack& stack, Position from) {
    if (Event* event = events_.add(kind, stack.at)) {
        set_units(*event, stack, stack.quantity);
        event->from = from;
    }
}

}  // namespace throng::colony
