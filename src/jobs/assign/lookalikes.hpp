// Workers that are alike and on one tile would all choose the same work, and all but one lose it,
// again and again. So of those that have lost, one stands in line for the rest.
#pragma once

#include "search/job_search.hpp"

namespace throng::jobs {

/// It speaks of proposals by their index.
class Lookalikes {
public:
    Lookalikes(const BoardData& data, const std::pmr::vector<Proposal>& proposals, Memory* memory)
        : data_(data), proposals_(proposals), last_(memory), places_(memory) {}

    /// For one that has lost. True if it now waits behind a lookalike, and need not search yet.
    bool queue_up(Slot proposal) {
        const Slot slot = proposals_[proposal].worker;
        if (data_.is_picky(data_.workers[slot]) || data_.jobs.has_orders(slot)) return false;
        places_.resize(proposals_.size());
        if (places_[proposal].is_queued) return false;  // It is the first.
        places_[proposal].is_queued = true;
        const Slot before =
            std::exchange(last_.find_or_add(likeness_of(proposal), no_slot), proposal);
        if (before != no_slot) places_[before].next = proposal;
        return before != no_slot;
    }

    /// For one that is done with. The lookalike whose turn it is to search, or `no_slot`.
    Slot leave(Slot proposal) {
        if (proposal >= places_.size() || !places_[proposal].is_queued) return no_slot;
        const Slot next = std::exchange(places_[proposal], {}).next;
        if (next == no_slot) last_.erase(likeness_of(proposal));
        return next;
    }

private:
    struct Likeness {
        Position at{};
        Slot profile = no_slot;
        Mover mover{};
        Zone zone{};

        [[nodiscard]] std::uint64_t hash() const { return detail::hash_of(at, profile); }
        friend bool operator==(const Likeness&, const Likeness&) = default;
    };
    struct Place {
        Slot next = no_slot;
        bool is_queued = false;
    };

    [[nodiscard]] Likeness likeness_of(Slot proposal) const {
        const WorkerRecord& worker = data_.workers[proposals_[proposal].worker];
        return {worker.at, worker.profile, worker.mover, worker.zone};
    }

    const BoardData& data_;
    const std::pmr::vector<Proposal>& proposals_;
    detail::FlatMap<Likeness, Slot> last_;
    std::pmr::vector<Place> places_;
};

}  // namespace throng::jobs
