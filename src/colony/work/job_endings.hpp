// How a special job ends: what the game decides about it, and what it does to its target.
#pragma once

#include "work/worker_changes.hpp"

namespace throng::colony {

/// All that is not const runs on one thread.
class JobEndings {
public:
    JobEndings(const WorkerChanges& workers, const JudgeAdapter& judge,
               std::pmr::vector<Warning>& warnings)
        : changes_(workers), judge_(judge), warnings_(warnings) {}

    /// Notes what the game has decided, and has a worker that waits for it go on. Fails, having
    /// noted nothing, for a product that is not known or a value out of range.
    Result<> decide(Slot job, const Decide& decided);

    /// For a worker whose work is done. Returns true if it may finish the job now. If not, it waits
    /// for the game, carries its target, or has had its round ended.
    bool is_ready_to_finish(Slot worker);

    /// Returns what finishing a job makes, and the tile on which that comes to lie.
    [[nodiscard]] std::span<const jobs::Amount> products_of(Slot job) const;
    [[nodiscard]] Position place_of_products(Slot worker) const;
    /// Returns the traits of what a worker makes with its job.
    [[nodiscard]] Marks marks_of_products(Slot worker) const;

    /// Call once the board has accepted a worker's report of its job.
    void note_finished(Slot worker);
    /// Does to the target what that job does, once the board and the colony agree again.
    void apply_effect();

private:
    /// Returns false if the worker must wait for a decision.
    bool ask_game(Slot worker);
    void end_round(Slot worker, const Decision& decision);
    void make(Slot worker, jobs::Amount product, Marks marks, Position at);
    /// Removes or uninstalls the fixed units that a job is done to, if it says so.
    void change_fixed_units(Slot worker);
    void warn(Slot job, const Error& error);

    struct PendingEffect {
        Slot worker = no_slot;
        Slot target = no_slot;
        Effect effect = Effect::none;
        Slot satisfies = no_slot;
    };

    const WorkerChanges& changes_;
    const JudgeAdapter& judge_;
    std::pmr::vector<Warning>& warnings_;
    const Assignments& assignments_ = changes_.assignments;
    WorkerStore& workers_ = assignments_.workers;
    JobStore& jobs_ = assignments_.jobs;
    PendingEffect pending_;
};

}  // namespace throng::colony
