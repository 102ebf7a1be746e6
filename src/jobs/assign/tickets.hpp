// Assignments, from the claims that open one to the report or revocation that ends it.
#pragma once

#include "assign/bid_table.hpp"
#include "assign/takeover_tracker.hpp"
#include "search/extra_stacks.hpp"

namespace throng::jobs {

/// An assignment is a job and a chain of claims. Its steps are derived from those as they come, so
/// a thousand trips to one stack cost no more memory than one.
class Tickets {
public:
    Tickets(BoardData& data, Memory* memory)
        : data_(data), takeovers_(data, memory), changed_(memory) {}

    /// Claims all that the proposal names. It must still stand.
    Step open(const Proposal& proposal);
    /// Bids for all that a proposal names, if claiming that concerns nothing else.
    void bid_for(const Proposal& proposal, Slot bidder, BidTable& bids) const;
    /// Opens the assignment whose bids have been awarded. It writes only the worker and its claims.
    Step open_awarded(const Proposal& proposal, Slot bidder, const BidTable& bids);
    /// Claims stacks for the worker's own use, and what its kit has for a recipe, if there is one.
    /// It is off duty.
    Step reserve(Slot worker, std::span<const Take> takes, const Recipe* recipe);
    /// Has a worker that is off duty haul what it is told to. `room` is its claim on the site.
    Step open_ordered_haul(Slot worker, Take load, Slot room);
    /// Has a worker that is not busy carry one load to a job, which waits for that.
    Step open_supply_run(Slot worker, Slot job, std::span<const Take> takes);
    /// Gives the assignment of `from`, as it was opened, to the worker `to`, whose own is passed on
    /// likewise. The ticket of `to` stays the same.
    Step hand_over(const WorkerRecord& from, Slot to);
    /// Likewise to a worker that has none. `from` is left off duty, and the game is not told.
    Step pass_on(Slot from, Slot to);
    /// Does the same, and revokes `from`.
    Step take_over(Slot from, Slot to);

    Progress report(Ticket ticket);
    Progress report_round(Ticket ticket);
    [[nodiscard]] bool is_current(Ticket ticket) const;
    /// Makes the changes of a step that is done. Returns whether the assignment goes on, and then
    /// `issue` must follow.
    bool apply(Slot worker, const Step& done);
    /// Whether `apply` has left a hauler with nothing more to fetch.
    [[nodiscard]] bool may_gather(Slot worker, const Step& done) const;
    void claim_extra_stack(Slot hauler, ExtraStack extra);
    /// Gives a busy worker a new ticket, and returns its step.
    Step issue(Slot worker);
    std::optional<Units> advance(Ticket ticket, Units work);
    Progress skip(Ticket ticket);
    bool decline(Ticket ticket);
    bool avoid(Ticket ticket, std::uint32_t steps);
    bool put_off(Ticket ticket, std::uint32_t steps);
    /// Moves a worker's next fetch to another stack of its kind, if that still has enough.
    void fetch_instead(Slot worker, Slot stack);
    /// Takes a claim from the haul that has it.
    void overrule_haul(Slot claim);
    void prefetch(std::span<const Ticket> tickets) const;
    std::size_t steps(Ticket ticket, std::span<Step> out) const;
    /// Of a busy worker.
    [[nodiscard]] Step current_step(Slot worker) const;

    /// Whether a busy worker has the type and the skill for its work, or needs none.
    [[nodiscard]] bool is_qualified(Slot worker) const;

    /// Whether a worker's kit has all that it has claimed of that, and its owner may have the rest.
    [[nodiscard]] bool may_keep_claims(Slot worker) const;
    /// Revokes the hauls that no longer fit in `Inventory::overdrawn_sites`, and clears that.
    void revoke_overdrawn_sites();

    /// Takes a worker off duty, and frees whatever it has claimed.
    void dismiss(Slot worker);
    /// The same, for a reason that the game has yet to hear of.
    void revoke(Slot worker, ChangeCause cause = ChangeCause::facts);
    /// Revokes a helper that its job no longer lists.
    void release_helper(Slot helper);
    /// Revokes the supply runs to a job, and has it wait for no other.
    void call_off_supplies(Slot job, ChangeCause cause = ChangeCause::facts);
    /// Does that, and revokes its workers.
    void clear_job(Slot job, ChangeCause cause = ChangeCause::facts);
    /// Replaces its ticket, because the step is no longer the same.
    void redirect(Slot worker, ChangeCause cause = ChangeCause::facts);
    std::optional<Change> take_change();

    TakeoverTracker& takeovers() { return takeovers_; }

    struct Census {
        std::size_t claims = 0;
        std::size_t loans = 0;
        std::size_t workers_on_jobs = 0;
    };
    Census audit(detail::Findings& findings) const;
    /// Of every worker, with its assignment.
    [[nodiscard]] std::uint64_t hash() const;
    void save(detail::SaveWriter& out) const;
    void load(detail::Reader& in);

private:
    /// How far an assignment has come.
    struct Cursor {
        Slot claim = no_slot;
        Units fetched = 0;  ///< Of that claim.
        Units load = 0;
        Units units = 0;  ///< In the load.
        Position at{};
    };

    [[nodiscard]] Cursor cursor_of(Slot worker) const;
    [[nodiscard]] bool ignores_carry(const WorkerRecord& worker) const;
    [[nodiscard]] Step step_at(const WorkerRecord& worker, const Cursor& cursor) const;

    /// With a recipe, it also claims what the worker's kit has for that.
    void claim_all(Slot slot, std::span<const Take> takes, const Recipe* recipe = nullptr);
    void claim_kit(Slot slot, const Recipe& recipe, bool tools);
    void finish(Slot slot);
    void release_helpers(Slot job);
    void notify(Slot slot, ChangeCause cause);
    /// Returns what to answer instead, if a step that is reported must not be applied.
    std::optional<Progress> intercept(Slot slot, const Step& done);

    BoardData& data_;
    TakeoverTracker takeovers_;
    /// From `next_changed_` on. Some have been dealt with.
    std::pmr::vector<std::pair<Slot, ChangeCause>> changed_;
    std::size_t next_changed_ = 0;
};

/// Where a step goes. Empty for a `use` on the spot.
std::optional<Subject> subject_of(const Step& step);

}  // namespace throng::jobs
