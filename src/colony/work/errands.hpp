// Has all the workers act whose time has come, on every core, and then brings about what they did.
#pragma once

#include <deque>

#include "work/job_driver.hpp"
#include "work/map_edits.hpp"
#include "work/spaced_edits.hpp"

namespace throng::colony {

/// A pass goes in rounds. The groups of workers act side by side, and list the steps that they have
/// done. The board takes those as one batch, and the groups follow them up, which may do further
/// steps. Last come the few workers who must act alone, each through the same rounds.
class Errands {
public:
    /// What it changes, beside what the driver does.
    struct Parts {
        const JobDriver& driver;
        MapEditor& map;
        Ground& ground;
        Variants& variants;
        EventLog& events;
        std::pmr::vector<Warning>& warnings;
        Totals& totals;
    };

    Errands(const Parts& parts, Executor& executor, Memory* memory);

    /// Runs the arrivals and the finished work that fall due.
    void run_due();
    /// Has workers take up their new assignments.
    void begin(std::span<const jobs::Step> steps);
    /// Has a worker set about the assignment that it has on hold.
    void start_held(Slot worker);

private:
    using Outboxes = std::span<Outbox* const>;

    /// Makes `active_` the outboxes of some groups.
    void open(GroupSet groups);
    /// Calls `act(outbox)` for each, on every core.
    void for_each_outbox(Outboxes boxes, const char* name, FunctionRef<void(Outbox&)> act);
    void act_alone(Slot worker, Outbox::Turn turn);
    void admit_reshapers();
    void finish_pass();
    void run_batches(Outboxes boxes);
    /// Returns false if no worker has done a step.
    bool report(Outboxes boxes);
    void deposit(Outboxes boxes);
    /// Gives a deposit its traits, and counts a product. Returns false if there is no room for it.
    bool admit(Outbox::Deposit& deposit);
    void follow_up(Outbox& out) const;
    void prefetch_chores(const Outbox& out) const;
    void catch_up(Outboxes boxes);
    void edit_map(Outboxes boxes);
    void warn(const Error& error, Slot terms);
    // Each of these asks for one link of the chain of records that an errand reads.
    void prefetch_worker(Slot worker) const;
    void prefetch_assignment(Slot worker) const;
    void prefetch_site(Slot worker) const;
    void prefetch_site_contents(Slot worker) const;

    Parts parts_;
    const JobDriver& driver_;
    Executor& executor_;
    Memory* memory_;
    std::pmr::deque<Outbox> outboxes_;  ///< By group.
    Outbox alone_;
    std::pmr::vector<Outbox*> active_;

    // Scratch.
    std::pmr::vector<jobs::StepReport> reports_;
    std::pmr::vector<jobs::Reported> reported_;
    std::pmr::vector<jobs::Deposit> deposits_;
    std::pmr::vector<jobs::Deposited> deposited_;
    std::pmr::vector<StackChanges*> stack_changes_;
    std::pmr::vector<JobEdit> edits_;
    SpacedEdits reshaped_;
};

}  // namespace throng::colony
