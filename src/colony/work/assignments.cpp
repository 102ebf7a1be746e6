#include "work/assignments.hpp"

namespace throng::colony {
namespace {

/// Stops a worker where it is, and has it put down its cargo.
void stop_worker(const Assignments& rules, Slot slot) {
    rules.progress.stop(slot, rules.emit);
    rules.walkers.halt(slot);
    rules.cargo.drop(slot);
    if (std::exchange(rules.workers[slot].on_hold, false))
        rules.minds->on_held_assignment_lost(slot);
}

void apply_change(const Assignments& rules, const jobs::Change& change, Cause cause) {
    const Slot slot = slot_of(change.worker);
    if (change.step) return rules.turn_to(slot, *change.step);
    // The board does not say why. With nothing else to blame, a team has lost one of its own.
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

void Assignments::close_job(const EndedJob& job) const {
    held_walls.job_ended(job.slot);
    if (jobs.terms[job.terms].becomes) ground.count_reshaping(job.at, -1);
    jobs.close(job);
}

}  // namespace throng::colony
