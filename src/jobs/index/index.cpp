#include "index/index.hpp"

#include "throng/core/detail/make_array.hpp"

namespace throng::jobs {
namespace {

std::uint64_t bit_of_chunk(Position at) {
    return std::uint64_t{1} << chunk_in_shard(at);
}

/// A part as its bucket's tree has it. Parts of one shard differ in the first bits of their ids.
Record record_of(const Shard& shard, Slot slot) {
    return {detail::scramble(slot), shard_of(shard.corner), slot};
}

}  // namespace

Index::Index(const Places& places, const Buckets::Context& context, Journals& journals,
             Memory* memory)
    : buckets(context, memory),
      coming(places, context.recipes.table(), journals, memory),
      places_(places),
      journals_(journals),
      shards_(memory),
      partitions_(detail::make_array<Partition, partition_count>(memory)),
      emptied_(memory) {}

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
bool Index::for_each_counting_set(Spot spot, const Offer& offer, Visit visit_set) const {
    const auto visit = [&](LocalSet local) {
        places_.for_each_user(offer.owner, [&](Owner user) { visit_set(for_owner(local, user)); });
    };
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

Shard& Index::open_shard(Position at) {
    if (Shard* known = shards_.find(at)) return *known;
    Shard& shard = shards_.open(at);
    note(shard, Chore::Type::shard_opened);
    return shard;
}

Tag Index::tag_of(const Shard& shard, const Listed& thing) const {
    if (thing.listings.empty()) return tags::unlisted(thing.thing);
    return part(shard, thing.listings.first).tag |
           (thing.access == Access::beside ? tags::beside : 0);
}

void Index::enter(const Listed& thing, const std::optional<Offer>& offer) {
    const Record& record = thing.record;
    Shard& shard = open_shard(record.at);
    if (offer) count_offer(shard, thing, *offer);
    ++shard.entries;
    shard.chunks[chunk_in_shard(record.at)].insert(Entry::of(record, tag_of(shard, thing)),
                                                   record.id, thing.id_of, shards_.memory());
}

void Index::relist(const Listed& thing, const std::optional<Offer>& offer, Units old_units) {
    if (!offer && thing.listings.empty()) return;
    const Record& record = thing.record;
    Shard& shard = open_shard(record.at);
    const Tag old_tag = tag_of(shard, thing);
    Listings old = std::exchange(thing.listings, {});
    if (offer) count_offer(shard, thing, *offer);
    if (const Tag tag = tag_of(shard, thing); tag != old_tag) {
        shard.chunks[chunk_in_shard(record.at)].rekey(Entry::of(record, old_tag),
                                                      Entry::of(record, tag).key, record.id,
                                                      thing.id_of, shards_.memory());
    }
    Partition& partition = partitions_[partition_of(record.at)];
    while (!old.empty()) uncount(shard, record.at, partition.pop(old), old_units);
}

void Index::leave(const Listed& thing, Units old_units) {
    const Position at = thing.record.at;
    Shard& shard = *shards_.find(at);
    erase_entry(shard, thing, tag_of(shard, thing));
    Partition& partition = partitions_[partition_of(at)];
    while (!thing.listings.empty()) uncount(shard, at, partition.pop(thing.listings), old_units);
}

void Index::restock(Listings listings, Position at, Units change) {
    Shard& shard = *shards_.find(at);
    partitions_[partition_of(at)].for_each(listings, [&](Slot slot) {
        Part& part = edit_part(shard, slot);
        part.units += change;
        if (part.bucket != no_slot) journals_.at(at).buckets.add(part.bucket, 0, change);
    });
}

void Index::add_sleeper(const Listed& worker, LocalSet local, const Category& category) {
    const Record& record = worker.record;
    Shard& shard = open_shard(record.at);
    if (local != LocalSet::none) count(shard, worker, local, category, 0);
    ++shard.entries;
    shard.chunks[chunk_in_shard(record.at)].insert(Entry::of(record, tag_of(shard, worker)),
                                                   record.id, worker.id_of, shards_.memory());
}

void Index::remove_sleeper(const Listed& worker) {
    const Position at = worker.record.at;
    Shard& shard = *shards_.find(at);
    do {
        erase_entry(shard, worker, tag_of(shard, worker));
        if (worker.listings.empty()) return;
        uncount(shard, at, partitions_[partition_of(at)].pop(worker.listings), 0);
    } while (!worker.listings.empty());
}

void Index::erase_entry(Shard& shard, const Listed& thing, Tag tag) {
    const Record& record = thing.record;
    shard.chunks[chunk_in_shard(record.at)].erase(Entry::of(record, tag), record.id, thing.id_of,
                                                  shards_.memory());
    if (--shard.entries == 0) note(shard, Chore::Type::shard_emptied);
}

void Index::count_offer(Shard& shard, const Listed& thing, const Offer& offer) {
    const auto count_in = [&](LocalSet local) {
        count(shard, thing, local, offer.category, offer.units);
    };
    if (for_each_counting_set({thing.record.at, thing.access}, offer, count_in)) {
        shard.straddling |= bit_of_chunk(thing.record.at);
    }
}

Slot Index::open_part(Shard& shard, LocalSet local, const Category& category) {
    const Tag tag = category.tag();
    for (std::uint64_t alike = shard.parts_tagged(tags::category, tag); alike != 0;
         alike &= alike - 1) {
        const auto slot = static_cast<Slot>(std::countr_zero(alike));
        if (shard.parts[slot].local == local && shard.parts[slot].category == category) return slot;
    }
    Partition& partition = partitions_[partition_of(shard.corner)];
    const PartKey key{category, local, shard_key(shard.corner)};
    if (const Slot* known = shard.extra_parts != 0 ? partition.extra_slots.find(key) : nullptr)
        return *known;

    auto slot = static_cast<Slot>(std::countr_one(shard.used_parts));
    if (slot < Shard::own_parts) {
        shard.used_parts |= std::uint64_t{1} << slot;
        shard.tags[slot] = tag;
    } else {
        const Slot extra = partition.extras.acquire();
        link_front(partition.extras, shard.first_extra, extra);
        ++shard.extra_parts;
        partition.extra_slots.find_or_add(key, slot += extra);
    }
    edit_part(shard, slot) = {.tag = tag, .local = local, .category = category};
    note(shard, Chore::Type::part_opened, slot);
    return slot;
}

void Index::close_part(Shard& shard, Slot slot) {
    Part& part = edit_part(shard, slot);
    if (part.things != 0 || part.tag == 0) return;
    if (part.bucket != no_slot) detach(shard, slot);
    part.tag = 0;
    if (slot < Shard::own_parts) {
        shard.used_parts &= ~(std::uint64_t{1} << slot);
        return;
    }
    Partition& partition = partitions_[partition_of(shard.corner)];
    partition.extra_slots.erase({part.category, part.local, shard_key(shard.corner)});
    unlink(partition.extras, shard.first_extra, slot - Shard::own_parts);
    partition.extras.release(slot - Shard::own_parts);
    --shard.extra_parts;
}

void Index::count(Shard& shard, const Listed& thing, LocalSet local, const Category& category,
                  Units units) {
    const Position at = thing.record.at;
    const Slot slot = open_part(shard, local, category);
    Part& part = edit_part(shard, slot);
    ++part.things;
    part.units += units;
    part.chunks |= bit_of_chunk(at);
    if (part.bucket != no_slot) journals_.at(at).buckets.add(part.bucket, 1, units);
    partitions_[partition_of(at)].push(thing.listings, slot);
}

void Index::uncount(Shard& shard, Position at, Slot slot, Units units) {
    Part& part = edit_part(shard, slot);
    part.units -= units;
    if (part.bucket != no_slot) journals_.at(at).buckets.add(part.bucket, -1, -units);
    if (--part.things == 0) {
        part.chunks = 0;
        note(shard, Chore::Type::part_emptied, slot);
    } else if (!shard.chunks[chunk_in_shard(at)].has_category(part.tag)) {
        part.chunks &= ~bit_of_chunk(at);
    }
}

void Index::apply_journals() {
    // Buckets gain before any loses its last part, so that none closes only to open again.
    emptied_.clear();
    journals_.for_each([&](unsigned partition, const Journal& journal) {
        for (const auto& [bucket, things, units] : journal.buckets.all())
            buckets.count(bucket, things, units);
        for (const auto& [key, unclaimed, to_come] : journal.kinds.all())
            buckets.count(key, unclaimed, to_come);
        for (const auto& sum : journal.coming.all())
            buckets.count_coming(sum.key.set, sum.key.kind(), sum.first);
        for (const Chore& chore : journal.index_chores) {
            Shard& shard = *shards_.find(partition, ShardKey{chore.id});
            if (chore.type == Chore::Type::shard_opened) {
                shards_.note_opened(shard);
            } else if (chore.type != Chore::Type::part_opened) {
                emptied_.emplace_back(partition, chore);
            } else if (part(shard, chore.slot).things != 0) {
                attach(shard, chore.slot);
            }
        }
    });
    for (const auto& [partition, chore] : emptied_) {
        if (chore.type == Chore::Type::part_emptied)
            close_part(*shards_.find(partition, ShardKey{chore.id}), chore.slot);
    }
    for (const auto& [partition, chore] : emptied_) {
        if (chore.type == Chore::Type::shard_emptied)
            shards_.close_if_empty(partition, ShardKey{chore.id});
    }
}

void Index::attach(Shard& shard, Slot slot) {
    Part& part = edit_part(shard, slot);
    levels_ = {std::min(levels_.first, shard.corner.z), std::max(levels_.second, shard.corner.z)};
    part.bucket =
        buckets.add_part(places_.whole_of(part.local), part.category, record_of(shard, slot));
    buckets.count(part.bucket, part.things, part.units);
}

void Index::detach(Shard& shard, Slot slot) {
    Part& part = edit_part(shard, slot);
    buckets.count(part.bucket, -part.things, -part.units);
    buckets.remove_part(std::exchange(part.bucket, no_slot), record_of(shard, slot));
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

void Index::move_to_right_bucket(Shard& shard, Slot slot) {
    const Part& moved = part(shard, slot);
    if (buckets[moved.bucket].reachable == places_.whole_of(moved.local)) return;
    detach(shard, slot);
    attach(shard, slot);
    buckets.note_merge(moved.bucket);
}

void Index::move_to_right_buckets(Listings listings, Position at) {
    partitions_[partition_of(at)].for_each(
        listings, [&](Slot slot) { move_to_right_bucket(*shards_.find(at), slot); });
}

void Index::move_to_right_buckets(const Box& pieces, FunctionRef<void(const Box&)> review) {
    shards_.for_each_shard_in(pieces, [&](const Shard& shard) {
        const auto move = [&](Slot slot) {
            move_to_right_bucket(*shards_.find(shard.corner), slot);
        };
        for_each_bit(shard.used_parts, move);
        for_each_extra_part(shard, move);
        for_each_bit(shard.straddling, [&](unsigned chunk) {
            review(chunk_tiles(chunk_corner(shard.corner, chunk)));
        });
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
