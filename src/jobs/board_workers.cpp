// The calls of Board about workers, and the work that they ask for.
#include "assign/direct_orders.hpp"
#include "assign/team_forming.hpp"
#include "board_state.hpp"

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
    THRONG_TRY(check_kit(worker.kit));
    return check_trades(worker);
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

/// Compares the members of a step that depend on what its worker can carry.
bool does_the_same(const Step& a, const Step& b) {
    return a.action == b.action && a.at == b.at && a.stack == b.stack && a.quantity == b.quantity;
}

/// Lists all that is nobody's for an owner that has its first worker.
void welcome(BoardState& board, Owner owner) {
    if (!board.data.places.add_owner(owner)) return;
    board.data.flush();
    board.map_review.run({.tiles = {&allowed_positions, 1}});
}

/// Brings all that knows a worker's owner up to date with a new one.
void follow_owner(BoardState& board, Slot slot) {
    BoardData& data = board.data;
    const WorkerRecord& worker = data.workers[slot];
    if (worker.job != no_slot && worker.role == Role::leader)
        data.jobs.set_maker(worker.job, worker.owner());
    if (worker.exposed) board.tickets.takeovers().renew(board.tickets.current_step(slot));
    data.jobs.lift_orders(slot, [&](const JobRecord& job) { return data.is_barred(worker, job); });
    data.wants.set_owner(slot, worker.owner());
    data.index.buckets.touch_wanted();
}

}  // namespace

Result<> Board::set_worker(WorkerId id, const Worker& worker) {
    const FlushAtEnd flush(*state_);
    BoardData& data = state_->data;
    THRONG_TRY(check_worker(data, worker));
    welcome(*state_, worker.owner);
    Slot slot = data.workers.find(id);
    if (slot == no_slot) slot = data.workers.add(id);
    const WorkerRecord& record = data.workers[slot];
    const bool is_busy = record.duty == Duty::busy;
    const Step step = is_busy ? state_->tickets.current_step(slot) : Step{};
    // A job takes more trips, but a haul or a supply run is one load, which may no longer fit.
    const bool is_one_load = step.action == Action::fetch && record.role != Role::user &&
                             (record.job == no_slot || record.role == Role::supplier);
    const bool changes_carry = record.carry != worker.carry;
    const bool goes_on = record.mover == worker.mover && record.zone == worker.zone &&
                         (worker.carry >= record.carry || !is_one_load);
    const bool changes_owner = record.profile != no_slot && record.owner() != worker.owner;
    data.workers.update(slot, worker);
    const bool changes_kit = data.kits.set(id, worker.owner, worker.kit);
    if (changes_owner) follow_owner(*state_, slot);
    unshelve_for(data, data.workers[slot]);
    const bool loses_claims =
        (changes_owner || changes_kit) && !state_->tickets.may_keep_claims(slot);
    if (record.duty == Duty::busy &&
        (!goes_on || loses_claims || !state_->tickets.is_qualified(slot))) {
        state_->tickets.revoke(slot);
    } else if (record.duty == Duty::busy && changes_carry &&
               !does_the_same(state_->tickets.current_step(slot), step)) {
        state_->tickets.redirect(slot);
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
    welcome(*state_, worker.owner);
    if (!worker.kit.empty()) {
        for (const WorkerCopy& copy : copies) data.kits.set(copy.id, worker.owner, worker.kit);
    }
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

Result<> Board::set_kit(WorkerId id, std::span<const Amount> kit) {
    const FlushAtEnd flush(*state_);
    BoardData& data = state_->data;
    const Slot slot = data.workers.find(id);
    if (slot == no_slot) return unknown("worker", id);
    THRONG_TRY(check_kit(kit));
    const WorkerRecord& worker = data.workers[slot];
    if (!data.kits.set(id, worker.owner(), kit)) return {};
    if (worker.duty == Duty::asleep) data.workers.seek(slot, worker.at);
    if (!state_->tickets.may_keep_claims(slot)) state_->tickets.revoke(slot);
    return {};
}

Result<> Board::remove_worker(WorkerId id) {
    const FlushAtEnd flush(*state_);
    const Slot slot = state_->data.workers.find(id);
    if (slot == no_slot) return unknown("worker", id);
    state_->tickets.dismiss(slot);
    state_->data.jobs.lift_orders(slot, [](const JobRecord&) { return true; });
    state_->data.kits.set(id, {}, {});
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
