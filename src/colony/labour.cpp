#include "labour.hpp"

#include "building.hpp"
#include "cargo.hpp"
#include "edits.hpp"

namespace throng::colony {
namespace {

void follow(Worker& worker, const jobs::Step& step) {
    worker.ticket = step.ticket;
    worker.action = step.action;
    worker.kind = step.kind;
    worker.target = step.at;
    worker.quantity = step.quantity;
}

/// Worked out anew each time, since a job's tile may be built on or dug out meanwhile.
Destination destination_of(const World& world, const Worker& worker) {
    const bool at_job =
        worker.action == jobs::Action::work || worker.action == jobs::Action::deliver;
    return {worker.target, at_job && (world.ground.job(worker.job).reshapes ||
                                      !world.grid.is_open(worker.target))};
}

bool can_reach(const nav::Grid& grid, Position from, Destination to) {
    if (!to.beside) return grid.connected(from, to.at);
    return std::ranges::any_of(detail::sides,
                               [&](Position side) { return grid.connected(from, to.at + side); });
}

/// Reports the current step. Revocations are handled before any errand, so the ticket is live.
void report(World& world, Worker& worker) {
    const jobs::Progress progress = world.board.report(worker.ticket);
    if (!progress.accepted) detail::misuse("a worker acted on a revoked assignment");
    if (progress.next) {
        follow(worker, *progress.next);
    } else {
        worker.ticket = {};
    }
}

void finish_job(World& world, Slot slot) {
    Worker& worker = world.workers[slot];
    const Slot job_slot = worker.job;
    Job& job = world.ground.job(job_slot);
    Order& order = world.agenda[job.order];
    world.ground.prefetch(job.at);
    if (order.builds_wall() && !clear_to_build(world, slot)) return;

    report(world, worker);
    use_up_cargo(world, slot);
    worker.job = no_slot;
    job.worker = no_slot;
    ++world.totals.jobs_done;
    world.emit(EventKind::done, job.at, slot);
    if (order.name != no_slot && !std::exchange(world.job_names[order.name].finished, true)) {
        world.achievements.push_back({order.name, world.now, worker.number, worker.name});
    }
    const Position here = world.walkers[slot].at;
    for (const jobs::Amount& product : order.makes)
        world.create(order, here, product.kind, product.quantity);
    seek_work(world, slot);

    const Position site = job.at;
    const std::optional<nav::Tile> becomes = order.tile;
    if (!order.keep) close_job(world, job_slot);
    if (becomes) set_tile(world, site, *becomes, here);
}

/// Does the steps that can be done on the spot, and sets out for the next that cannot.
void proceed(World& world, Slot slot) {
    Worker& worker = world.workers[slot];
    const Walker& walker = world.walkers[slot];
    worker.activity = Activity::walking;
    if (walker.free_at > world.now) return world.walkers.set_errand(slot, walker.free_at);
    while (true) {
        const Destination to = destination_of(world, worker);
        if (!to.is_met_on(walker.at)) {
            if (can_reach(world.grid, walker.at, to)) return world.walkers.walk(slot, to);
            stand_down(world, slot);
            return seek_work(world, slot);
        }
        const jobs::Kind kind = worker.kind;
        const Units quantity = worker.quantity;
        switch (worker.action) {
            case jobs::Action::fetch:
                world.ground.prefetch(walker.at);
                report(world, worker);
                world.ground.pick_up(walker.at, kind, quantity);
                carry(world, slot, kind, quantity);
                break;
            case jobs::Action::deliver:
                report(world, worker);
                deliver_cargo(world, slot);
                break;
            case jobs::Action::store:
                report(world, worker);
                drop_cargo(world, slot);
                world.totals.units_hauled += quantity;
                return seek_work(world, slot);
            case jobs::Action::work:
                deliver_cargo(world, slot);
                if (worker.work_left == 0) return finish_job(world, slot);
                worker.activity = Activity::working;
                worker.until = world.now + std::exchange(worker.work_left, 0);
                return world.walkers.set_errand(slot, worker.until);
        }
    }
}

}  // namespace

void begin_assignments(World& world, std::span<const jobs::Step> steps) {
    for (const jobs::Step& step : steps) {
        const Slot slot = slot_of(step.worker);
        Worker& worker = world.workers[slot];
        follow(worker, step);
        worker.activity = Activity::walking;
        worker.until = 0;
        if (!step.job) continue;
        worker.job = world.find(*step.job);
        worker.work_left = world.order_of(worker.job).ticks;
        world.ground.job(worker.job).worker = slot;
    }
    // Only now that all know their assignments, since what one does at once may end another's.
    for (const jobs::Step& step : steps) {
        const Slot slot = slot_of(step.worker);
        const Worker& worker = world.workers[slot];
        if (worker.ticket != step.ticket) continue;
        if (!step.job || !world.order_of(worker.job).builds_wall() ||
            !hold_if_trapping(world, worker.job)) {
            proceed(world, slot);
        }
        handle_revocations(world);
    }
}

void run_errand(World& world, Slot slot) {
    switch (world.workers[slot].activity) {
        case Activity::walking:
            proceed(world, slot);
            break;
        case Activity::working:
            world.workers[slot].until = 0;
            finish_job(world, slot);
            break;
        case Activity::waiting:
            finish_job(world, slot);
            break;
        case Activity::idle:
        case Activity::stepping_aside:
        case Activity::away:
            seek_work(world, slot);
            break;
    }
    handle_revocations(world);
}

void seek_work(World& world, Slot slot) {
    world.workers[slot].activity = Activity::idle;
    world.board.request_work(world.id_of(slot), world.walkers[slot].at).value();
}

void stand_down(World& world, Slot slot) {
    Worker& worker = world.workers[slot];
    world.board.interrupt(world.id_of(slot)).value();
    world.walkers.halt(slot);
    if (worker.job != no_slot)
        world.ground.job(std::exchange(worker.job, no_slot)).worker = no_slot;
    worker.ticket = {};
    worker.work_left = 0;
    worker.activity = Activity::idle;
    drop_cargo(world, slot);
}

void handle_revocations(World& world) {
    while (const std::optional<jobs::WorkerId> id = world.board.take_revoked()) {
        // It may have been stood down, and given something else to do, since it was revoked.
        if (!world.workers[slot_of(*id)].ticket) continue;
        stand_down(world, slot_of(*id));
        seek_work(world, slot_of(*id));
    }
}

void close_job(World& world, Slot job) {
    const Slot order = world.ground.job(job).order;
    if (const Slot name = world.agenda[order].name; name != no_slot)
        world.job_names[name].job = no_slot;
    world.held_walls.job_ended(job);
    world.ground.remove_job(job);
    world.agenda.release(order);
}

}  // namespace throng::colony
