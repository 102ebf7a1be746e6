// Assignments, from the claims that open one to the report or revocation that ends it.
#pragma once

#include "search.hpp"

namespace throng::jobs {

/// An assignment is a job and a chain of claims. Its steps are derived from those as they come, so
/// a thousand trips to one stack cost no more memory than one.
class Tickets {
public:
    Tickets(Ledger& ledger, Memory* memory) : ledger_(ledger), revoked_(memory) {}

    /// Claims all that the proposal names. It must still stand.
    Step open(const Proposal& proposal);
    Progress report(Ticket ticket);
    void prefetch(std::span<const Ticket> tickets) const;
    std::size_t steps(Ticket ticket, std::span<Step> out) const;

    /// Takes a worker off duty, and frees whatever it has claimed.
    void dismiss(Slot worker);
    /// The same, for a reason that the game has yet to hear of.
    void revoke(Slot worker);
    std::optional<WorkerId> take_revoked();

    struct Census {
        std::size_t claims = 0;
        std::size_t jobs = 0;
    };
    Census audit(detail::Findings& findings) const;
    /// Of every worker, with its assignment.
    [[nodiscard]] std::uint64_t hash() const;

private:
    /// How far an assignment has come.
    struct Cursor {
        Slot claim = no_slot;
        Units fetched = 0;  ///< Of that claim.
        Units load = 0;
    };

    [[nodiscard]] bool is_current(Ticket ticket) const;
    [[nodiscard]] Step step_at(const WorkerRecord& worker, Cursor cursor) const;
    [[nodiscard]] Step current_step(Slot worker) const;
    Step issue(Slot worker);

    Ledger& ledger_;
    std::pmr::vector<WorkerId> revoked_;
    std::size_t next_revoked_ = 0;
};

}  // namespace throng::jobs
