// What is on offer in each realm, and what waits for what.
//
//     Queue (realm, type) --ready--> Bucket (rank, gate) --> cells of job records
//     Queue (realm, haul) --ready--> Bucket (kind, floor) --> cells of stack records: a pile
//                         --shelves--> Shelf (filter, priority) --> cells of site records
//     Any queue --> Bench (skill, reach) --> cells of the records of sleeping workers
//     Stock (realm, kind) --> its piles, and the buckets that use it or wait for it
//
// The jobs in a bucket differ only in position, so they are ready or not together, and it is the
// bucket that moves between lists. One item arriving for 100,000 waiting jobs is one move, and the
// search that follows still finds the nearest of them.
//
// No order here that decides anything depends on when things came, so a loaded board goes on alike.
//
// index.cpp keeps the work, benches.cpp the workers, and readiness.cpp the waiting lists.
#pragma once

#include <compare>
#include <limits>
#include <tuple>
#include <vector>

#include "places.hpp"
#include "recipes.hpp"

namespace throng::jobs {

/// Higher is better.
struct Rank {
    // Seniority goes before the order of types. These are counted down from, so that the older is
    // the higher.
    static constexpr std::uint64_t aged = std::uint64_t{1} << 62U;
    static constexpr std::uint64_t mustering = 2 * aged;
    static constexpr std::uint64_t forced = 3 * aged;

    std::uint64_t seniority = 0;
    std::int32_t priority = 0;

    friend auto operator<=>(const Rank&, const Rank&) = default;
};

/// A pile's stacks may go to sites of a priority above its floor.
inline constexpr std::int64_t loose = std::numeric_limits<std::int64_t>::min();

/// The floor of fixed stacks.
inline constexpr std::int64_t rooted = std::numeric_limits<std::int64_t>::max();

/// A job type, or above those, the jobs that are forced on one worker.
enum class List : std::uint32_t {};

constexpr List list_of(JobType type) {
    return static_cast<List>(type);
}
constexpr List orders_for(Slot worker) {
    return List{0x10000 + worker};
}

/// Sleepers of one queue that would take the same buckets.
struct Bench {
    static constexpr std::uint32_t unlimited = std::numeric_limits<std::uint32_t>::max();

    Tree sleepers{};
    Slot queue = no_slot;
    std::uint8_t skill = 0;
    /// Each must be asked about each record, and has refused all that is not news.
    bool picky = false;
    std::uint32_t reach = unlimited;  ///< No range on it is greater.
};

/// A record that went on offer while picky workers slept.
struct News {
    Record record{};
    Slot bucket = no_slot;
    bool is_stack = false;
};

struct Queue {
    explicit Queue(Memory* memory)
        : benches(memory), ready(memory), piles(memory), shelves(memory) {}

    [[nodiscard]] JobType type() const { return static_cast<JobType>(list); }

    Realm realm{};
    List list{};
    bool contested = false;  ///< In `Index::contested_`.
    std::uint32_t buckets = 0;
    std::uint32_t picky_sleepers = 0;
    Tree journeys;  ///< The first steps of assignments that may be taken over.
    std::pmr::vector<Slot> benches;
    std::pmr::vector<Slot> ready;  ///< Buckets, by `order_of`, and so the best rank last.
    std::pmr::vector<Slot> piles;  ///< Of the haul queue, ready or not.
    std::pmr::vector<Slot>
        shelves;  ///< Of the haul queue, the highest priority first, then by kinds.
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
    bool is_doubted = false;  ///< Its state is as it was loaded, until the next `settle`.
    bool is_news = false;     ///< All of it, since it became ready while picky workers slept.
    std::uint8_t skill = 0;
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
    std::pmr::vector<Slot> piles;  ///< By floor.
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
    Slot add_job(Realm realm, List list, Rank rank, Slot gate, const Record& job);
    void remove_job(Slot bucket, const Record& job);
    Slot add_stack(Realm realm, Kind kind, std::int64_t floor, const Record& stack);
    void remove_stack(Slot pile, const Record& stack);
    Slot add_site(Realm realm, Slot kinds, std::int32_t priority, const Record& site);
    void remove_site(Slot shelf, const Record& site);
    /// `kind` has no sleepers or queue.
    Slot add_sleeper(Realm realm, List list, const Bench& kind, const Record& worker);
    void remove_sleeper(Slot bench, const Record& worker);
    Slot add_journey(Realm realm, JobType type, const Record& worker);
    void remove_journey(Slot queue, const Record& worker);

    /// Changes the units available in a pile.
    void restock(Slot pile, Units change);
    void count_unclaimed(Kind kind, Units change);
    void count_coming(Kind kind, Units change);

    /// Moves the buckets that those changes affect between the ready and the waiting lists.
    void settle();

    /// Fills `queues`, in a fixed order, with those whose sleepers may now find work.
    void take_contested(std::pmr::vector<Slot>& queues);
    void contest(Slot queue);
    /// Has picky sleepers look at a record of a bucket.
    void announce(Slot bucket, const Record& record);
    void take_news(std::pmr::vector<News>& news);
    [[nodiscard]] bool is_news(Slot bucket, const Record& record) const {
        return newsworthy_.find(news_key(bucket, record)) != nullptr;
    }
    /// These two put back what was saved, into a settled index.
    void add_news(Slot bucket, const Record& record);
    void restore(Slot bucket, bool ready, bool is_news);
    void mark_seen(Slot bucket) { buckets_[bucket].is_news = false; }

    [[nodiscard]] const Queue* find_queue(Realm realm, List list) const {
        const Slot* slot = queue_slots_.find({realm, list});
        return slot != nullptr ? &queues_[*slot] : nullptr;
    }
    [[nodiscard]] const Stock* find_stock(Realm realm, Kind kind) const;
    [[nodiscard]] Units available(Realm realm, Kind kind) const;
    [[nodiscard]] Units unclaimed(Kind kind) const;
    [[nodiscard]] Units coming(Kind kind) const;
    /// Whether fewer records than that are in ready buckets.
    [[nodiscard]] bool offers_less_than(Units records) const;

    [[nodiscard]] const Queue& queue(Slot slot) const { return queues_[slot]; }
    [[nodiscard]] const Bucket& bucket(Slot slot) const { return buckets_[slot]; }
    [[nodiscard]] const Stock& stock(Slot slot) const { return stocks_[slot]; }
    [[nodiscard]] const Shelf& shelf(Slot slot) const { return shelves_[slot]; }
    [[nodiscard]] const Bench& bench(Slot slot) const { return benches_[slot]; }
    [[nodiscard]] Realm realm_of(const Bucket& bucket) const { return queues_[bucket.queue].realm; }

    /// Calls `visit` for the shelves that would take a pile's stacks, if of the highest priority.
    void for_each_best_shelf(const Bucket& pile, FunctionRef<void(const Shelf&)> visit) const;

    /// Checks the lists against the stocks, and that `listings` records are indexed in all.
    [[nodiscard]] Result<> audit(std::size_t listings) const;

private:
    struct QueueKey {
        Realm realm{};
        List list{};

        [[nodiscard]] std::uint64_t hash() const {
            return detail::scramble(static_cast<std::uint64_t>(realm) * detail::golden_ratio +
                                    static_cast<std::uint64_t>(list));
        }
        friend bool operator==(const QueueKey&, const QueueKey&) = default;
    };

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

    static std::uint64_t news_key(Slot bucket, const Record& record) {
        return std::uint64_t{bucket} << 32U | record.slot;
    }
    void drop_news(Slot bucket, const Record& record) {
        if (newsworthy_.size() != 0) newsworthy_.erase(news_key(bucket, record));
    }
    [[nodiscard]] std::tuple<Rank, std::uint64_t, std::int64_t> order_of(Slot bucket) const;

    Slot open_queue(Realm realm, List list);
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
    [[nodiscard]] bool has_work_for_sleepers(const Queue& queue) const;
    void touch_inputs(const Bucket& bucket);

    Forest& forest_;
    const Recipes& recipes_;
    Pool<Queue> queues_;
    Pool<Bucket> buckets_;
    Pool<Stock> stocks_;
    Pool<Shelf> shelves_;
    Pool<Bench> benches_;
    Pool<Watch> watches_;
    Pool<Tally> tallies_;  ///< By kind.
    detail::FlatMap<QueueKey, Slot> queue_slots_;
    detail::FlatMap<std::uint64_t, Slot> stock_slots_;
    detail::FlatMap<BucketKey, Slot> bucket_slots_;
    std::pmr::vector<Slot> changed_stocks_;
    std::pmr::vector<Kind> changed_tallies_;
    std::pmr::vector<Slot> contested_;
    std::pmr::vector<News> news_;
    detail::FlatMap<std::uint64_t, bool> newsworthy_;  ///< What of `news_` is still listed.
    std::pmr::vector<Slot> doubted_;
    std::pmr::vector<Slot> under_review_;
    mutable std::pmr::vector<const Bucket*> asking_;
    mutable std::uint64_t visits_ = 0;
    /// Kinds that a need has accepted as one of several. Making one may satisfy a bill for
    /// another.
    std::pmr::vector<Kind> interchangeable_;
    std::uint64_t settles_ = 1;
};

}  // namespace throng::jobs
