// The part of Ground that is about stacks.
#include "data/ground.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {

Result<> Ground::count_created(jobs::Kind kind, Units quantity) {
    Units& total = count_of(kind).total;
    watch_if_fixed_variant(kind);
    if (total + quantity > jobs::max_units) {
        return Error{ErrorCode::limit, "no more " + detail::in_quotes(catalog_.name_of(kind)) +
                                           " can be added: a colony holds at most " +
                                           std::to_string(jobs::max_units) + " units of a kind"};
    }
    total += quantity;
    return {};
}

void Ground::put_all(const Stack& items, std::span<const Position> tiles,
                     FunctionRef<void(const Stack&)> visit) {
    deposits_.clear();
    for (Stack lot = items; const Position at : tiles) {
        lot.at = at;
        deposits_.push_back(deposit_of(lot));
    }
    deposited_.resize(deposits_.size());
    deposit_all(deposits_, deposited_, items.user);
    for (jobs::Deposited& result : deposited_) {
        if (items.user != 0 && result.stack.user[1] == 0) {
            Stack joined = Stack::of(board_.stack(result.stack.id).value_or(result.stack));
            if (std::exchange(joined.user, items.user) == 0) {
                tell_board(joined);
                joined.quantity = result.stack.quantity - items.quantity;
                report_stack(events_, EventKind::user_changed, joined, {});
            }
            result.stack.user[1] = items.user;
        }
        visit(note_deposit(result, items.quantity, events_, own_changes_));
    }
    commit(std::array{&own_changes_});
}

void Ground::deposit_all(std::span<const jobs::Deposit> deposits,
                         std::span<jobs::Deposited> results, std::uint64_t user) {
    const auto give_id = [&](std::size_t i) {
        const Slot tile = map_.index_of(deposits[i].at);
        return jobs::UserData{stack_ids.issue_all({&tile, 1}), user};
    };
    board_.add_items(deposits, results, give_id).value();
}

void Ground::note_fetch(const Stack& left, Units taken, StackChanges& changes) const {
    changes.count_of(left.kind).add_to_stack(left, -taken);
    if (left.quantity == 0) changes.gone.push_back(left.id);
    if (keeps_changed_stacks || watches || events_.wants(EventKind::stack_changed) ||
        events_.wants(EventKind::stack_removed)) {
        changes.shrunk.push_back(left);
    }
}

Stack Ground::note_deposit(const jobs::Deposited& result, Units added, EventLog& log,
                           StackChanges& changes) const {
    const Stack stack = Stack::of(result.stack);
    changes.count_of(stack.kind).add_to_stack(stack, added);
    if (keeps_changed_stacks || watches) changes.grown.push_back(stack);
    report_stack(log, result.is_new ? EventKind::stack_added : EventKind::stack_changed, stack,
                 stack.at);
    return stack;
}

void Ground::commit(std::span<StackChanges* const> all) {
    on_tile_.clear();
    for (StackChanges* changes : all) {
        for (const auto& [kind, change] : changes->counts) {
            count_of(kind) += change;
        }

        for (const StackId id : changes->gone) stack_ids.erase(id);
        on_tile_.insert(on_tile_.end(), changes->shrunk.begin(), changes->shrunk.end());
        changes->counts.clear();
        changes->gone.clear();
        changes->shrunk.clear();
    }
    // The board need not have served the fetches from one stack in the workers' order.
    std::ranges::sort(on_tile_, {}, [](const Stack& stack) {
        return std::pair(stack.id.value, -stack.quantity);
    });
    for (const Stack& stack : on_tile_) {
        report_stack(events_,
                     stack.quantity != 0 ? EventKind::stack_changed : EventKind::stack_removed,
                     stack, stack.at);
        keep_change(stack);
    }
    for (StackChanges* changes : all) {
        for (const Stack& stack : changes->grown) keep_change(stack);
        changes->grown.clear();
    }
}

Units Ground::destroy(Position at, jobs::Kind kind, Units most) {
    return take_from(at, kind, most,
                     [&](const Stack& stack, Units rest) { return destroy(stack, rest); });
}

Units Ground::destroy(const Stack& stack, Units most) {
    const Units units = std::min(stack.quantity, most);
    if (Event* event = events_.add(EventKind::destroyed, stack.at)) set_units(*event, stack, units);
    Stack rest = stack;
    rest.quantity -= units;
    tell_board(rest);
    note_shrunk(stack, units);
    count_of(stack.kind).total -= units;
    return units;
}

Units Ground::move(Position from, Position to, jobs::Kind kind, Units most) {
    return take_from(from, kind, most,
                     [&](const Stack& stack, Units rest) { return move(stack, to, rest); });
}

Units Ground::move(const Stack& stack, Position to, Units most) {
    Stack arriving = stack;
    arriving.at = to;
    arriving.quantity = std::min(stack.quantity, most);
    if (stack.at == to) return arriving.quantity;
    const std::optional<Stack> joined = find_stack(to, stack.kind, stack.forbidden);
    board_.transfer(board_id(stack), board_id(arriving), arriving.quantity).value();
    const Stack arrived = note_transfer(stack, arriving, joined);
    if (Event* event = events_.add(EventKind::shifted, to)) {
        set_units(*event, arrived, arriving.quantity);
        event->from = stack.at;
    }
    return arriving.quantity;
}

void Ground::move_all(Position from, Position to) {
    if (from == to) return;
    list_stacks({from, from}, on_tile_);
    for (const Stack& stack : on_tile_) move(stack, to, jobs::max_units);
}

void Ground::forbid(const Stack& stack, bool forbidden) {
    if (stack.forbidden == forbidden) return;
    Stack arriving = stack;
    arriving.forbidden = forbidden;
    const std::optional<Stack> joined = find_stack(stack.at, stack.kind, forbidden);
    // The units never leave their stockpile tile, which so keeps its kind.
    board_.transfer(board_id(stack), board_id(arriving), stack.quantity).value();
    note_transfer(stack, arriving, joined);
}

Stack Ground::convert(const Stack& stack, jobs::Kind kind, Units most) {
    if (kind == stack.kind) return stack;
    Stack arriving = stack;
    arriving.kind = kind;
    arriving.quantity = std::min(stack.quantity, most);
    const std::optional<Stack> joined = find_stack(stack.at, kind, stack.forbidden);
    board_.transfer(board_id(stack), board_id(arriving), arriving.quantity, kind).value();
    count_converted(stack.kind, kind, arriving.quantity);
    return note_transfer(stack, arriving, joined);
}

void Ground::recount_aged() {
    while (const std::optional<jobs::Kind> kind = board_.take_aged_kind()) {
        Units& stored = count_of(*kind).stored = 0;
        board_.for_each_stack_of(*kind, [&](const jobs::StackView& stack) {
            stored += stack.is_stored ? stack.quantity : 0;
        });
    }
}

KindCount Ground::count_all(jobs::Kind base) const {
    KindCount all;
    for_each_variant(base, [&](jobs::Kind kind) { all += count(kind); });
    return all;
}

void Ground::list_stacks_of(jobs::Kind variant, std::pmr::vector<Stack>& stacks) const {
    stacks.clear();
    board_.for_each_stack_of(
        variant, [&](const jobs::StackView& view) { stacks.push_back(Stack::of(view)); });
}

jobs::Kind Ground::station_at(Position at, jobs::Kind base) const {
    if (catalog_.variants_of(base).empty()) return base;
    Stack best{.kind = base, .id = StackId{UINT64_MAX}};
    for_each_stack_in({at, at}, [&](const Stack& stack) {
        const KindRecord& record = catalog_[stack.kind];
        if (record.base == base && !record.is_set_aside && !stack.forbidden && stack.id < best.id)
            best = stack;
    });
    return best.kind;
}

void Ground::set_user(Stack stack, std::uint64_t user) {
    stack.user = user;
    tell_board(stack);
    keep_change(stack);
    report_stack(events_, EventKind::user_changed, stack, {});
}

void Ground::note_shrunk(Stack stack, Units by) {
    count_of(stack.kind).add_to_stack(stack, -by);
    stack.quantity -= by;
    if (stack.quantity == 0) stack_ids.erase(stack.id);
    keep_change(stack);
    report_stack(events_, stack.quantity != 0 ? EventKind::stack_changed : EventKind::stack_removed,
                 stack, stack.at);
}

Stack Ground::note_transfer(const Stack& source, Stack arriving,
                            const std::optional<Stack>& joined) {
    const Units units = arriving.quantity;
    const bool is_whole = units == source.quantity && !joined;
    if (is_whole) {
        count_of(source.kind).add_to_stack(source, -units);
        keep_change({.at = source.at, .kind = source.kind, .row = source.row});
    } else {
        note_shrunk(source, units);
        arriving.id = joined ? joined->id : StackId{stack_ids.issue()};
        arriving.user = joined ? joined->user : 0;
        arriving.quantity += joined ? joined->quantity : 0;
    }
    stack_ids.insert(arriving.id, map_.index_of(arriving.at));
    tell_board(arriving);

    const Stack arrived =
        find_stack(arriving.at, arriving.kind, arriving.forbidden).value_or(arriving);
    count_of(arrived.kind).add_to_stack(arrived, units);
    keep_change(arrived);
    report_stack(events_, is_whole || joined ? EventKind::stack_changed : EventKind::stack_added,
                 arrived, joined ? arrived.at : source.at);
    return arrived;
}

void Ground::tell_board(const Stack& stack) {
    if (stack.quantity == 0) return board_.remove_stack(board_id(stack)).value();
    jobs::Stack record{.at = stack.at,
                       .kind = stack.kind,
                       .quantity = stack.quantity,
                       .forbidden = stack.forbidden,
                       .fixed = catalog_.is_fixed(stack.kind),
                       .user = stack.user_data()};
    if (!record.fixed && is_stockpile(stack.at)) record.site = site_id(stack.at);
    board_.set_stack(board_id(stack), record).value();
}

std::optional<Stack> Ground::find_stack(Position at, jobs::Kind kind, bool forbidden) const {
    const std::optional<jobs::StackView> view = board_.stack(board_id({at, kind, forbidden}));
    return view ? std::optional(Stack::of(*view)) : std::nullopt;
}

Result<Stack> Ground::look_up(StackId id) const {
    const Result<Slot> tile = stack_ids.look_up(id, "stack", "is gone");
    if (!tile) return tile.error();
    const Position at = map_.position_of(*tile);
    Stack found;
    for_each_stack_in({at, at}, [&](const Stack& stack) {
        if (stack.id == id) found = stack;
    });
    return found;
}

void Ground::list_stacks(const Box& box, std::pmr::vector<Stack>& stacks) const {
    stacks.clear();
    for_each_stack_in(box, [&](const Stack& stack) { stacks.push_back(stack); });
    std::ranges::sort(stacks, {}, [&](const Stack& stack) {
        return std::pair(map_.index_of(stack.at), ~stack.id.value);
    });
}

Units Ground::quantity(Position at, jobs::Kind kind) const {
    if (!catalog_.variants_of(kind).empty()) {
        Units units = 0;
        for_each_stack_in({at, at}, [&](const Stack& stack) {
            units += catalog_.base_of(stack.kind) == kind ? stack.quantity : 0;
        });
        return units;
    }
    return board_.holding(board_id({at, kind, false})).quantity +
           (count(kind).forbidden != 0 ? board_.holding(board_id({at, kind, true})).quantity : 0);
}

bool Ground::has_items(Position at) const {
    bool found = false;
    board_.for_each_stack_in({at, at}, [&](const jobs::StackView&) { found = true; });
    return found;
}

bool Ground::restore_stack(const Stack& stack) {
    count_of(stack.kind).add_to_stack(stack, stack.quantity);
    return stack_ids.restore(stack.id, map_.index_of(stack.at));
}

KindCount& Ground::count_of(jobs::Kind kind) {
    const auto index = static_cast<std::size_t>(kind);
    if (index >= counts_.size()) counts_.resize(index + 1);
    return counts_[index];
}

Units Ground::take_from(Position at, jobs::Kind kind, Units most,
                        FunctionRef<Units(const Stack&, Units)> take) const {
    Units taken = 0;
    if (!catalog_.variants_of(kind).empty()) {
        std::pmr::vector<Stack> stacks(on_tile_.get_allocator());
        list_stacks({at, at}, stacks);
        std::ranges::sort(stacks, {}, [&](const Stack& stack) {
            const KindRecord& record = catalog_[stack.kind];
            return std::tuple(stack.forbidden, record.is_set_aside, record.traits.made,
                              stack.id.value);
        });
        for (const Stack& stack : stacks) {
            if (catalog_.base_of(stack.kind) == kind && taken < most)
                taken += take(stack, most - taken);
        }
        return taken;
    }
    for (const bool forbidden : {false, true}) {
        const std::optional<Stack> stack = find_stack(at, kind, forbidden);
        if (stack && taken < most) taken += take(*stack, most - taken);
    }
    return taken;
}

}  // namespace throng::colony
