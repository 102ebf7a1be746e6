#include "labour.hpp"

#include "building.hpp"
#include "cargo.hpp"
#include "edits.hpp"

namespace throng::colony {
namespace {

constexpr std::size_t errands_per_batch = 24;
constexpr std::size_t prefetch_distance = 8;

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
    for (const jobs::Amount& product : order.makes) {
        world.create(order, here, product.kind, product.quantity);
    }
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

/// An errand reads a dozen records that were last used many ticks ago. Asking for those of a whole
/// batch at once, a pass for each link of the chain, lets the cache misses overlap.
void prefetch_errands(const World& world, std::span<const Alarm> batch) {
    for (const Alarm alarm : batch) {
        world.workers.prefetch(alarm.worker);
        world.walkers.prefetch(alarm.worker);
    }
    std::array<jobs::Ticket, errands_per_batch> tickets;
    std::size_t reports = 0;
    for (const Alarm alarm : batch) {
        const Worker& worker = world.workers[alarm.worker];
        if (worker.job != no_slot) world.ground.prefetch_job(worker.job);
        if (worker.first_load != no_slot) world.loads.prefetch(worker.first_load);
        const bool starts_work =
            worker.action == jobs::Action::work && worker.activity == Activity::walking;
        if (!worker.ticket || starts_work) continue;
        tickets[reports++] = worker.ticket;
        world.ground.prefetch(worker.target);
        world.grid.prefetch(worker.target);
    }
    world.board.prefetch(std::span(tickets).first(reports));
    for (const Alarm alarm : batch) {
        const Worker& worker = world.workers[alarm.worker];
        if (worker.activity != Activity::working) continue;
        const Position at = world.walkers[alarm.worker].at;
        for (const jobs::Amount& product : world.order_of(worker.job).makes) {
            world.board.prefetch(world.ground.id_of({.at = at, .kind = product.kind}));
        }
    }
}

void prefetch_assignment(const World& world, const jobs::Step& step) {
    world.workers.prefetch(slot_of(step.worker));
    world.walkers.prefetch(slot_of(step.worker));
    world.grid.prefetch(step.at);
    if (step.job && !is_named(*step.job)) world.ground.prefetch_job(slot_of(*step.job));
}

}  // namespace

void begin_assignments(World& world, std::span<const jobs::Step> steps) {
    for (std::size_t i = 0; i < steps.size(); ++i) {
        if (i + prefetch_distance < steps.size()) {
            prefetch_assignment(world, steps[i + prefetch_distance]);
        }
        const jobs::Step& step = steps[i];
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

void run_errands(World& world) {
    for (std::span<const Alarm> due = world.walkers.take_errands(); !due.empty();) {
        const std::span<const Alarm> batch = due.first(std::min(due.size(), errands_per_batch));
        due = due.subspan(batch.size());
        prefetch_errands(world, batch);
        for (const Alarm alarm : batch) {
            if (world.walkers.is_live(alarm)) run_errand(world, alarm.worker);
        }
    }
}

void seek_work(World& world, Slot slot) {
    world.workers[slot].activity = Activity::idle;
    world.board.request_work(world.id_of(slot), world.walkers[slot].at).value();
}

void stand_down(World& world, Slot slot) {
    Worker& worker = world.workers[slot];
    world.board.interrupt(world.id_of(slot)).value();
    world.walkers.halt(slot);
    if (worker.job != no_slot) {
        world.ground.job(std::exchange(worker.job, no_slot)).worker = no_slot;
    }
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
    if (const Slot name = world.agenda[order].name; name != no_slot) {
        world.job_names[name].job = no_slot;
    }
    world.held_walls.job_ended(job);
    world.ground.remove_job(job);
    world.agenda.release(order);
}

}  // namespace throng::colony
