// Which jobs wait for which workers to bring their inputs.
#pragma once

#include <set>

#include "model/category.hpp"

namespace throng::jobs {

/// One supply run may serve several jobs, and one job may wait for several.
class SupplyTable {
public:
    explicit SupplyTable(Memory* memory) : by_worker_(memory), by_job_(memory) {}

    void add(Slot worker, Slot job) {
        by_worker_.emplace(worker, job);
        by_job_.emplace(job, worker);
    }
    void remove(Slot worker, Slot job) {
        by_worker_.erase({worker, job});
        by_job_.erase({job, worker});
    }

    /// These return one of them, or `no_slot`.
    [[nodiscard]] Slot job_of(Slot worker) const { return first(by_worker_, worker); }
    [[nodiscard]] Slot supplier_of(Slot job) const { return first(by_job_, job); }

    template <class Visit>
    void for_each_supplier(Slot job, Visit visit) const {
        for (auto pair = by_job_.lower_bound({job, 0}); pair != by_job_.end() && pair->first == job;
             ++pair)
            visit(pair->second);
    }
    /// Returns each worker with each of its jobs.
    [[nodiscard]] const auto& pairs() const { return by_worker_; }

private:
    using Pairs = std::pmr::set<std::pair<Slot, Slot>>;

    static Slot first(const Pairs& pairs, Slot key) {
        const auto pair = pairs.lower_bound({key, 0});
        return pair != pairs.end() && pair->first == key ? pair->second : no_slot;
    }

    Pairs by_worker_;
    Pairs by_job_;
};

}  // namespace throng::jobs
