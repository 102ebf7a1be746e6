#include "building.hpp"

#include "cargo.hpp"
#include "labour.hpp"

namespace throng::colony {
namespace {

/// Less than a step at the default pace, so that a builder sees a gap in the traffic.
constexpr Tick look_again_after = 4;
/// A builder that has waited this long does other work, and its wall is offered again later. The
/// delay varies, which ends any knot of builders who keep sending workers into each other's way.
constexpr Tick patience = 240;
constexpr Tick offer_again_after = 300;

/// Has a worker with a finished wall walk to a side of it that the surveyed wall leaves safe.
bool go_round(World& world, Slot builder) {
    Worker& worker = world.workers[builder];
    std::optional<Position> best;
    for (const Position side : detail::sides) {
        const Position stand = worker.target + side;
        if (!world.survey.is_safe(stand)) continue;
        if (!best ||
            (world.ground.will_be_reshaped(*best) && !world.ground.will_be_reshaped(stand))) {
            best = stand;
        }
    }
    if (!best) return false;
    recover_cargo(world, builder);
    worker.activity = Activity::walking;
    world.walkers.walk(builder, {*best});
    return true;
}

/// A safe tile near the wall, and if possible one that will not be asked for next.
Position find_refuge(const World& world, Position wall, Position fallback) {
    constexpr int furthest = 4;
    for (int distance = 1; distance <= furthest; ++distance) {
        for (int dy = -distance; dy <= distance; ++dy) {
            for (const int dx : {std::abs(dy) - distance, distance - std::abs(dy)}) {
                const Position tile = wall + Position{dx, dy};
                if (world.survey.is_safe(tile) && !world.ground.will_be_reshaped(tile)) return tile;
            }
        }
    }
    return fallback;
}

void ask_to_move(World& world, Slot slot, Position refuge) {
    Worker& worker = world.workers[slot];
    const bool stays_put = worker.activity == Activity::idle ||
                           (worker.activity == Activity::waiting && !go_round(world, slot));
    if (!stays_put) return;
    stand_down(world, slot);
    worker.activity = Activity::stepping_aside;
    world.walkers.walk(slot, {refuge});
}

void give_up_for_now(World& world, Slot job) {
    const auto stagger =
        static_cast<Tick>(detail::hash_of(world.ground.job(job).id, world.now) % offer_again_after);
    world.held_walls.hold_until(job, world.now + offer_again_after + stagger);
    world.board.hold(world.ground.job(job).id, true).value();
}

}  // namespace

bool hold_if_trapping(World& world, Slot job) {
    const Position wall = world.ground.job(job).at;
    if (!world.grid.is_open(wall)) return false;
    world.survey.take(wall);
    const Slot victim = world.survey.trapped_job(world.ground, job);
    if (victim == no_slot) return false;
    world.held_walls.hold(job, victim, world.survey.lost(), world.survey.lead());
    world.board.hold(world.ground.job(job).id, true).value();
    return true;
}

bool clear_to_build(World& world, Slot builder) {
    Worker& worker = world.workers[builder];
    if (!world.grid.is_open(worker.target)) return true;
    if (hold_if_trapping(world, worker.job)) return false;
    world.survey.trapped_workers(world.walkers, world.bystanders);
    if (world.bystanders.empty()) return true;

    const Position here = world.walkers[builder].at;
    if (worker.until == 0) worker.until = world.now + patience;
    if (world.survey.is_lost(here)) {
        // The way round is through the gap, which is a step or two.
        if (world.now >= worker.until || !go_round(world, builder)) {
            give_up_for_now(world, worker.job);
        }
        return false;
    }
    const Position refuge = find_refuge(world, worker.target, here);
    for (const Slot bystander : world.bystanders) ask_to_move(world, bystander, refuge);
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
            world.board.hold(world.ground.job(job).id, false).value();
        }
    }
}

}  // namespace throng::colony
