// Which jobs are done to which workers, and the beds that downed ones have claimed.
#pragma once

#include "data/names.hpp"
#include "throng/core/detail/flat_map.hpp"
#include "throng/core/detail/timing_wheel.hpp"

namespace throng::colony {

struct TargetedJob {
    detail::Hook hook{};  ///< Among those of its target.
    Slot job = no_slot;
    Slot target = no_slot;
    bool is_lifted = false;  ///< The job's leader carries the target.
};

/// A downed worker's reservation. It is no assignment, so the worker's record knows nothing of it.
struct BedClaim {
    jobs::Ticket ticket{};
    Position at{};
};

class TargetStore {
public:
    explicit TargetStore(Memory* memory)
        : beds(memory), reviews(memory), entries_(memory), by_job_(memory), first_(memory) {}

    void add(Slot job, Slot target) {
        const Slot entry = entries_.add({.job = job, .target = target});
        by_job_.find_or_add(job, entry);
        link_front(entries_, first_.find_or_add(target, no_slot), entry);
    }
    void remove(Slot job) {
        const Slot entry = by_job_.value_or(job, no_slot);
        const Slot target = entries_[entry].target;
        Slot& first = *first_.find(target);
        unlink(entries_, first, entry);
        if (first == no_slot) first_.erase(target);
        by_job_.erase(job);
        entries_.release(entry);
    }

    // These two are for a job that has a target.
    TargetedJob& operator[](Slot job) { return entries_[by_job_.value_or(job, no_slot)]; }
    const TargetedJob& operator[](Slot job) const {
        return entries_[by_job_.value_or(job, no_slot)];
    }

    [[nodiscard]] bool has(Slot job) const { return by_job_.find(job) != nullptr; }
    [[nodiscard]] bool is_target(Slot worker) const { return first_.find(worker) != nullptr; }
    [[nodiscard]] std::size_t size() const { return by_job_.size(); }

    /// Calls `visit(entry)` for the jobs on a worker, in an order that no result may depend on.
    template <class Visit>
    void for_each_on(Slot target, Visit visit) const {
        for_each_linked(entries_, first_.value_or(target, no_slot),
                        [&](Slot entry) { visit(entries_[entry]); });
    }
    /// Appends the slots of the jobs on a worker, sorted.
    void list_on(Slot target, std::pmr::vector<Slot>& jobs) const {
        const auto before = std::ssize(jobs);
        for_each_on(target, [&](const TargetedJob& entry) { jobs.push_back(entry.job); });
        std::sort(jobs.begin() + before, jobs.end());
    }
    /// Calls `visit(entry)` for all, from the lowest slot of a job.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const auto& [job, entry] : by_job_.sorted()) visit(entries_[entry]);
    }

    detail::FlatMap<Slot, BedClaim> beds;  ///< By worker.
    /// When each job is next looked at. That follows from its id, so no save holds it.
    detail::TimingWheel reviews;

private:
    Pool<TargetedJob> entries_;
    detail::FlatMap<Slot, Slot> by_job_;
    detail::FlatMap<Slot, Slot> first_;  ///< By target.
};

}  // namespace throng::colony
