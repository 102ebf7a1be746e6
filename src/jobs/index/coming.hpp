// Units that are in no stack for now, since they are being made, hauled or used. A bill counts
// those that its workers could get at, so each is kept by the place where it will be.
#pragma once

#include "index/journal.hpp"
#include "model/kind_table.hpp"
#include "spatial/places.hpp"
#include "throng/core/detail/flat_map.hpp"

namespace throng::jobs {

/// Threads may `add` in different partitions at once. The sums go to the journals.
class Coming {
public:
    using Visit = FunctionRef<void(Spot, Kind, Owner, Units)>;

    Coming(const Places& places, const KindTable& kinds, Journals& journals, Memory* memory);

    /// `units` is negative for those that have come, or will not.
    void add(Spot spot, Kind kind, Owner owner, Units units) {
        journals_.at(spot.at).kinds.add(owned_key(owner, kind), 0, units);
        if (kinds_kept_ == 0) return;
        kinds_.for_each_name(kind, [&](Kind name) {
            if (keeps_places_of(name)) add_to_place(spot, name, owner, units);
        });
    }

    /// Places cost time, so they are kept only for the kinds that bills ask about.
    [[nodiscard]] bool keeps_places_of(Kind kind) const {
        const auto index = static_cast<std::size_t>(kind);
        return index < is_kept_.size() && is_kept_[index];
    }
    [[nodiscard]] std::size_t kinds_kept() const { return kinds_kept_; }
    /// Begins to keep them for a kind. What is already coming must be given to `add_to_place`.
    void keep_places_of(Kind kind);
    void add_to_place(Spot spot, Kind kind, Owner owner, Units units);

    /// Counts what is in a box for the sets that can get there now.
    void review(const Box& box);

private:
    struct Key {
        Spot spot{};
        Kind kind{};
        Owner owner{};

        [[nodiscard]] std::uint64_t hash() const {
            return detail::hash_of(spot.at, spot.access, kind, owner);
        }
        friend bool operator==(const Key&, const Key&) = default;
    };

    struct Chunk {
        Position corner{};

        [[nodiscard]] std::uint64_t hash() const { return detail::hash_of(corner); }
        friend bool operator==(const Chunk&, const Chunk&) = default;
    };

    struct Arrival {
        explicit Arrival(Memory* memory) : more_sets(memory) {}

        Key key{};
        Units units = 0;
        detail::Hook hook{};  ///< Among those of its chunk.
        // The sets of zone 0 that count it. Nearly all have one, so that is stored in place.
        ReachableSet first_set{};
        std::pmr::vector<ReachableSet> more_sets;
    };

    struct alignas(detail::cache_line) Partition {
        explicit Partition(Memory* memory) : arrivals(memory), slots(memory), chunks(memory) {}

        Pool<Arrival> arrivals;
        detail::FlatMap<Key, Slot> slots;
        detail::FlatMap<Chunk, Slot> chunks;  ///< The first arrival in each.
    };

    void find_sets(Arrival& arrival) const;
    void count(const Arrival& arrival, Units units);
    void review_chunk(Chunk chunk, const Box& box);

    const Places& places_;
    const KindTable& kinds_;
    Journals& journals_;
    std::array<Partition, partition_count> partitions_;
    std::pmr::vector<bool> is_kept_;  ///< By kind.
    std::size_t kinds_kept_ = 0;
};

}  // namespace throng::jobs
