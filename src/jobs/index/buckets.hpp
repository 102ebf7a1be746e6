// What is on offer in each reachable set, and what waits for what.
//
//     Queue (set, job type) --ready--> buckets of jobs, by rank and condition
//     Queue (set, haul)     --ready--> buckets of stacks, by kind and floor: piles
//     Any queue             ---------> buckets of sleeping workers, by their terms
//     Stock (set, kind)     ---------> its piles, the buckets of sites that take it (shelves),
//                                      and the buckets of jobs that use it or wait for it
//
// The jobs in a bucket differ only in position, so they are ready or not together, and it is the
// bucket that moves between lists. One item arriving for 100,000 waiting jobs is one move. A bucket
// holds no things, only counts and the parts of the map that have some.
//
// No order here that decides anything depends on when things came, so a loaded board goes on alike.
//
// Jobs and sites are listed under the kinds that they name. The piles of a variant are in its own
// stock, and are counted in its base's too. So a variant comes and goes without touching them.
//
// buckets.cpp opens and closes buckets, stock_counts.cpp counts units, and readiness.cpp keeps the
// waiting lists. bills.cpp and first_call.cpp have two of the reasons to wait.
#pragma once

#include <tuple>

#include "index/wants.hpp"
#include "model/recipes.hpp"
#include "model/rule_switches.hpp"
#include "model/skill_counts.hpp"
#include "spatial/octree.hpp"
#include "spatial/places.hpp"
#include "throng/core/detail/findings.hpp"
#include "throng/core/detail/flat_map.hpp"

namespace throng::jobs {

struct Queue {
    explicit Queue(Memory* memory)
        : sleepers(memory), ready(memory), piles(memory), open_shelves(memory) {}

    [[nodiscard]] JobType type() const { return static_cast<JobType>(list); }

    ReachableSet reachable{};
    List list{};
    bool contested = false;  ///< In `Buckets::contested_`.
    std::uint32_t buckets = 0;
    std::uint32_t picky_buckets = 0;  ///< Of `sleepers`.
    std::pmr::vector<Slot> sleepers;
    std::pmr::vector<Slot> ready;  ///< By `order_of`, and so the best rank last.

    // Only the haul queue has these.
    std::pmr::vector<Slot> piles;         ///< Ready or not, but none that is never hauled.
    std::pmr::vector<Slot> open_shelves;  ///< Those that take any kind, the highest priority first.
};

enum class Readiness : std::uint8_t {
    resting,  ///< A bill that is not wanted, or a pile with nowhere to go.
    waiting,
    ready,
};

/// The things of one category in one reachable set.
struct Bucket {
    [[nodiscard]] bool is_pile() const { return category.thing == Thing::stack; }

    /// Whether it is ready only for the workers whose kits make up for what is `missing`.
    [[nodiscard]] bool needs_kit() const { return missing != 0 && state == Readiness::ready; }

    Category category{};
    ReachableSet reachable{};
    Tree parts{};  ///< The index's parts, each at the place of its shard.
    Units size = 0;
    Tag tag = 0;
    Slot queue = no_slot;

    // Of jobs and stacks.
    Readiness state = Readiness::resting;
    bool is_doubted = false;  ///< Its state is as it was loaded, until the next `settle`.
    bool is_news = false;     ///< All of it, since it became ready while picky workers slept.
    std::uint8_t skill = 0;
    Rank rank{};

    // Of jobs.
    Slot first_use = no_slot;   ///< A watch for each kind that it needs.
    Slot first_wait = no_slot;  ///< A watch for each kind that would relieve `missing`.
    NeedSet missing = 0;
    mutable std::uint64_t visit = 0;  ///< The last `urge_of` that reached it.

    // Of stacks.
    Slot stock = no_slot;
    Slot base_stock = no_slot;  ///< If its kind is a shared variant.
    Slot place_in_queue = no_slot;
};

struct Stock {
    explicit Stock(Memory* memory)
        : piles(memory), variant_piles(memory), shelves(memory), callers(memory), bills(memory) {}

    ReachableSet reachable{};
    Kind kind{};
    bool rose = false;
    bool fell = false;
    bool is_contested = false;     ///< Its `callers` differ in rank.
    std::int32_t mixed_users = 0;  ///< In zone 0: how many of its users need other kinds too.
    detail::Hook hook{};           ///< Among those of its kind.
    Units available = 0;           ///< Of exactly its kind.
    Units of_variants = 0;
    /// While this much is available, no ready bucket needs another look.
    Units enough = 0;
    Slot waiting = no_slot;  ///< Watches.
    Slot users = no_slot;
    std::pmr::vector<Slot> piles;  ///< By floor.
    std::pmr::vector<Slot> variant_piles;
    std::pmr::vector<Slot> shelves;  ///< Those that name the kind, the highest priority first.
    std::pmr::vector<Slot>
        callers;                   ///< In zone 0: the buckets that use it up, the best rank first.
    std::pmr::vector<Slot> bills;  ///< In zone 0: the buckets of any zone that make it.
};

/// A kind, with its shared variants, across all reachable sets.
struct Tally {
    explicit Tally(Memory* memory) : bills(memory), using_bills(memory), contested(memory) {}

    Slot first_stock = no_slot;
    Units unclaimed = 0;
    Units of_variants = 0;       ///< Of `unclaimed`.
    Units coming = 0;            ///< Being made, hauled or used.
    Units coming_to_owners = 0;  ///< Of `coming`.
    Units in_kits = 0;
    bool interchangeable = false;  ///< In `Buckets::interchangeable_`.
    std::pmr::vector<Slot> bills;  ///< Buckets that make it.
    // Of the recipes of all posted bills, whether or not they are on offer.
    std::int64_t makers = 0;
    std::pmr::vector<Slot> using_bills;

    std::pmr::vector<Slot> contested;  ///< Its stocks that are.
    Units unclaimed_before = 0;        ///< When the last step began.
    bool is_recounted = false;         ///< Since then.
    std::uint64_t kept_until = 0;      ///< When first calls on it lapse. 0 once they have.
};

/// Stacks of one kind that look for a site.
struct Cargo {
    ReachableSet reachable{};
    Kind kind{};
    bool tops_up = false;  ///< It may go to sites that take nothing from other sites.
    // The site's priority lies between these two.
    std::int64_t floor = loose;
    std::int64_t ceiling = rooted;
    // Where its shelves are listed. Either may be `no_slot`.
    Slot stock = no_slot;
    Slot queue = no_slot;
};

/// The shelves of the highest priority that would take a cargo, and some whose filter would not.
struct BestShelves {
    [[nodiscard]] bool empty() const { return named.empty() && open.empty(); }

    std::span<const Slot> named{};  ///< Their sites name its kind.
    std::span<const Slot> open{};   ///< Their sites take any kind.
    std::int32_t priority = 0;
};

/// Only one thread at a time may change it.
class Buckets {
public:
    /// What decides whether work is ready, beside the stock.
    struct Context {
        const BoardOptions& options;
        const Recipes& recipes;
        SkillCounts& skills;
        const Wants& wants;
    };

    /// The units of a kind that are kept from some jobs, and the best bucket that they are kept
    /// for.
    struct FirstCall {
        Units units = 0;
        Slot bucket = no_slot;
    };

    static constexpr ReachableSet everywhere = ReachableSet::none;

    /// A kind, and its tally's `unclaimed_before` and `kept_until`.
    using Arrivals = std::tuple<Kind, Units, std::uint64_t>;

    Buckets(const Context& context, Memory* memory);

    /// Adds a part to the bucket of a category, which it opens if need be, and returns that.
    Slot add_part(ReachableSet reachable, const Category& category, const Record& part);
    /// The bucket closes with its last part.
    void remove_part(Slot bucket, const Record& part);
    void count(Slot bucket, Units things, Units units);
    void count(OwnedKey kind, Units unclaimed, Units coming);
    /// Counts units that have entered or left the kit of a worker of an owner.
    void count_kit(Owner owner, Kind kind, Units units);
    /// `whole` is a set of zone 0.
    void count_coming(ReachableSet whole, Kind kind, Units units);
    /// Counts a bill when it is posted (1) and when it is gone (-1).
    void count_bill(Slot recipe, int change);
    /// Whether any bill needs to know where units are coming to.
    [[nodiscard]] bool asks_for_places() const {
        return posted_bills_.size() != 0 && follows(options_, Rule::bills_count_reach);
    }
    /// Has the next `settle` review the bills that make a kind, in all zones of a set.
    void touch(Kind kind, ReachableSet reachable = everywhere);
    void touch_wanted(ReachableSet reachable = everywhere);
    /// Call when a kind has become a shared variant.
    void note_variant(Kind kind);
    /// Call when a variant may pass other filters than it did.
    void note_aged(Kind kind);
    /// Call when a worker sleeps because the judge has refused it stacks or sites. From then on,
    /// `note_supply` has such workers ask again.
    void note_refusal() { has_refusals_ = true; }
    [[nodiscard]] bool has_refusals() const { return has_refusals_; }
    /// Whether more stock or room could make a sleeper take work that was ready before.
    [[nodiscard]] bool watches_supplies() const {
        return has_refusals_ || (in_kits_.size() != 0 && recipes_.has_overlaps());
    }
    /// Call while that holds, for a pile or a shelf that has more to offer.
    void note_supply(Slot bucket);

    /// Call when a step begins. It renews the first calls on what has arrived, and ends old ones.
    void note_arrivals(std::uint64_t now);
    [[nodiscard]] std::vector<Arrivals> arrivals() const;
    void restore_arrivals(const Arrivals& saved);

    /// Moves the buckets that those changes affect between the ready and the waiting lists.
    void settle();
    [[nodiscard]] bool is_settled() const {
        return changed_stocks_.empty() && touched_.empty() && doubted_.empty() &&
               !skills_.has_changed() && !have_bills_changed_;
    }
    /// Whether `settle` would leave a bucket of jobs or stacks on offer to the same workers.
    [[nodiscard]] bool is_as_due(const Bucket& bucket) const;

    /// Says that the sleepers of a queue may now find work.
    void contest(Slot queue);
    /// Fills `queues` with those, in a fixed order.
    void take_contested(std::pmr::vector<Slot>& queues);
    /// Says that a bucket has gained things that its queue's sleepers have not seen, or sleepers
    /// that have not seen the queue's work.
    void note_merge(Slot bucket);
    void mark_seen(Slot bucket) { buckets_[bucket].is_news = false; }
    /// Puts back the saved state of a bucket, into settled lists.
    void restore(Slot bucket, bool ready, NeedSet left_to_kits, bool is_news);

    const Bucket& operator[](Slot slot) const { return buckets_[slot]; }
    [[nodiscard]] const Queue& queue(Slot slot) const { return queues_[slot]; }
    [[nodiscard]] const Stock& stock(Slot slot) const { return stocks_[slot]; }
    [[nodiscard]] const Octrees& octrees() const { return octrees_; }
    [[nodiscard]] const Queue* find_queue(ReachableSet reachable, List list) const {
        const Slot* slot = queue_slots_.find({reachable, list});
        return slot != nullptr ? &queues_[*slot] : nullptr;
    }
    [[nodiscard]] const Stock* find_stock(ReachableSet reachable, Kind kind) const {
        const Slot* slot = stock_slots_.find(key_of(reachable, kind));
        return slot != nullptr ? &stocks_[*slot] : nullptr;
    }
    // These count a kind with its shared variants, but for those that say otherwise.
    [[nodiscard]] Units available(ReachableSet reachable, Kind kind) const;
    [[nodiscard]] Units available_exactly(ReachableSet reachable, Kind kind) const;
    [[nodiscard]] Units available(ReachableSet reachable, const KindMatch& match) const {
        return match.sum([&](Kind kind) { return available_exactly(reachable, kind); });
    }
    [[nodiscard]] Units unclaimed(Kind kind) const;
    [[nodiscard]] Units unclaimed_exactly(Kind kind) const;
    [[nodiscard]] Units coming(Kind kind) const;
    /// These two count only what an owner's workers may use.
    [[nodiscard]] Units unclaimed_for(Owner owner, Kind kind) const;
    [[nodiscard]] Units coming_for(Owner owner, Kind kind) const;
    [[nodiscard]] Units in_kits(Kind kind) const {
        return find_tally(kind) != nullptr ? find_tally(kind)->in_kits : 0;
    }
    [[nodiscard]] Units in_kits(Owner owner, Kind kind) const {
        return in_kits_.size() != 0 ? in_kits_.value_or(owned_key(owner, kind), 0) : 0;
    }
    /// Returns the needs that the kit of some worker might meet: one of this owner, or of any.
    [[nodiscard]] NeedSet needs_in_kits(const Recipe& recipe, std::optional<Owner> owner) const;
    /// Returns what a bill in a set of zone 0 counts of that.
    [[nodiscard]] Units coming(ReachableSet whole, Kind kind) const;
    [[nodiscard]] static Cargo cargo_of(const Bucket& pile) {
        const std::int64_t floor = pile.category.floor();
        return {pile.reachable, pile.category.kind(),
                floor == loose, floor,
                rooted,         pile.base_stock != no_slot ? pile.base_stock : pile.stock,
                pile.queue};
    }
    /// Returns the cargo of an order, which may be in no pile.
    [[nodiscard]] Cargo cargo_of(ReachableSet reachable, Kind kind, std::int64_t floor) const;
    [[nodiscard]] BestShelves best_shelves(const Cargo& cargo) const;
    [[nodiscard]] bool has_bills_for(Kind kind) const {
        return has_name(kind, [](const Tally& counts) { return !counts.bills.empty(); });
    }
    // These two count the bills that are not on offer too.
    [[nodiscard]] bool is_made_by_a_bill(Kind kind) const {
        return has_name(kind, [](const Tally& counts) { return counts.makers != 0; });
    }
    [[nodiscard]] bool is_used_by_a_bill(Kind kind) const {
        return has_name(kind, [](const Tally& counts) { return !counts.using_bills.empty(); });
    }
    /// Returns how many more runs it would take for a bill to have what it keeps, or what workers
    /// want.
    [[nodiscard]] Units runs_to_keep(const Recipe& bill, ReachableSet reachable) const;

    /// Returns the units that no first call could keep from any job.
    [[nodiscard]] Units available_to_all(ReachableSet reachable, Kind kind) const;
    /// Whether a few more claims could leave only what is kept.
    [[nodiscard]] bool is_kept_and_scarce(ReachableSet reachable, Kind kind) const;
    // Only one thread at a time may call these three.
    [[nodiscard]] FirstCall first_call_before(const Bucket& bucket, const KindMatch& match) const;
    [[nodiscard]] Units available_to(const Bucket& bucket, const KindMatch& match) const;
    /// Whether a bill is called for, but another would then be too, and turn its products back.
    [[nodiscard]] bool would_be_undone(const Bucket& bill) const;
    /// Returns the stock of zone 0 if there are first calls on it, and else null.
    [[nodiscard]] const Stock* contested_stock(ReachableSet reachable, Kind kind) const;

    /// Returns the buckets of the best rank at the end of a queue's `ready`, or of a part of that.
    [[nodiscard]] std::span<const Slot> best_run(std::span<const Slot> ready) const {
        const auto is_lower = [&](Slot bucket) {
            return buckets_[bucket].rank < buckets_[ready.back()].rank;
        };
        return {std::ranges::partition_point(ready, is_lower), ready.end()};
    }

    [[nodiscard]] bool has_sleepers() const { return sleeper_buckets_ != 0; }
    [[nodiscard]] bool has_picky_sleepers() const { return picky_buckets_ != 0; }
    /// Whether fewer things than that are in ready buckets.
    [[nodiscard]] bool offers_less_than(Units things) const;

    /// Calls `visit(slot)` for each bucket of jobs that need a stock's kind, in an order that no
    /// result may depend on.
    template <class Visit>
    void for_each_user(const Stock& stock, Visit visit) const {
        for_each_linked(watches_, stock.users, [&](Slot use) { visit(watches_[use].bucket); });
    }

    /// Calls `visit(slot)` for each bucket, in an order that no result may depend on.
    template <class Visit>
    void for_each(Visit visit) const {
        bucket_slots_.for_each([&](const BucketKey&, Slot slot) { visit(slot); });
    }

    /// Checks the lists against the stocks.
    void audit(detail::Findings& findings) const;
    /// Whether those are the units that are coming, by the key of their set and kind.
    [[nodiscard]] bool has_counted(const detail::FlatMap<SetKey, Units>& coming) const;

private:
    struct QueueKey {
        ReachableSet reachable{};
        List list{};

        [[nodiscard]] std::uint64_t hash() const {
            return detail::scramble(static_cast<std::uint64_t>(reachable) * detail::golden_ratio +
                                    static_cast<std::uint64_t>(list));
        }
        friend bool operator==(const QueueKey&, const QueueKey&) = default;
    };

    struct BucketKey {
        ReachableSet reachable{};
        Category category{};

        [[nodiscard]] std::uint64_t hash() const {
            return detail::scramble(static_cast<std::uint64_t>(reachable) * detail::golden_ratio +
                                    category.hash());
        }
        friend bool operator==(const BucketKey&, const BucketKey&) = default;
    };

    /// Puts a bucket on one of a stock's two lists.
    struct Watch {
        /// Has its bucket looked at whenever the stock falls, since not all of that would do.
        static constexpr Units never_enough = std::numeric_limits<Units>::max();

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

    /// Why a bill is called for: for its own stock, or by something that is short of its product.
    enum class Urge : std::uint8_t { none, keep, demand };

    /// Stops looking once it has found `enough`. With `after`, the recipe of another bill, it is as
    /// if that had taken its inputs and needed no more.
    [[nodiscard]] Urge urge_of(Slot bill, ReachableSet reachable, Urge enough,
                               Slot after = no_slot) const;
    /// Returns what is left of so many units once a recipe, if any, has had its share, and what is
    /// coming to the set has come.
    [[nodiscard]] Units left_after(Slot recipe, ReachableSet reachable, Kind kind,
                                   Units units) const;
    /// Adds to `asking_` the recipes that are short of a kind, but for the two of `urge_of`.
    void ask_users_of(Kind kind, ReachableSet reachable, Slot bill, Slot after) const;
    void list_undoers(Slot bill, Owner owner) const;

    void set_caller(Slot bucket, bool is_open);
    /// Has the next `settle` review what uses a stock of zone 0, in every zone.
    void review_calls(Slot whole);
    void review_calls_of(const Bucket& caller);
    void review_indirect_calls();
    void note_resized(const Bucket& bucket, Units old_size);
    [[nodiscard]] Units units_called(const Bucket& caller, Kind kind) const;
    [[nodiscard]] bool has_call(const Bucket& caller, const Bucket& rival, Kind kind) const;
    void add_lapse(Kind kind);

    Slot open_queue(ReachableSet reachable, List list);
    Slot open_stock(ReachableSet reachable, Kind kind);
    void close_stock_if_unused(Slot stock);
    void open_jobs(Slot bucket);
    void close_jobs(Slot bucket);
    void open_pile(Slot bucket);
    void close_pile(Slot bucket);
    [[nodiscard]] std::span<const Slot> from_first_open(std::span<const Slot> shelves,
                                                        const Cargo& cargo) const;
    void set_shelf(Slot bucket, bool is_open);
    void set_sleepers(Slot bucket, bool is_open);

    Tally& tally(Kind kind);
    [[nodiscard]] const Tally* find_tally(Kind kind) const {
        return static_cast<Slot>(kind) < tallies_.extent() ? &tallies_[static_cast<Slot>(kind)]
                                                           : nullptr;
    }
    /// Whether `test` holds for the tally of a kind, or of its base if it is shared.
    template <class Test>
    [[nodiscard]] bool has_name(Kind kind, Test test) const {
        bool found = false;
        kinds_.for_each_name(kind, [&](Kind name) {
            found = found || (find_tally(name) != nullptr && test(*find_tally(name)));
        });
        return found;
    }
    template <class Visit>
    void for_each_stock_of(Kind kind, Visit visit) {
        for_each_linked(stocks_, tally(kind).first_stock, visit);
    }
    /// Has the picky sleepers of its queue look at all of a bucket, if it is ready.
    void announce(Slot bucket);
    [[nodiscard]] Units available_to_all_by_name(ReachableSet reachable, Kind kind) const;
    [[nodiscard]] Verdict judge_with_kits(const Bucket& bucket, NeedSet missing) const;
    [[nodiscard]] bool takes_only_some(const Recipe& recipe, Kind kind) const;

    void note_change(Slot stock, bool rose, bool fell);
    void set_maker(Slot bucket, bool is_open);
    [[nodiscard]] std::span<const Slot> bills_for(ReachableSet whole, Kind kind) const;
    void review_bills();
    void review_touched(ReachableSet whole, Kind kind);
    void touch_inputs(const Bucket& bucket);
    [[nodiscard]] std::tuple<Rank, std::uint64_t, std::int64_t> order_of(Slot bucket) const;
    [[nodiscard]] Verdict judge(const Bucket& bucket) const;
    [[nodiscard]] bool is_wanted(const Bucket& bill) const;
    void review(Slot bucket);
    void review_watchers(Slot stock);
    void set_state(Slot bucket, Verdict verdict);
    void set_ready(Slot bucket, bool ready);
    /// Puts a bucket on `list` of every stock that `needs` accept, and returns the first watch.
    Slot watch(Slot bucket, NeedSet needs, Slot Stock::* list);
    void unwatch(Slot first_watch, Slot Stock::* list);
    [[nodiscard]] bool has_work_for_sleepers(const Queue& queue) const;

    const BoardOptions& options_;
    const Recipes& recipes_;
    const KindTable& kinds_;
    SkillCounts& skills_;
    const Wants& wants_;
    Octrees octrees_;
    Pool<Queue> queues_;
    Pool<Bucket> buckets_;
    Pool<Stock> stocks_;
    Pool<Watch> watches_;
    Pool<Tally> tallies_;  ///< By kind.
    detail::FlatMap<QueueKey, Slot> queue_slots_;
    detail::FlatMap<SetKey, Slot> stock_slots_;
    detail::FlatMap<BucketKey, Slot> bucket_slots_;
    std::int64_t sleeper_buckets_ = 0;
    std::uint32_t picky_buckets_ = 0;

    std::pmr::vector<Slot> changed_stocks_;
    // These three are of keys of a kind in a set of zone 0.
    detail::FlatMap<SetKey, Units> coming_;
    std::pmr::vector<SetKey> touched_;
    detail::FlatMap<SetKey, bool> is_touched_;

    detail::FlatMap<OwnedKey, Units> coming_to_owners_;
    detail::FlatMap<OwnedKey, Units> in_kits_;
    bool has_refusals_ = false;
    std::pmr::vector<Slot> contested_;
    std::pmr::vector<Slot> doubted_;
    std::pmr::vector<Slot> under_review_;
    detail::FlatMap<Slot, std::int64_t> posted_bills_;  ///< By recipe.
    std::pmr::vector<Kind> recounted_;
    std::pmr::vector<std::pair<std::uint64_t, Kind>> lapses_;  ///< A heap. Some have been renewed.
    std::int64_t contested_stocks_ = 0;
    bool have_bills_changed_ = false;
    Zone last_zone_{};  ///< The highest that has had a stock.
    // Scratch, of recipes.
    mutable std::pmr::vector<Slot> asking_;
    mutable std::pmr::vector<Slot> undoers_;
    mutable std::pmr::vector<std::pair<Slot, Units>> fed_;
    mutable std::uint64_t visits_ = 0;
    /// Kinds that a need has accepted as one of several. Making one may satisfy a bill for
    /// another.
    std::pmr::vector<Kind> interchangeable_;
};

}  // namespace throng::jobs
