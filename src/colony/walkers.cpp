#include "walkers.hpp"

namespace throng::colony {

Walkers::Walkers(const nav::Grid& grid, const ColonyOptions& options, Memory* memory)
    : grid_(grid),
      detour_(options.detour),
      gather_(options.gather),
      is_paced_(options.spread != 0),
      executor_(options.executor != nullptr ? *options.executor : serial_),
      lanes_(memory),
      walkers_(memory),
      legs_(memory),
      residents_(memory),
      first_resident_(grid.size(), no_slot, memory),
      moves_(memory),
      errands_(memory),
      lines_(options.spread, memory),
      due_moves_(memory),
      due_errands_(memory),
      outcomes_(memory) {
    do {
        lanes_.emplace_back(grid, memory);
    } while (lanes_.size() < executor_.concurrency());
}

Slot Walkers::add(Position at, std::uint16_t ticks_per_tile, Mover mover) {
    const Slot slot = walkers_.acquire();
    Walker& walker = walkers_[slot];  // One that was removed has been halted.
    walker.at = at;
    walker.goal = {};
    walker.free_at = 0;
    walker.ticks_per_tile = ticks_per_tile;
    walker.approach = Approach::exactly;
    walker.patience = Patience::any;
    walker.mover = mover;
    if (slot == residents_.extent()) residents_.acquire();
    rehouse(slot);
    return slot;
}

void Walkers::remove(Slot worker) {
    halt(worker);
    unlink(residents_, *std::exchange(residents_[worker].head, nullptr), worker);
    walkers_.release(worker);
}

void Walkers::walk(Slot worker, Destination to, Patience patience) {
    halt(worker);
    Walker& walker = walkers_[worker];
    walker.goal = to.at;
    walker.approach = to.approach;
    walker.patience = patience;
    moves_.add(walker.free_at, alarm_for(worker));
}

void Walkers::set_errand(Slot worker, Tick tick) {
    halt(worker);
    errands_.add(tick, alarm_for(worker));
}

void Walkers::halt(Slot worker) {
    Walker& walker = walkers_[worker];
    walker.stamp.store(alarm_for(worker).stamp + 1, std::memory_order_relaxed);
    walker.balked = false;
    walker.leg = {};
    store_route(walker, {});
}

void Walkers::place(Slot worker, Position at) {
    walkers_[worker].at = at;
    walkers_[worker].leg = {};
    rehouse(worker);
}

std::span<const Alarm> Walkers::take_errands() {
    errands_.sweep([&](Tick /*tick*/, Alarm alarm) { return is_live(alarm); });
    errands_.take(due_errands_);
    std::ranges::sort(due_errands_);
    return due_errands_;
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
            if (is_live(alarm)) visit(alarm.who, tick, wheel == &moves_);
        });
    }
}

void Walkers::for_each_in_line(FunctionRef<void(Slot)> visit) const {
    lines_.for_each([&](Alarm alarm) {
        if (is_live(alarm)) visit(alarm.who);
    });
}

std::uint64_t Walkers::hash_of_lines() const {
    return lines_.hash([&](Alarm alarm) { return is_live(alarm); });
}

std::vector<Position> Walkers::way_ahead(Slot worker) const {
    std::vector<Position> tiles;
    Position at = walkers_[worker].at;
    for (Leg leg = walkers_[worker].leg; !leg.at_end();)
        tiles.push_back(at = at + leg.take_step(legs_));
    return tiles;
}

bool Walkers::is_listed_in_its_chunk(Slot worker) const {
    return residents_[worker].head == &first_resident_[walkers_[worker].at];
}

std::uint64_t Walkers::hash(Slot worker) const {
    const Walker& walker = walkers_[worker];
    detail::Hasher hasher;
    hasher.add(walker.at, walker.goal, Approach{walker.approach}, walker.mover, walker.free_at,
               walker.ticks_per_tile, Patience{walker.patience}, bool{walker.balked});
    for (Leg leg = walker.leg; !leg.at_end();) hasher.add(leg.take_step(legs_));
    return hasher.value();
}

}  // namespace throng::colony
