// Keeps each thing once, in the list of its chunk, and counts it for whoever can get there.
//
// A part counts the things of one category in one shard, for one local set. A thing names only its
// parts, and a part its bucket. So when areas join or split, parts change buckets and no thing is
// touched.
#pragma once

#include "index/buckets.hpp"
#include "index/coming.hpp"
#include "spatial/shard_table.hpp"

namespace throng::jobs {

/// The parts that count one thing: one for each local set, or for a sleeping worker each job type.
/// Nearly everything has a single one, so that is stored in place.
struct Listings {
    Slot first = no_slot;
    Slot more = no_slot;

    [[nodiscard]] bool empty() const { return first == no_slot; }
};

/// A job, a stack or a site, as its store shows it to the index.
struct Listed {  // NOLINT(*-member-init): it has a reference, so no default constructor.
    Record record;
    Thing thing = Thing::job;
    Access access = Access::on;
    Listings& listings;
    IdOf id_of;
};

/// How a thing is on offer.
struct Offer {
    Category category{};
    InZones in_zones = InZones::yes;
    Units units = 0;  ///< Of a stack.
    Owner owner{};
};

/// Threads may change different partitions at once. The buckets follow in `apply_journals`.
class Index {
public:
    Index(const Places& places, const Buckets::Context& context, Journals& journals,
          Memory* memory);

    // A thing is on the map from `enter` to `leave`. With no `offer` it is only found by its place.
    // `old_units` are those of its last offer.

    void enter(const Listed& thing, const std::optional<Offer>& offer);
    void relist(const Listed& thing, const std::optional<Offer>& offer, Units old_units = 0);
    void leave(const Listed& thing, Units old_units = 0);
    /// Changes the units that a stack offers, in the same category.
    void restock(Listings listings, Position at, Units change);

    /// Lists a sleeper under one more category. With `LocalSet::none` it is only found by its
    /// place.
    void add_sleeper(const Listed& worker, LocalSet local, const Category& category);
    void remove_sleeper(const Listed& worker);

    /// Whether a thing is counted as `relist` would count it now, and in the right buckets.
    [[nodiscard]] bool is_current(Listings listings, Spot spot, const Offer& offer) const;
    [[nodiscard]] bool is_in_right_buckets(Listings listings, Position at) const;
    // These move parts whose pieces now belong to other areas. The journals must be empty.
    void move_to_right_buckets(Listings listings, Position at);
    /// Calls `review(chunk)` for each chunk whose stacks must then be listed again.
    void move_to_right_buckets(const Box& pieces, FunctionRef<void(const Box&)> review);

    /// Brings the buckets up to date with the journals, which the caller then clears.
    void apply_journals();

    /// Whether a picky sleeper might take a thing that has just been listed.
    [[nodiscard]] bool is_news(Listings listings, Position at) const;

    [[nodiscard]] const Part& part(const Shard& shard, Slot slot) const {
        if (slot < Shard::own_parts) return shard.parts[slot];
        return partitions_[partition_of(shard.corner)].extras[slot - Shard::own_parts].part;
    }
    /// Returns a part of the shard that has this tile.
    [[nodiscard]] const Part& part(Position at, Slot slot) const {
        return part(*shards_.find(at), slot);
    }
    /// Returns the shard of a record in a bucket's tree, whose slot is that of the part.
    [[nodiscard]] const Shard& shard_of_part(const Record& in_tree) const {
        return *shards_.find(tiles_of_shards({in_tree.at, in_tree.at}).min);
    }
    /// Calls `visit(slot)` for each part that a shard has no room for.
    template <class Visit>
    void for_each_extra_part(const Shard& shard, Visit visit) const {
        for_each_linked(partitions_[partition_of(shard.corner)].extras, shard.first_extra,
                        [&](Slot extra) { visit(extra + Shard::own_parts); });
    }

    // A change to a thing reads a chain of records. These ask for its two links.
    void prefetch_place(Position at) const {
        shards_.prefetch_list(at);
        places_.prefetch(at);
    }
    /// Asks for the parts of a shard that have these bits in their tags.
    void prefetch_parts(Position at, Tag mask, Tag bits) const {
        const Shard* shard = shards_.find(at);
        if (shard == nullptr) return;
        for_each_bit(shard->parts_tagged(mask, bits),
                     [&](unsigned slot) { detail::prefetch(&shard->parts[slot]); });
    }
    void prefetch_lists(Position at, Tag tag) const {
        shards_.prefetch_entries(at);
        prefetch_parts(at, tags::category, tag);
    }
    void prefetch_lists(Position at, Listings listings) const {
        const Shard* shard = shards_.find(at);
        if (shard == nullptr) return;
        shard->chunks[chunk_in_shard(at)].prefetch();
        if (listings.first < Shard::own_parts) detail::prefetch(&shard->parts[listings.first]);
    }

    /// Calls `visit(part)` for each that counts a thing, and `visit(slot)` for each bucket.
    template <class Visit>
    void for_each_part(Listings listings, Position at, Visit visit) const {
        if (listings.empty()) return;
        const Shard& shard = *shards_.find(at);
        partitions_[partition_of(at)].for_each(listings,
                                               [&](Slot slot) { visit(part(shard, slot)); });
    }
    template <class Visit>
    void for_each_bucket(Listings listings, Position at, Visit visit) const {
        for_each_part(listings, at, [&](const Part& counting) { visit(counting.bucket); });
    }
    /// Returns the lowest and the highest level that has had anything on offer.
    [[nodiscard]] std::pair<std::int32_t, std::int32_t> levels() const { return levels_; }
    [[nodiscard]] const ShardTable& shards() const { return shards_; }

    /// Checks each thing that a store gives it, and then that there are no others.
    class Audit;

    Buckets buckets;
    Coming coming;

private:
    struct PartKey {
        Category category{};
        LocalSet local{};
        ShardKey shard{};

        [[nodiscard]] std::uint64_t hash() const {
            const auto place = static_cast<std::uint64_t>(shard) * detail::golden_ratio;
            return detail::scramble(category.hash() + (place ^ static_cast<std::uint64_t>(local)));
        }
        friend bool operator==(const PartKey&, const PartKey&) = default;
    };

    struct ExtraPart {
        Part part{};
        detail::Hook hook{};  ///< Among those of its shard.
    };

    struct alignas(detail::cache_line) Partition {
        explicit Partition(Memory* memory) : extras(memory), more(memory), extra_slots(memory) {}

        template <class Visit>
        void for_each(Listings listings, Visit visit) const {
            if (listings.empty()) return;
            for (; listings.more != no_slot; listings = more[listings.more]) visit(listings.first);
            visit(listings.first);
        }
        void push(Listings& listings, Slot part);
        Slot pop(Listings& listings);

        Pool<ExtraPart> extras;
        Pool<Listings> more;
        detail::FlatMap<PartKey, Slot> extra_slots;
    };

    /// Calls `visit(local)` for the sets that count a thing. Where a large mover covers a
    /// stack from two pieces, that is one for each area, so that its units count once. Returns
    /// whether that is the case, since the list may then change with the areas.
    template <class Visit>
    bool for_each_counting_set(Spot spot, const Offer& offer, Visit visit_set) const;
    [[nodiscard]] Tag tag_of(const Shard& shard, const Listed& thing) const;
    void count_offer(Shard& shard, const Listed& thing, const Offer& offer);
    void count(Shard& shard, const Listed& thing, LocalSet local, const Category& category,
               Units units);
    void uncount(Shard& shard, Position at, Slot part, Units units);
    void erase_entry(Shard& shard, const Listed& thing, Tag tag);
    Shard& open_shard(Position at);
    Part& edit_part(Shard& shard, Slot slot) { return const_cast<Part&>(part(shard, slot)); }
    Slot open_part(Shard& shard, LocalSet local, const Category& category);
    void close_part(Shard& shard, Slot slot);
    void attach(Shard& shard, Slot slot);
    void detach(Shard& shard, Slot slot);
    void move_to_right_bucket(Shard& shard, Slot slot);
    void note(const Shard& shard, Chore::Type type, Slot part = no_slot) {
        journals_.at(shard.corner)
            .index_chores.push_back(
                {type, {}, part, static_cast<std::uint64_t>(shard_key(shard.corner))});
    }

    const Places& places_;
    Journals& journals_;
    ShardTable shards_;
    std::array<Partition, partition_count> partitions_;
    std::pmr::vector<std::pair<unsigned, Chore>> emptied_;  ///< With their partitions.
    std::pair<std::int32_t, std::int32_t> levels_{max_coordinate, -max_coordinate};
};

class Index::Audit {
public:
    Audit(const Index& index, detail::Findings& findings);

    /// Checks a job, a stack or a site. `name` is what an error calls it.
    void check(const char* name, const Record& record, Thing thing, Access access,
               Listings listings, const std::optional<Offer>& offer);
    void check_sleeper(const Record& worker, LocalSet local, Listings listings);
    void finish();

private:
    void expect_entry(const Record& record, Tag tag);
    void count(const char* name, const Record& record, Listings listings, Units units);

    const Index& index_;
    detail::Findings& findings_;
    std::int64_t entries_ = 0;
    /// The things and units that each part should count, by its address.
    detail::FlatMap<std::uintptr_t, std::pair<Units, Units>> counted_;
    /// Sums of hashes compare the entries with those that are due, without a search for each.
    std::uint64_t entry_sum_ = 0;
};

}  // namespace throng::jobs
