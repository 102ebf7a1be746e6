// The calls of Board about workers, and what they ask for.
#include "assign/direct_orders.hpp"
#include "assign/team_forming.hpp"
#include "board_state.hpp"
#include "search/hauled_stock.hpp"
#include "search/nearest.hpp"

namespace throng::jobs {
namespace {

Result<> check_worker(const BoardData& data, const Worker& worker) {
    THRONG_TRY(check_position(worker.at));
    THRONG_TRY(detail::check_range("carry", worker.carry, 1, max_units));
    if (static_cast<unsigned>(worker.mover) >= data.places.movers()) {
        return Error{
            ErrorCode::limit,
            "there is no mover " + number_of(worker.mover) + "; raise BoardOptions::movers",
            "mover"};
    }
    if (!data.places.zones().has(worker.zone)) return unknown("zone", worker.zone, "zone");
    return check_trades(worker);
}

Result<Slot> find_at(const WorkerStore& workers, WorkerId id, Position at) {
    THRONG_TRY(check_position(at));
    const Slot slot = workers.find(id);
    if (slot == no_slot) return unknown("worker", id);
    return slot;
}

ReachableSet reachable_from(const BoardData& data, Slot slot, Position at) {
    return data.workers.reachable_from(data.workers[slot], at);
}

Error is_busy(WorkerId id) {
    return detail::invalid(
        "id", "worker " + number_of(id) + " has an assignment; report its steps or interrupt it");
}

/// Names the first id that is on the board or comes twice.
Error first_taken(const BoardData& data, std::span<const WorkerCopy> copies) {
    detail::FlatMap<WorkerId, bool> seen(data.memory);
    const auto is_taken = [&](const WorkerCopy& copy) {
        return data.workers.find(copy.id) != no_slot ||
               std::exchange(seen.find_or_add(copy.id, false), true);
    };
    return detail::invalid("id", "worker " + number_of(std::ranges::find_if(copies, is_taken)->id) +
                                     " is already on the board");
}

/// Returns whether a worker can have all that it needs, and if so frees what hauls must give up.
bool make_available(BoardState& board, WorkerId id, ReachableSet reachable, Position at,
                    const Recipe& recipe) {
    BoardData& data = board.data;
    const Inventory& inventory = data.inventory;
    std::pmr::vector<HaulClaim> overruled(data.memory);
    for (const Demand& need : recipe.needs)
        list_hauls_to_overrule(data, reachable, at, need, overruled);
    std::erase_if(overruled, [&](const HaulClaim& haul) {
        return data.backoffs.shuns(
            id, subject_of(inventory.stack(inventory.claim(haul.claim).target).id));
    });
    const auto stock = [&](Kind kind) {
        Units units = available_unshunned(data, id, reachable, kind);
        for (const HaulClaim& haul : overruled) {
            const Claim& claim = inventory.claim(haul.claim);
            if (inventory.stack(claim.target).kind == kind) units += claim.quantity;
        }
        return units;
    };
    if (data.recipes.shortage(recipe, stock) != 0) return false;
    // A claim's record stays as it is until the flush, even once its haul has been revoked.
    for (const HaulClaim& haul : overruled) {
        if (data.workers[inventory.claim(haul.claim).worker].duty == Duty::busy)
            board.tickets.overrule_haul(haul.claim);
    }
    data.flush();
    return true;
}

/// Makes `board.takes` the worker's assignment.
std::optional<Step> reserve_takes(BoardState& board, Slot worker, Position at) {
    board.tickets.dismiss(worker);
    board.data.withdraw_wants(worker);
    board.data.workers.move(worker, at);
    return board.tickets.reserve(worker, board.takes);
}

}  // namespace

Result<> Board::set_worker(WorkerId id, const Worker& worker) {
    const FlushAtEnd flush(*state_);
    BoardData& data = state_->data;
    THRONG_TRY(check_worker(data, worker));
    Slot slot = data.workers.find(id);
    if (slot == no_slot) slot = data.workers.add(id);
    const WorkerRecord& record = data.workers[slot];
    const bool goes_on =
        record.carry == worker.carry && record.mover == worker.mover && record.zone == worker.zone;
    data.workers.update(slot, worker);
    unshelve_for(data, data.workers[slot]);
    if (record.duty == Duty::busy && !(goes_on && state_->tickets.is_qualified(slot))) {
        state_->tickets.revoke(slot);
    }
    state_->tickets.takeovers().moved(slot);
    return {};
}

Result<> Board::add_workers(const Worker& worker, std::span<const WorkerCopy> copies,
                            bool ask_for_work) {
    const FlushAtEnd flush(*state_);
    BoardData& data = state_->data;
    Worker anywhere = worker;
    anywhere.at = {};
    THRONG_TRY(check_worker(data, anywhere));
    for (const WorkerCopy& copy : copies) THRONG_TRY(check_position(copy.at));
    if (copies.empty()) return {};

    const std::span<const Slot> slots =
        data.workers.add_all(worker, copies, ask_for_work ? Duty::seeking : Duty::off, data.batch);
    if (slots.empty()) return first_taken(data, copies);
    unshelve_for(data, data.workers[slots.front()]);
    return {};
}

Result<> Board::move_worker(WorkerId id, Position at) {
    const FlushAtEnd flush(*state_);
    const Result<Slot> slot = find_at(state_->data.workers, id, at);
    if (!slot) return slot.error();
    note_arrival(state_->data, *slot, at);
    state_->matcher.second_look().plan_changes().note_move(*slot, at);
    state_->data.workers.move(*slot, at);
    state_->tickets.takeovers().moved(*slot);
    return {};
}

Result<> Board::remove_worker(WorkerId id) {
    const FlushAtEnd flush(*state_);
    const Slot slot = state_->data.workers.find(id);
    if (slot == no_slot) return unknown("worker", id);
    state_->tickets.dismiss(slot);
    state_->data.jobs.lift_orders(slot);
    state_->data.withdraw_wants(slot);
    if (state_->data.jobs.has_walls()) state_->data.jobs.stir();
    state_->data.workers.remove(slot);
    return {};
}

Result<> Board::request_work(WorkerId id, Position at) {
    const FlushAtEnd flush(*state_);
    WorkerStore& workers = state_->data.workers;
    const Result<Slot> slot = find_at(workers, id, at);
    if (!slot) return slot.error();
    const WorkerRecord& worker = workers[*slot];
    if (worker.duty == Duty::busy) return is_busy(id);
    note_arrival(state_->data, *slot, at);
    if (worker.duty != Duty::asleep || worker.at != at) workers.seek(*slot, at);
    return {};
}

Result<std::optional<Step>> Board::claim(WorkerId id, Position at) {
    const FlushAtEnd flush(*state_);
    WorkerStore& workers = state_->data.workers;
    const Result<Slot> slot = find_at(workers, id, at);
    if (!slot) return slot.error();
    if (workers[*slot].duty == Duty::busy) return is_busy(id);
    state_->tickets.dismiss(*slot);
    note_arrival(state_->data, *slot, at);
    workers.move(*slot, at);
    return state_->matcher.claim(*slot);
}

Result<std::optional<Step>> Board::claim(WorkerId id, Position at, JobId job) {
    const FlushAtEnd flush(*state_);
    const Result<Slot> worker = find_at(state_->data.workers, id, at);
    if (!worker) return worker.error();
    const Result<Slot> slot = state_->posted(job, "job");
    if (!slot) return slot.error();
    state_->has_had_direct_orders = true;
    return order_job(state_->data, state_->tickets, *worker, at, *slot);
}

Result<std::optional<Step>> Board::claim(WorkerId id, Position at, StackId stack,
                                         std::optional<SiteId> to) {
    const FlushAtEnd flush(*state_);
    BoardData& data = state_->data;
    const Result<Slot> worker = find_at(data.workers, id, at);
    if (!worker) return worker.error();
    const Slot slot = data.inventory.find(stack);
    if (slot == no_slot) return unknown("stack", stack, "stack");
    const Slot site = to ? data.inventory.find(*to) : no_slot;
    if (to && site == no_slot) return unknown("site", *to, "to");
    state_->has_had_direct_orders = true;
    return order_haul(data, state_->tickets, *worker, at, slot, site);
}

Result<std::optional<Step>> Board::reserve(WorkerId id, Position at, std::span<const Need> needs) {
    const FlushAtEnd flush(*state_);
    BoardData& data = state_->data;
    const Result<Slot> slot = find_at(data.workers, id, at);
    if (!slot) return slot.error();
    if (needs.empty()) return detail::invalid("needs", "there is nothing to reserve");
    const Result<Slot> interned = data.recipes.intern({.needs = needs});
    if (!interned) return interned.error();
    const Recipe& recipe = data.recipes[*interned];
    const ReachableSet reachable = reachable_from(data, *slot, at);
    if (!make_available(*state_, id, reachable, at, recipe)) return std::optional<Step>();

    state_->takes.clear();
    InputPlanner planner(data, id, reachable, recipe, {{at, Access::exactly}}, state_->takes);
    planner.plan(state_->ring);
    planner.order(at);
    return reserve_takes(*state_, *slot, at);
}

Result<std::optional<Step>> Board::reserve(WorkerId id, Position at,
                                           std::span<const Portion> stacks) {
    const FlushAtEnd flush(*state_);
    const BoardData& data = state_->data;
    const Result<Slot> slot = find_at(data.workers, id, at);
    if (!slot) return slot.error();
    if (stacks.empty()) return detail::invalid("stacks", "there is nothing to reserve");
    const ReachableSet reachable = data.places.reachable_at(at, data.workers[*slot].mover);
    std::pmr::vector<Take>& takes = state_->takes;
    takes.clear();
    bool can_be_had = true;
    for (const auto& [stack_id, quantity] : stacks) {
        const Slot stack = data.inventory.find(stack_id);
        if (stack == no_slot) return unknown("stack", stack_id, "stacks");
        THRONG_TRY(detail::check_range("quantity", quantity, 1, max_units));
        if (std::ranges::count(takes, stack, &Take::stack) != 0) {
            return detail::invalid("stacks", "stack " + number_of(stack_id) + " is named twice");
        }
        takes.push_back({.stack = stack, .quantity = quantity});
        const StackRecord& record = data.inventory.stack(stack);
        can_be_had = can_be_had && quantity <= record.unclaimed() &&
                     data.places.has_access(reachable, {record.at});
    }
    return can_be_had ? reserve_takes(*state_, *slot, at) : std::nullopt;
}

Result<> Board::want(WorkerId id, Position at, std::span<const Need> needs) {
    const FlushAtEnd flush(*state_);
    BoardData& data = state_->data;
    const Result<Slot> slot = find_at(data.workers, id, at);
    if (!slot) return slot.error();
    THRONG_TRY(
        detail::check_range("needs", std::ssize(needs), 0, static_cast<std::int64_t>(max_needs)));
    for (const Need& need : needs)
        THRONG_TRY(detail::check_range("needs", need.quantity, 1, max_units));
    data.withdraw_wants(*slot);
    if (needs.empty() || !data.follows(Rule::bills_answer_needs)) return {};
    for (const Need& need : needs)
        data.wants.add(
            *slot, {at, data.workers[*slot].mover, data.recipes.intern_kinds(need), need.quantity});
    data.index.buckets.touch_wanted();
    return {};
}

Units Board::available(WorkerId id, Position at, Kind kind) const {
    constexpr Units few = 16;
    const BoardData& data = state_->data;
    const Slot slot = data.workers.find(id);
    if (slot == no_slot || !check_position(at)) return 0;
    const ReachableSet reachable = reachable_from(data, slot, at);
    const Units units = available_unshunned(data, id, reachable, kind);
    return units < few ? units + units_claimed_by_hauls(data, reachable, at, kind) : units;
}

Distance Board::walk_to_nearest(WorkerId id, Position at, Spot from, const Need& need,
                                Distance limit) const {
    const BoardData& data = state_->data;
    const Slot slot = data.workers.find(id);
    if (slot == no_slot || !check_position(at) || !check_position(from.at)) return no_way;
    const ReachableSet reachable = reachable_from(data, slot, at);
    if (reachable == ReachableSet::none ||
        !data.places.has_access(in_zone(reachable, Zone{}), from))
        return no_way;
    Nearest best = limit < no_way ? Nearest::within(limit) : Nearest{};
    const auto look_for = [&](const Kind& kind) {
        improve(data, Selection::of_stock(data.index, reachable, {&kind, 1}),
                {.from = from, .reads_id = false}, best);
    };
    look_for(need.kind);
    std::ranges::for_each(need.substitutes, look_for);
    return best.found() ? best.distance : no_way;
}

bool Board::is_forced(WorkerId id) const {
    const BoardData& data = state_->data;
    const Slot slot = state_->has_had_direct_orders || data.jobs.has_any_orders()
                          ? data.workers.find(id)
                          : no_slot;
    return slot != no_slot && data.is_forced(slot);
}

bool Board::is_in_zone(WorkerId id, Position at) const {
    const BoardData& data = state_->data;
    const Slot slot = data.workers.find(id);
    return slot != no_slot && data.places.zones().contains(data.workers[slot].zone, at);
}

bool Board::has_bill_for(Kind kind) const {
    return state_->data.index.buckets.is_made_by_a_bill(kind);
}

bool Board::is_in_line(WorkerId id) const {
    const WorkerStore& workers = state_->data.workers;
    const Slot slot = workers.find(id);
    return slot != no_slot && workers.in_line().contains(slot) &&
           workers[slot].duty == Duty::seeking;
}

Result<> Board::interrupt(WorkerId id) {
    const FlushAtEnd flush(*state_);
    const Slot slot = state_->data.workers.find(id);
    if (slot == no_slot) return unknown("worker", id);
    state_->tickets.dismiss(slot);
    return {};
}

}  // namespace throng::jobs
