#include "work/building.hpp"

namespace throng::colony {
namespace {

/// Less than a step at the default pace, so that a builder sees a gap in the traffic.
constexpr Tick look_again_after = 4;
/// A builder that has waited this long does other work, and its wall is offered again later. The
/// delay varies, which ends any knot of builders who keep sending workers into each other's way.
constexpr Tick longest_wait = 240;
constexpr Tick offer_again_after = 300;
constexpr Tick look_at_stock_after = 120;
constexpr Tick look_at_scaffold_after = 60;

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

/// Returns a safe tile near the wall that will not be asked for next, or else a way out.
std::optional<Position> find_tile_aside(const Building& rules, Position wall, Mover mover) {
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
    return rules.walls.enclosure().way_out(mover);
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
        slot, {find_tile_aside(rules, rules.workers[builder].target, rules.walkers[slot].mover)
                   .value_or(rules.walkers[builder].at)});
}

void hold_job(const Building& rules, Slot job) {
    if (std::as_const(rules.jobs)[job].worker != no_slot) rules.construction.job_changed(job);
    rules.board.hold(rules.jobs.board_id(job), true).value();
    rules.assignments.handle_changes(Cause::would_trap);
}

void give_up_for_now(const Building& rules, Slot job) {
    const auto stagger =
        static_cast<Tick>(detail::hash_of(rules.jobs.board_id(job), rules.now) % offer_again_after);
    // A knot comes undone in a few tries. What does not is tried less and less often.
    constexpr int quick_tries = 4;
    constexpr int most_doublings = 24;
    std::uint8_t& give_ups = rules.jobs[job].give_ups;
    const int doublings = std::clamp(give_ups - quick_tries, 0, most_doublings);
    if (doublings < most_doublings) ++give_ups;
    rules.held_walls.hold_until(job, rules.now + (offer_again_after << doublings) + stagger);
    hold_job(rules, job);
}

/// Whether the checked wall would leave a worker with nowhere to stand, wherever it walked.
bool has_nowhere_to_go(const Building& rules, Slot slot) {
    const Walker& walker = rules.walkers[slot];
    std::int64_t safe =
        rules.grid.tiles_in(rules.grid.area_at(walker.at, walker.mover), walker.mover);
    for (const nav::Patch& patch : rules.walls.enclosure().lost_by(walker.mover)) {
        for (const std::uint16_t row : patch.rows) safe -= std::popcount(row);
    }
    return safe <= 0 && !rules.walls.enclosure().way_out(walker.mover);
}

/// Returns the job on top of a block that is to be dug out, if that will be done in its turn.
Slot find_job_to_dig_first(const Building& rules, Slot job) {
    const Slot above =
        rules.rules_off.has(jobs::Rule::dig_from_top) ? no_slot : rules.walls.find_job_on_top(job);
    if (above == no_slot) return no_slot;
    const jobs::Reason why = rules.board.explain(rules.jobs.board_id(above))->reason;
    if (why == jobs::Reason::unreachable && rules.construction.watch.has_hope(above)) return above;
    if (why != jobs::Reason::held)
        return why == jobs::Reason::queued || why == jobs::Reason::taken ? above : no_slot;
    const std::optional<jobs::TrappedJob> trapped = rules.walls.find_trapped_job(above);
    return trapped && trapped->job == rules.jobs.board_id(job) ? no_slot : above;
}

/// Moves to the foot of a scaffold the items that taking down the checked piece would strand. What
/// lay up there before the scaffold was planned stays, and so does what is fixed.
void bring_items_down(const Building& rules, const Scaffold& scaffold, Slot builder) {
    const EnclosureCheck& enclosure = rules.walls.enclosure();
    const Walker& walker = rules.walkers[builder];
    std::pmr::vector<Stack> stacks(rules.due_jobs.get_allocator());
    for (const nav::Patch& patch : enclosure.lost_by(walker.mover)) {
        rules.board.for_each_stack_in(tiles_of(patch), [&](const jobs::StackView& view) {
            const Stack stack = Stack::of(view);
            if (has_tile(patch.rows, view.at) && !view.fixed &&
                (stack.id > scaffold.last_older_stack || view.at == enclosure.wall()))
                stacks.push_back(stack);
        });
    }
    if (stacks.empty()) return;
    std::ranges::sort(stacks, {}, [](const Stack& stack) { return stack.id.value; });
    const Position foot = scaffold.pieces.front().at;
    const Position to =
        settle(rules.grid, enclosure.is_safe(foot, walker.mover) ? foot : walker.at);
    for (const Stack& stack : stacks) rules.assignments.ground.move(stack, to, stack.quantity);
    rules.assignments.handle_changes(Cause::items_changed);
}

}  // namespace

bool Building::hold_if_trapping(Slot job) const {
    if (hold_or_free(job)) return true;
    if (!walls.builds_wall(job)) return false;
    if (const Slot above = find_job_to_dig_first(*this, job); above != no_slot) {
        const Position at = jobs[job].at;
        held_walls.hold(job, above, std::array{nav::Patch{at}}, nav::max_tiles);
    } else if (const std::optional<jobs::TrappedJob> trapped = walls.find_trapped_job(job);
               !trapped) {
        if (!walls.cuts_off_scaffold()) return false;
        held_walls.hold_until(job, now + look_at_scaffold_after);
    } else if (trapped->by_its_inputs) {
        held_walls.hold_until(job, now + look_at_stock_after);  // No list says when stock changes.
    } else {
        held_walls.hold(job, jobs.find(trapped->job), walls.enclosure().lost(),
                        walls.enclosure().lead());
    }
    hold_job(*this, job);
    return true;
}

bool Building::clear_to_build(Slot builder) const {
    Worker& worker = workers[builder];
    if (hold_if_trapping(worker.job)) return false;
    const std::span<const Slot> in_the_way = walls.find_trapped_workers(worker.job);
    if (in_the_way.empty()) {
        if (const Scaffold* scaffold = construction.scaffold_lowered_by(worker.job))
            bring_items_down(*this, *scaffold, builder);
        return true;
    }

    if (std::ranges::any_of(in_the_way,
                            [&](Slot slot) { return has_nowhere_to_go(*this, slot); })) {
        held_walls.hold(worker.job, worker.job, walls.enclosure().lost(), nav::max_tiles);
        hold_job(*this, worker.job);
        return false;
    }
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

bool Building::hold_or_free(Slot job) const {
    if (!construction.is_on()) return false;
    const bool must_wait = construction.must_wait(job);
    if (must_wait == (construction.held.find(job) != nullptr)) return must_wait;
    if (must_wait) {
        construction.held.find_or_add(job, true);
        held_walls.job_ended(job);
    } else {
        construction.held.erase(job);
    }
    board.hold(jobs.board_id(job), must_wait).value();
    assignments.handle_changes(construction.lacks_support(job) ? Cause::no_support
                                                               : Cause::would_trap);
    return must_wait;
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
