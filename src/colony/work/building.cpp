#include "work/building.hpp"

namespace throng::colony {
namespace {

/// Less than a step at the default pace, so that a builder sees a gap in the traffic.
constexpr Tick look_again_after = 4;
/// A builder that has waited this long does other work, and its wall is offered again later. The
/// delay varies, which ends any knot of builders who keep sending workers into each other's way.
constexpr Tick longest_wait = 240;
constexpr Tick offer_again_after = 300;

/// Has a worker with a finished wall walk to a side of it that the checked wall leaves safe.
bool go_round(const Building& rules, Slot builder) {
    Worker& worker = rules.workers[builder];
    const Mover mover = rules.walkers[builder].mover;
    std::optional<Position> best;
    Destination{worker.target, Approach::beside}.for_each_stand(
        rules.grid, mover, [&](Position stand) {
            if (!rules.walls.enclosure().is_safe(stand, mover)) return;
            if (!best ||
                (rules.ground.will_be_reshaped(*best) && !rules.ground.will_be_reshaped(stand))) {
                best = stand;
            }
        });
    if (!best) return false;
    rules.assignments.progress.stop(builder, rules.assignments.emit);
    rules.assignments.cargo.recover(builder);
    worker.activity = Activity::walking;
    rules.walkers.walk(builder, {*best});
    return true;
}

/// A safe tile near the wall, and if possible one that will not be asked for next.
Position find_tile_aside(const Building& rules, Position wall, Mover mover, Position fallback) {
    const Position reach = furthest_reach(rules.grid);
    const int furthest = 3 + reach.x;
    const auto is_free = [&](Position tile) {
        return rules.walls.enclosure().is_safe(tile, mover) && !rules.ground.will_be_reshaped(tile);
    };
    for (int distance = 1; distance <= furthest; ++distance) {
        for (int dy = -distance; dy <= distance; ++dy) {
            for (const int dx : {std::abs(dy) - distance, distance - std::abs(dy)}) {
                for (const int dz : {0, reach.z, -reach.z}) {
                    if (is_free(wall + Position{dx, dy, dz})) return wall + Position{dx, dy, dz};
                }
            }
        }
    }
    return rules.walls.enclosure().way_out(mover).value_or(fallback);
}

void ask_to_move(const Building& rules, Slot slot, Slot builder) {
    Worker& worker = rules.workers[slot];
    const bool has_built =
        worker.activity == Activity::waiting ||
        (worker.activity == Activity::assisting && worker.job == rules.workers[builder].job);
    const bool stays_put =
        worker.activity == Activity::idle || (has_built && !go_round(rules, slot));
    if (!stays_put) return;
    rules.assignments.drop(slot, Cause::made_way);
    worker.activity = Activity::stepping_aside;
    rules.walkers.walk(
        slot, {find_tile_aside(rules, rules.workers[builder].target, rules.walkers[slot].mover,
                               rules.walkers[builder].at)});
}

void hold_job(const Building& rules, Slot job) {
    rules.board.hold(rules.jobs.board_id(job), true).value();
    rules.assignments.handle_changes(Cause::would_trap);
}

void give_up_for_now(const Building& rules, Slot job) {
    const auto stagger =
        static_cast<Tick>(detail::hash_of(rules.jobs.board_id(job), rules.now) % offer_again_after);
    rules.held_walls.hold_until(job, rules.now + offer_again_after + stagger);
    hold_job(rules, job);
}

}  // namespace

bool Building::hold_if_trapping(Slot job) const {
    if (!walls.builds_wall(job)) return false;
    const Slot trapped = walls.find_trapped_job(job);
    if (trapped == no_slot) return false;
    held_walls.hold(job, trapped, walls.enclosure().lost(), walls.enclosure().lead());
    hold_job(*this, job);
    return true;
}

bool Building::clear_to_build(Slot builder) const {
    Worker& worker = workers[builder];
    if (hold_if_trapping(worker.job)) return false;
    const std::span<const Slot> in_the_way = walls.enclosure().trapped_workers(walkers);
    if (in_the_way.empty()) return true;

    if (worker.until == 0) worker.until = now + longest_wait;
    if (walls.enclosure().is_lost(walkers[builder].at, walkers[builder].mover)) {
        // The way round is through the gap, which is a step or two.
        if (now >= worker.until || !go_round(*this, builder)) {
            give_up_for_now(*this, worker.job);
        }
        return false;
    }
    for (const Slot nearby : in_the_way) ask_to_move(*this, nearby, builder);
    if (now >= worker.until) {
        give_up_for_now(*this, worker.job);
    } else {
        worker.activity = Activity::waiting;
        walkers.set_errand(builder, now + look_again_after);
    }
    return false;
}

void Building::review_held_walls() {
    held_walls.take_due(now, due_jobs);
    for (const Slot job : due_jobs) {
        if (!hold_if_trapping(job)) {
            board.hold(jobs.board_id(job), false).value();
        }
    }
}

}  // namespace throng::colony
