// The calls of Board about stacks and sites.
#include "board_state.hpp"

namespace throng::jobs {
namespace {

/// Revokes assignments until the claims on a stack or a site can be met.
template <class Target>
void revoke_overdrawn(BoardState& board, const Target& target) {
    for (Slot worker = 0; (worker = board.data.inventory.overdrawn(target)) != no_slot;) {
        board.tickets.revoke(worker);
    }
}

template <class Target>
void revoke_all(BoardState& board, const Target& target) {
    while (target.first_claim != no_slot) {
        board.tickets.revoke(board.data.inventory.claim(target.first_claim).worker);
    }
}

bool has_claim_on(const Inventory& inventory, const WorkerRecord& worker, Slot stack) {
    for (Slot slot = worker.first_claim; slot != no_slot; slot = inventory.claim(slot).next) {
        const Claim& claim = inventory.claim(slot);
        if (claim.is_on_stack() && claim.target == stack) return true;
    }
    return false;
}

bool can_follow(const BoardData& data, Slot slot, const StackRecord& from, const StackRecord& to) {
    const WorkerRecord& worker = data.workers[slot];
    if (worker.job != no_slot && data.jobs.extras(data.jobs[worker.job]).station == from.id)
        return to.id == from.id;
    const ReachableSet reachable = data.reach_of(slot);
    // Where its last known tile has been built over, it must find out by walking.
    return to.at == from.at || reachable == ReachableSet::none ||
           data.places.has_access(reachable, {to.at});
}

/// Runs `move`, which takes claims from one stack to another or moves the one, and has their
/// workers follow.
template <class Move>
void move_claims(BoardState& board, Slot from, Slot to, Move move) {
    const BoardData& data = board.data;
    const Inventory& inventory = data.inventory;
    board.affected.clear();
    for (Slot slot = inventory.stack(from).first_claim; slot != no_slot;
         slot = inventory.claim(slot).hook.next) {
        board.affected.push_back(board.tickets.current_step(inventory.claim(slot).worker));
    }
    const StackRecord source = inventory.stack(from);
    move();
    for (const Step& before : board.affected) {
        const Slot slot = before.ticket.index;
        const WorkerRecord& worker = data.workers[slot];
        if (worker.duty != Duty::busy || worker.generation != before.ticket.generation) continue;
        if (has_claim_on(inventory, worker, to) &&
            !can_follow(data, slot, source, inventory.stack(to))) {
            board.tickets.revoke(slot);
        } else if (board.tickets.current_step(slot) != before) {
            board.tickets.redirect(slot);
        }
    }
}

Result<> check_room(const BoardData& data, Kind kind, Units added) {
    constexpr Units most_of_a_kind = max_units << 10U;
    if (data.index.buckets.unclaimed(kind) <= most_of_a_kind - added) return {};
    return Error{ErrorCode::limit,
                 "a board holds at most " + std::to_string(most_of_a_kind) + " units of a kind",
                 "quantity"};
}

/// Revokes the hauls to a site that it will not take once it is as `next`.
void revoke_unwelcome(BoardState& board, const SiteRecord& site, const SiteRecord& next) {
    const Inventory& inventory = board.data.inventory;
    board.team.clear();
    for (Slot slot = site.first_claim; slot != no_slot; slot = inventory.claim(slot).hook.next) {
        const Claim& claim = inventory.claim(slot);
        if (!inventory.accepts(next, claim.kind) ||
            !may_use(board.data.workers[claim.worker].owner(), next.owner))
            board.team.push_back(claim.worker);
    }
    for (const Slot worker : board.team) {
        if (board.data.workers[worker].duty == Duty::busy) board.tickets.revoke(worker);
    }
}

void revoke_overdrawn_around(BoardState& board, Slot slot) {
    const Inventory& inventory = board.data.inventory;
    const StackRecord& stack = inventory.stack(slot);
    revoke_overdrawn(board, stack);
    if (stack.site != no_slot) revoke_overdrawn(board, inventory.site(stack.site));
}

}  // namespace

Result<> Board::set_stack(StackId id, const Stack& stack) {
    const FlushAtEnd flush(*state_);
    Inventory& inventory = state_->data.inventory;
    THRONG_TRY(check_position(stack.at));
    THRONG_TRY(detail::check_range("quantity", stack.quantity, 1, max_units));
    THRONG_TRY(check_room(state_->data, stack.kind, stack.quantity));
    const Slot site = stack.site ? inventory.find(*stack.site) : no_slot;
    if (stack.site && site == no_slot) return unknown("site", *stack.site, "site");
    if (stack.site && stack.fixed) return detail::invalid("site", "a fixed stack is in no site");

    Slot slot = inventory.find(id);
    if (slot != no_slot &&
        (inventory.stack(slot).kind != stack.kind || inventory.stack(slot).fixed != stack.fixed)) {
        THRONG_TRY(remove_stack(id));
        slot = no_slot;
    }
    if (slot == no_slot) slot = inventory.add_stack(id, stack.at, stack.kind, stack.fixed);
    inventory.set_user(slot, stack.user);
    inventory.forbid(slot, stack.forbidden);
    if (inventory.stack(slot).at == stack.at) {
        inventory.update_stack(slot, stack.quantity, site);
    } else {
        move_claims(*state_, slot, slot, [&] {
            inventory.move_stack(slot, stack.at);
            inventory.update_stack(slot, stack.quantity, site);
        });
    }
    revoke_overdrawn_around(*state_, slot);
    return {};
}

Result<> Board::add_items(std::span<const Deposit> deposits, std::span<Deposited> results,
                          FunctionRef<UserData(std::size_t)> user_of) {
    const FlushAtEnd flush(*state_);
    if (results.size() != deposits.size())
        detail::misuse("add_items needs a result for each deposit");
    BoardData& data = state_->data;
    Units added = 0;
    for (const Deposit& deposit : deposits) {
        THRONG_TRY(check_position(deposit.at));
        THRONG_TRY(detail::check_range("quantity", deposit.quantity, 1, max_units));
        THRONG_TRY(check_room(data, deposit.kind, added += deposit.quantity));
    }
    data.inventory.add_items(deposits, results, user_of, data.batch);
    data.flush();
    state_->tickets.revoke_overdrawn_sites();
    return {};
}

Result<> Board::transfer(StackId from, StackId to, Units quantity) {
    const Inventory& inventory = state_->data.inventory;
    const Slot known = inventory.find(inventory.find(to) != no_slot ? to : from);
    return transfer(from, to, quantity, known != no_slot ? inventory.stack(known).kind : Kind{});
}

Result<> Board::transfer(StackId from, StackId to, Units quantity, Kind kind) {
    const FlushAtEnd flush(*state_);
    const KindTable& kinds = state_->data.kinds;
    Inventory& inventory = state_->data.inventory;
    const Slot source = inventory.find(from);
    if (source == no_slot) return unknown("stack", from, "from");
    const StackRecord& stack = inventory.stack(source);
    if (from == to) return detail::invalid("to", "a stack cannot be merged with itself");
    THRONG_TRY(detail::check_range("quantity", quantity, 1, stack.quantity));
    Slot target = inventory.find(to);
    if (kinds.base_of(kind) != kinds.base_of(stack.kind) ||
        (target != no_slot &&
         (inventory.stack(target).kind != kind || inventory.stack(target).fixed != stack.fixed))) {
        return detail::invalid("to", "stacks " + number_of(from) + " and " + number_of(to) +
                                         " differ in kind, or one is fixed");
    }
    if (target == no_slot) {
        target = inventory.add_stack(to, stack.at, kind, stack.fixed);
        inventory.forbid(target, stack.forbidden);
        inventory.update_stack(target, 0, stack.site);
    }
    THRONG_TRY(
        detail::check_range("quantity", quantity, 1, max_units - inventory.stack(target).quantity));
    while (kind != stack.kind && stack.claimed > stack.quantity - quantity)
        state_->tickets.revoke(inventory.claim(stack.first_claim).worker);
    move_claims(*state_, source, target, [&] { inventory.transfer(source, target, quantity); });
    if (stack.quantity == 0) inventory.remove_stack(source);
    revoke_overdrawn_around(*state_, target);
    return {};
}

Result<> Board::reconsider(StackId id) {
    const FlushAtEnd flush(*state_);
    const Slot slot = state_->data.inventory.find(id);
    if (slot == no_slot) return unknown("stack", id);
    state_->data.inventory.review_stack(slot);
    return {};
}

Result<> Board::reconsider(SiteId id) {
    const FlushAtEnd flush(*state_);
    const Slot slot = state_->data.inventory.find(id);
    if (slot == no_slot) return unknown("site", id);
    state_->data.inventory.relist_site(slot);
    return {};
}

Result<> Board::remove_stack(StackId id) {
    const FlushAtEnd flush(*state_);
    Inventory& inventory = state_->data.inventory;
    const Slot slot = inventory.find(id);
    if (slot == no_slot) return unknown("stack", id);
    revoke_all(*state_, inventory.stack(slot));
    inventory.remove_stack(slot);
    return {};
}

Result<> Board::set_site(SiteId id, const Site& site) {
    const FlushAtEnd flush(*state_);
    Inventory& inventory = state_->data.inventory;
    Recipes& recipes = state_->data.recipes;
    THRONG_TRY(check_position(site.at));
    THRONG_TRY(detail::check_range("capacity", site.capacity, 1, max_units));
    KindTable& kinds = state_->data.kinds;
    for (const Kind kind : site.accepts) {
        if (kinds.is_variant(kind))
            return detail::invalid("accepts",
                                   "kind " + number_of(kind) +
                                       " is a variant; name its base, and give the site a filter");
    }
    const Result<FilterId> filter = kinds.filters.intern(site.filter);
    if (!filter) return filter.error();
    kinds.watch_ages(*filter);
    const Slot accepts = recipes.intern_kinds(site.accepts);
    Slot slot = inventory.find(id);
    if (slot == no_slot) slot = inventory.add_site(id, site.at);
    const SiteRecord& record = inventory.site(slot);
    if (record.at != site.at || record.mixed != site.mixed) revoke_all(*state_, record);
    SiteRecord next = record;
    next.accepts = accepts;
    next.filter = *filter;
    next.owner = site.owner;
    if (accepts != record.accepts || *filter != record.filter || site.owner != record.owner)
        revoke_unwelcome(*state_, record, next);
    inventory.update_site(slot, site, accepts, *filter);
    revoke_overdrawn(*state_, record);
    return {};
}

Result<> Board::remove_site(SiteId id) {
    const FlushAtEnd flush(*state_);
    Inventory& inventory = state_->data.inventory;
    const Slot slot = inventory.find(id);
    if (slot == no_slot) return unknown("site", id);
    revoke_all(*state_, inventory.site(slot));
    inventory.remove_site(slot);
    return {};
}

}  // namespace throng::jobs
