#include "work/assignments.hpp"
#include "work/cargo.hpp"
#include "work/work_progress.hpp"

namespace throng::colony {
namespace {

/// Emits nothing.
void forget_assignment(WorkerStore& workers, JobStore& jobs, Slot slot) {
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

/// Stops a worker where it is, and has it put down its cargo.
void stop_worker(World& world, Slot slot) {
    stop_work(world, slot);
    world.walkers.halt(slot);
    drop_cargo(world, slot, settle(world.grid, world.walkers[slot].at));
    if (std::exchange(world.workers[slot].on_hold, false)) {
        world.minds->on_held_assignment_lost(slot);
    }
}

void apply_change(World& world, const jobs::Change& change, Cause cause) {
    const Slot slot = slot_of(change.worker);
    if (change.step) return turn_to(world, slot, *change.step);
    // The board does not say why. With nothing else to blame, a team has lost one of its own.
    const Slot job = world.workers[slot].job;
    if (cause == Cause::claim_lost && job != no_slot && world.jobs.terms_of(job).max_workers > 1) {
        cause = Cause::team_broke_up;
    }
    clear_assignment(world, slot, cause);
    seek_work(world, slot);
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

void take_assignment(World& world, const jobs::Step& step, Task task) {
    const Slot slot = slot_of(step.worker);
    Worker& worker = world.workers[slot];
    follow_step(worker, step);
    worker.task = task;
    if (step.job) worker.job = world.jobs.find(*step.job);
    if (task == Task::job) world.jobs[worker.job].worker = slot;
    world.emit.task(EventKind::assigned, slot);
}

void finish_assignment(World& world, Slot slot) {
    forget_assignment(world.workers, world.jobs, slot);
    if (!world.workers[slot].has_mind) return seek_work(world, slot);
    world.minds->on_assignment_done(slot);
}

void drop_assignment(World& world, Slot slot, Cause cause) {
    world.board.interrupt(world.workers.board_id(slot)).value();
    clear_assignment(world, slot, cause);
}

void clear_assignment(World& world, Slot slot, Cause cause) {
    stop_worker(world, slot);
    if (const Task task = world.workers[slot].task; task != Task::none) {
        if (Event* event = world.emit.task(EventKind::abandoned, slot)) event->cause = cause;
        if (task == Task::use) world.emit.use_failed(slot, cause);
    }
    forget_assignment(world.workers, world.jobs, slot);
}

void seek_work(World& world, Slot slot) {
    Worker& worker = world.workers[slot];
    worker.activity = Activity::idle;
    if (worker.has_mind) return world.minds->on_free(slot);
    world.board.request_work(world.workers.board_id(slot), world.walkers[slot].at).value();
}

void turn_to(World& world, Slot slot, const jobs::Step& step) {
    stop_work(world, slot);
    follow_step(world.workers[slot], step);
    if (world.workers[slot].on_hold) return;
    world.workers[slot].activity = Activity::walking;
    world.walkers.set_errand(slot, world.now);
}

void begin_use(World& world, const jobs::Step& step, Tick ticks) {
    const Slot slot = slot_of(step.worker);
    clear_assignment(world, slot, Cause::ordered);
    take_assignment(world, step, Task::use);
    turn_to(world, slot, step);
    world.workers[slot].use_left = ticks;
}

void put_on_hold(World& world, const jobs::Step& step) {
    take_assignment(world, step, Task::use);
    world.workers[slot_of(step.worker)].on_hold = true;
}

void handle_changes(World& world, Cause cause) {
    while (const auto change = world.board.take_change()) apply_change(world, *change, cause);
}

void handle_change(World& world, const jobs::Change& change) {
    apply_change(world, change, Cause::claim_lost);
}

void release_helpers(World& world, Slot job) {
    while (const auto change = world.board.take_change()) {
        const Slot slot = slot_of(change->worker);
        if (change->step || world.workers[slot].job != job) {
            handle_change(world, *change);
            continue;
        }
        const bool was_there = world.workers[slot].activity == Activity::assisting;
        stop_worker(world, slot);
        world.emit.task(EventKind::helped, slot);
        forget_assignment(world.workers, world.jobs, slot);
        was_there ? finish_assignment(world, slot) : seek_work(world, slot);
    }
}

void close_job(World& world, Slot job) {
    world.held_walls.job_ended(job);
    world.ground.unlist_job(job);
    world.jobs.close(job);
}

}  // namespace throng::colony
