// Improves the assignments of a step before the game hears of them. Each worker has chosen what is
// best for itself alone, which is not always best for all.
#pragma once

#include "assign/far_goods.hpp"
#include "assign/plan_changes.hpp"
#include "assign/supply_runs.hpp"

namespace throng::jobs {

class SecondLook {
public:
    SecondLook(BoardData& data, Tickets& tickets, const Waker& waker, Memory* memory)
        : data_(data),
          tickets_(tickets),
          waker_(waker),
          supply_runs_(data, tickets, waker, memory),
          far_goods_(data, tickets, memory),
          plan_changes_(data, tickets, memory),
          prospects_(memory),
          takes_(memory) {}

    /// Goes over the first steps from `first` on. It changes and adds to those, and appends to
    /// `seekers` the workers that must search again. Specialists are spared only if `first` is 0.
    void review(std::pmr::vector<Step>& assigned, std::size_t first,
                std::pmr::vector<Slot>& seekers);
    /// For `Board::claim`: returns the step that a worker should begin with instead of `first`.
    Step review_alone(const Step& first);

    FarGoods& far_goods() { return far_goods_; }
    PlanChanges& plan_changes() { return plan_changes_; }

    [[nodiscard]] std::uint64_t hash() const;
    void save(detail::Writer& out) const { out(plan_changes_.pending(), far_goods_.overdue()); }
    void load(detail::Reader& in) {
        plan_changes_.load(in);
        far_goods_.load(in);
    }

private:
    /// What a quick look has not ruled out.
    struct Prospects {
        bool has_stand_in = false;
        bool may_be_supplied = false;
    };

    [[nodiscard]] bool may_have_stand_in(const WorkerRecord& worker) const;
    [[nodiscard]] bool reaches_claims(ReachableSet reachable, const WorkerRecord& worker) const;
    /// Returns the sleeper who should take a worker's job instead, or `no_slot`.
    Slot find_stand_in(Slot worker);

    BoardData& data_;
    Tickets& tickets_;
    const Waker& waker_;
    SupplyRuns supply_runs_;
    FarGoods far_goods_;
    PlanChanges plan_changes_;
    // Scratch.
    std::pmr::vector<Prospects> prospects_;
    std::pmr::vector<Take> takes_;
};

}  // namespace throng::jobs
