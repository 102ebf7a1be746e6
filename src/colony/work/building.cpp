#include "work/building.hpp"

#include "work/assignments.hpp"
#include "work/cargo.hpp"
#include "work/work_progress.hpp"

namespace throng::colony {
namespace {

/// Less than a step at the default pace, so that a builder sees a gap in the traffic.
constexpr Tick look_again_after = 4;
/// A builder that has waited this long does other work, and its wall is offered again later. The
/// delay varies, which ends any knot of builders who keep sending workers into each other's way.
constexpr Tick longest_wait = 240;
constexpr Tick offer_again_after = 300;

/// Has a worker with a finished wall walk to a side of it that the checked wall leaves safe.
bool go_round(World& world, Slot builder) {
    Worker& worker = world.workers[builder];
    const Mover mover = world.walkers[builder].mover;
    std::optional<Position> best;
    Destination{worker.target, Approach::beside}.for_each_stand(
        world.grid, mover, [&](Position stand) {
            if (!world.enclosure.is_safe(stand, mover)) return;
            if (!best ||
                (world.ground.will_be_reshaped(*best) && !world.ground.will_be_reshaped(stand))) {
                best = stand;
            }
        });
    if (!best) return false;
    stop_work(world, builder);
    recover_cargo(world, builder);
    worker.activity = Activity::walking;
    world.walkers.walk(builder, {*best});
    return true;
}

/// A safe tile near the wall, and if possible one that will not be asked for next.
Position find_tile_aside(const World& world, Position wall, Mover mover, Position fallback) {
    const int furthest = 3 + world.reach.x;
    const auto is_free = [&](Position tile) {
        return world.enclosure.is_safe(tile, mover) && !world.ground.will_be_reshaped(tile);
    };
    for (int distance = 1; distance <= furthest; ++distance) {
        for (int dy = -distance; dy <= distance; ++dy) {
            for (const int dx : {std::abs(dy) - distance, distance - std::abs(dy)}) {
                for (const int dz : {0, world.reach.z, -world.reach.z}) {
                    if (is_free(wall + Position{dx, dy, dz})) return wall + Position{dx, dy, dz};
                }
            }
        }
    }
    return world.enclosure.way_out(mover).value_or(fallback);
}

void ask_to_move(World& world, Slot slot, Slot builder) {
    Worker& worker = world.workers[slot];
    const bool has_built =
        worker.activity == Activity::waiting ||
        (worker.activity == Activity::assisting && worker.job == world.workers[builder].job);
    const bool stays_put =
        worker.activity == Activity::idle || (has_built && !go_round(world, slot));
    if (!stays_put) return;
    drop_assignment(world, slot, Cause::made_way);
    worker.activity = Activity::stepping_aside;
    world.walkers.walk(
        slot, {find_tile_aside(world, world.workers[builder].target, world.walkers[slot].mover,
                               world.walkers[builder].at)});
}

void hold_job(World& world, Slot job) {
    world.board.hold(world.jobs.board_id(job), true).value();
    handle_changes(world, Cause::would_trap);
}

void give_up_for_now(World& world, Slot job) {
    const auto stagger =
        static_cast<Tick>(detail::hash_of(world.jobs.board_id(job), world.now) % offer_again_after);
    world.held_walls.hold_until(job, world.now + offer_again_after + stagger);
    hold_job(world, job);
}

}  // namespace

bool builds_wall(const nav::Grid& grid, const JobStore& jobs, Slot job) {
    const std::optional<nav::Tile> tile = jobs.terms_of(job).becomes;
    if (!tile) return false;
    const nav::Tile old = grid.tile(jobs[job].at);
    if (grid.is_voxel()) return old != tile;
    return old.is_open() && (!tile->is_open() || tile->surface != old.surface);
}

Slot find_trapped_job(const World& world, EnclosureCheck& enclosure, Slot job) {
    enclosure.take(world.jobs[job].at, world.jobs.terms_of(job).becomes.value_or(nav::wall));
    return enclosure.trapped_job(world.ground, world.jobs, job, [&](const Job& other) {
        const auto type = static_cast<std::size_t>(world.jobs.terms[other.terms].type);
        return std::max(type < world.movers_who_do.size() ? world.movers_who_do[type] : 0U, 1U);
    });
}

bool hold_if_trapping(World& world, Slot job) {
    if (!builds_wall(world.grid, world.jobs, job)) return false;
    const Slot trapped = find_trapped_job(world, world.enclosure, job);
    if (trapped == no_slot) return false;
    world.held_walls.hold(job, trapped, world.enclosure.lost(), world.enclosure.lead());
    hold_job(world, job);
    return true;
}

bool clear_to_build(World& world, Slot builder) {
    Worker& worker = world.workers[builder];
    if (hold_if_trapping(world, worker.job)) return false;
    world.enclosure.trapped_workers(world.walkers, world.nearby_workers);
    if (world.nearby_workers.empty()) return true;

    if (worker.until == 0) worker.until = world.now + longest_wait;
    if (world.enclosure.is_lost(world.walkers[builder].at, world.walkers[builder].mover)) {
        // The way round is through the gap, which is a step or two.
        if (world.now >= worker.until || !go_round(world, builder)) {
            give_up_for_now(world, worker.job);
        }
        return false;
    }
    for (const Slot nearby : world.nearby_workers) ask_to_move(world, nearby, builder);
    if (world.now >= worker.until) {
        give_up_for_now(world, worker.job);
    } else {
        worker.activity = Activity::waiting;
        world.walkers.set_errand(builder, world.now + look_again_after);
    }
    return false;
}

void review_held_walls(World& world) {
    world.held_walls.take_due(world.now, world.due_jobs);
    for (const Slot job : world.due_jobs) {
        if (!hold_if_trapping(world, job)) {
            world.board.hold(world.jobs.board_id(job), false).value();
        }
    }
}

}  // namespace throng::colony
