#include "movement/walkers.hpp"

namespace throng::colony {

Walkers::Walkers(const nav::Grid& grid, const ColonyOptions& options, Executor& executor,
                 Memory* memory)
    : grid_(grid),
      detour_(options.detour),
      gather_(options.gather),
      is_paced_(options.spread != 0),
      executor_(executor),
      route_memory_(*memory),
      lanes_(memory),
      walkers_(memory),
      chunks_(grid.size(), memory),
      groups_(memory),
      queues_(options.spread, memory),
      outcomes_(memory) {
    do {
        lanes_.emplace_back(grid, memory);
    } while (lanes_.size() < executor_.concurrency());
}

Walkers::~Walkers() {
    for (Slot slot = 0; slot < walkers_.extent(); ++slot) walkers_[slot].route.clear(route_memory_);
}

Slot Walkers::add(Position at, std::uint16_t ticks_per_tile, Mover mover) {
    const Slot slot = walkers_.acquire();
    // The stamp lives on, so that the last owner's alarms stay void.
    walkers_[slot] = Walker{
        .at = at, .stamp = walkers_[slot].stamp, .ticks_per_tile = ticks_per_tile, .mover = mover};
    chunks_.put(slot, at);
    open_groups();
    return slot;
}

void Walkers::open_groups() {
    while (groups_.size() < group_count &&
           groups_.size() * workers_per_stripe < walkers_.extent()) {
        Memory* memory = groups_.get_allocator().resource();
        Group& group = groups_.emplace_back(memory);
        group.moves = TimingWheel(memory, next_moves_);
        group.errands = TimingWheel(memory, next_errands_);
    }
}

void Walkers::remove(Slot worker) {
    halt(worker);
    chunks_.remove(worker);
    walkers_.release(worker);
}

void Walkers::walk(Slot worker, Destination to, WalkLimit walk_limit) {
    halt(worker);
    Walker& walker = walkers_[worker];
    walker.goal = to.at;
    walker.approach = to.approach;
    walker.walk_limit = walk_limit;
    group_for(worker).moves.add(walker.free_at, alarm_for(worker));
}

void Walkers::set_errand(Slot worker, Tick tick) {
    halt(worker);
    group_for(worker).errands.add(tick, alarm_for(worker));
}

void Walkers::halt(Slot worker) {
    Walker& walker = walkers_[worker];
    ++walker.stamp;
    walker.refused_walk = false;
    walker.route.clear(route_memory_);
}

void Walkers::place(Slot worker, Position at) {
    walkers_[worker].at = at;
    walkers_[worker].route.clear(route_memory_);
    chunks_.put(worker, at);
}

GroupSet Walkers::groups_due(TimingWheel Group::* wheel) {
    GroupSet due = 0;
    for (unsigned index = 0; index < groups_.size(); ++index) {
        Group& group = groups_[index];
        if ((group.*wheel).has_due()) {
            due |= only_group(index);
        } else {
            (group.*wheel).take(group.due);
        }
    }
    return due;
}

GroupSet Walkers::begin_errands() {
    ++next_errands_;
    for (Group& group : groups_) {
        group.errands.sweep([&](Tick /*tick*/, Alarm alarm) { return is_live(alarm); });
    }
    return groups_due(&Group::errands);
}

std::span<const Alarm> Walkers::take_errands(unsigned group) {
    std::pmr::vector<Alarm>& due = groups_[group].due;
    groups_[group].errands.take(due);
    std::ranges::sort(due, {},
                      [](Alarm alarm) { return std::uint64_t{alarm.who} << 32 | alarm.stamp; });
    return due;
}

void Walkers::for_each_alarm(FunctionRef<void(Slot, Tick, bool)> visit) const {
    for (const Group& group : groups_) {
        for (const TimingWheel* wheel : {&group.moves, &group.errands}) {
            wheel->for_each([&](Tick tick, Alarm alarm) {
                if (is_live(alarm)) visit(alarm.who, tick, wheel == &group.moves);
            });
        }
    }
}

void Walkers::for_each_queued(FunctionRef<void(Slot)> visit) const {
    queues_.for_each([&](Alarm alarm) {
        if (is_live(alarm)) visit(alarm.who);
    });
}

std::uint64_t Walkers::hash_of_queues() const {
    return queues_.hash([&](Alarm alarm) { return is_live(alarm); });
}

std::vector<Position> Walkers::way_ahead(Slot worker) const {
    std::vector<Position> tiles;
    Position at = walkers_[worker].at;
    walkers_[worker].route.for_each_step([&](Position step) { tiles.push_back(at = at + step); });
    return tiles;
}

std::uint64_t Walkers::hash(Slot worker) const {
    const Walker& walker = walkers_[worker];
    detail::Hasher hasher;
    hasher.add(walker.at, walker.goal, Approach{walker.approach}, walker.mover, walker.free_at,
               walker.ticks_per_tile, WalkLimit{walker.walk_limit}, bool{walker.refused_walk},
               int{walker.facing});
    walker.route.for_each_step([&](Position step) { hasher.add(step); });
    return hasher.value();
}

}  // namespace throng::colony
