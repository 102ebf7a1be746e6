// Takeover: the assignments whose workers are still far from their first step.
#pragma once

#include "search.hpp"

namespace throng::jobs {

class Journeys {
public:
    Journeys(Ledger& ledger, Memory* memory) : ledger_(ledger), entries_(memory) {}

    /// Lists a new assignment, if it is of a sort that can be taken over.
    void begin(const Step& first);
    /// Its worker has arrived, given up or come near.
    void end(Slot worker) {
        if (ledger_.crew[worker].exposed) unlist(worker);
    }
    void moved(Slot worker);
    /// Where its first step is, if it is listed.
    [[nodiscard]] std::optional<Position> goal_of(Slot worker) const;
    void list(Slot worker, Position goal);

    /// The worker whose assignment the proposal's worker should take instead, or `no_slot`.
    [[nodiscard]] Slot find_better(const Proposal& own) const;
    [[nodiscard]] std::size_t size() const { return entries_.size(); }

private:
    struct Entry {
        Slot queue = no_slot;
        Record record{};  ///< The worker, at its first step.
    };

    void unlist(Slot worker);
    /// Empty if `taker` cannot or would not do the assignment of `holder`.
    [[nodiscard]] std::optional<Rank> rank_for(const WorkerRecord& taker, const Trade& trade,
                                               const WorkerRecord& holder) const;

    Ledger& ledger_;
    detail::FlatMap<Slot, Entry> entries_;
};

}  // namespace throng::jobs
