#include "index/coming.hpp"

#include "throng/core/detail/make_array.hpp"

namespace throng::jobs {

Coming::Coming(const Places& places, const KindTable& kinds, Journals& journals, Memory* memory)
    : places_(places),
      kinds_(kinds),
      journals_(journals),
      partitions_(detail::make_array<Partition, partition_count>(memory)),
      is_kept_(memory) {}

void Coming::keep_places_of(Kind kind) {
    const auto index = static_cast<std::size_t>(kind);
    is_kept_.resize(std::max(is_kept_.size(), index + 1));
    is_kept_[index] = true;
    ++kinds_kept_;
}

void Coming::add_to_place(Spot spot, Kind kind, Owner owner, Units units) {
    if (units == 0) return;
    Partition& partition = partitions_[partition_of(spot.at)];
    const Key key{spot, kind, owner};
    const Chunk chunk{chunk_corner(spot.at)};
    Slot& slot = partition.slots.find_or_add(key, no_slot);
    if (slot == no_slot) {
        slot = partition.arrivals.acquire();
        partition.arrivals[slot].key = key;
        find_sets(partition.arrivals[slot]);
        link_front(partition.arrivals, partition.chunks.find_or_add(chunk, no_slot), slot);
    }
    Arrival& arrival = partition.arrivals[slot];
    count(arrival, units);
    arrival.units += units;
    if (arrival.units != 0) return;

    Slot& first = partition.chunks.find_or_add(chunk, no_slot);
    unlink(partition.arrivals, first, slot);
    if (first == no_slot) partition.chunks.erase(chunk);
    partition.arrivals.release(slot);
    partition.slots.erase(key);
}

void Coming::find_sets(Arrival& arrival) const {
    arrival.first_set = ReachableSet::none;
    arrival.more_sets.clear();
    const auto add = [&](ReachableSet set) {
        if (arrival.first_set != ReachableSet::none) return arrival.more_sets.push_back(set);
        arrival.first_set = set;
    };
    places_.for_each_reachable(arrival.key.spot, arrival.key.owner, add, InZones::no);
}

void Coming::count(const Arrival& arrival, Units units) {
    if (arrival.first_set == ReachableSet::none) return;
    Sums<SetKey>& sums = journals_.at(arrival.key.spot.at).coming;
    sums.add(key_of(arrival.first_set, arrival.key.kind), units, 0);
    for (const ReachableSet set : arrival.more_sets)
        sums.add(key_of(set, arrival.key.kind), units, 0);
}

void Coming::review(const Box& box) {
    if (kinds_kept_ == 0) return;
    const Box corners{chunk_corner(box.min), chunk_corner(box.max)};
    const Position span = corners.max - corners.min;
    const std::int64_t columns = span.x / chunk_side + 1;
    const std::int64_t on_a_level = columns * (span.y / chunk_side + 1);
    const std::int64_t levels = span.z + 1;

    // A game may name its whole map, and a map may be mostly empty.
    constexpr std::int64_t many_chunks = 1024;
    if (std::min(on_a_level, many_chunks) * levels >= many_chunks) {
        for (const Partition& partition : partitions_) {
            partition.chunks.for_each([&](Chunk chunk, Slot) {
                if (corners.contains(chunk.corner)) review_chunk(chunk, box);
            });
        }
        return;
    }
    for (Position corner = corners.min; corner.z <= corners.max.z; ++corner.z) {
        for (corner.y = corners.min.y; corner.y <= corners.max.y; corner.y += chunk_side) {
            for (corner.x = corners.min.x; corner.x <= corners.max.x; corner.x += chunk_side)
                review_chunk({corner}, box);
        }
    }
}

void Coming::review_chunk(Chunk chunk, const Box& box) {
    Partition& partition = partitions_[partition_of(chunk.corner)];
    for_each_linked(partition.arrivals, partition.chunks.value_or(chunk, no_slot), [&](Slot slot) {
        Arrival& arrival = partition.arrivals[slot];
        if (!box.contains(arrival.key.spot.at)) return;
        count(arrival, -arrival.units);
        find_sets(arrival);
        count(arrival, arrival.units);
    });
}

}  // namespace throng::jobs
