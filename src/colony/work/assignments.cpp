#include "work/assignments.hpp"

namespace throng::colony {
namespace {

/// Stops a worker where it is, and has it put down its cargo.
void stop_worker(const Assignments& rules, Slot slot) {
    rules.progress.stop(slot, rules.emit);
    const Worker& worker = rules.workers[slot];
    if (worker.has_mind && worker.task == Task::use && worker.has_started)
        rules.minds->on_use_cut_short(slot, worker.use_left);
    rules.walkers.halt(slot);
    rules.cargo.drop(slot);
    if (std::exchange(rules.workers[slot].on_hold, false))
        rules.minds->on_held_assignment_lost(slot);
}

Cause cause_of(jobs::ChangeCause why, Cause otherwise) {
    switch (why) {
        case jobs::ChangeCause::taken_over:
            return Cause::taken_over;
        case jobs::ChangeCause::better_plan:
            return Cause::better_plan;
        case jobs::ChangeCause::needed:
            return Cause::needed;
        case jobs::ChangeCause::danger:
            return Cause::danger;
        case jobs::ChangeCause::no_partner:
            return Cause::no_partner;
        case jobs::ChangeCause::would_trap:
            return Cause::would_trap;
        case jobs::ChangeCause::put_off:
            return Cause::put_off;
        case jobs::ChangeCause::facts:
        case jobs::ChangeCause::supplied:
            break;
    }
    return otherwise;
}

void end_supply_run(const Assignments& rules, Slot slot) {
    const bool goes_on = rules.workers[slot].supply == jobs::SupplyRun::for_itself;
    stop_worker(rules, slot);
    rules.emit.task(EventKind::hauled, slot);
    rules.forget(slot);
    if (!rules.workers[slot].has_mind) return rules.seek_work(slot);
    goes_on ? rules.minds->on_supplied_itself(slot) : rules.minds->on_assignment_done(slot);
}

void apply_change(const Assignments& rules, const jobs::Change& change, Cause cause) {
    const Slot slot = slot_of(change.worker);
    if (change.step) return rules.turn_to(slot, *change.step);
    if (change.cause == jobs::ChangeCause::supplied) return end_supply_run(rules, slot);
    cause = cause_of(change.cause, cause);
    // With nothing else to blame, a team has lost one of its own.
    const Slot job = rules.workers[slot].job;
    if (cause == Cause::claim_lost && job != no_slot && rules.jobs.terms_of(job).max_workers > 1) {
        cause = Cause::team_broke_up;
    }
    rules.clear(slot, cause);
    rules.seek_work(slot);
}

}  // namespace

void follow_step(Worker& worker, const jobs::Step& step) {
    worker.ticket = step.ticket;
    worker.action = step.action;
    worker.tool = step.tool;
    worker.optional = step.optional;
    worker.declined = step.declined;
    worker.supply = step.supply;
    worker.kind = step.kind;
    worker.target = step.at;
    worker.quantity = step.quantity;
}

void Assignments::take(const jobs::Step& step, Task task, const EventWriter& writer) const {
    const Slot slot = slot_of(step.worker);
    Worker& worker = workers[slot];
    follow_step(worker, step);
    worker.task = task;
    if (step.job) worker.job = jobs.find(*step.job);
    if (task == Task::job) jobs[worker.job].worker = slot;
    writer.task(EventKind::assigned, slot);
}

void Assignments::forget(Slot slot) const {
    Worker& worker = workers[slot];
    if (worker.job != no_slot) {
        Job& job = jobs[std::exchange(worker.job, no_slot)];
        if (job.worker == slot) job.worker = no_slot;
    }
    worker.task = Task::none;
    worker.has_started = false;
    worker.supply = jobs::SupplyRun::none;
    worker.ticket = {};
    worker.use_left = 0;
    worker.activity = Activity::idle;
}

void Assignments::drop(Slot slot, Cause cause) const {
    board.interrupt(workers.board_id(slot)).value();
    clear(slot, cause);
}

void Assignments::clear(Slot slot, Cause cause) const {
    stop_worker(*this, slot);
    if (const Task task = workers[slot].task; task != Task::none) {
        if (Event* event = emit.task(EventKind::abandoned, slot)) event->cause = cause;
        if (task == Task::use) emit.use_failed(slot, cause);
    }
    forget(slot);
}

void Assignments::seek_work(Slot slot) const {
    Worker& worker = workers[slot];
    worker.activity = Activity::idle;
    if (worker.has_mind) return minds->on_free(slot);
    board.request_work(workers.board_id(slot), walkers[slot].at).value();
}

void Assignments::turn_to(Slot slot, const jobs::Step& step) const {
    progress.stop(slot, emit);
    follow_step(workers[slot], step);
    if (workers[slot].on_hold) return;
    workers[slot].activity = Activity::walking;
    walkers.set_errand(slot, now);
}

void Assignments::begin_use(const jobs::Step& step, Tick ticks) const {
    const Slot slot = slot_of(step.worker);
    clear(slot, Cause::ordered);
    take(step, Task::use, emit);
    turn_to(slot, step);
    workers[slot].use_left = ticks;
}

void Assignments::put_on_hold(const jobs::Step& step) const {
    take(step, Task::use, emit);
    workers[slot_of(step.worker)].on_hold = true;
}

void Assignments::handle_changes(Cause cause) const {
    while (const auto change = board.take_change()) apply_change(*this, *change, cause);
}

void Assignments::release_helpers(Slot job) const {
    while (const auto change = board.take_change()) {
        const Slot slot = slot_of(change->worker);
        if (change->step || workers[slot].job != job) {
            apply_change(*this, *change, Cause::claim_lost);
            continue;
        }
        const bool was_there = workers[slot].activity == Activity::assisting;
        stop_worker(*this, slot);
        emit.task(EventKind::helped, slot);
        forget(slot);
        was_there&& workers[slot].has_mind ? minds->on_assignment_done(slot) : seek_work(slot);
    }
}

void Assignments::end_twins_of_wall(Position at, nav::Tile wall) const {
    std::pmr::vector<Slot> here(ground.changed_stacks.get_allocator());
    ground.list_jobs({at, at}, here);
    for (const Slot slot : here) {
        const JobTerms& terms = jobs.terms_of(slot);
        // One that comes after another may be the next layer.
        if (terms.becomes != wall || terms.is_bill || terms.comes_after || !terms.makes.empty())
            continue;
        board.finish(jobs.board_id(slot)).value();
        handle_changes(Cause::job_cancelled);
        jobs.note_finished(slot, now, 0, no_slot);
        if (Event* event = emit.job(EventKind::cancelled, slot))
            event->cause = Cause::already_built;
        close_job(jobs.end(slot));
    }
}

void Assignments::close_job(const EndedJob& job) const {
    held_walls.job_ended(job.slot);
    construction.job_ended(job);
    if (jobs.terms[job.terms].becomes) ground.count_reshaping(job.at, -1);
    jobs.close(job);
}

}  // namespace throng::colony
