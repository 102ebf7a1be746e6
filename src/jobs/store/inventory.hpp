// Stacks, sites and the claims on them. Keeps the index in step with what is unclaimed.
#pragma once

#include <deque>
#include "index/index.hpp"
#include "model/backoff_table.hpp"
#include "model/job_lists.hpp"
#include "store/id_map.hpp"
#include "throng/core/detail/findings.hpp"
#include "throng/jobs/batches.hpp"

namespace throng::jobs {

struct WorkerRecord;
class WorkerStore;

/// In the order in which a worker's claims follow each other, but that what it takes from its kit
/// comes first.
enum class Claimed : std::uint8_t {
    units,    ///< To fetch from a stack.
    room,     ///< In a site.
    fixture,  ///< Units of a fixed stack, until the assignment ends.
    loan,     ///< Tools of the kind `target`, which count as coming until the assignment ends.
    kit,      ///< Units in the worker's own kit.
};

/// What belongs to one worker.
struct Claim {
    detail::Hook hook{};  ///< Among the claims on the target, the latest first.
    Slot target = no_slot;
    Slot worker = no_slot;
    Units quantity = 0;
    Slot next = no_slot;  ///< Of the same worker, in the order of use.
    Claimed what = Claimed::units;
    bool tool = false;
    Kind kind{};  ///< What it is for, if it is on room or on a kit.

    [[nodiscard]] bool is_on_stack() const {
        return what == Claimed::units || what == Claimed::fixture;
    }
};

struct alignas(32) StackRecord {
    StackId id{};
    Position at{};
    Kind kind{};
    bool fixed = false;
    bool forbidden : 1 = false;
    bool resting : 1 = false;
    bool is_placed : 1 = false;  ///< It is in the list of its chunk.
    bool offered_loose : 1 = false;
    bool is_news : 1 = false;  ///< Picky sleepers have yet to be asked about it.
    bool is_left : 1 = false;  ///< Porters leave it for now, since a job is about to use it.
    bool was_left : 1 = false;
    Units quantity = 0;  ///< 0 once it is removed.
    Units claimed = 0;
    Slot first_claim = no_slot;
    Slot site = no_slot;
    detail::Hook hook{};  ///< Among the stacks in that site.
    Units offered = 0;    ///< As the index has it.
    Listings piles{};
    UserData user{};
    std::uint8_t passed_over = 0;  ///< How often it has been found loose since it was last claimed.
    Slot in_kind = no_slot;        ///< Of a variant: its place among the stacks of that.

    /// What may be claimed now.
    [[nodiscard]] Units unclaimed() const {
        return forbidden || resting ? 0 : std::max<Units>(quantity - claimed, 0);
    }
};

struct SiteRecord {
    SiteId id{};
    Position at{};
    Slot accepts = no_slot;
    Units capacity = 0;  ///< 0 once it is removed.
    std::int32_t priority = 0;
    /// The base kind that it holds or is promised to, unless it is mixed. Others in it are loose.
    std::optional<Kind> kind{};
    bool resting = false;
    /// One of its stacks lies in another partition, so no batch may change it in parallel.
    bool is_spread = false;
    bool is_topped_up = false;  ///< It has been full, and has had no room for a load since.
    bool mixed = false;
    Owner owner{};
    FilterId filter = FilterId::any;
    Units held = 0;
    Units unreported = 0;  ///< Of `held`: what haulers have stored, and the game has yet to add.
    Units excess = 0;      ///< Unclaimed units beyond its capacity. They are loose too.
    Units claimed = 0;
    Slot first_claim = no_slot;
    Slot first_stack = no_slot;
    Listings shelves{};

    [[nodiscard]] Units room() const { return capacity - held - claimed; }
    [[nodiscard]] bool is_open() const { return room() > 0 && !resting; }
};

/// Changing a fact can leave a target with more claims than it can meet. The caller then revokes
/// the assignments that `overdrawn` names, since that takes more than the inventory.
///
/// `attach`, `pick_up` and `put_down` write only the partition of their target.
class Inventory {
public:
    Inventory(const BoardOptions& options, Index& index, Journals& journals, Recipes& recipes,
              KindTable& kinds, BackoffTable& backoffs, Memory* memory);

    [[nodiscard]] Slot find(StackId id) const { return stack_slots_.find(id); }
    [[nodiscard]] Slot find(SiteId id) const { return site_slots_.value_or(id, no_slot); }
    [[nodiscard]] const StackRecord& stack(Slot slot) const { return stacks_[slot]; }
    [[nodiscard]] const SiteRecord& site(Slot slot) const { return sites_[slot]; }
    [[nodiscard]] const Claim& claim(Slot slot) const { return claims_[slot]; }

    [[nodiscard]] StackView view(Slot stack) const;
    [[nodiscard]] std::size_t stack_count() const { return stacks_.size(); }
    /// Whether changing a claim's target writes only the partition of the target's own tile.
    [[nodiscard]] bool is_local(Claimed what, Slot target) const {
        const Slot site = what == Claimed::room ? target : stacks_[target].site;
        return site == no_slot || !sites_[site].is_spread;
    }
    void prefetch_stack(Slot slot) const { stacks_.prefetch(slot); }
    void prefetch_site(Slot slot) const { sites_.prefetch(slot); }
    void prefetch_claim(Slot slot) const { claims_.prefetch(slot); }
    void prefetch_target(const Claim& claim) const {
        if (claim.what == Claimed::room) prefetch_site(claim.target);
        if (claim.is_on_stack()) prefetch_stack(claim.target);
    }
    /// Asks for the site or the stack, and the claim, that a change to a stack or a site also
    /// reads.
    void prefetch_neighbours(Thing thing, Slot target) const {
        const bool is_site = thing == Thing::site;
        const Slot other = is_site ? sites_[target].first_stack : stacks_[target].site;
        const Slot claim = is_site ? sites_[target].first_claim : stacks_[target].first_claim;
        if (other != no_slot) is_site ? prefetch_stack(other) : prefetch_site(other);
        if (claim != no_slot) prefetch_claim(claim);
    }
    void prefetch(StackId id) const { stack_slots_.prefetch(id); }

    /// Follow each of these three with `update_stack`.
    Slot add_stack(StackId id, Position at, Kind kind, bool fixed);
    void move_stack(Slot stack, Position at);
    void forbid(Slot stack, bool forbidden);
    void update_stack(Slot stack, Units quantity, Slot site);
    void set_user(Slot stack, const UserData& user) { stacks_[stack].user = user; }
    /// See `Board::add_items`. It leaves some of its sites overdrawn.
    void add_items(std::span<const Deposit> deposits, std::span<Deposited> results,
                   FunctionRef<UserData(std::size_t)> user_of, BatchRunner& batch);
    /// Moves units, with the latest claims if the unclaimed are too few. It removes no stack.
    void transfer(Slot from, Slot to, Units quantity);
    /// Nothing claims it.
    void remove_stack(Slot stack);

    Slot add_site(SiteId id, Position at);
    /// Nothing claims it if it moves or `mixed` changes.
    void update_site(Slot site, const Site& terms, Slot accepts, FilterId filter);
    /// Nothing claims it.
    void remove_site(Slot site);

    /// The worker with the latest claim, if the claims exceed the stock or the room.
    [[nodiscard]] Slot overdrawn(const StackRecord& stack) const;
    [[nodiscard]] Slot overdrawn(const SiteRecord& site) const;

    /// Returns a slot for `attach` to fill.
    Slot new_claim() {
        Slot slot = no_slot;
        claims_.acquire_unset({&slot, 1});
        return slot;
    }
    /// Makes a claim on a stack or on room for a kind.
    void attach(Slot slot, const Claim& claim, Kind kind);
    void chain(Slot claim, Slot next) { claims_[claim].next = next; }
    /// Puts a claim at the end of a chain, and returns the chain.
    Slot append(Slot first, Slot claim);
    /// Adds to a claim on room.
    void widen(Slot claim, Units quantity);
    /// Returns the claim in a chain that is on a site for a kind, or `no_slot`.
    [[nodiscard]] Slot find_room(Slot first, Slot site, Kind kind) const;

    /// These put a claim before `next`, and return it.
    Slot claim_units(Slot worker, Slot stack, Units quantity, Slot next, bool tool = false);
    Slot lend(Slot worker, Slot stack, Units quantity, Slot next);
    Slot claim_kit(Slot worker, Amount items, Slot next, bool tool);
    /// `first` is `no_slot` or a chain of claims on room, which this adds to. Returns the chain.
    Slot claim_room(Slot worker, Slot site, Kind kind, Units quantity, Slot first);
    /// Takes that much room for a kind off a chain of claims, from its end. Returns what it could
    /// not.
    Units give_up_room(Slot& first, Kind kind, Units quantity);
    /// Of a claim and those that follow it.
    void hand_over(Slot claim, Slot worker) {
        for (; claim != no_slot; claim = claims_[claim].next) claims_[claim].worker = worker;
    }
    /// These return the claim that the worker uses next.
    Slot release(Slot claim);
    Slot pick_up(Slot claim, Units quantity);
    Slot put_down(Slot claim);

    /// Visits what is being hauled, and the tools and fixed stacks in use.
    void for_each_coming(Coming::Visit visit) const;
    [[nodiscard]] Position lent_from(Slot loan) const { return lent_from_.value_or(loan, {}); }

    /// Whether there is a stack of a kind, or of any of its variants.
    [[nodiscard]] bool has_stacks_of(Kind kind) const {
        const auto index = static_cast<std::size_t>(kind);
        return index < stack_counts_.size() && stack_counts_[index] != 0;
    }
    /// Returns the stacks of exactly one kind, by id. For a base kind it reads all.
    [[nodiscard]] std::pmr::vector<Slot> stacks_of(Kind kind) const;
    /// Lists a variant's stacks anew, once it has aged. Returns whether any lies in a site.
    bool review_kind(Kind kind);
    [[nodiscard]] bool has_forbidden(Kind kind) const { return forbidden_.value_or(kind, 0) > 0; }
    [[nodiscard]] bool accepts(const SiteRecord& site, Kind kind) const {
        return recipes_.accepts(site.accepts, kinds_.base_of(kind)) && suits(site, kind);
    }
    /// Whether a stack of this kind in the site is stored there, and takes up its room.
    [[nodiscard]] bool holds(const SiteRecord& site, Kind kind) const {
        return site.mixed ? accepts(site, kind)
                          : site.kind == kinds_.base_of(kind) && suits(site, kind);
    }
    /// Whether no other kind has taken the site.
    [[nodiscard]] bool has_place_for(const SiteRecord& site, Kind kind) const {
        return !site.kind || site.kind == kinds_.base_of(kind);
    }
    [[nodiscard]] bool has_accepted_stack(const SiteRecord& site) const;
    /// Returns the priority of the site that a stack is stored in, or `loose`.
    [[nodiscard]] std::int64_t stored_priority(const StackRecord& stack) const;
    /// How much of a stack may be hauled to a site of this priority.
    [[nodiscard]] Units haulable(const StackRecord& stack, std::int32_t priority) const;

    /// Whether it is counted where the map now says.
    [[nodiscard]] bool is_current(const StackRecord& stack) const;
    [[nodiscard]] bool is_current(const SiteRecord& site) const;
    /// Lists it anew, after the map changed under it.
    void relist_stack(Slot stack);
    void relist_site(Slot site);
    void set_news(Slot stack, bool is_news) { stacks_[stack].is_news = is_news; }
    /// Keeps porters off a stack for a while, which `end_leaving` ends. Call that once a step.
    void leave_in_place(Slot stack);
    void end_leaving();

    void set_passed_over(Slot stack, std::uint8_t times) { stacks_[stack].passed_over = times; }
    /// After its backoff or a danger there began or ended.
    void review_stack(Slot stack);
    void review_site(Slot site);
    /// Whether a job could claim a unit of it.
    [[nodiscard]] bool is_free_station(StackId id) const {
        const Slot slot = find(id);
        return slot != no_slot && stacks_[slot].fixed && stacks_[slot].unclaimed() > 0;
    }
    /// The fixed stacks for which that may have changed. The caller clears it.
    std::pmr::vector<StackId>& changed_stations() { return changed_stations_; }
    /// The sites that `add_items` or `review_kind` has overdrawn. The caller clears it.
    std::pmr::vector<Slot>& overdrawn_sites() { return overdrawn_sites_; }
    /// Catches up with deliveries that the game has not followed with `set_stack`.
    void settle();

    /// Does a chore that this has noted, and then `end_chores` what is quicker for all at once.
    void do_chore(const Chore& chore);
    void end_chores(BatchRunner& batch) { stack_slots_.erase_leaving(batch); }

    struct Census {
        std::size_t claims = 0;
        std::size_t loans = 0;  ///< The claims that are on no stack or site.
    };
    Census audit(detail::Findings& findings, Index::Audit& listings) const;
    [[nodiscard]] std::uint64_t hash(FunctionRef<WorkerId(Slot)> worker_id) const;
    [[nodiscard]] auto stacks_by_id() const { return stack_slots_.sorted(); }
    void save(detail::SaveWriter& out, const detail::Frozen<WorkerRecord>& workers) const;
    void load(detail::Reader& in, WorkerStore& workers);

private:
    [[nodiscard]] Record record_of_stack(Slot slot) const;
    [[nodiscard]] Record record_of_site(Slot slot) const;
    [[nodiscard]] std::int64_t floor_of(const StackRecord& stack) const;
    [[nodiscard]] std::optional<Kind> kind_of(const SiteRecord& site) const;
    [[nodiscard]] Units sum_of_claims(Slot first, std::size_t& count) const;
    [[nodiscard]] Listed listed_stack(Slot slot);
    [[nodiscard]] Listed listed_site(Slot slot);
    [[nodiscard]] std::optional<Offer> offer_of(const StackRecord& stack) const;
    [[nodiscard]] std::optional<Offer> offer_of(const SiteRecord& site) const;
    [[nodiscard]] Slot site_at(Position at) const;
    void open_deposit(const Deposit& deposit, Slot spare, Deposited& result);
    void deposit(const Deposit& deposit, Deposited& result);
    void count_coming(Position at, Kind kind, Units quantity) {
        index_.coming.add({at}, kind, kinds_.owner_of(kind), quantity);
    }
    /// Whether a kind passes the site's filter, and is no other owner's.
    [[nodiscard]] bool suits(const SiteRecord& site, Kind kind) const {
        return kinds_.passes(site.filter, kind) &&
               (site.owner == Owner{} || may_use(site.owner, kinds_.owner_of(kind)));
    }
    void count_stack(Slot stack, Kind kind, bool is_added);
    void note_offered(Position at, Chore::Type type, Slot slot) {
        if (index_.buckets.watches_supplies()) journals_.note(at, type, slot);
    }
    void load_site(detail::Reader& in);
    Slot load_claim(detail::Reader& in, const WorkerRecord& worker, Slot slot);
    void count_offered(StackRecord& stack, Units offered);
    void put_in_site(Slot stack, Slot site);
    void refresh(Slot stack);
    void refresh_site(Slot site);
    void review_top_up(SiteRecord& site) const;
    void offer(Slot stack);
    void take_off_map(Slot stack);

    void forget(Slot claim);
    void load_stack(detail::Reader& in);
    void load_claims(detail::Reader& in, WorkerStore& workers);

    const BoardOptions& options_;
    Index& index_;
    Journals& journals_;
    Recipes& recipes_;
    KindTable& kinds_;
    BackoffTable& backoffs_;
    SavedPool<StackRecord> stacks_;
    SavedPool<SiteRecord> sites_;
    SavedPool<Claim> claims_;
    IdReader<StackRecord> stack_ids_{stacks_};
    IdReader<SiteRecord> site_ids_{sites_};
    IdMap<StackId> stack_slots_;
    detail::FlatMap<SiteId, Slot> site_slots_;
    detail::FlatMap<Slot, Position> lent_from_;      ///< Where the tools of each loan lay.
    detail::FlatMap<Kind, std::int64_t> forbidden_;  ///< How many stacks are.
    std::pmr::vector<std::uint32_t>
        stack_counts_;  ///< By kind. A base counts those of its variants.
    JobLists<Kind> variant_stacks_;
    std::pmr::deque<std::pair<std::uint64_t, StackId>> left_until_;  ///< The earliest first.
    std::pmr::vector<SiteId> delivered_to_;
    std::pmr::vector<StackId> changed_stations_;
    bool has_spread_sites_ = false;  ///< Once there has been one, `add_items` keeps to one thread.
    std::pmr::vector<Slot> overdrawn_sites_;
    std::pmr::vector<Slot> spare_stacks_;  ///< For `add_items`.
};

}  // namespace throng::jobs
