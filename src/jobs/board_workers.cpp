// The calls of Board about workers, and what they ask for.
#include "board_state.hpp"
#include "muster.hpp"

namespace throng::jobs {
namespace {

Result<> check_worker(const Ledger& ledger, const Worker& worker) {
    THRONG_TRY(check_position(worker.at));
    THRONG_TRY(detail::check_range("carry", worker.carry, 1, max_units));
    if (static_cast<unsigned>(worker.mover) >= ledger.places.movers()) {
        return Error{
            ErrorCode::limit,
            "there is no mover " + number_of(worker.mover) + "; raise BoardOptions::movers",
            "mover"};
    }
    if (!ledger.places.zones().has(worker.zone)) return unknown("zone", worker.zone, "zone");
    return check_trades(worker);
}

bool is_qualified(const Ledger& ledger, Slot slot) {
    const WorkerRecord& worker = ledger.crew[slot];
    if (worker.role == Role::user) return true;
    if (worker.job == no_slot) return ledger.crew.trade(worker, JobType::haul) != nullptr;
    const JobRecord& job = ledger.backlog[worker.job];
    const Trade* trade = ledger.crew.trade(worker, job.type);
    return ledger.backlog.extras(job).forced_on == slot ||
           (trade != nullptr && trade->skill >= ledger.recipes[job.recipe].staffing.skill);
}

Result<Slot> find_at(const Crew& crew, WorkerId id, Position at) {
    THRONG_TRY(check_position(at));
    const Slot slot = crew.find(id);
    if (slot == no_slot) return unknown("worker", id);
    return slot;
}

Realm realm_of(const Ledger& ledger, Slot slot, Position at) {
    const WorkerRecord& worker = ledger.crew[slot];
    return in_zone(ledger.places.realm_at(at, worker.mover), worker.zone);
}

Error is_busy(WorkerId id) {
    return detail::invalid(
        "id", "worker " + number_of(id) + " has an assignment; report its steps or interrupt it");
}

/// Makes `board.takes` the worker's assignment.
std::optional<Step> reserve_takes(BoardState& board, Slot worker, Position at) {
    board.tickets.dismiss(worker);
    board.ledger.crew.move(worker, at);
    return board.tickets.reserve(worker, board.takes);
}

}  // namespace

Result<> Board::set_worker(WorkerId id, const Worker& worker) {
    Ledger& ledger = state_->ledger;
    THRONG_TRY(check_worker(ledger, worker));
    Slot slot = ledger.crew.find(id);
    if (slot == no_slot) slot = ledger.crew.add(id);
    const WorkerRecord& record = ledger.crew[slot];
    const bool goes_on =
        record.carry == worker.carry && record.mover == worker.mover && record.zone == worker.zone;
    ledger.crew.update(slot, worker);
    unshelve_for(ledger, ledger.crew[slot]);
    if (record.duty == Duty::busy && !(goes_on && is_qualified(ledger, slot))) {
        state_->tickets.revoke(slot);
    }
    state_->tickets.journeys().moved(slot);
    return {};
}

Result<> Board::move_worker(WorkerId id, Position at) {
    const Result<Slot> slot = find_at(state_->ledger.crew, id, at);
    if (!slot) return slot.error();
    note_arrival(state_->ledger, *slot, at);
    state_->ledger.crew.move(*slot, at);
    state_->tickets.journeys().moved(*slot);
    return {};
}

Result<> Board::remove_worker(WorkerId id) {
    const Slot slot = state_->ledger.crew.find(id);
    if (slot == no_slot) return unknown("worker", id);
    state_->tickets.dismiss(slot);
    state_->ledger.backlog.lift_orders(slot);
    state_->ledger.crew.remove(slot);
    return {};
}

Result<> Board::request_work(WorkerId id, Position at) {
    Crew& crew = state_->ledger.crew;
    const Result<Slot> slot = find_at(crew, id, at);
    if (!slot) return slot.error();
    const WorkerRecord& worker = crew[*slot];
    if (worker.duty == Duty::busy) return is_busy(id);
    note_arrival(state_->ledger, *slot, at);
    if (worker.duty != Duty::asleep || worker.at != at) crew.seek(*slot, at);
    return {};
}

Result<std::optional<Step>> Board::claim(WorkerId id, Position at) {
    Crew& crew = state_->ledger.crew;
    const Result<Slot> slot = find_at(crew, id, at);
    if (!slot) return slot.error();
    if (crew[*slot].duty == Duty::busy) return is_busy(id);
    state_->tickets.dismiss(*slot);
    note_arrival(state_->ledger, *slot, at);
    crew.move(*slot, at);
    return state_->matcher.claim(*slot);
}

Result<std::optional<Step>> Board::reserve(WorkerId id, Position at, std::span<const Need> needs) {
    Ledger& ledger = state_->ledger;
    const Result<Slot> slot = find_at(ledger.crew, id, at);
    if (!slot) return slot.error();
    if (needs.empty()) return detail::invalid("needs", "there is nothing to reserve");
    const Result<Slot> interned = ledger.recipes.intern({.needs = needs});
    if (!interned) return interned.error();
    const Recipe& recipe = ledger.recipes[*interned];
    const Realm realm = realm_of(ledger, *slot, at);
    const auto stock = [&](Kind kind) { return ledger.index.available(realm, kind); };
    if (ledger.recipes.shortage(recipe, stock) != 0) return std::optional<Step>();

    ledger.forest.flush();
    state_->takes.clear();
    Planner planner(ledger, realm, recipe, at, state_->takes);
    if (!planner.plan_if_few()) {
        state_->takes.clear();
        planner.plan_all(state_->ring);
    }
    planner.order(at);
    return reserve_takes(*state_, *slot, at);
}

Result<std::optional<Step>> Board::reserve(WorkerId id, Position at,
                                           std::span<const Portion> stacks) {
    const Ledger& ledger = state_->ledger;
    const Result<Slot> slot = find_at(ledger.crew, id, at);
    if (!slot) return slot.error();
    if (stacks.empty()) return detail::invalid("stacks", "there is nothing to reserve");
    const Realm realm = ledger.places.realm_at(at, ledger.crew[*slot].mover);
    std::pmr::vector<Take>& takes = state_->takes;
    takes.clear();
    bool can_be_had = true;
    for (const auto& [stack_id, quantity] : stacks) {
        const Slot stack = ledger.inventory.find(stack_id);
        if (stack == no_slot) return unknown("stack", stack_id, "stacks");
        THRONG_TRY(detail::check_range("quantity", quantity, 1, max_units));
        if (std::ranges::count(takes, stack, &Take::stack) != 0) {
            return detail::invalid("stacks", "stack " + number_of(stack_id) + " is named twice");
        }
        takes.push_back({.stack = stack, .quantity = quantity});
        const StackRecord& record = ledger.inventory.stack(stack);
        can_be_had = can_be_had && quantity <= record.unclaimed() &&
                     ledger.places.has_access(realm, {record.at});
    }
    return can_be_had ? reserve_takes(*state_, *slot, at) : std::nullopt;
}

Units Board::available(WorkerId id, Position at, Kind kind) const {
    const Ledger& ledger = state_->ledger;
    const Slot slot = ledger.crew.find(id);
    if (slot == no_slot || !check_position(at)) return 0;
    return ledger.index.available(realm_of(ledger, slot, at), kind);
}

bool Board::is_in_line(WorkerId id) const {
    const Crew& crew = state_->ledger.crew;
    const Slot slot = crew.find(id);
    return slot != no_slot && crew[slot].in_line && crew[slot].duty == Duty::seeking;
}

Result<> Board::interrupt(WorkerId id) {
    const Slot slot = state_->ledger.crew.find(id);
    if (slot == no_slot) return unknown("worker", id);
    state_->tickets.dismiss(slot);
    return {};
}

}  // namespace throng::jobs
