// The rule for walls: none is finished on a worker, nor so that it cuts a worker or an open job off
// from the larger side. On voxel ground, none is built in mid air either.
#pragma once

#include "work/assignments.hpp"
#include "world/wall_check.hpp"

namespace throng::colony {

/// Deals with the walls that are not harmless, on one thread.
struct Building {
    /// Takes a wall job off offer, revoking its assignment, if it would trap another job or its
    /// inputs or a scaffold, would dig a block out from under another, or lacks support.
    [[nodiscard]] bool hold_if_trapping(Slot job) const;
    /// Whether a builder whose work is done may finish its wall now. If not, this has asked others
    /// to move and had the builder wait, sent it round to the safe side, or held its job.
    [[nodiscard]] bool clear_to_build(Slot builder) const;
    /// Takes a job off offer if `Construction::must_wait` has come to hold for it, and offers it
    /// again once that is over. Returns whether it must wait.
    bool hold_or_free(Slot job) const;  // NOLINT(modernize-use-nodiscard)
    /// Offers again the held jobs that something has freed.
    void review_held_walls();

    const Tick& now;
    const nav::Grid& grid;
    const Ground& ground;
    JobStore& jobs;
    WorkerStore& workers;
    Walkers& walkers;
    jobs::Board& board;
    HeldWalls& held_walls;
    Construction& construction;
    WallCheck& walls;
    const Assignments& assignments;
    jobs::RuleSet rules_off;
    std::pmr::vector<Slot> due_jobs;  ///< Scratch.
};

}  // namespace throng::colony
