// What is on offer in each realm, and what waits for what.
//
//     Queue (realm, type) --ready--> Bucket (rank, gate) --> cells of job records
//     Queue (realm, haul) --ready--> Bucket (kind, floor) --> cells of stack records: a pile
//                         --shelves--> Shelf (filter, priority) --> cells of site records
//     Stock (realm, kind) --> its piles, and the buckets that use it or wait for it
//
// The jobs in a bucket differ only in position, so they are ready or not together, and it is the
// bucket that moves between lists. One item arriving for 100,000 waiting jobs is one move, and the
// search that follows still finds the nearest of them.
//
// index.cpp keeps the membership, and readiness.cpp the waiting lists.
#pragma once

#include <compare>
#include <limits>
#include <vector>

#include "places.hpp"
#include "recipes.hpp"

namespace throng::jobs {

/// Higher is better.
struct Rank {
    std::uint64_t seniority = 0;  ///< 0 until the job has aged; then higher the older it is.
    std::int32_t priority = 0;

    friend auto operator<=>(const Rank&, const Rank&) = default;
};

/// A pile's stacks may go to sites of a priority above its floor.
inline constexpr std::int64_t loose = std::numeric_limits<std::int64_t>::min();

struct Queue {
    explicit Queue(Memory* memory) : ready(memory), piles(memory), shelves(memory) {}

    Realm realm{};
    JobType type{};
    bool contested = false;  ///< In `Index::contested_`.
    std::uint32_t buckets = 0;
    Tree sleepers;
    std::pmr::vector<Slot> ready;    ///< Buckets, the best rank last.
    std::pmr::vector<Slot> piles;    ///< Of the haul queue, ready or not.
    std::pmr::vector<Slot> shelves;  ///< Of the haul queue, the highest priority first.
};

enum class Readiness : std::uint8_t {
    resting,  ///< A bill that is not wanted, or a pile with nowhere to go.
    waiting,
    ready,
};

struct Bucket {
    Tree records{};
    Slot queue = no_slot;
    Readiness state = Readiness::resting;
    Rank rank{};

    // Of jobs.
    Slot gate = no_slot;
    Slot first_use = no_slot;   ///< A watch for each kind that it needs.
    Slot first_wait = no_slot;  ///< A watch for each kind that would relieve `missing`.
    NeedSet missing = 0;
    mutable std::uint64_t visit = 0;  ///< The last `is_wanted` that reached it.

    // Of stacks.
    Slot stock = no_slot;
    std::int64_t floor = loose;

    [[nodiscard]] bool is_pile() const { return stock != no_slot; }
};

struct Stock {
    explicit Stock(Memory* memory) : piles(memory) {}

    Realm realm{};
    Kind kind{};
    bool rose = false;
    bool fell = false;
    Units available = 0;
    /// While this much is available, no ready bucket needs another look.
    Units enough = 0;
    Slot waiting = no_slot;  ///< Watches.
    Slot users = no_slot;
    std::pmr::vector<Slot> piles;
};

struct Shelf {
    Tree sites{};
    Slot queue = no_slot;
    Slot kinds = no_slot;
    std::int32_t priority = 0;
};

/// A kind across all realms, for bills.
struct Tally {
    explicit Tally(Memory* memory) : bills(memory) {}

    Units unclaimed = 0;
    Units coming = 0;              ///< Being made or hauled.
    std::uint64_t changed_in = 0;  ///< The `settle` that is to review its bills, or last did.
    bool interchangeable = false;  ///< In `Index::interchangeable_`.
    std::pmr::vector<Slot> bills;  ///< Buckets that make it.
};

class Index {
public:
    Index(Forest& forest, const Recipes& recipes, Memory* memory);

    // Each `add` returns the slot that the matching `remove` takes.
    Slot add_job(Realm realm, JobType type, Rank rank, Slot gate, const Record& job);
    void remove_job(Slot bucket, const Record& job);
    Slot add_stack(Realm realm, Kind kind, std::int64_t floor, const Record& stack);
    void remove_stack(Slot pile, const Record& stack);
    Slot add_site(Realm realm, Slot kinds, std::int32_t priority, const Record& site);
    void remove_site(Slot shelf, const Record& site);
    Slot add_sleeper(Realm realm, JobType type, const Record& worker);
    void remove_sleeper(Slot queue, const Record& worker);

    /// Changes the units available in a pile.
    void restock(Slot pile, Units change);
    void count_unclaimed(Kind kind, Units change);
    void count_coming(Kind kind, Units change);

    /// Moves the buckets that those changes affect between the ready and the waiting lists.
    void settle();

    /// The queues that have both sleepers and ready buckets, in a fixed order.
    std::span<const Slot> contested();

    [[nodiscard]] const Queue* find_queue(Realm realm, JobType type) const;
    [[nodiscard]] const Stock* find_stock(Realm realm, Kind kind) const;
    [[nodiscard]] Units available(Realm realm, Kind kind) const;
    [[nodiscard]] Units unclaimed(Kind kind) const;
    [[nodiscard]] Units coming(Kind kind) const;

    [[nodiscard]] const Queue& queue(Slot slot) const { return queues_[slot]; }
    [[nodiscard]] const Bucket& bucket(Slot slot) const { return buckets_[slot]; }
    [[nodiscard]] const Stock& stock(Slot slot) const { return stocks_[slot]; }
    [[nodiscard]] const Shelf& shelf(Slot slot) const { return shelves_[slot]; }
    [[nodiscard]] Realm realm_of(const Bucket& bucket) const { return queues_[bucket.queue].realm; }

    /// Calls `visit` for the shelves that would take a pile's stacks, if of the highest priority.
    void for_each_best_shelf(const Bucket& pile, FunctionRef<void(const Shelf&)> visit) const;

    /// Checks the lists against the stocks, and that `listings` records are indexed in all.
    [[nodiscard]] Result<> audit(std::size_t listings) const;

private:
    struct BucketKey {
        Slot queue = no_slot;
        Slot gate = no_slot;
        Rank rank{};

        [[nodiscard]] std::uint64_t hash() const {
            return detail::hash_of(std::uint64_t{queue} << 32U | gate, rank.seniority,
                                   rank.priority);
        }
        friend bool operator==(const BucketKey&, const BucketKey&) = default;
    };

    /// Puts a bucket on one of a stock's two lists.
    struct Watch {
        detail::Hook hook{};
        Slot bucket = no_slot;
        Slot stock = no_slot;
        Slot next = no_slot;  ///< Of the same bucket.
        Units enough = 0;     ///< The most of the stock that one of its jobs could take.
    };

    struct Verdict {
        Readiness state = Readiness::resting;
        NeedSet missing = 0;
    };

    Slot open_queue(Realm realm, JobType type);
    Slot open_stock(Realm realm, Kind kind);
    void close_if_unused(Slot queue);
    void close_stock_if_unused(Slot stock);
    void close_bucket(Slot bucket);
    Tally& tally(Kind kind);
    void touch_tally(Kind kind);

    [[nodiscard]] Verdict judge(const Bucket& bucket) const;
    [[nodiscard]] bool is_wanted(const Bucket& bill) const;
    void review(Slot bucket);
    void review_piles(const Shelf& changed);
    void review_watchers(Slot stock);
    void set_state(Slot bucket, Verdict verdict);
    void set_ready(Slot bucket, bool ready);
    /// Puts a bucket on `list` of every stock that `needs` accept, and returns the first watch.
    Slot watch(Slot bucket, NeedSet needs, Slot Stock::* list);
    void unwatch(Slot first_watch, Slot Stock::* list);
    void touch_inputs(const Bucket& bucket);

    Forest& forest_;
    const Recipes& recipes_;
    Pool<Queue> queues_;
    Pool<Bucket> buckets_;
    Pool<Stock> stocks_;
    Pool<Shelf> shelves_;
    Pool<Watch> watches_;
    Pool<Tally> tallies_;  ///< By kind.
    detail::FlatMap<std::uint64_t, Slot> queue_slots_;
    detail::FlatMap<std::uint64_t, Slot> stock_slots_;
    detail::FlatMap<BucketKey, Slot> bucket_slots_;
    std::pmr::vector<Slot> changed_stocks_;
    std::pmr::vector<Kind> changed_tallies_;
    std::pmr::vector<Slot> contested_;
    std::pmr::vector<Slot> under_review_;
    mutable std::pmr::vector<const Bucket*> asking_;
    mutable std::uint64_t visits_ = 0;
    /// Kinds that a need has accepted as one of several. Making one may satisfy a bill for
    /// another.
    std::pmr::vector<Kind> interchangeable_;
    std::uint64_t settles_ = 1;
};

}  // namespace throng::jobs
