// The part of Walkers that runs on every core: paths and steps.
#include "movement/walkers.hpp"
#include "throng/tasks/trace.hpp"

namespace throng::colony {
namespace {

constexpr std::size_t moves_per_batch = 64;
constexpr std::size_t moves_ahead = 8;
constexpr std::int64_t shortest_detour = 16;

/// The step's cost in ticks, rounded down, with the true square root of 2 and no floating point.
std::uint32_t duration(nav::Step step, std::uint64_t ticks_per_tile) {
    const std::uint64_t straight = ticks_per_tile * step.cost;
    if (!step.diagonal) return static_cast<std::uint32_t>(straight);
    const std::uint64_t low = straight * 6'074'000'999U >> 32U;
    return static_cast<std::uint32_t>((low + 1) * (low + 1) <= 2 * straight * straight ? low + 1
                                                                                       : low);
}

}  // namespace

void Walkers::advance(Tick now, Totals& totals, const Hooks& hooks) {
    moves_.take(due_moves_);
    Round round{due_moves_, now};
    if (!is_large()) round.limit = PathQueues::no_limit;
    if (hooks.meanwhile) {
        move_all_beside(round, *hooks.meanwhile);
    } else {
        move_all(round, moves_per_batch, "find paths and move");
    }
    follow_up(round, totals, hooks);

    const auto search = [&](std::span<const Alarm> due, std::int64_t limit) {
        round.due = due;
        round.limit = limit;
        move_all(round, 1, "find long paths");
        return follow_up(round, totals, hooks);
    };
    queues_.serve(walkers_.extent(), [&](Alarm alarm) { return is_live(alarm); }, search);
}

void Walkers::move_all(const Round& round, std::size_t grain, const char* name) {
    outcomes_.resize(round.due.size());
    parallel_for(
        executor_, round.due.size(), grain, [&](Batch batch) { move_batch(round, batch); }, name);
}

/// The first lane joins in when it is done. One loop, since a host's executor may be slow to nest.
void Walkers::move_all_beside(const Round& round, FunctionRef<void()> meanwhile) {
    const std::size_t count = round.due.size();
    outcomes_.resize(count);
    // Relaxed: it only divides the moves, and the loop orders them against the caller.
    alignas(detail::cache_line) std::atomic<std::size_t> next{0};
    const auto work = [&](Batch lanes) {
        if (lanes.begin == 0) meanwhile();
        const TraceScope scope(executor_.tracer(), "find paths and move");
        constexpr std::size_t size = 2 * moves_per_batch;
        for (std::size_t i = 0; (i = next.fetch_add(size, std::memory_order_relaxed)) < count;) {
            move_batch(round, {i, std::min(i + size, count), lanes.lane});
        }
    };
    parallel_for(executor_, std::min(lanes_.size(), count / moves_per_batch + 1), 1, work,
                 "errands and moves");
}

/// A worker may have void alarms beside its live one, but those read only its stamp.
void Walkers::move_batch(const Round& round, Batch batch) {
    const std::span<const Alarm> due = round.due;
    for (std::size_t i = batch.begin; i < batch.end; ++i) {
        const std::size_t near = i + moves_ahead;
        const std::size_t far = near + moves_ahead;
        if (far < batch.end) walkers_.prefetch(due[far].who);
        if (near < batch.end && is_live(due[near])) {
            const Walker& walker = walkers_[due[near].who];
            grid_.prefetch(walker.at, walker.mover);
        }
        outcomes_[i] = is_live(due[i]) ? move(walkers_[due[i].who], round, batch.lane) : Outcome{};
    }
}

std::int64_t Walkers::follow_up(const Round& round, Totals& totals, const Hooks& hooks) {
    const std::span<const Alarm> due = round.due;
    for (std::size_t i = 0; i < due.size(); ++i) {
        if (const std::size_t next = i + 2 * moves_ahead;
            next < due.size() && outcomes_[next].changed_chunk) {
            walkers_.prefetch(due[next].who);
            chunk_entries_.prefetch(due[next].who);
        }
        if (const std::size_t next = i + moves_ahead;
            next < due.size() && outcomes_[next].changed_chunk) {
            prefetch_chunk_lists(due[next].who);
        }
        const Outcome outcome = outcomes_[i];
        const Slot worker = due[i].who;
        if (outcome.gave_up) {
            queues_.join(due[i], walkers_[worker].at, walkers_[worker].goal, round.limit);
        }
        if (outcome.delay == 0) continue;
        totals.path_searches += int{outcome.searched};
        totals.tiles_walked += int{outcome.stepped};
        if (outcome.run_count != 0) {
            store_route(
                walkers_[worker],
                std::span(lanes_[outcome.lane].runs).subspan(outcome.first_run, outcome.run_count));
        }
        if (outcome.changed_chunk) update_chunk(worker);
        (outcome.stopped ? errands_ : moves_).add(round.now + outcome.delay, due[i]);
        if (hooks.on_step && outcome.stepped) (*hooks.on_step)(worker);
    }
    std::int64_t expansions = 0;
    for (Lane& lane : lanes_) {
        lane.runs.clear();
        expansions += std::exchange(lane.expansions, 0);
    }
    return expansions;
}

Walkers::Outcome Walkers::move(Walker& walker, const Round& round, unsigned lane) {
    Outcome outcome;
    Position next{};
    nav::Step step;
    const auto try_step = [&] {
        next = walker.at + walker.piece.take_step(pieces_);
        step = grid_.step(walker.at, next, walker.mover);
    };
    // Each step is checked against the map as it is now, so no edit can send a worker through a
    // wall.
    if (!walker.piece.at_end()) try_step();
    if (step.cost == 0) {
        const auto limit = round.limit.value_or(PathQueues::first_try(walker.at, walker.goal));
        if (!find_route(walker, limit, lane, outcome)) {
            outcome.delay = outcome.gave_up ? 0 : 1;
            outcome.stopped = true;
            return outcome;
        }
        try_step();
    }
    const Position from = std::exchange(walker.at, next);
    walker.facing = facing_of(next - from, walker.facing) & 7U;
    outcome.delay = duration(step, walker.ticks_per_tile);
    walker.free_at = round.now + outcome.delay;
    outcome.stepped = true;
    outcome.changed_chunk = chunk_of(from) != chunk_of(walker.at);
    outcome.stopped = walker.piece.at_end() && outcome.run_count == 0;
    return outcome;
}

nav::Path Walkers::find_path(const Walker& walker, std::int64_t limit, Lane& lane) const {
    nav::PathQuery query{.from = walker.at,
                         .to = walker.goal,
                         .beside = walker.approach == Approach::beside,
                         .fast = true,
                         .mover = walker.mover};
    // A query has no word for covering a tile, and would take a one-way link with no way back.
    if (!grid_.links().empty() || grid_.stands(walker.mover, false).size() > 1) {
        lane.stands.clear();
        Destination{walker.goal, walker.approach}.for_each_stand(
            grid_, walker.mover, [&](Position p) {
                if (grid_.connected(walker.at, p, walker.mover)) lane.stands.push_back(p);
            });
        if (lane.stands.empty()) return {};
        query.beside = false;
        query.any_of = lane.stands;
    }
    return lane.finder.find(query, limit).value();
}

bool Walkers::is_too_long(const Walker& walker, std::int64_t steps) const {
    if (walker.walk_limit == WalkLimit::only_gathering) return steps > 2 * gather_;
    return walker.walk_limit == WalkLimit::no_long_detour && detour_ != 0 &&
           steps > shortest_detour && steps > detour_ * manhattan(walker.at, walker.goal);
}

/// False if there is no step to take.
bool Walkers::find_route(Walker& walker, std::int64_t limit, unsigned lane, Outcome& outcome) {
    std::pmr::vector<Run>& runs = lanes_[lane].runs;
    outcome.searched = true;
    walker.piece = {};
    const nav::Path path = find_path(walker, limit, lanes_[lane]);
    lanes_[lane].expansions += path.expansions;
    outcome.gave_up = path.gave_up;
    if (path.gave_up) return false;
    const std::int64_t steps = std::ssize(path.tiles) - 1;
    walker.refused_walk = is_too_long(walker, steps);
    walker.walk_limit = WalkLimit::any;
    if (steps < 1 || walker.refused_walk) return false;
    const std::size_t first = runs.size();
    encode_runs(path.tiles, runs);
    walker.piece = RoutePiece::of(std::span(runs).subspan(first));
    outcome.lane = static_cast<std::uint16_t>(lane);
    outcome.first_run = static_cast<std::uint32_t>(first + walker.piece.size);
    outcome.run_count = static_cast<std::uint32_t>(runs.size() - outcome.first_run);
    if (outcome.run_count == 0) runs.resize(first);
    return true;
}

}  // namespace throng::colony
