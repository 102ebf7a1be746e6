// Takeover: the assignments whose workers are still far from their first step.
#pragma once

#include "search/job_search.hpp"

namespace throng::jobs {

class TakeoverTracker {
public:
    TakeoverTracker(BoardData& data, Memory* memory)
        : data_(data), octrees_(memory), trees_(memory), entries_(memory) {}

    /// Lists a new assignment, if it is of a sort that can be taken over.
    void begin(const Step& first);
    /// Its worker has arrived, given up or come near.
    void end(Slot worker) {
        if (data_.workers[worker].exposed) unlist(worker);
    }
    void moved(Slot worker);
    /// Returns each worker that is listed, at its first step, in no order.
    [[nodiscard]] std::vector<Record> journeys() const;
    void list(Slot worker, Position goal);

    /// The worker whose assignment the proposal's worker should take instead, or `no_slot`.
    [[nodiscard]] Slot find_better(const Proposal& own) const;
    [[nodiscard]] std::size_t size() const { return entries_.size(); }

private:
    struct Entry {
        std::uint64_t tree = 0;
        Record record{};  ///< The worker, at its first step.
    };

    void unlist(Slot worker);
    /// Empty if `taker` cannot or would not do the assignment of `holder`.
    [[nodiscard]] std::optional<Rank> rank_for(const WorkerRecord& taker, const Trade& trade,
                                               const WorkerRecord& holder) const;

    BoardData& data_;
    Octrees octrees_;
    detail::FlatMap<std::uint64_t, Tree> trees_;  ///< By mover, zone and job type.
    detail::FlatMap<Slot, Entry> entries_;
};

}  // namespace throng::jobs
