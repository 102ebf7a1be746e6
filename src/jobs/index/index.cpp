#include "index/index.hpp"

#include "throng/core/detail/make_array.hpp"

namespace throng::jobs {
namespace {

std::uint64_t bit_of_chunk(Position at) {
    return std::uint64_t{1} << chunk_in_shard(at);
}

/// A part as its bucket's tree has it. Parts of one shard differ in the first bits of their ids.
Record record_of(const Part& part, Slot slot) {
    return {detail::scramble(slot), shard_of(part.shard->corner), slot};
}

}  // namespace

Index::Index(const Places& places, const Recipes& recipes, Journals& journals, Memory* memory)
    : buckets(recipes, memory),
      places_(places),
      journals_(journals),
      shards_(memory),
      partitions_(detail::make_array<Partition, partition_count>(memory)) {}

void Index::Partition::push(Listings& listings, Slot part) {
    if (!listings.empty()) listings.more = more.add(listings);
    listings.first = part;
}

Slot Index::Partition::pop(Listings& listings) {
    const auto [part, rest] = listings;
    listings = rest != no_slot ? more[rest] : Listings{};
    if (rest != no_slot) more.release(rest);
    return part;
}

template <class Visit>
bool Index::for_each_counting_set(Spot spot, const Offer& offer, Visit visit) const {
    if (offer.category.thing != Thing::stack) {
        places_.for_each_local(spot, visit, offer.in_zones);
        return false;
    }
    // Each mover's sets come together, and each is followed by those of its zones.
    LocalSet last = LocalSet::none;
    bool skips = false;
    bool straddles = false;
    const auto is_repeat = [&](LocalSet local) {
        bool is_earlier = true;
        bool found = false;
        const auto compare = [&](LocalSet other) {
            is_earlier = is_earlier && other != local;
            found = found || (is_earlier && places_.whole_of(other) == places_.whole_of(local));
        };
        places_.for_each_local(spot, compare, InZones::no);
        return found;
    };
    const auto visit_unless_repeat = [&](LocalSet local) {
        if (zone_of(local) == Zone{}) {
            const bool is_another = last != LocalSet::none && mover_of(last) == mover_of(local);
            straddles = straddles || is_another;
            skips = is_another && is_repeat(local);
            last = local;
        }
        if (!skips) visit(local);
    };
    places_.for_each_local(spot, visit_unless_repeat, offer.in_zones);
    return straddles;
}

Tag Index::tag_of(const Listed& thing) const {
    if (thing.listings.empty()) return tags::unlisted(thing.thing);
    return part(thing.record.at, thing.listings.first).tag |
           (thing.access == Access::beside ? tags::beside : 0);
}

void Index::enter(const Listed& thing, const std::optional<Offer>& offer) {
    const Record& record = thing.record;
    Shard& shard = shards_.open(record.at);
    if (offer) count_offer(shard, thing, *offer);
    ++shard.entries;
    shard.chunks[chunk_in_shard(record.at)].insert(Entry::of(record, tag_of(thing)), record.id,
                                                   thing.id_of, shards_.memory());
}

void Index::relist(const Listed& thing, const std::optional<Offer>& offer, Units old_units) {
    if (!offer && thing.listings.empty()) return;
    const Record& record = thing.record;
    Shard& shard = shards_.open(record.at);
    const Tag old_tag = tag_of(thing);
    Listings old = std::exchange(thing.listings, {});
    if (offer) count_offer(shard, thing, *offer);
    if (const Tag tag = tag_of(thing); tag != old_tag) {
        shard.chunks[chunk_in_shard(record.at)].rekey(Entry::of(record, old_tag),
                                                      Entry::of(record, tag).key, record.id,
                                                      thing.id_of, shards_.memory());
    }
    Partition& partition = partitions_[partition_of(record.at)];
    while (!old.empty()) uncount(shard, record.at, partition.pop(old), old_units);
}

void Index::leave(const Listed& thing, Units old_units) {
    const Position at = thing.record.at;
    Shard& shard = shards_.open(at);
    erase_entry(shard, thing, tag_of(thing));
    Partition& partition = partitions_[partition_of(at)];
    while (!thing.listings.empty()) uncount(shard, at, partition.pop(thing.listings), old_units);
}

void Index::restock(Listings listings, Position at, Units change) {
    Partition& partition = partitions_[partition_of(at)];
    partition.for_each(listings, [&](Slot slot) {
        Part& part = partition.parts[slot];
        part.units += change;
        if (part.bucket != no_slot) journals_.at(at).buckets.add(part.bucket, 0, change);
    });
}

void Index::add_sleeper(const Listed& worker, LocalSet local, const Category& category) {
    const Record& record = worker.record;
    Shard& shard = shards_.open(record.at);
    if (local != LocalSet::none) count(shard, worker, local, category, 0);
    ++shard.entries;
    shard.chunks[chunk_in_shard(record.at)].insert(Entry::of(record, tag_of(worker)), record.id,
                                                   worker.id_of, shards_.memory());
}

void Index::remove_sleeper(const Listed& worker) {
    const Position at = worker.record.at;
    Shard& shard = shards_.open(at);
    do {
        erase_entry(shard, worker, tag_of(worker));
        if (worker.listings.empty()) return;
        uncount(shard, at, partitions_[partition_of(at)].pop(worker.listings), 0);
    } while (!worker.listings.empty());
}

void Index::erase_entry(Shard& shard, const Listed& thing, Tag tag) {
    const Record& record = thing.record;
    shard.chunks[chunk_in_shard(record.at)].erase(Entry::of(record, tag), record.id, thing.id_of,
                                                  shards_.memory());
    if (--shard.entries != 0) return;
    journals_.note(record.at, Chore::Type::shard_emptied, no_slot,
                   static_cast<std::uint64_t>(shard_key(record.at)));
}

void Index::count_offer(Shard& shard, const Listed& thing, const Offer& offer) {
    const auto count_in = [&](LocalSet local) {
        count(shard, thing, local, offer.category, offer.units);
    };
    if (for_each_counting_set({thing.record.at, thing.access}, offer, count_in)) {
        shard.straddling |= bit_of_chunk(thing.record.at);
    }
}

void Index::count(Shard& shard, const Listed& thing, LocalSet local, const Category& category,
                  Units units) {
    const Position at = thing.record.at;
    Partition& partition = partitions_[partition_of(at)];
    Slot& known = partition.part_slots.find_or_add({category, local, shard_key(at)}, no_slot);
    if (known == no_slot) {
        known = partition.parts.add(
            {.tag = category.tag(), .shard = &shard, .local = local, .category = category});
        link_front(partition.parts, shard.first_part, known);
        journals_.note(at, Chore::Type::part_opened, known);
    }
    Part& part = partition.parts[known];
    ++part.things;
    part.units += units;
    part.chunks |= bit_of_chunk(at);
    if (part.bucket != no_slot) journals_.at(at).buckets.add(part.bucket, 1, units);
    partition.push(thing.listings, known);
}

void Index::uncount(Shard& shard, Position at, Slot slot, Units units) {
    Part& part = partitions_[partition_of(at)].parts[slot];
    part.units -= units;
    if (part.bucket != no_slot) journals_.at(at).buckets.add(part.bucket, -1, -units);
    if (--part.things == 0) {
        part.chunks = 0;
        journals_.note(at, Chore::Type::part_emptied, slot);
    } else if (!shard.chunks[chunk_in_shard(at)].has_category(part.tag)) {
        part.chunks &= ~bit_of_chunk(at);
    }
}

void Index::apply_journals() {
    // Buckets gain before any loses its last part, so that none closes only to open again.
    bool has_emptied = false;
    journals_.for_each([&](unsigned partition, const Journal& journal) {
        for (const auto& [bucket, things, units] : journal.buckets.all()) {
            buckets.count(bucket, things, units);
        }
        for (const auto& [kind, unclaimed, coming] : journal.kinds.all()) {
            buckets.count(static_cast<Kind>(kind), unclaimed, coming);
        }
        for (const Chore& chore : journal.chores) {
            has_emptied = has_emptied || chore.type == Chore::Type::part_emptied ||
                          chore.type == Chore::Type::shard_emptied;
            if (chore.type != Chore::Type::part_opened) continue;
            Part& part = partitions_[partition].parts[chore.slot];
            if (part.things != 0) attach(part, chore.slot);
        }
    });
    if (!has_emptied) return;
    journals_.for_each([&](unsigned partition, const Journal& journal) {
        for (const Chore& chore : journal.chores) {
            if (chore.type == Chore::Type::part_emptied) close_part(partitions_[partition], chore.slot);
        }
        for (const Chore& chore : journal.chores) {
            if (chore.type != Chore::Type::shard_emptied) continue;
            shards_.close_if_empty(partition, ShardKey{chore.id});
        }
    });
}

void Index::attach(Part& part, Slot slot) {
    const std::int32_t level = part.shard->corner.z;
    levels_ = {std::min(levels_.first, level), std::max(levels_.second, level)};
    part.bucket = buckets.add_part(places_.whole_of(part.local), part.category, record_of(part, slot));
    buckets.count(part.bucket, part.things, part.units);
}

void Index::detach(Part& part, Slot slot) {
    buckets.count(part.bucket, -Units{part.things}, -part.units);
    buckets.remove_part(std::exchange(part.bucket, no_slot), record_of(part, slot));
}

void Index::close_part(Partition& partition, Slot slot) {
    Part& part = partition.parts[slot];
    if (part.things != 0 || part.tag == 0) return;
    if (part.bucket != no_slot) detach(part, slot);
    part.tag = 0;
    partition.part_slots.erase({part.category, part.local, shard_key(part.shard->corner)});
    unlink(partition.parts, part.shard->first_part, slot);
    partition.parts.release(slot);
}

bool Index::is_current(Listings listings, Spot spot, const Offer& offer) const {
    // Sums of scrambled sets compare the two lists without storing either.
    std::uint64_t difference = 0;
    const auto digest = [](LocalSet local) {
        return detail::scramble(static_cast<std::uint64_t>(local));
    };
    for_each_part(listings, spot.at, [&](const Part& part) { difference += digest(part.local); });
    for_each_counting_set(spot, offer, [&](LocalSet local) { difference -= digest(local); });
    return difference == 0 && is_in_right_buckets(listings, spot.at);
}

bool Index::is_in_right_buckets(Listings listings, Position at) const {
    bool is_right = true;
    for_each_part(listings, at, [&](const Part& part) {
        is_right = is_right && buckets[part.bucket].reachable == places_.whole_of(part.local);
    });
    return is_right;
}

void Index::move_to_right_bucket(Part& part, Slot slot) {
    if (buckets[part.bucket].reachable == places_.whole_of(part.local)) return;
    detach(part, slot);
    attach(part, slot);
    buckets.note_merge(part.bucket);
}

void Index::move_to_right_buckets(Listings listings, Position at) {
    Partition& partition = partitions_[partition_of(at)];
    partition.for_each(listings,
                       [&](Slot slot) { move_to_right_bucket(partition.parts[slot], slot); });
}

void Index::move_to_right_buckets(const Box& pieces, FunctionRef<void(const Box&)> review) {
    shards_.for_each_shard_in(pieces, [&](const Shard& shard) {
        Pool<Part>& parts = partitions_[partition_of(shard.corner)].parts;
        for_each_linked(parts, shard.first_part,
                        [&](Slot slot) { move_to_right_bucket(parts[slot], slot); });
        for_each_bit(shard.straddling,
                     [&](unsigned chunk) { review(chunk_tiles(chunk_corner(shard.corner, chunk))); });
    });
}

bool Index::is_news(Listings listings, Position at) const {
    if (!buckets.has_picky_sleepers()) return false;
    bool is_wanted = false;
    for_each_bucket(listings, at, [&](Slot bucket) {
        is_wanted = is_wanted || bucket == no_slot ||
                    buckets.queue(buckets[bucket].queue).picky_buckets != 0;
    });
    return is_wanted;
}

}  // namespace throng::jobs
