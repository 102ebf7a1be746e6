// Keeps each thing once, in the list of its chunk, and counts it for whoever can get there.
//
// A part counts the things of one category in one shard, for one local set. A thing names only its
// parts, and a part its bucket. So when areas join or split, parts change buckets and no thing is
// touched.
#pragma once

#include "index/buckets.hpp"
#include "index/journal.hpp"
#include "spatial/shard_table.hpp"

namespace throng::jobs {

/// The parts that count one thing: one for each local set, or for a sleeping worker each job type.
/// Nearly everything has a single one, so that is stored in place.
struct Listings {
    Slot first = no_slot;
    Slot more = no_slot;

    [[nodiscard]] bool empty() const { return first == no_slot; }
};

struct Part {
    Slot bucket = no_slot;  ///< `no_slot` until the journal is flushed.
    Tag tag = 0;            ///< 0 once it is closed.
    std::uint32_t things = 0;
    Units units = 0;
    /// A bit for each chunk of the shard that may hold any of its things.
    std::uint64_t chunks = 0;
    Shard* shard = nullptr;
    LocalSet local{};
    Category category{};
    detail::Hook hook{};  ///< Among those of its shard.
};

/// A job, a stack or a site, as its store shows it to the index.
struct Listed {
    Record record;
    Thing thing;
    Access access;
    Listings& listings;
    IdOf id_of;
};

/// How a thing is on offer.
struct Offer {
    Category category{};
    InZones in_zones = InZones::yes;
    Units units = 0;  ///< Of a stack.
};

/// Threads may change different partitions at once. The buckets follow in `apply_journals`.
class Index {
public:
    Index(const Places& places, const Recipes& recipes, Journals& journals, Memory* memory);

    // A thing is on the map from `enter` to `leave`. With no `offer` it is only found by its place.
    // `old_units` are those of its last offer.

    void enter(const Listed& thing, const std::optional<Offer>& offer);
    void relist(const Listed& thing, const std::optional<Offer>& offer, Units old_units = 0);
    void leave(const Listed& thing, Units old_units = 0);
    /// Changes the units that a stack offers, in the same category.
    void restock(Listings listings, Position at, Units change);

    /// Lists a sleeper under one more category. With `LocalSet::none` it is only found by its place.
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

    /// Returns a part of the shard that has this tile.
    [[nodiscard]] const Part& part(Position at, Slot slot) const {
        return partitions_[partition_of(at)].parts[slot];
    }
    /// Returns the part that a record of a bucket's tree stands for.
    [[nodiscard]] const Part& part(const Record& in_tree) const {
        return part(tiles_of_shards({in_tree.at, in_tree.at}).min, in_tree.slot);
    }
    /// Calls `visit(part)` for each that counts a thing, and `visit(slot)` for each bucket.
    template <class Visit>
    void for_each_part(Listings listings, Position at, Visit visit) const {
        const Partition& partition = partitions_[partition_of(at)];
        partition.for_each(listings, [&](Slot slot) { visit(partition.parts[slot]); });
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

    struct alignas(detail::cache_line) Partition {
        explicit Partition(Memory* memory) : parts(memory), more(memory), part_slots(memory) {}

        template <class Visit>
        void for_each(Listings listings, Visit visit) const {
            if (listings.empty()) return;
            for (; listings.more != no_slot; listings = more[listings.more]) visit(listings.first);
            visit(listings.first);
        }
        void push(Listings& listings, Slot part);
        Slot pop(Listings& listings);

        Pool<Part> parts;
        Pool<Listings> more;
        detail::FlatMap<PartKey, Slot> part_slots;
    };

    /// Calls `visit(local)` for the sets that count a thing. Where a large mover covers a
    /// stack from two pieces, that is one for each area, so that its units count once. Returns
    /// whether that is the case, since the list may then change with the areas.
    template <class Visit>
    bool for_each_counting_set(Spot spot, const Offer& offer, Visit visit) const;
    [[nodiscard]] Tag tag_of(const Listed& thing) const;
    void count_offer(Shard& shard, const Listed& thing, const Offer& offer);
    void count(Shard& shard, const Listed& thing, LocalSet local, const Category& category,
               Units units);
    void uncount(Shard& shard, Position at, Slot part, Units units);
    void erase_entry(Shard& shard, const Listed& thing, Tag tag);
    void attach(Part& part, Slot slot);
    void detach(Part& part, Slot slot);
    void move_to_right_bucket(Part& part, Slot slot);
    void close_part(Partition& partition, Slot slot);

    const Places& places_;
    Journals& journals_;
    ShardTable shards_;
    std::array<Partition, partition_count> partitions_;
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
    /// The things and units that each part should count, by its partition above its slot.
    detail::FlatMap<std::uint64_t, std::pair<Units, Units>> counted_;
    /// Sums of hashes compare the entries with those that are due, without a search for each.
    std::uint64_t entry_sum_ = 0;
};

}  // namespace throng::jobs
