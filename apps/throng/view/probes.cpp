#include "probes.hpp"

#include <algorithm>

#include "throng/nav/flow_field.hpp"

namespace throng::view {
namespace {

using colony::Explanation;

std::optional<Position> find_worker(const colony::Colony& colony, std::uint64_t id) {
    const colony::Snapshot world = colony.snapshot();
    const auto worker = std::ranges::find(world.workers, id, &colony::Snapshot::Worker::id);
    return worker != world.workers.end() ? std::optional(worker->at) : std::nullopt;
}

std::vector<Explanation> all_at(const colony::Colony& colony, std::optional<Position> at) {
    if (!at || !colony.grid().size().contains(*at)) return {};
    return colony.explain(*at).value();
}

bool is_worker(const Explanation& said, std::uint64_t id) {
    return said.about == Explanation::About::worker && said.workers.front() == id;
}

void add_worker(const colony::Colony& colony, std::uint64_t id, std::vector<Explanation>& all) {
    if (std::ranges::any_of(all, [&](const Explanation& said) { return is_worker(said, id); }))
        return;
    for (Explanation& said : all_at(colony, find_worker(colony, id))) {
        if (is_worker(said, id)) all.push_back(std::move(said));
    }
}

void trace_flow(const colony::Colony& colony, const Wishes& wishes, Tint& tint) {
    constexpr std::uint32_t longest = 400;  // Which bounds the time that it takes.
    const nav::Grid& grid = colony.grid();
    std::vector<Position> goals;
    if (const std::optional<Selection>& chosen = wishes.selection) {
        goals = {chosen->worker != 0 ? find_worker(colony, chosen->worker).value_or(chosen->at)
                                     : chosen->at};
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

Inspection inspect(const colony::Colony& colony, Selection selection) {
    constexpr std::size_t most = 8;
    Inspection found{selection};
    std::vector<Explanation>& all = found.subjects;
    if (selection.worker != 0) {
        add_worker(colony, selection.worker, all);
        return found;
    }
    all = all_at(colony, selection.at);
    const auto first_thing = std::ranges::find_if(
        all, [](const Explanation& said) { return said.about != Explanation::About::worker; });
    std::ranges::rotate(all, first_thing);
    all.resize(std::min(all.size(), most));
    std::vector<std::uint64_t> concerned;
    for (const Explanation& said : all)
        concerned.insert(concerned.end(), said.workers.begin(), said.workers.end());
    for (const std::uint64_t worker : concerned) {
        if (all.size() < most) add_worker(colony, worker, all);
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
