// What changes to one partition mean for the board as a whole.
#pragma once

#include <array>

#include "model/category.hpp"
#include "spatial/places.hpp"
#include "spatial/shards.hpp"

namespace throng::jobs {

/// Adds up two numbers for each of a few keys. A key may be listed more than once.
template <class Key>
class Sums {
public:
    struct Sum {
        Key key{};
        Units first = 0;
        Units second = 0;
    };

    explicit Sums(Memory* memory) : sums_(memory) {}

    void add(Key key, Units first, Units second) {
        std::uint32_t& recent = recent_[low_bits(key) % recent_.size()];
        if (recent >= sums_.size() || sums_[recent].key != key) {
            recent = static_cast<std::uint32_t>(sums_.size());
            sums_.push_back({key});
        }
        sums_[recent].first += first;
        sums_[recent].second += second;
    }
    [[nodiscard]] std::span<const Sum> all() const { return sums_; }
    void clear() { sums_.clear(); }

private:
    static std::size_t low_bits(Key key) {
        if constexpr (std::is_class_v<Key>) {
            return key.value + static_cast<std::size_t>(owner_of(key.set));
        } else {
            return static_cast<std::size_t>(key);
        }
    }

    std::pmr::vector<Sum> sums_;
    std::array<std::uint32_t, 16> recent_{};  ///< Where a key was last listed, by its low bits.
};

/// Something that a store or the index has yet to do.
struct Chore {
    enum class Type : std::uint8_t {
        // For these four, `id` is the key of the shard.
        shard_opened,
        part_opened,
        part_emptied,
        shard_emptied,

        job_freed,
        stack_freed,
        claim_freed,
        job_is_news,
        stack_is_news,
        station_changed,
        site_filled,
        site_overdrawn,
        stack_offered,
        site_offered,
        worker_asks,
    };

    Type type{};
    Kind kind{};  ///< Of a stack that is freed.
    Slot slot = no_slot;
    std::uint64_t id = 0;
};

/// A change to a job, a stack or a site writes only its own partition, and notes here what must
/// follow elsewhere. `BoardData::flush` then does that, on one thread and in the order of the
/// partitions. So single calls and parallel batches run the same code.
struct alignas(detail::cache_line) Journal {
    explicit Journal(Memory* memory)
        : index_chores(memory), chores(memory), buckets(memory), kinds(memory), coming(memory) {}

    std::pmr::vector<Chore> index_chores;
    std::pmr::vector<Chore> chores;  ///< Of the stores.
    Sums<Slot> buckets;              ///< Things and units.
    Sums<OwnedKey> kinds;            ///< Units that are unclaimed, and units that are coming.
    Sums<SetKey> coming;             ///< Units, by the key of their set and kind.
};

class Journals {
public:
    explicit Journals(Memory* memory) : journals_(memory) {
        journals_.reserve(partition_count);
        while (journals_.size() < partition_count) journals_.emplace_back(memory);
    }

    /// Returns the journal for changes at a tile.
    Journal& at(Position tile) {
        const unsigned partition = partition_of(tile);
        if ((open_ >> partition & 1U) == 0) open_ |= std::uint64_t{1} << partition;
        return journals_[partition];
    }
    void note(Position tile, Chore::Type type, Slot slot, std::uint64_t id = 0, Kind kind = {}) {
        at(tile).chores.push_back({type, kind, slot, id});
    }
    /// Call before threads write to these partitions, so that `at` then only reads the mask.
    void open(std::uint64_t partitions) { open_ |= partitions; }

    [[nodiscard]] bool empty() const { return open_ == 0; }
    /// Other cores have written them, so one thread asks for all before it reads any.
    void prefetch() const {
        if (std::has_single_bit(open_)) return;
        for_each(
            [](unsigned, const Journal& journal) { detail::prefetch_all<Journal>({&journal, 1}); });
        const auto fetch = [](auto values) {
            if (!values.empty()) detail::prefetch_all(values);
        };
        for_each([&](unsigned, const Journal& journal) {
            fetch(std::span(journal.index_chores));
            fetch(std::span(journal.chores));
            fetch(journal.buckets.all());
            fetch(journal.kinds.all());
        });
    }
    /// Calls `visit(partition, journal)` for those that may hold anything.
    template <class Visit>
    void for_each(Visit visit) const {
        for_each_bit(open_, [&](unsigned partition) { visit(partition, journals_[partition]); });
    }
    void clear() {
        for_each_bit(std::exchange(open_, 0), [&](unsigned partition) {
            journals_[partition].index_chores.clear();
            journals_[partition].chores.clear();
            journals_[partition].buckets.clear();
            journals_[partition].kinds.clear();
            journals_[partition].coming.clear();
        });
    }

private:
    std::pmr::vector<Journal> journals_;
    std::uint64_t open_ = 0;
};

}  // namespace throng::jobs
