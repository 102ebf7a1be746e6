#include "work/job_driver.hpp"

#include "work/assignments.hpp"
#include "work/building.hpp"
#include "work/cargo.hpp"
#include "work/map_edits.hpp"
#include "work/work_progress.hpp"

namespace throng::colony {
namespace {

constexpr std::size_t prefetch_distance = 8;

/// Worked out anew each time, since a job's tile may be built on or dug out meanwhile.
Destination destination_of(const nav::Grid& grid, const JobStore& jobs, const Worker& worker,
                           Mover mover) {
    if (worker.job == no_slot || worker.action == jobs::Action::fetch)
        return {worker.target, Approach::on};
    if (jobs[worker.job].reshapes) return {worker.target, Approach::beside};
    return on_or_beside(grid, worker.target, mover);
}

/// Reports the current step. Changes are handled before any errand, so the ticket is live.
void report(jobs::Board& board, Worker& worker) {
    const jobs::Progress progress = board.report(worker.ticket);
    if (!progress.accepted) detail::misuse("a worker acted on a revoked assignment");
    if (progress.next) {
        follow_step(worker, *progress.next);
    } else {
        worker.ticket = {};
    }
}

/// A command warns at most once, and the terms of its jobs outlive it.
void warn_of(const Error& error, JobTerms& terms, std::pmr::vector<Warning>& warnings) {
    if (!std::exchange(terms.has_warned, true)) warnings.push_back({terms.command, error.message});
}

void make_products(World& world, Slot slot, JobTerms& terms, Position at) {
    for (const auto [kind, quantity] : terms.makes) {
        const Result<const Stack*> stack =
            world.ground.create({.at = at, .kind = kind, .quantity = quantity});
        if (!stack) {
            warn_of(stack.error(), terms, world.warnings);
        } else if (Event* event = world.emit.task(EventKind::created, slot)) {
            set_units(*event, **stack, quantity);
            event->at = at;
        }
    }
}

void finish_job(World& world, Slot slot) {
    Worker& worker = world.workers[slot];
    const Slot job_slot = worker.job;
    Job& job = world.jobs[job_slot];
    const Slot terms_slot = job.terms;
    JobTerms& terms = world.jobs.terms[terms_slot];
    if (builds_wall(world.grid, world.jobs, job_slot) && !clear_to_build(world, slot)) return;

    const Position here = world.walkers[slot].at;
    const Position site = job.at;
    report(world.board, worker);
    job.worker = no_slot;
    if (terms.max_workers > 1) release_helpers(world, job_slot);
    job.done = 0;
    use_up_cargo(world, slot, settle(world.grid, here));
    make_products(world, slot, terms, settle(world.grid, here));
    ++world.totals.jobs_done;
    if (Event* event = world.emit.task(EventKind::done, slot)) {
        event->at = site;
        event->repeats = terms.is_bill;
    }
    world.jobs.note_finished(job_slot, world.now, worker.id, worker.name);
    finish_assignment(world, slot);

    world.jobs.retain_terms(terms_slot);
    if (!terms.is_bill) close_job(world, job_slot);
    if (terms.becomes) {
        const Result<> set = set_tile(world, site, *terms.becomes, here);
        if (!set) warn_of(set.error(), terms, world.warnings);
    }
    world.jobs.release_terms(terms_slot);
}

/// The walk to its step is too long.
void decline(World& world, Slot slot) {
    if (const auto [skipped, next] = world.board.skip(world.workers[slot].ticket);
        skipped && next) {
        return turn_to(world, slot, *next);
    }
    world.board.decline(world.workers[slot].ticket);
    clear_assignment(world, slot, Cause::too_far);
    handle_changes(world);
    const auto next =
        world.board.claim(world.workers.board_id(slot), world.walkers[slot].at).value();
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
        drop_assignment(world, slot, Cause::unreachable);
        return seek_work(world, slot);
    }
    const bool has_chosen =
        worker.task == Task::use || (worker.has_mind && world.minds->has_claimed_job(slot));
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
        const Destination to = destination_of(world.grid, world.jobs, worker, walker.mover);
        if (!to.any_stand(world.grid, walker.mover, [&](Position p) { return p == walker.at; })) {
            return set_out(world, slot, to);
        }
        const Load load{.kind = worker.kind, .tool = worker.tool, .quantity = worker.quantity};
        switch (worker.action) {
            case jobs::Action::fetch:
                report(world.board, worker);
                if (worker.task == Task::haul) note_start(world.workers, world.emit, slot);
                pick_up_cargo(world, slot, to.at, load);
                break;
            case jobs::Action::deliver:
                report(world.board, worker);
                deliver_cargo(world, slot);
                break;
            case jobs::Action::store:
                report(world.board, worker);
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
    world.emit.task(EventKind::hauled, slot);
    finish_assignment(world, slot);
}

Task task_of(const jobs::Step& first) {
    if (!first.job) return Task::haul;
    return first.action == jobs::Action::assist ? Task::help : Task::job;
}

void prefetch_assignment(const World& world, const jobs::Step& step) {
    world.workers.prefetch(slot_of(step.worker));
    world.walkers.prefetch(slot_of(step.worker));
    world.grid.prefetch(step.at);
    if (step.job && !is_named(*step.job)) world.jobs.prefetch(slot_of(*step.job));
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
        take_assignment(world, step, task_of(step));
        worker.until = 0;
        worker.on_hold = worker.has_mind && !world.minds->on_assigned(slot);
        if (!worker.on_hold) worker.activity = Activity::walking;
    }
    handle_changes(world, world.rules.takeover != 0 ? Cause::taken_over : Cause::claim_lost);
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
            report(world.board, worker);
            use_up_cargo(world, slot, world.walkers[slot].at);
            world.emit.task(EventKind::used, slot);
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

void start_held_assignment(World& world, Slot slot) {
    world.workers[slot].on_hold = false;
    world.walkers.halt(slot);
    proceed(world, slot);
}

}  // namespace throng::colony
