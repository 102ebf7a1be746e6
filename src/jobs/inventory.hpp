// Stacks, sites and the claims on them. Keeps the index in step with what is unclaimed.
#pragma once

#include "index.hpp"
#include "setbacks.hpp"
#include "throng/core/detail/findings.hpp"

namespace throng::jobs {

class Crew;

/// In the order in which a worker's claims follow each other.
enum class Claimed : std::uint8_t {
    units,    ///< To fetch from a stack.
    room,     ///< In a site.
    fixture,  ///< Units of a fixed stack, until the assignment ends.
    loan,     ///< Tools of the kind `target`, which count as coming until the assignment ends.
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

    [[nodiscard]] bool is_on_stack() const {
        return what == Claimed::units || what == Claimed::fixture;
    }
};

struct StackRecord {
    StackId id{};
    Position at{};
    Kind kind{};
    bool fixed = false;
    bool forbidden : 1 = false;
    bool resting : 1 = false;
    Units quantity = 0;
    Units claimed = 0;
    Slot first_claim = no_slot;
    Slot site = no_slot;
    detail::Hook hook{};  ///< Among the stacks in that site.
    Units offered = 0;    ///< As the index has it.
    Listings piles{};

    /// What may be claimed now.
    [[nodiscard]] Units unclaimed() const {
        return forbidden || resting ? 0 : std::max<Units>(quantity - claimed, 0);
    }
};

struct SiteRecord {
    SiteId id{};
    Position at{};
    Slot accepts = no_slot;
    Units capacity = 0;
    std::int32_t priority = 0;
    /// What it holds or is promised to. Other kinds that lie in it are loose.
    std::optional<Kind> kind{};
    bool resting = false;
    Units held = 0;
    Units excess = 0;  ///< Unclaimed units beyond its capacity. They are loose too.
    Units claimed = 0;
    Slot first_claim = no_slot;
    Slot first_stack = no_slot;
    Listings shelves{};

    [[nodiscard]] Units room() const { return capacity - held - claimed; }
    [[nodiscard]] bool is_open() const { return room() > 0 && !resting; }
};

/// Changing a fact can leave a target with more claims than it can meet. The caller then revokes
/// the assignments that `overdrawn` names, since that takes more than the inventory.
class Inventory {
public:
    Inventory(Index& index, Places& places, Recipes& recipes, Setbacks& setbacks, Memory* memory);

    [[nodiscard]] Slot find(StackId id) const { return stack_slots_.value_or(id, no_slot); }
    [[nodiscard]] Slot find(SiteId id) const { return site_slots_.value_or(id, no_slot); }
    [[nodiscard]] const StackRecord& stack(Slot slot) const { return stacks_[slot]; }
    [[nodiscard]] const SiteRecord& site(Slot slot) const { return sites_[slot]; }
    [[nodiscard]] const Claim& claim(Slot slot) const { return claims_[slot]; }

    void prefetch_stack(Slot slot) const { stacks_.prefetch(slot); }
    void prefetch_site(Slot slot) const { sites_.prefetch(slot); }
    void prefetch_claim(Slot slot) const { claims_.prefetch(slot); }
    void prefetch_target(const Claim& claim) const {
        if (claim.what == Claimed::room) prefetch_site(claim.target);
        if (claim.is_on_stack()) prefetch_stack(claim.target);
    }
    void prefetch(StackId id) const { stack_slots_.prefetch(id); }

    /// Follow each of these three with `update_stack`.
    Slot add_stack(StackId id, Position at, Kind kind, bool fixed);
    void move_stack(Slot stack, Position at);
    void forbid(Slot stack, bool forbidden);
    void update_stack(Slot stack, Units quantity, Slot site);
    /// Moves units, with the latest claims if the unclaimed are too few. It removes no stack.
    void transfer(Slot from, Slot to, Units quantity);
    /// Nothing claims it.
    void remove_stack(Slot stack);

    Slot add_site(SiteId id, Position at);
    /// Nothing claims it if it moves, or stops accepting its kind.
    void update_site(Slot site, Position at, Slot accepts, Units capacity, std::int32_t priority);
    /// Nothing claims it.
    void remove_site(Slot site);

    /// The worker with the latest claim, if the claims exceed the stock or the room.
    [[nodiscard]] Slot overdrawn(const StackRecord& stack) const;
    [[nodiscard]] Slot overdrawn(const SiteRecord& site) const;

    /// These put a claim before `next`, and return it.
    Slot claim_units(Slot worker, Slot stack, Units quantity, Slot next, bool tool = false);
    Slot lend(Slot worker, Kind kind, Units quantity, Slot next);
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

    [[nodiscard]] bool has_forbidden(Kind kind) const { return forbidden_.value_or(kind, 0) > 0; }
    /// How much of a stack may be hauled to a site of this priority.
    [[nodiscard]] Units haulable(const StackRecord& stack, std::int32_t priority) const;

    /// After the map changed under it.
    void relist_stack(Slot stack);
    void relist_site(Slot site);
    /// After its setback began or ended.
    void review_stack(Slot stack);
    void review_site(Slot site);
    /// Whether a job could claim a unit of it.
    [[nodiscard]] bool is_free_station(StackId id) const {
        const Slot slot = find(id);
        return slot != no_slot && stacks_[slot].fixed && stacks_[slot].unclaimed() > 0;
    }
    /// The fixed stacks for which that may have changed. The caller clears it.
    std::pmr::vector<StackId>& changed_stations() { return changed_stations_; }
    /// Catches up with deliveries that the game has not followed with `set_stack`.
    void settle();

    struct Census {
        std::size_t listings = 0;
        std::size_t claims = 0;
        std::size_t loans = 0;  ///< The claims that are on no stack or site.
        std::size_t things = 0;
    };
    Census audit(detail::Findings& findings) const;
    [[nodiscard]] std::uint64_t hash(FunctionRef<WorkerId(Slot)> worker_id) const;
    [[nodiscard]] auto stacks_by_id() const { return stack_slots_.sorted(); }
    void save(detail::Writer& out, const Crew& crew) const;
    void load(detail::Reader& in, Crew& crew);

private:
    [[nodiscard]] Record record_of_stack(Slot slot) const;
    [[nodiscard]] Record record_of_site(Slot slot) const;
    [[nodiscard]] std::int64_t floor_of(const StackRecord& stack) const;
    [[nodiscard]] std::optional<Kind> kind_of(const SiteRecord& site) const;
    [[nodiscard]] Units sum_of_claims(Slot first, std::size_t& count) const;
    [[nodiscard]] bool is_listed_right(const StackRecord& stack) const;
    void refresh(Slot stack);
    void refresh_site(Slot site);
    void offer(Slot stack);
    void withdraw(Slot stack);
    void unshelve(Slot site);
    void forget(Slot claim);
    void load_stack(detail::Reader& in);
    void load_claims(detail::Reader& in, Crew& crew);

    Index& index_;
    Places& places_;
    Recipes& recipes_;
    Setbacks& setbacks_;
    Pool<StackRecord> stacks_;
    Pool<SiteRecord> sites_;
    Pool<Claim> claims_;
    detail::FlatMap<StackId, Slot> stack_slots_;
    detail::FlatMap<SiteId, Slot> site_slots_;
    detail::FlatMap<Kind, std::int64_t> forbidden_;  ///< How many stacks are.
    std::pmr::vector<SiteId> delivered_to_;
    std::pmr::vector<StackId> changed_stations_;
};

}  // namespace throng::jobs
