#include "walkers.hpp"

#include "throng/tasks/parallel_for.hpp"

namespace throng::colony {
namespace {

constexpr std::size_t moves_per_batch = 64;
constexpr std::size_t moves_ahead = 8;

/// The step's cost in ticks, rounded down, with the true square root of 2 and no floating point.
std::uint32_t duration(Position step, std::uint64_t straight) {
    if (step.x == 0 || step.y == 0) return static_cast<std::uint32_t>(straight);
    const std::uint64_t low = straight * 6'074'000'999U >> 32U;
    return static_cast<std::uint32_t>((low + 1) * (low + 1) <= 2 * straight * straight ? low + 1
                                                                                       : low);
}

}  // namespace

Walkers::Walkers(const nav::Grid& grid, Executor* executor, Memory* memory)
    : grid_(grid),
      executor_(executor != nullptr ? *executor : serial_),
      lanes_(memory),
      walkers_(memory),
      legs_(memory),
      residents_(memory),
      first_resident_(grid.size(), no_slot, memory),
      moves_(memory),
      errands_(memory),
      due_(memory),
      outcomes_(memory) {
    do {
        lanes_.emplace_back(grid, memory);
    } while (lanes_.size() < executor_.concurrency());
}

Slot Walkers::add(Position at, std::uint16_t ticks_per_tile) {
    const Slot slot = walkers_.acquire();
    walkers_[slot] = {.at = at, .stamp = walkers_[slot].stamp, .ticks_per_tile = ticks_per_tile};
    if (slot == residents_.extent()) residents_.acquire();
    rehouse(slot);
    return slot;
}

void Walkers::remove(Slot worker) {
    halt(worker);
    unlink(residents_, *std::exchange(residents_[worker].head, nullptr), worker);
    walkers_.release(worker);
}

void Walkers::walk(Slot worker, Destination to) {
    halt(worker);
    Walker& walker = walkers_[worker];
    walker.goal = to.at;
    walker.beside = to.beside;
    moves_.add(walker.free_at, {worker, walker.stamp});
}

void Walkers::set_errand(Slot worker, Tick tick) {
    halt(worker);
    errands_.add(tick, {worker, walkers_[worker].stamp});
}

void Walkers::halt(Slot worker) {
    Walker& walker = walkers_[worker];
    ++walker.stamp;
    walker.leg = {};
    store_route(walker, {});
}

void Walkers::place(Slot worker, Position at) {
    walkers_[worker].at = at;
    walkers_[worker].leg = {};
    rehouse(worker);
}

std::span<const Alarm> Walkers::take_errands() {
    errands_.take(due_);
    std::ranges::sort(due_);
    return due_;
}

void Walkers::move_all(Tick now) {
    outcomes_.resize(due_.size());
    for (Lane& lane : lanes_) lane.runs.clear();
    // A worker may have void alarms beside its live one, but those read only its stamp, which no
    // move writes.
    const auto move_batch = [&](Batch batch) {
        for (std::size_t i = batch.begin; i < batch.end; ++i) {
            const std::size_t near = i + moves_ahead;
            const std::size_t far = near + moves_ahead;
            if (far < batch.end) walkers_.prefetch(due_[far].worker);
            if (near < batch.end && is_live(due_[near])) {
                grid_.prefetch(walkers_[due_[near].worker].at);
            }
            outcomes_[i] =
                is_live(due_[i]) ? move(walkers_[due_[i].worker], now, batch.lane) : Outcome{};
        }
    };
    parallel_for(executor_, due_.size(), moves_per_batch, move_batch, "find paths and move");
}

void Walkers::advance(Tick now, Totals& totals, const FunctionRef<void(Slot)>* on_step) {
    moves_.take(due_);
    move_all(now);

    for (std::size_t i = 0; i < due_.size(); ++i) {
        if (const std::size_t next = i + 2 * moves_ahead;
            next < due_.size() && outcomes_[next].changed_chunk) {
            walkers_.prefetch(due_[next].worker);
            residents_.prefetch(due_[next].worker);
        }
        const Outcome outcome = outcomes_[i];
        const Slot worker = due_[i].worker;
        if (outcome.delay == 0) continue;
        totals.path_searches += int{outcome.searched};
        totals.tiles_walked += int{outcome.stepped};
        if (outcome.run_count != 0) {
            store_route(
                walkers_[worker],
                std::span(lanes_[outcome.lane].runs).subspan(outcome.first_run, outcome.run_count));
        }
        if (outcome.changed_chunk) rehouse(worker);
        (outcome.stopped ? errands_ : moves_).add(now + outcome.delay, due_[i]);
        if (on_step != nullptr && outcome.stepped) (*on_step)(worker);
    }
}

Walkers::Outcome Walkers::move(Walker& walker, Tick now, unsigned lane) {
    Outcome outcome;
    Position step{};
    std::uint8_t cost = 0;
    const auto try_step = [&] {
        step = walker.leg.take_step(legs_);
        cost = grid_.step_cost(walker.at, walker.at + step);
    };
    // Each step is checked against the map as it is now, so no edit can send a worker through a
    // wall.
    if (!walker.leg.at_end()) try_step();
    if (cost == 0) {
        if (!find_route(walker, lane, outcome)) {
            outcome.delay = 1;
            outcome.stopped = true;
            return outcome;
        }
        try_step();
    }
    const Position from = std::exchange(walker.at, walker.at + step);
    outcome.delay = duration(step, std::uint64_t{walker.ticks_per_tile} * cost);
    outcome.stepped = true;
    outcome.changed_chunk = chunk_of(from) != chunk_of(walker.at);
    outcome.stopped = walker.leg.at_end() && outcome.run_count == 0;
    walker.free_at = now + outcome.delay;
    return outcome;
}

/// False if there is no step to take.
bool Walkers::find_route(Walker& walker, unsigned lane, Outcome& outcome) {
    auto& [finder, runs] = lanes_[lane];
    outcome.searched = true;
    walker.leg = {};
    const nav::Path path =
        finder.find({.from = walker.at, .to = walker.goal, .beside = walker.beside}).value();
    if (path.tiles.size() < 2) return false;
    const std::size_t first = runs.size();
    encode_runs(path.tiles, runs);
    walker.leg = Leg::of(std::span(runs).subspan(first));
    outcome.lane = static_cast<std::uint16_t>(lane);
    outcome.first_run = static_cast<std::uint32_t>(first + walker.leg.size);
    outcome.run_count = static_cast<std::uint32_t>(runs.size() - outcome.first_run);
    if (outcome.run_count == 0) runs.resize(first);
    return true;
}

/// Replaces what follows the walker's own leg.
void Walkers::store_route(Walker& walker, std::span<const Run> runs) {
    for (Slot leg = walker.owned_legs; leg != no_slot; leg = legs_[leg].rest) legs_.release(leg);
    walker.owned_legs = no_slot;
    for (Slot* link = &walker.owned_legs; !runs.empty(); link = &legs_[*link].rest) {
        *link = legs_.add(Leg::of(runs));
        runs = runs.subspan(legs_[*link].size);
    }
    walker.leg.rest = walker.owned_legs;
}

void Walkers::rehouse(Slot worker) {
    Slot*& head = residents_[worker].head;
    if (head != nullptr) unlink(residents_, *head, worker);
    head = &first_resident_[walkers_[worker].at];
    link_front(residents_, *head, worker);
}

void Walkers::for_each_alarm(FunctionRef<void(Slot, Tick, bool)> visit) const {
    for (const TimingWheel* wheel : {&moves_, &errands_}) {
        wheel->for_each([&](Tick tick, Alarm alarm) {
            if (is_live(alarm)) visit(alarm.worker, tick, wheel == &moves_);
        });
    }
}

bool Walkers::is_listed_in_its_chunk(Slot worker) const {
    return residents_[worker].head == &first_resident_[walkers_[worker].at];
}

std::uint64_t Walkers::hash(Slot worker) const {
    const Walker& walker = walkers_[worker];
    detail::Hasher hasher;
    hasher.add(walker.at, walker.goal, walker.beside, walker.free_at, walker.ticks_per_tile);
    for (Leg leg = walker.leg; !leg.at_end();) hasher.add(leg.take_step(legs_));
    return hasher.value();
}

}  // namespace throng::colony
