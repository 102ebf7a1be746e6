#include "scaffolds/scaffold_planner.hpp"

#include "commands/job_terms.hpp"
#include "world/support.hpp"

namespace throng::colony {
namespace {

bool flies(const nav::Grid& grid, Mover mover) {
    return grid.movers()[static_cast<std::size_t>(mover)].flies;
}

}  // namespace

ScaffoldPlanner::ScaffoldPlanner(ColonyState& state, WallCheck& walls, Builders& builders,
                                 ScaffoldJobs& jobs)
    : state_(state),
      store_(state.jobs),
      construction_(state.construction),
      walls_(walls),
      builders_(builders),
      jobs_(jobs),
      search_(state),
      inputs_(state.memory) {}

bool ScaffoldPlanner::is_worth_watching(Slot job) const {
    const nav::Grid& grid = state_.grid;
    const Position at = store_[job].at;
    if (!walls_.builds_wall(job) || store_.terms_of(job).is_bill ||
        construction_.scaffolds.find(at) != nullptr || construction_.lacks_support(job))
        return false;
    bool is_exposed = false;
    for_each_mover(grid, [&](Mover mover) {
        is_exposed = is_exposed ||
                     Destination{at, Approach::beside}.any_stand(
                         grid, mover, [&](Position stand) { return grid.tile(stand).is_open(); });
    });
    return is_exposed;
}

void ScaffoldPlanner::plan_due() {
    search_.expansions = 0;
    while (search_.expansions < LadderSearch::most_expansions) {
        const Slot job = construction_.watch.take_due(state_.now);
        if (job == no_slot) return;
        look_at(job);
    }
}

bool ScaffoldPlanner::plan_repair(Scaffold& scaffold, const Builder& builder, Destination to) {
    const auto is_start = [&](Position at) { return builders_.can_get_to(builder, at); };
    if (flies(state_.grid, builder.mover) || !search_.run({to, builder.mover, is_start, false}))
        return false;
    scaffold.serves = {};
    add_pieces(scaffold);
    return scaffold.is_rising();
}

void ScaffoldPlanner::look_at(Slot job) {
    constexpr Tick longest_for_other_work = 480;
    constexpr Tick longest_for_inputs = 960;
    ReachWatch& watch = construction_.watch;
    const bool had_hope = watch.has_hope(job);
    if (!is_worth_watching(job)) {
        watch.forget(job);
    } else if (const Verdict verdict = judge(job); verdict == Verdict::soon) {
        watch.find(job)->is_hopeless = false;
        watch.look_later(job, state_.now, longest_for_other_work);
    } else {
        watch.find(job)->is_hopeless = verdict != Verdict::in_reach;
        verdict == Verdict::blocked ? watch.look_later(job, state_.now, longest_for_inputs)
                                    : watch.park(job);
    }
    if (!had_hope || watch.has_hope(job)) return;
    // The block below may have waited for this one to be dug out first.
    state_.held_walls.job_disturbed(job);
    const Position below = store_[job].at - one_up;
    state_.ground.for_each_job_in({below, below}, [&](Slot other, Position at) {
        if (watch.find(other) != nullptr) watch.wake(other, at.z, state_.now);
    });
}

ScaffoldPlanner::Verdict ScaffoldPlanner::judge(Slot job) {
    // A worker may still be walking to a job whose ladder has just gone.
    if (const Slot worker = store_[job].worker;
        worker != no_slot && builders_.can_reach(builders_.of(worker), store_[job].at))
        return Verdict::in_reach;
    const JobTerms& terms = store_.terms_of(job);
    const Position at = store_[job].at;
    const std::span<const Builder> builders =
        builders_.find(terms.type, terms.skill, terms.owner, at);
    if (builders.empty()) {
        // Nothing says when a zone is redrawn.
        const jobs::Reason reason = state_.board.explain(store_.board_id(job))->reason;
        return reason == jobs::Reason::no_worker || reason == jobs::Reason::no_skill
                   ? Verdict::no_way
                   : Verdict::blocked;
    }
    // Where some builders are cut off from the rest, it matters which of them have the inputs.
    const auto can_reach = [&](const Builder& builder) {
        return builders_.can_reach(builder, at) &&
               (builders.size() == 1 || has_inputs(command_of(terms), builder));
    };
    const bool is_reached = std::ranges::any_of(builders, can_reach);
    // Until a builder has had to give a job up, its place to stand is taken to be safe.
    if (is_reached && !state_.held_walls.holds(job) && store_[job].give_ups == 0)
        return Verdict::in_reach;
    if (is_reached) {
        walls_.try_job(job);
        const auto is_safe = [&](const Builder& builder) {
            return builders_.has_safe_stand(builder, walls_.enclosure());
        };
        if (std::ranges::any_of(builders, is_safe)) return Verdict::in_reach;
    }

    const Slot on_top = walls_.find_job_on_top(job);
    if (on_top != no_slot && !state_.options.rules_off.has(jobs::Rule::dig_from_top) &&
        construction_.watch.has_hope(on_top))
        return Verdict::soon;
    return has_work_nearby(job, builders) ? Verdict::soon : try_to_plan(job, builders);
}

ScaffoldPlanner::Verdict ScaffoldPlanner::try_to_plan(Slot job, std::span<const Builder> builders) {
    const Jobs command = command_of(store_.terms_of(job));
    Tries& tries = construction_.watch.find(job)->scaffolds;
    const jobs::Reason reason = state_.board.explain(store_.board_id(job))->reason;
    const auto is_supplied = [&](const Builder& builder) { return has_inputs(command, builder); };
    if (reason == jobs::Reason::after || reason == jobs::Reason::no_station ||
        std::ranges::none_of(builders, is_supplied)) {
        tries = {};  // It was not for want of a better scaffold that it was left undone.
        return Verdict::blocked;
    }
    if (std::ranges::any_of(construction_.scaffolds.all(), [&](const Scaffold& scaffold) {
            return scaffold.is_rising() && scaffold.serves == store_[job].id;
        }))
        return Verdict::soon;
    if (tries.are_spent(construction_.changes)) return Verdict::no_way;
    if (state_.now < tries.not_before) return Verdict::blocked;

    walls_.try_job(job);
    for (const Builder& builder : builders) {
        const Verdict verdict = is_supplied(builder) ? plan(job, builder) : Verdict::no_way;
        if (verdict != Verdict::no_way) return verdict;
    }
    return Verdict::no_way;
}

/// The job must be the one that `walls_` has last tried.
ScaffoldPlanner::Verdict ScaffoldPlanner::plan(Slot job, const Builder& builder) {
    const auto is_start = [&](Position at) {
        return builders_.can_get_to(builder, at) && !walls_.enclosure().is_gone(at, builder.mover);
    };
    if (flies(state_.grid, builder.mover) ||
        !search_.run({{store_[job].at, Approach::beside}, builder.mover, is_start}))
        return Verdict::no_way;
    if (std::ranges::any_of(search_.way(), [&](Position at) {
            const Scaffold* scaffold = construction_.scaffolds.find(at);
            return scaffold != nullptr && scaffold->is_rising();
        }))
        return Verdict::soon;
    if (search_.new_ladders().empty() || !is_too_high(job, builder)) return Verdict::no_way;
    Scaffold& scaffold = scaffold_for(job, builder);
    scaffold.serves = store_[job].id;
    add_pieces(scaffold);
    construction_.watch.find(job)->scaffolds.add(state_.now, construction_.changes);
    return Verdict::soon;
}

bool ScaffoldPlanner::has_inputs(const Jobs& terms, const Builder& builder) {
    resolve_needs(state_.catalog, {terms.needs, terms.tools}, inputs_.kinds, inputs_.needs);
    return std::ranges::all_of(inputs_.needs, [&](const jobs::Need& need) {
        return state_.board.available(state_.workers.board_id(builder.worker),
                                      state_.walkers[builder.worker].at, need) >= need.quantity;
    });
}

/// Such work may yet make the steps that lead to the job, or take away the ground for a ladder.
bool ScaffoldPlanner::has_work_nearby(Slot job, std::span<const Builder> builders) const {
    const Position own = store_[job].at;
    bool found = false;
    state_.ground.for_each_job_in(neighbourhood_of({own, own}), [&](Slot other, Position at) {
        if (found || other == job || !store_[other].reshapes ||
            store_.terms_of(other).type != store_.terms_of(job).type ||
            store_.terms_of(other).is_bill || construction_.held.find(other) != nullptr ||
            state_.held_walls.holds(other) || construction_.scaffold_lowered_by(other) != nullptr)
            return;
        const auto can_reach = [&](const Builder& each) { return builders_.can_reach(each, at); };
        found = std::ranges::any_of(builders, can_reach) &&
                is_going_on(state_.board.explain(store_.board_id(other))->reason);
    });
    return found;
}

/// A job that has a place to stand, but beyond a wall or a moat, is the game's to open a way to. It
/// would not thank its builders for a ladder over its defences.
bool ScaffoldPlanner::is_too_high(Slot job, const Builder& builder) const {
    const nav::Grid& grid = state_.grid;
    const Position at = store_[job].at;
    const bool places_block = !store_.terms_of(job).becomes.value_or(nav::ground).is_open();
    if (places_block && builders_.can_reach(builder, at)) return true;
    if (!Destination{at, Approach::beside}.any_stand(grid, builder.mover, [&](Position stand) {
            return grid.is_open(stand, builder.mover);
        }))
        return true;
    constexpr int radius = 8;
    const Position start = search_.way().front();
    for (int z = at.z - 2; z >= 0; --z) {
        for (int y = start.y - radius; y <= start.y + radius; ++y) {
            for (int x = start.x - radius; x <= start.x + radius; ++x) {
                if (builders_.can_get_to(builder, {x, y, z})) return true;
            }
        }
    }
    return false;
}

Scaffold& ScaffoldPlanner::scaffold_for(Slot job, const Builder& builder) {
    // Choosing what to take down costs more the more pieces there are.
    constexpr std::size_t most_pieces = 256;
    ScaffoldStore& store = construction_.scaffolds;
    const std::string_view packed = jobs_.terms_for(job);
    for (const Position at : search_.way()) {
        Scaffold* met = store.find(at);
        if (met != nullptr && met->packed == packed && met->pieces.size() < most_pieces)
            return *met;
    }
    const HomeGround home = find_home(builder);
    const JobTerms& terms = store_.terms_of(job);
    return store.add({.id = ++store.issued,
                      .command = terms.command,
                      .type = terms.type,
                      .skill = terms.skill,
                      .owner = terms.owner,
                      .mover = builder.mover,
                      .home = home,
                      .last_older_stack = state_.ground.stack_ids.issued},
                     packed);
}

HomeGround ScaffoldPlanner::find_home(const Builder& builder) const {
    // The way may start on a roof that an older scaffold leads to, or has led to.
    const WorkerId id{std::as_const(state_.workers)[builder.worker].id};
    for (const Scaffold& older : construction_.scaffolds.all()) {
        if (older.mover == builder.mover && (builders_.can_get_to(builder, older.home.at) ||
                                             std::ranges::count(older.stranded, id) != 0))
            return older.home;
    }
    const Position start = search_.way().front();
    const nav::Grid& grid = state_.grid;
    if (2 * builder.area_tiles >= grid.open_tiles(builder.mover))
        return {start, builder.area_tiles};
    // A small area is a home only if most of the colony lives there.
    std::int64_t majority = 0;
    state_.workers.for_each([&](Slot slot, const Worker& /*worker*/) {
        const Walker& walker = state_.walkers[slot];
        if (walker.mover == builder.mover)
            majority += builders_.can_get_to(builder, walker.at) ? 1 : -1;
    });
    return {start, majority > 0 ? builder.area_tiles : 2 * nav::max_tiles};
}

void ScaffoldPlanner::add_pieces(Scaffold& scaffold) {
    for (const Position at : search_.new_ladders())
        construction_.scaffolds.add_piece(scaffold, {at, state_.grid.tile(at)});
    scaffold.due = scaffold.used_at = state_.now;
}

}  // namespace throng::colony
