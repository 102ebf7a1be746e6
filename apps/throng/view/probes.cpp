#include "probes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "throng/nav/flow_field.hpp"

namespace throng::view {
namespace {

/// How many workers, jobs and stacks of one tile are shown, of each.
constexpr std::size_t most_inspected = 8;
/// How many of the selected workers have their orders shown, and how many orders each.
constexpr std::size_t most_followed = 64;

template <class Id>
std::span<const Id> first_few(const std::vector<Id>& ids) {
    return std::span(ids).first(std::min(ids.size(), most_inspected));
}

Waypoint waypoint_of(const colony::Colony& colony, const colony::OrderView& order) {
    Waypoint point{std::string(to_string(order.kind)), std::nullopt, order.kind, order.is_active};
    if (order.kind == colony::OrderKind::walk) {
        point.at = order.to;
    } else if (const Result<colony::JobView> job = colony.job(order.job)) {
        point.text = fmt::format("{} #{}", job->type, job->id.value);
        point.at = job->at;
    } else if (const Result<colony::StackView> stack = colony.stack(order.stack)) {
        point.text += " " + stack->kind;
        point.at = stack->at;
    }
    return point;
}

std::string describe_kit(const colony::Colony& colony, const colony::KitView& held) {
    const auto& [kind, quantity, traits] = held;
    std::string text = fmt::format("{} {}", quantity, kind);
    if (traits.material != 0) text += fmt::format(" of {}", colony.material_name(traits.material));
    if (traits.quality != 0) text += fmt::format(", quality {}", traits.quality);
    return text;
}

/// The worker must be in the world.
InspectedWorker inspect_worker(const colony::Colony& colony, colony::WorkerId id) {
    InspectedWorker worker{colony.worker(id).value(), colony.explain(id).value()};
    for (const colony::OrderView& order : worker.view.orders) {
        if (worker.orders.size() == most_followed) break;
        worker.orders.push_back(waypoint_of(colony, order));
    }
    for (const colony::KitView& held : worker.view.kit)
        worker.kit.push_back(describe_kit(colony, held));
    if (worker.view.job != 0) worker.target = colony.job(worker.view.job)->target;
    return worker;
}

void inspect_squad(const colony::Colony& colony, Inspection& found) {
    const Squad& squad = found.selection.workers;
    for (const colony::WorkerId id : squad) {
        const Result<colony::WorkerView> worker = colony.worker(id);
        if (!worker && squad.size() == 1) found.problem = worker.error().message;
        if (!worker) continue;
        ++found.activities[worker->activity];
        if (found.workers.size() < most_followed)
            found.workers.push_back(inspect_worker(colony, id));
    }
    if (found.workers.empty() && squad.size() > 1) found.problem = "the selected workers have left";
}

void inspect_tile(const colony::Colony& colony, Inspection& found) {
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
        found.workers.push_back(inspect_worker(colony, id));
}

void trace_flow(const colony::Colony& colony, const Wishes& wishes, Tint& tint) {
    constexpr std::uint32_t longest = 400;  // Which bounds the time that it takes.
    const nav::Grid& grid = colony.grid();
    std::vector<Position> goals;
    if (const std::optional<Selection>& chosen = wishes.selection) {
        const Result<colony::WorkerView> worker =
            colony.worker(chosen->workers.empty() ? colony::WorkerId{} : chosen->workers.front());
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

Inspection inspect(const colony::Colony& colony, const Selection& selection) {
    Inspection found{selection};
    selection.workers.empty() ? inspect_tile(colony, found) : inspect_squad(colony, found);
    return found;
}

Marks find_marks(const colony::Colony& colony, const Lattice& seen) {
    constexpr std::size_t most_tiles = 140'000;  // A 4K screen at the least zoom that shows marks.
    Marks marks;
    if (seen.stride != 1 || seen.size() == 0 || seen.size() > most_tiles) return marks;
    const Box box{seen.corner, seen.corner + Position{seen.columns - 1, seen.rows - 1}};
    for (const colony::WorkerId id : colony.workers_in(box)) {
        const colony::WorkerView worker = colony.worker(id).value();
        if (!worker.targeted_by.empty()) marks.targets.push_back(id);
        if (worker.holds) marks.drafted.push_back(id);
        if (worker.carried_by != 0) marks.carried[id] = worker.carried_by;
        std::ranges::copy(worker.targeted_by, std::back_inserter(marks.jobs_on_targets));
    }
    std::ranges::sort(marks.jobs_on_targets);
    // Just after a load, the view may still be of another map.
    const nav::Grid& grid = colony.grid();
    seen.for_each([&](Position at) {
        if (grid.size().contains(at) && grid.tile(at).ladder && colony.tile(at)->is_scaffold)
            marks.scaffolds.push_back(at);
    });
    return marks;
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
