#include "movement/walkers.hpp"

namespace throng::colony {

Walkers::Walkers(const nav::Grid& grid, const ColonyOptions& options, Memory* memory)
    : grid_(grid),
      detour_(options.detour),
      gather_(options.gather),
      is_paced_(options.spread != 0),
      executor_(options.executor != nullptr ? *options.executor : serial_),
      lanes_(memory),
      walkers_(memory),
      pieces_(memory),
      chunk_entries_(memory),
      first_in_chunk_(grid.size(), no_slot, memory),
      moves_(memory),
      errands_(memory),
      queues_(options.spread, memory),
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
    walker.walk_limit = WalkLimit::any;
    walker.facing = facing_down;
    walker.mover = mover;
    if (slot == chunk_entries_.extent()) chunk_entries_.acquire();
    update_chunk(slot);
    return slot;
}

void Walkers::remove(Slot worker) {
    halt(worker);
    unlink(chunk_entries_, *std::exchange(chunk_entries_[worker].head, nullptr), worker);
    walkers_.release(worker);
}

void Walkers::walk(Slot worker, Destination to, WalkLimit walk_limit) {
    halt(worker);
    Walker& walker = walkers_[worker];
    walker.goal = to.at;
    walker.approach = to.approach;
    walker.walk_limit = walk_limit;
    moves_.add(walker.free_at, alarm_for(worker));
}

void Walkers::set_errand(Slot worker, Tick tick) {
    halt(worker);
    errands_.add(tick, alarm_for(worker));
}

void Walkers::halt(Slot worker) {
    Walker& walker = walkers_[worker];
    walker.stamp.store(alarm_for(worker).stamp + 1, std::memory_order_relaxed);
    walker.refused_walk = false;
    walker.piece = {};
    store_route(walker, {});
}

void Walkers::place(Slot worker, Position at) {
    walkers_[worker].at = at;
    walkers_[worker].piece = {};
    update_chunk(worker);
}

std::span<const Alarm> Walkers::take_errands() {
    errands_.sweep([&](Tick /*tick*/, Alarm alarm) { return is_live(alarm); });
    errands_.take(due_errands_);
    std::ranges::sort(due_errands_, {},
                      [](Alarm alarm) { return std::uint64_t{alarm.who} << 32 | alarm.stamp; });
    return due_errands_;
}

/// Replaces what follows the walker's own piece.
void Walkers::store_route(Walker& walker, std::span<const Run> runs) {
    for (Slot piece = walker.owned_pieces; piece != no_slot; piece = pieces_[piece].rest)
        pieces_.release(piece);
    walker.owned_pieces = no_slot;
    for (Slot* link = &walker.owned_pieces; !runs.empty(); link = &pieces_[*link].rest) {
        *link = pieces_.add(RoutePiece::of(runs));
        runs = runs.subspan(pieces_[*link].size);
    }
    walker.piece.rest = walker.owned_pieces;
}

void Walkers::prefetch_chunk_lists(Slot worker) const {
    detail::prefetch(&first_in_chunk_[walkers_[worker].at]);
    const auto [before, after] = chunk_entries_[worker].hook;
    if (before != no_slot) chunk_entries_.prefetch(before);
    if (after != no_slot) chunk_entries_.prefetch(after);
}

void Walkers::update_chunk(Slot worker) {
    Slot*& head = chunk_entries_[worker].head;
    if (head != nullptr) unlink(chunk_entries_, *head, worker);
    head = &first_in_chunk_[walkers_[worker].at];
    link_front(chunk_entries_, *head, worker);
}

void Walkers::for_each_alarm(FunctionRef<void(Slot, Tick, bool)> visit) const {
    for (const TimingWheel* wheel : {&moves_, &errands_}) {
        wheel->for_each([&](Tick tick, Alarm alarm) {
            if (is_live(alarm)) visit(alarm.who, tick, wheel == &moves_);
        });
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
    for (RoutePiece piece = walkers_[worker].piece; !piece.at_end();)
        tiles.push_back(at = at + piece.take_step(pieces_));
    return tiles;
}

bool Walkers::is_listed_in_its_chunk(Slot worker) const {
    return chunk_entries_[worker].head == &first_in_chunk_[walkers_[worker].at];
}

std::uint64_t Walkers::hash(Slot worker) const {
    const Walker& walker = walkers_[worker];
    detail::Hasher hasher;
    hasher.add(walker.at, walker.goal, Approach{walker.approach}, walker.mover, walker.free_at,
               walker.ticks_per_tile, WalkLimit{walker.walk_limit}, bool{walker.refused_walk},
               int{walker.facing});
    for (RoutePiece piece = walker.piece; !piece.at_end();) hasher.add(piece.take_step(pieces_));
    return hasher.value();
}

}  // namespace throng::colony
