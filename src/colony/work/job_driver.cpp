#include "work/job_driver.hpp"

#include "ai/ai_actions.hpp"
#include "work/building.hpp"
#include "work/cargo.hpp"
#include "work/map_edits.hpp"
#include "work/work_progress.hpp"

namespace throng::colony {
namespace {

constexpr std::size_t prefetch_distance = 8;

void follow(Worker& worker, const jobs::Step& step) {
    worker.ticket = step.ticket;
    worker.action = step.action;
    worker.tool = step.tool;
    worker.optional = step.optional;
    worker.declined = step.declined;
    worker.kind = step.kind;
    worker.target = step.at;
    worker.quantity = step.quantity;
}

/// Worked out anew each time, since a job's tile may be built on or dug out meanwhile.
Destination destination_of(const World& world, const Worker& worker, Mover mover) {
    if (worker.job == no_slot || worker.action == jobs::Action::fetch)
        return {worker.target, Approach::on};
    if (world.ground.job(worker.job).reshapes) return {worker.target, Approach::beside};
    return on_or_beside(world.grid, worker.target, mover);
}

/// Reports the current step. Changes are handled before any errand, so the ticket is live.
void report(World& world, Worker& worker) {
    const jobs::Progress progress = world.board.report(worker.ticket);
    if (!progress.accepted) detail::misuse("a worker acted on a revoked assignment");
    if (progress.next) {
        follow(worker, *progress.next);
    } else {
        worker.ticket = {};
    }
}

/// Its assignment has come to its end.
void finish_assignment(World& world, Slot slot) {
    if (!world.workers[slot].has_mind) return seek_work(world, slot);
    world.workers[slot].activity = Activity::idle;
    assignment_done(world, slot);
}

/// Its assignment is over on the board.
void clear_assignment(World& world, Slot slot) {
    Worker& worker = world.workers[slot];
    stop_work(world, slot);
    world.walkers.halt(slot);
    if (worker.job != no_slot) {
        Job& job = world.ground.job(std::exchange(worker.job, no_slot));
        if (job.worker == slot) job.worker = no_slot;
    }
    worker.ticket = {};
    worker.use_left = 0;
    if (std::exchange(worker.on_hold, false)) world.ai->of(slot).has_offer = false;
    worker.activity = Activity::idle;
    drop_cargo(world, slot, settle(world.grid, world.walkers[slot].at));
}

/// Has it turn to a step at its next errand.
void turn_to(World& world, Slot slot, const jobs::Step& step) {
    stop_work(world, slot);
    follow(world.workers[slot], step);
    if (world.workers[slot].on_hold) return;
    world.workers[slot].activity = Activity::walking;
    world.walkers.set_errand(slot, world.now);
}

/// One who was helping at `finished` has done its part.
void apply_change(World& world, const jobs::Change& change, Slot finished) {
    const Slot slot = slot_of(change.worker);
    if (change.step) return turn_to(world, slot, *change.step);
    const Worker& worker = world.workers[slot];
    const bool has_helped = worker.activity == Activity::assisting && worker.job == finished;
    clear_assignment(world, slot);
    has_helped ? finish_assignment(world, slot) : seek_work(world, slot);
}

void take_changes(World& world, Slot finished) {
    while (const auto change = world.board.take_change()) apply_change(world, *change, finished);
}

void finish_job(World& world, Slot slot) {
    Worker& worker = world.workers[slot];
    const Slot job_slot = worker.job;
    Job& job = world.ground.job(job_slot);
    Order& order = world.commands[job.order];
    if (builds_wall(world, job_slot) && !clear_to_build(world, slot)) return;

    const Position here = world.walkers[slot].at;
    report(world, worker);
    worker.job = no_slot;
    job.worker = no_slot;
    // Its helpers leave while it is still there.
    if (order.max_workers > 1) take_changes(world, job_slot);
    job.done = 0;
    use_up_cargo(world, slot, settle(world.grid, here));
    ++world.totals.jobs_done;
    world.emit(EventKind::done, job.at, slot);
    if (order.name != no_slot && !std::exchange(world.job_names[order.name].finished, true)) {
        world.achievements.push_back({order.name, world.now, worker.number, worker.name});
    }
    for (const jobs::Amount& product : order.makes) {
        world.create(order, settle(world.grid, here), product.kind, product.quantity);
    }
    finish_assignment(world, slot);

    const Position site = job.at;
    const Slot order_slot = job.order;
    world.commands.retain(order_slot);
    if (!order.keep) close_job(world, job_slot);
    if (order.tile) set_tile(world, order, site, *order.tile, here);
    world.commands.release(order_slot);
}

/// The walk to its step is too long.
void decline(World& world, Slot slot) {
    if (const auto [skipped, next] = world.board.skip(world.workers[slot].ticket);
        skipped && next) {
        return turn_to(world, slot, *next);
    }
    world.board.decline(world.workers[slot].ticket);
    clear_assignment(world, slot);
    handle_changes(world);
    const auto next = world.board.claim(world.id_of(slot), world.walkers[slot].at).value();
    if (!next) return seek_work(world, slot);
    begin_assignments(world, {&*next, 1});
}

void set_out(World& world, Slot slot, Destination to) {
    constexpr std::uint8_t most_declines = 2;
    const Worker& worker = world.workers[slot];
    const Walker& walker = world.walkers[slot];
    const auto is_connected = [&](Position stand) {
        return world.grid.connected(walker.at, stand, walker.mover);
    };
    if (!to.any_stand(world.grid, walker.mover, is_connected)) {
        drop_assignment(world, slot);
        return seek_work(world, slot);
    }
    const bool has_chosen =
        worker.is_use || (worker.has_mind && world.ai->of(slot).has_claimed_job);
    const bool may_decline =
        !has_chosen && worker.first_load == no_slot && worker.declined < most_declines;
    const WalkLimit walk_limit = may_decline ? WalkLimit::no_long_detour : WalkLimit::any;
    world.walkers.walk(slot, to, worker.optional ? WalkLimit::only_gathering : walk_limit);
}

/// Does the steps that can be done on the spot, and sets out for the next that cannot.
void proceed(World& world, Slot slot) {
    Worker& worker = world.workers[slot];
    const Walker& walker = world.walkers[slot];
    worker.activity = Activity::walking;
    if (walker.refused_walk) return decline(world, slot);
    if (walker.free_at > world.now) return world.walkers.set_errand(slot, walker.free_at);
    while (worker.ticket) {
        const Destination to = destination_of(world, worker, walker.mover);
        if (!to.any_stand(world.grid, walker.mover, [&](Position p) { return p == walker.at; })) {
            return set_out(world, slot, to);
        }
        const Load load{worker.kind, worker.tool, worker.quantity};
        switch (worker.action) {
            case jobs::Action::fetch:
                report(world, worker);
                world.ground.pick_up(to.at, load.kind, load.quantity);
                carry(world, slot, load);
                break;
            case jobs::Action::deliver:
                report(world, worker);
                deliver_cargo(world, slot);
                break;
            case jobs::Action::store:
                report(world, worker);
                store_cargo(world, slot, to.at, load);
                world.totals.units_hauled += load.quantity;
                break;
            case jobs::Action::work:
                deliver_cargo(world, slot);
                [[fallthrough]];
            case jobs::Action::assist:
            case jobs::Action::use:
                if (!start_work(world, slot)) finish_job(world, slot);
                return;
        }
    }
    finish_assignment(world, slot);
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
        worker.is_use = false;
        worker.until = 0;
        if (step.job) worker.job = world.find(*step.job);
        if (step.job && step.action != jobs::Action::assist)
            world.ground.job(worker.job).worker = slot;
        worker.on_hold = worker.has_mind && !wants_assignment(world, slot);
        if (!worker.on_hold) worker.activity = Activity::walking;
    }
    handle_changes(world);
    // Only now that all know their assignments, since what one does at once may end another's.
    for (const jobs::Step& step : steps) {
        const Slot slot = slot_of(step.worker);
        const Worker& worker = world.workers[slot];
        if (worker.ticket != step.ticket) continue;
        if ((!step.job || !hold_if_trapping(world, worker.job)) && !worker.on_hold) {
            proceed(world, slot);
        }
        handle_changes(world);
    }
}

void run_errand(World& world, Slot slot) {
    Worker& worker = world.workers[slot];
    switch (worker.activity) {
        case Activity::walking:
            proceed(world, slot);
            break;
        case Activity::working:
            stop_work(world, slot);
            finish_job(world, slot);
            break;
        case Activity::waiting:
            finish_job(world, slot);
            break;
        case Activity::using_items:
            report(world, worker);
            use_up_cargo(world, slot, world.walkers[slot].at);
            finish_assignment(world, slot);
            break;
        case Activity::idle:
        case Activity::roaming:
        case Activity::stepping_aside:
        case Activity::away:
            seek_work(world, slot);
            break;
        case Activity::assisting:  // It has no alarm.
            break;
    }
}

void seek_work(World& world, Slot slot) {
    Worker& worker = world.workers[slot];
    worker.activity = Activity::idle;
    if (worker.has_mind) return continue_instruction(world, slot);
    world.board.request_work(world.id_of(slot), world.walkers[slot].at).value();
}

void drop_assignment(World& world, Slot slot) {
    world.board.interrupt(world.id_of(slot)).value();
    clear_assignment(world, slot);
}

void begin_use(World& world, const jobs::Step& step, Tick ticks) {
    const Slot slot = slot_of(step.worker);
    clear_assignment(world, slot);
    turn_to(world, slot, step);
    world.workers[slot].is_use = true;
    world.workers[slot].use_left = ticks;
}

void put_on_hold(World& world, const jobs::Step& step) {
    Worker& worker = world.workers[slot_of(step.worker)];
    follow(worker, step);
    worker.is_use = true;
    worker.on_hold = true;
}

void start_held_assignment(World& world, Slot slot) {
    world.workers[slot].on_hold = false;
    world.walkers.halt(slot);
    proceed(world, slot);
}

void handle_changes(World& world) {
    take_changes(world, no_slot);
}

void handle_change(World& world, const jobs::Change& change) {
    apply_change(world, change, no_slot);
}

void close_job(World& world, Slot job) {
    const Slot order = world.ground.job(job).order;
    if (const Slot name = world.commands[order].name; name != no_slot) {
        world.job_names[name].job = no_slot;
    }
    world.held_walls.job_ended(job);
    world.ground.remove_job(job);
    world.commands.release(order);
}

}  // namespace throng::colony
