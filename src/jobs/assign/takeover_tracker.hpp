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
    /// Lists an assignment anew if it is listed, after its worker's owner or its job's place or
    /// type has changed.
    void renew(const Step& first);
    /// Call when the priority of its job has changed.
    void rerank(Slot worker);
    /// Returns each worker that is listed, at its first step, in no order.
    [[nodiscard]] std::vector<Record> journeys() const;
    void list(Slot worker, Position goal);

    /// The worker whose assignment the proposal's worker should take instead, or `no_slot`.
    [[nodiscard]] Slot find_better(const Proposal& own) const;
    [[nodiscard]] std::size_t size() const { return entries_.size(); }

private:
    struct Entry {
        SetKey tree{};
        Record record{};  ///< The worker, at its first step.
    };

    struct Journeys {
        Tree tree{};
        /// None has a higher priority. It only saves time, so it may be too high.
        std::int32_t top_priority = std::numeric_limits<std::int32_t>::min();
    };

    void unlist(Slot worker);
    /// Whether a worker is so near to its first step that it keeps its assignment.
    [[nodiscard]] bool is_near(const WorkerRecord& worker, Position goal) const;
    /// Returns within how many tiles a journey could be better than the worker's own choice, or -1.
    [[nodiscard]] std::int32_t radius_for(const Proposal& own, const Trade& trade,
                                          const Journeys* journeys) const;
    /// Empty if `taker` cannot or would not do the assignment of `holder`.
    [[nodiscard]] std::optional<Rank> rank_for(const WorkerRecord& taker, const Trade& trade,
                                               const WorkerRecord& holder) const;

    BoardData& data_;
    Octrees octrees_;
    detail::FlatMap<SetKey, Journeys> trees_;  ///< By mover, zone, owner and job type.
    detail::FlatMap<Slot, Entry> entries_;
};

}  // namespace throng::jobs
