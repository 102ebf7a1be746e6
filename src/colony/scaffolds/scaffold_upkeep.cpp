#include "scaffolds/scaffold_upkeep.hpp"

namespace throng::colony {
namespace {

constexpr Tick tend_again_after = 30;
constexpr Tick tend_stuck_after = 240;
/// How long a scaffold outlasts the work near it, if some that is left may need it next.
constexpr Tick linger_for_next_job = 90;
/// How long it waits for a job that lacks inputs, or for its own next piece to get a builder.
constexpr Tick patience = 900;

jobs::Reason reason_of(const ColonyState& state, Slot job) {
    return state.board.explain(state.jobs.board_id(job))->reason;
}

bool is_in_the_way(const ColonyState& state, std::span<const ScaffoldPiece> pieces) {
    bool found = false;
    for (const ScaffoldPiece& piece : pieces) {
        if (!state.ground.will_be_reshaped(piece.at)) continue;
        state.ground.for_each_job_in({piece.at, piece.at}, [&](Slot job, Position) {
            found = found || state.construction.is_under_scaffold(job);
        });
    }
    return found;
}

/// Whether the planned pieces are still of use, and can still be built.
bool should_rise(const ColonyState& state, Scaffold& scaffold) {
    const Slot served = state.jobs.ids.find(scaffold.serves);
    if (scaffold.serves != 0 && (served == no_slot || state.construction.must_wait(served)))
        return false;
    const Slot job = state.jobs.ids.find(scaffold.job);
    if (job != no_slot && is_going_on(reason_of(state, job))) scaffold.used_at = state.now;
    return state.now - scaffold.used_at < patience &&
           !is_in_the_way(state, std::span(scaffold.pieces).subspan(scaffold.standing));
}

/// Whether the jobs around a scaffold are a reason to leave it standing.
bool is_wanted_nearby(const ColonyState& state, Scaffold& scaffold) {
    const Construction& construction = state.construction;
    bool is_used = false;
    Tick linger = 0;
    state.ground.for_each_job_in(neighbourhood_of(scaffold.bounds), [&](Slot job, Position) {
        if (is_used || construction.watch.find(job) == nullptr ||
            state.jobs.terms_of(job).type != scaffold.type)
            return;
        const jobs::Reason reason = reason_of(state, job);
        const bool may_pass = reason == jobs::Reason::missing_input ||
                              reason == jobs::Reason::inputs_kept ||
                              reason == jobs::Reason::in_danger || state.jobs[job].give_ups != 0;
        is_used = is_going_on(reason);
        linger = std::max(linger, may_pass ? patience : linger_for_next_job);
    });
    if (is_used) scaffold.used_at = state.now;
    return is_used || state.now - scaffold.used_at < linger;
}

/// Whether work is going on that the piece which `walls` has last tried is the only way to.
bool leads_to_work(const ScaffoldUpkeep& rules, const Scaffold& scaffold) {
    const ColonyState& state = rules.state;
    bool found = false;
    rules.walls.for_each_cut_off_job([&](Slot job) {
        // A bill is never over, so it would keep the scaffold for good.
        found = found || (!state.jobs.terms_of(job).is_bill && state.jobs[job].id != scaffold.job &&
                          is_going_on(reason_of(state, job)));
    });
    return found;
}

/// Returns a scaffold's home, or the nearest place if that has been built over.
Position home_of(const nav::Grid& grid, const Scaffold& scaffold) {
    return place_for_worker(grid, scaffold.home.at, scaffold.mover).value_or(scaffold.home.at);
}

/// Notes the workers whom damage to a scaffold has cut off from its home.
void list_stranded(const ColonyState& state, Scaffold& scaffold, const Box& damage) {
    const nav::Grid& grid = state.grid;
    const Area home = grid.area_at(home_of(grid, scaffold), scaffold.mover);
    const Position reach = furthest_reach(grid);
    const Box near = clip({damage.min - reach, damage.max + reach}, grid.size());
    std::pmr::vector<Area> areas(state.memory);
    for (Position p = near.min; p.z <= near.max.z; ++p.z) {
        for (p.y = near.min.y; p.y <= near.max.y; ++p.y) {
            for (p.x = near.min.x; p.x <= near.max.x; ++p.x) {
                const Area area = grid.area_at(p, scaffold.mover);
                if (area != Area::none && area != home && std::ranges::count(areas, area) == 0)
                    areas.push_back(area);
            }
        }
    }
    if (areas.empty()) return;
    state.workers.for_each([&](Slot slot, const Worker& worker) {
        const Walker& walker = state.walkers[slot];
        if (walker.mover == scaffold.mover &&
            std::ranges::count(areas, grid.area_at(walker.at, walker.mover)) != 0)
            scaffold.stranded.emplace_back(worker.id);
    });
}

/// Plans a way between home and a stranded worker, from whichever end has a builder. It forgets
/// those who need none, or to whom there is none.
bool plan_rescue(const ScaffoldUpkeep& rules, Scaffold& scaffold,
                 std::span<const Builder> builders) {
    const ColonyState& state = rules.state;
    const auto plan = [&](Position from, Position to) {
        return std::ranges::any_of(builders, [&](const Builder& builder) {
            return builder.mover == scaffold.mover && rules.builders.can_get_to(builder, from) &&
                   rules.planner.plan_repair(scaffold, builder, {to});
        });
    };
    for (; !scaffold.stranded.empty(); scaffold.stranded.pop_back()) {
        const Slot worker = state.workers.ids.find(scaffold.stranded.back());
        if (worker == no_slot) continue;
        const Position at = state.walkers[worker].at;
        const Position home = home_of(state.grid, scaffold);
        if (!state.grid.connected(at, home, scaffold.mover) && (plan(home, at) || plan(at, home)))
            return true;
    }
    return false;
}

/// Plans a way to a worker or a piece that has been cut off. Returns whether it has.
bool mend(const ScaffoldUpkeep& rules, Scaffold& scaffold, std::span<const Builder> builders) {
    const ColonyState& state = rules.state;
    const auto is_cut_off = [&](const ScaffoldPiece& piece) {
        return std::ranges::none_of(builders, [&](const Builder& builder) {
            return rules.builders.can_reach(builder, piece.at);
        });
    };
    const auto cut_off = std::ranges::find_if(scaffold.pieces, is_cut_off);
    Tries& tries = scaffold.repairs;
    // A repair that has let more be taken down than it put up was not in vain.
    if (scaffold.standing < scaffold.standing_at_repair) tries = {};
    if (tries.are_spent(state.construction.changes)) scaffold.stranded.clear();
    if (tries.are_spent(state.construction.changes) || state.now < tries.not_before) return false;

    const bool rescues = plan_rescue(rules, scaffold, builders);
    if (!rescues && cut_off == scaffold.pieces.end()) return false;
    if (tries.count == 0) scaffold.standing_at_repair = scaffold.standing;
    tries.add(state.now, state.construction.changes);
    return rescues ||
           rules.planner.plan_repair(scaffold, builders.front(), {cut_off->at, Approach::beside});
}

/// Returns the latest piece that a builder can take down and still get to all the others, or null.
/// `walls` has then last tried that one.
const ScaffoldPiece* find_piece_to_lower(const ScaffoldUpkeep& rules, const Scaffold& scaffold,
                                         std::span<const Builder> builders) {
    for (std::size_t i = scaffold.standing; i-- > 0;) {
        const ScaffoldPiece& piece = scaffold.pieces[i];
        rules.walls.try_lowering(scaffold, piece);
        const auto has_safe_stand = [&](const Builder& builder) {
            return rules.builders.has_safe_stand(builder, rules.walls.enclosure());
        };
        if (std::ranges::any_of(builders, has_safe_stand) && !rules.walls.cuts_off_scaffold())
            return &piece;
    }
    return nullptr;
}

}  // namespace

void ScaffoldUpkeep::tend(Scaffold& scaffold) const {
    scaffold.due = state.now + tend_again_after;
    if (const std::optional<Box> damage = std::exchange(scaffold.damage, {}))
        list_stranded(state, scaffold, *damage);
    const std::span<const Builder> own =
        builders.find(scaffold.type, scaffold.skill, scaffold.owner, scaffold.bounds.min);
    if (!own.empty() && std::ranges::count(own, scaffold.mover, &Builder::mover) == 0)
        scaffold.mover = own.front().mover;
    if (scaffold.is_rising() && (own.empty() || !should_rise(state, scaffold))) {
        // The jobs on those tiles are free again.
        for (const ScaffoldPiece& piece : std::span(scaffold.pieces).subspan(scaffold.standing))
            state.construction.changed_tiles.push_back(piece.at);
        jobs.cancel(scaffold);
        state.construction.scaffolds.drop_planned_pieces(scaffold);
    }
    if (scaffold.is_rising() || (!own.empty() && mend(*this, scaffold, own))) {
        const ScaffoldPiece& next = scaffold.pieces[scaffold.standing];
        return jobs.set(scaffold, next.at, next.ladder());
    }
    if (scaffold.pieces.empty()) return jobs.cancel(scaffold);
    const bool is_lowering = scaffold.job != 0;
    if (!is_lowering && !is_in_the_way(state, scaffold.pieces) && is_wanted_nearby(state, scaffold))
        return;
    const ScaffoldPiece* piece = own.empty() ? nullptr : find_piece_to_lower(*this, scaffold, own);
    if (piece == nullptr) {
        scaffold.due = state.now + tend_stuck_after;
    } else if (!leads_to_work(*this, scaffold)) {
        return jobs.set(scaffold, piece->at, piece->was);
    }
    jobs.cancel(scaffold);
}

}  // namespace throng::colony
