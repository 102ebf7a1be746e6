// The calls of a colony that only read it.
#include "ai/mind_memory.hpp"
#include "inspect/audit.hpp"
#include "inspect/entity_views.hpp"
#include "inspect/inspect_ai.hpp"
#include "inspect/report.hpp"
#include "inspect/spatial_queries.hpp"
#include "inspect/state_events.hpp"
#include "inspect/state_hash.hpp"
#include "simulation.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

/// Returns `describe(found)`, or the error of looking for it.
template <class Found, class Describe>
auto with_found(const Result<Found>& found, Describe describe)
    -> Result<decltype(describe(*found))> {
    if (!found) return found.error();
    return describe(*found);
}

}  // namespace

std::vector<Event> Colony::state_as_events() const {
    return colony::state_as_events(simulation_->state, simulation_->ai_state());
}

std::string_view Colony::kind_name(std::uint16_t item) const {
    const Names& kinds = simulation_->state.catalog.kinds();
    return item < kinds.size() ? kinds[item] : std::string_view();
}

std::string_view Colony::job_type_name(std::uint16_t type) const {
    const Names& types = simulation_->state.catalog.types();
    if (type == public_number(jobs::JobType::haul)) return Catalog::haul;
    return type <= types.size() ? types[type - 1U] : std::string_view();
}

std::string_view Colony::need_name(std::uint8_t need) const {
    const AiState* ai = simulation_->ai_state();
    if (ai == nullptr || need >= ai->library.needs().size()) return {};
    return ai->library.need_names()[need];
}

std::string_view Colony::owner_name(std::uint8_t owner) const {
    return simulation_->state.catalog.name_of(static_cast<jobs::Owner>(owner));
}

std::string_view Colony::material_name(std::uint16_t material) const {
    return simulation_->state.catalog.material_name(material);
}

Result<WorkerView> Colony::worker(const WorkerRef& worker) const {
    const ColonyState& state = simulation_->state;
    return with_found(state.workers.look_up(worker),
                      [&](Slot slot) { return view_worker(state, simulation_->ai_state(), slot); });
}

Result<JobView> Colony::job(const JobRef& job) const {
    const ColonyState& state = simulation_->state;
    return with_found(state.jobs.look_up(job),
                      [&](Slot slot) { return view_job(state, simulation_->explainer(), slot); });
}

Result<StackView> Colony::stack(StackId stack) const {
    const ColonyState& state = simulation_->state;
    return with_found(state.ground.look_up(stack),
                      [&](const Stack& found) { return view_stack(state, found); });
}

Result<StockpileView> Colony::stockpile(StockpileId stockpile) const {
    const ColonyState& state = simulation_->state;
    return with_found(state.ground.stockpiles.look_up(stockpile), [&](Slot slot) {
        return view_stockpile(state.catalog, state.ground, state.board, slot);
    });
}

Result<TileView> Colony::tile(Position at) const {
    const ColonyState& state = simulation_->state;
    THRONG_TRY(nav::check_position(state.grid.size(), at));
    const Box box{at, at};
    const Slot stockpile = state.ground.stockpile_at(at);
    return TileView{
        .tile = state.grid.tile(at),
        .workers = workers_in(box),
        .jobs = jobs_in(box),
        .stacks = stacks_in(box),
        .stockpile = stockpile != no_slot ? state.ground.stockpiles[stockpile].id : StockpileId{},
        .in_danger = state.dangers.until(at) != 0,
        .is_scaffold =
            state.construction.scaffolds.find(at) != nullptr && state.grid.tile(at).ladder};
}

Result<StockCount> Colony::stock(std::string_view kind,
                                 std::optional<std::string_view> owner) const {
    return count_stock(simulation_->state.catalog, simulation_->state.ground, kind, owner, now());
}

Result<CallView> Colony::call(const WorkerRef& worker) const {
    const WorkerStore& workers = simulation_->state.workers;
    const Result<Slot> slot = workers.look_up(worker);
    if (!slot) return slot.error();
    const AiState* ai = simulation_->ai_state();
    if (ai != nullptr && ai->calls.contains(*slot))
        return view_call(workers, *slot, ai->calls.at(*slot));
    return Error{ErrorCode::not_found, "the " + workers.subject_of(*slot) + " waits on no call",
                 "worker"};
}

Result<ScriptValue> Colony::recall(const WorkerRef& worker, std::string_view key) const {
    const WorkerStore& workers = simulation_->state.workers;
    const Result<Slot> slot = workers.look_up(worker);
    if (!slot) return slot.error();
    if (!workers[*slot].has_mind) return ScriptValue{};
    return copy_of(colony::recall(std::as_const(*simulation_->ai_state()).of(*slot), key));
}

std::vector<CallView> Colony::calls() const {
    std::vector<CallView> all;
    if (const AiState* ai = simulation_->ai_state()) {
        for (const auto& [slot, call] : ai->calls)
            all.push_back(view_call(simulation_->state.workers, slot, call));
    }
    std::ranges::sort(all, {}, &CallView::id);
    return all;
}

std::vector<WorkerId> Colony::workers_in(const Shape& shape, std::string_view matching) const {
    const ColonyState& state = simulation_->state;
    return find_in(
        worker_finder(state.catalog, state.workers, state.walkers, state.board, matching), shape,
        state.grid.size());
}

WorkerId Colony::nearest_worker(const NearestQuery<WorkerId>& query) const {
    const ColonyState& state = simulation_->state;
    return find_nearest(
        worker_finder(state.catalog, state.workers, state.walkers, state.board, query.matching),
        query, state.grid.size());
}

std::vector<JobId> Colony::jobs_in(const Shape& shape, std::string_view matching) const {
    const ColonyState& state = simulation_->state;
    return find_in(job_finder(state.catalog, state.ground, state.jobs, matching), shape,
                   state.grid.size());
}

JobId Colony::nearest_job(const NearestQuery<JobId>& query) const {
    const ColonyState& state = simulation_->state;
    return find_nearest(job_finder(state.catalog, state.ground, state.jobs, query.matching), query,
                        state.grid.size());
}

std::vector<StackId> Colony::stacks_in(const Shape& shape, std::string_view matching) const {
    const ColonyState& state = simulation_->state;
    return find_in(stack_finder(state.catalog, state.ground, matching, state.now), shape,
                   state.grid.size());
}

StackId Colony::nearest_stack(const NearestQuery<StackId>& query) const {
    const ColonyState& state = simulation_->state;
    return find_nearest(stack_finder(state.catalog, state.ground, query.matching, state.now), query,
                        state.grid.size());
}

std::vector<StockpileId> Colony::stockpiles_in(const Shape& shape,
                                               std::string_view matching) const {
    const ColonyState& state = simulation_->state;
    return find_in(stockpile_finder(state.catalog, state.ground, matching), shape,
                   state.grid.size());
}

StockpileId Colony::nearest_stockpile(const NearestQuery<StockpileId>& query) const {
    const ColonyState& state = simulation_->state;
    return find_nearest(stockpile_finder(state.catalog, state.ground, query.matching), query,
                        state.grid.size());
}

Tick Colony::now() const {
    return simulation_->state.now;
}

Totals Colony::totals() const {
    return totals_of(simulation_->state.totals, simulation_->state.jobs);
}

std::size_t Colony::stopped_minds() const {
    return simulation_->ai ? simulation_->ai->state.faults.size() : 0;
}

const nav::Grid& Colony::grid() const {
    return simulation_->state.grid;
}

Snapshot Colony::snapshot() const {
    if (simulation_->feed) return simulation_->feed->latest.get();
    return SnapshotPublisher(simulation_->state).publish();
}

Report Colony::report() const {
    Report report =
        report_of(simulation_->state, simulation_->ai_state(), simulation_->explainer());
    report.hash = hash();
    return report;
}

Result<std::vector<Explanation>> Colony::explain(std::string_view name) const {
    return simulation_->explainer().of_name(name);
}

Result<std::vector<Explanation>> Colony::explain(Position at) const {
    return simulation_->explainer().of_tile(at);
}

Result<Explanation> Colony::explain(WorkerId worker) const {
    return with_found(simulation_->state.workers.look_up(worker),
                      [&](Slot slot) { return simulation_->explainer().of_worker(slot); });
}

Result<Explanation> Colony::explain(JobId job) const {
    return with_found(simulation_->state.jobs.look_up(job),
                      [&](Slot slot) { return simulation_->explainer().of_job(slot); });
}

Result<Explanation> Colony::explain(StackId stack) const {
    const Ground& ground = simulation_->state.ground;
    return with_found(ground.look_up(stack),
                      [&](const Stack& found) { return simulation_->explainer().of_stack(found); });
}

Result<Explanation> Colony::explain(StockpileId stockpile) const {
    return with_found(simulation_->state.ground.stockpiles.look_up(stockpile),
                      [&](Slot slot) { return simulation_->explainer().of_stockpile(slot); });
}

std::vector<JobReason> Colony::job_reasons() const {
    const JobStore& jobs = simulation_->state.jobs;
    std::vector<JobReason> all;
    simulation_->state.board.explain_all([&](jobs::JobId id, const jobs::Explanation& why) {
        all.push_back({jobs[jobs.find(id)].at, why.reason});
    });
    return all;
}

std::uint64_t Colony::hash() const {
    const auto [map, board, workers, jobs, minds, commands, rest] = hashes();
    return detail::hash_of(map, board, workers, jobs, minds, commands, rest);
}

Hashes Colony::hashes() const {
    return hashes_of(simulation_->state, simulation_->ai_state(), simulation_->commands->queue);
}

Result<> Colony::audit() const {
    return audit_state(simulation_->state, simulation_->ai_state());
}

}  // namespace throng::colony
