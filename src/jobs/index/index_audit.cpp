// Checks the chunks' lists, the parts and the buckets against the things in the stores.
#include "index/index.hpp"

namespace throng::jobs {
namespace {

constexpr const char* misplaced = "is listed in the wrong area; was map_changed called?";

std::uint64_t digest_of(Entry entry, Position at) {
    return detail::hash_of(entry.key, entry.slot, at);
}

std::uintptr_t key_of_part(const Part& part) {
    return reinterpret_cast<std::uintptr_t>(&part);
}

}  // namespace

Index::Audit::Audit(const Index& index, detail::Findings& findings)
    : index_(index), findings_(findings), counted_(std::pmr::new_delete_resource()) {}

void Index::Audit::check(const char* name, const Record& record, Thing thing, Access access,
                         Listings listings, const std::optional<Offer>& offer) {
    const bool is_right =
        offer ? index_.is_current(listings, {record.at, access}, *offer) : listings.empty();
    if (!findings_.expect(is_right, name, record.id, misplaced)) return;
    index_.for_each_part(listings, record.at, [&](const Part& part) {
        findings_.expect(offer && part.category == offer->category, name, record.id,
                         "is listed under the wrong terms");
    });
    const Tag beside = access == Access::beside ? tags::beside : 0;
    expect_entry(record, listings.empty() || !offer ? tags::unlisted(thing)
                                                    : offer->category.tag() | beside);
    count(name, record, listings, offer ? offer->units : 0);
}

void Index::Audit::check_sleeper(const Record& worker, LocalSet local, Listings listings) {
    bool is_right = listings.empty() == (local == LocalSet::none) &&
                    index_.is_in_right_buckets(listings, worker.at);
    index_.for_each_part(listings, worker.at, [&](const Part& part) {
        is_right = is_right && in_zone(part.local, Zone{}) == local;
        expect_entry(worker, part.tag);
    });
    findings_.expect(is_right, "worker", worker.id, misplaced);
    if (listings.empty()) expect_entry(worker, tags::unlisted(Thing::sleeper));
    count("worker", worker, listings, 0);
}

void Index::Audit::expect_entry(const Record& record, Tag tag) {
    ++entries_;
    entry_sum_ += digest_of(Entry::of(record, tag), record.at);
}

void Index::Audit::count(const char* name, const Record& record, Listings listings, Units units) {
    index_.for_each_part(listings, record.at, [&](const Part& part) {
        findings_.expect((part.chunks >> chunk_in_shard(record.at) & 1U) != 0, name, record.id,
                         "would be missed by a search");
        auto& [things, sum] = counted_.find_or_add(key_of_part(part), {});
        ++things;
        sum += units;
    });
}

void Index::Audit::finish() {
    constexpr Position far{2 * max_coordinate, 2 * max_coordinate, 2 * max_coordinate};
    std::size_t parts_in_shards = 0;
    const Box everywhere{Position{} - far, far};
    index_.shards_.for_each_shard_in(everywhere, [&](const Shard& shard) {
        std::uint32_t entries = 0;
        for (unsigned chunk = 0; chunk < shard.chunks.size(); ++chunk) {
            std::uint32_t last = 0;
            shard.chunks[chunk].for_each_between(0, ~std::uint32_t{0}, [&](Entry entry) {
                findings_.expect(std::exchange(last, entry.key) <= entry.key,
                                 "a chunk's list is out of order");
                ++entries;
                entry_sum_ -= digest_of(entry, chunk_corner(shard.corner, chunk) + entry.offset());
                return true;
            });
        }
        findings_.expect(entries == shard.entries && entries != 0, "a shard has lost count");
        entries_ -= entries;
        std::uint32_t extras = 0;
        index_.for_each_extra_part(shard, [&](Slot) { ++extras; });
        for_each_bit(shard.used_parts, [&](unsigned slot) {
            findings_.expect(shard.tags[slot] == shard.parts[slot].tag,
                             "a shard has the wrong tag for a part");
        });
        findings_.expect(extras == shard.extra_parts && index_.shards_.find(shard.corner) == &shard,
                         "a shard or one of its parts cannot be found");
        parts_in_shards += extras + static_cast<std::size_t>(std::popcount(shard.used_parts));
    });
    findings_.expect(entries_ == 0 && entry_sum_ == 0,
                     "the chunks' lists differ from the things that there are");

    const Buckets& all = index_.buckets;
    detail::FlatMap<Slot, Units> stock_errors(std::pmr::new_delete_resource());
    std::size_t parts = 0;
    all.for_each([&](Slot slot) {
        const Bucket& bucket = all[slot];
        Units size = 0;
        all.octrees().for_each(bucket.parts, [&](const Record& record) {
            const Part& part = index_.part(index_.shard_of_part(record), record.slot);
            const auto [things, units] = counted_.value_or(key_of_part(part), {});
            findings_.expect(part.bucket == slot && part.category == bucket.category &&
                                 things != 0 && things == part.things && units == part.units,
                             "bucket", slot, "has a part that is miscounted");
            ++parts;
            size += things;
            if (!bucket.is_pile()) return;
            stock_errors.find_or_add(bucket.stock, all.stock(bucket.stock).available +
                                                       all.stock(bucket.stock).of_variants) -=
                units;
            if (bucket.base_stock == no_slot) return;
            const Stock& base = all.stock(bucket.base_stock);
            stock_errors.find_or_add(bucket.base_stock, base.available + base.of_variants) -= units;
        });
        findings_.expect(size == bucket.size, "bucket", slot, "is miscounted");
    });
    findings_.expect(parts == counted_.size() && parts == parts_in_shards,
                     "a part is in no bucket");
    stock_errors.for_each([&](Slot stock, Units error) {
        findings_.expect(error == 0, "kind", all.stock(stock).kind, "is miscounted in an area");
    });
    all.audit(findings_);
}

}  // namespace throng::jobs
