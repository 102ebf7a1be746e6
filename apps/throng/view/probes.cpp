#include "probes.hpp"

#include <algorithm>

#include "throng/nav/flow_field.hpp"

namespace throng::view {
namespace {

/// How many workers, jobs and stacks of one tile are shown, of each.
constexpr std::size_t most_inspected = 8;

template <class Id>
std::span<const Id> first_few(const std::vector<Id>& ids) {
    return std::span(ids).first(std::min(ids.size(), most_inspected));
}

void inspect_worker(const colony::Colony& colony, const ForcedJobs& forced, colony::WorkerId id,
                    Inspection& found) {
    Result<colony::WorkerView> worker = colony.worker(id);
    if (!worker) {
        found.problem = worker.error().message;
        return;
    }
    found.workers.push_back(
        {*std::move(worker), colony.explain(id).value(), forced.of(id, colony)});
}

void inspect_tile(const colony::Colony& colony, const ForcedJobs& forced, Inspection& found) {
    Result<colony::TileView> tile = colony.tile(found.selection.at);
    if (!tile) {
        found.problem = tile.error().message;
        return;
    }
    found.tile = *std::move(tile);
    std::vector<colony::WorkerId> concerned;
    const auto concern = [&](const std::vector<colony::WorkerId>& workers) {
        for (const colony::WorkerId id : first_few(workers)) {
            if (std::ranges::count(concerned, id) == 0) concerned.push_back(id);
        }
    };
    for (const colony::JobId id : first_few(found.tile.jobs))
        concern(found.jobs.emplace_back(colony.job(id).value()).workers);
    for (const colony::StackId id : first_few(found.tile.stacks)) {
        found.stacks.push_back({colony.stack(id).value(), colony.explain(id)->sentence});
        concern(found.stacks.back().view.claimed_by);
    }
    concern(found.tile.workers);
    if (found.tile.stockpile != 0) found.stockpile = colony.stockpile(found.tile.stockpile).value();
    for (const colony::WorkerId id : first_few(concerned))
        inspect_worker(colony, forced, id, found);
}

void trace_flow(const colony::Colony& colony, const Wishes& wishes, Tint& tint) {
    constexpr std::uint32_t longest = 400;  // Which bounds the time that it takes.
    const nav::Grid& grid = colony.grid();
    std::vector<Position> goals;
    if (const std::optional<Selection>& chosen = wishes.selection) {
        const Result<colony::WorkerView> worker = colony.worker(chosen->worker);
        goals = {worker ? worker->at : chosen->at};
    } else {
        const colony::Snapshot world = colony.snapshot();
        std::ranges::copy(world.stockpiles, std::back_inserter(goals));
    }
    nav::FlowField field(grid);
    const bool is_built = field.build({goals, longest, wishes.mover}).has_value();
    tint.lattice.for_each([&](Position at) {
        const double length = is_built ? field.length(at).value_or(-1) : -1;
        tint.values.push_back(static_cast<std::uint32_t>(length + 1));
        tint.steps.push_back(length > 0 ? field.next(at).value_or(at) - at : Position{});
    });
}

JobState state_of(jobs::Reason reason) {
    if (reason == jobs::Reason::taken) return JobState::taken;
    constexpr std::array by_stuck{JobState::after,  JobState::no_input,   JobState::no_worker,
                                  JobState::no_way, JobState::would_trap, JobState::queued};
    return by_stuck.at(static_cast<std::size_t>(colony::stuck_of(reason)));
}

float milliseconds(Duration time) {
    return std::chrono::duration<float, std::milli>(time).count();
}

}  // namespace

Inspection inspect(const colony::Colony& colony, const ForcedJobs& forced, Selection selection) {
    Inspection found{selection};
    if (selection.worker != 0) {
        inspect_worker(colony, forced, selection.worker, found);
    } else {
        inspect_tile(colony, forced, found);
    }
    return found;
}

Tint survey(const colony::Colony& colony, const Wishes& wishes) {
    Tint tint{wishes.overlay, wishes.seen};
    if (wishes.overlay == Overlay::flow) {
        trace_flow(colony, wishes, tint);
        return tint;
    }
    const nav::Grid& grid = colony.grid();
    tint.lattice.for_each([&](Position at) {
        tint.values.push_back(wishes.overlay == Overlay::areas
                                  ? static_cast<std::uint32_t>(grid.area_at(at, wishes.mover))
                                  : grid.region_at(at, wishes.mover));
    });
    return tint;
}

Census count_jobs(const colony::Colony& colony, const Census& earlier) {
    Census census{earlier.history};
    std::array<float, job_states> counts{};
    for (const auto& [at, reason] : colony.job_reasons()) {
        const JobState state = state_of(reason);
        ++counts.at(static_cast<std::size_t>(state));
        if (state > JobState::queued) census.stuck.emplace_back(at, state);
    }
    census.history.add(counts);
    return census;
}

std::array<float, phase_names.size()> time_phases(const FrameTrace& tick) {
    std::array<float, phase_names.size()> times{};
    for (const TraceSpan& span : tick.spans) {
        const auto phase = std::ranges::find(phase_names, span.name) - phase_names.begin();
        if (phase < std::ssize(times)) times.at(phase) += milliseconds(span.end - span.begin);
    }
    return times;
}

Timeline lay_out(const FrameTrace& tick) {
    const auto first = std::ranges::find(tick.spans, phase_names.front(), &TraceSpan::name);
    const auto last = std::ranges::find(tick.spans, phase_names.back(), &TraceSpan::name);
    if (first == tick.spans.end() || last == tick.spans.end()) return {};
    Timeline line{.threads = {tick.threads.begin(), tick.threads.end()},
                  .length = milliseconds(last->end - first->begin)};
    for (const TraceSpan& span : tick.spans) {
        if (span.begin < first->begin || span.end > last->end) continue;
        line.spans.push_back({std::string(span.name), span.thread,
                              milliseconds(span.begin - first->begin),
                              milliseconds(span.end - first->begin)});
    }
    std::ranges::sort(line.spans, {}, [](const auto& s) { return std::pair(s.begin, -s.end); });
    return line;
}

}  // namespace throng::view
