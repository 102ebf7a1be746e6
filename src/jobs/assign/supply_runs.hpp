// Supply runs: inputs are carried to a job before anyone takes it, by the load and by whoever is
// best placed. The job and the neighbours that the load also serves wait until it is put down.
#pragma once

#include "assign/tickets.hpp"
#include "assign/waker.hpp"

namespace throng::jobs {

class SupplyRuns {
public:
    SupplyRuns(BoardData& data, Tickets& tickets, const Waker& waker, Memory* memory)
        : data_(data),
          tickets_(tickets),
          waker_(waker),
          far_(memory),
          loads_(memory),
          runs_(memory),
          spare_(memory),
          neighbours_(memory) {}

    /// A quick look, from any thread, at whether the two below could do anything for a worker that
    /// has just taken a job.
    [[nodiscard]] bool may_help(Slot leader) const;

    /// Takes the job from its leader again, and has its inputs brought instead, if that saves time.
    /// Appends the first step of each run to `started`. Returns false if nothing has changed.
    bool replace_fetching(Slot leader, bool calls_porters, std::pmr::vector<Step>& started);
    /// Has idle porters bring the inputs of the job that the leader is likely to do next.
    void supply_next_job(Slot leader, std::pmr::vector<Step>& started);

private:
    struct Run {
        Slot worker = no_slot;
        std::size_t first = 0;  ///< In `loads_`. It has all up to the next run's.
        Units room = 0;         ///< The weight that it could still carry.
    };

    [[nodiscard]] const StackRecord& stack_of(const Take& take) const {
        return data_.inventory.stack(take.stack);
    }
    [[nodiscard]] std::int64_t trip(ReachableSet reachable, const StackRecord& stack,
                                    const JobRecord& job) const;
    [[nodiscard]] bool has_idle_porters(ReachableSet reachable) const;
    [[nodiscard]] bool may_be_supplied(const JobRecord& job, Units carry) const;
    [[nodiscard]] Slot find_porter(ReachableSet reachable, const JobRecord& job,
                                   Distance longest_walk) const;

    void begin_plan();
    /// Gives the front of `far_` to a worker, as much as it can carry.
    void add_run(Slot worker, const JobRecord& job);
    [[nodiscard]] bool may_fetch(Slot worker, const JobRecord& job, const StackRecord& stack) const;
    void add_porters(ReachableSet reachable, const JobRecord& job, Distance longest_walk);
    /// Fills the last run for the neighbours of a job, and leaves those that it serves in
    /// `neighbours_`. Returns false if it has added nothing.
    bool fill_last_run(ReachableSet reachable, Slot job, bool is_claimed);
    void list_spare(ReachableSet reachable, const JobRecord& job, bool is_claimed);
    void list_neighbours(ReachableSet reachable, Slot job, std::optional<Slot> source);
    [[nodiscard]] bool serves(const Recipe& recipe, std::size_t need, const Take& spare) const;
    [[nodiscard]] bool has_spare_for(const Recipe& recipe) const;
    void take_spare_for(const Recipe& recipe);
    void start_runs(Slot job, std::pmr::vector<Step>& started);

    BoardData& data_;
    Tickets& tickets_;
    const Waker& waker_;
    // Of one plan.
    std::pmr::vector<Take> far_;  ///< The inputs that no run has yet.
    std::pmr::vector<Take> loads_;
    std::pmr::vector<Run> runs_;
    std::pmr::vector<Take> spare_;  ///< More of the last run's kinds, at or beside its stacks.
    std::pmr::vector<Slot> neighbours_;
};

}  // namespace throng::jobs
