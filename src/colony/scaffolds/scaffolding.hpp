// Building upward on voxel ground: holds the blocks that lack support, and runs the scaffolds.
#pragma once

#include "scaffolds/scaffold_upkeep.hpp"

namespace throng::colony {

class Scaffolding {
public:
    Scaffolding(ColonyState& state, Rules& rules);
    Scaffolding(const Scaffolding&) = delete;
    Scaffolding& operator=(const Scaffolding&) = delete;

    /// Cancels the jobs of the pieces that an edit has taken from their scaffolds. Call it after
    /// commands have run, before any such job can finish.
    void cancel_stale_jobs();
    /// Acts on all that has changed. Call it once a tick, just before work is assigned, so that a
    /// builder who has finished one piece is offered the next.
    void update();

private:
    void read_news();
    void list_new_jobs();
    void review(Slot job);

    ColonyState& state_;
    Construction& construction_;
    const Building& building_;
    Builders builders_;
    ScaffoldJobs jobs_;
    ScaffoldPlanner planner_;
    ScaffoldUpkeep upkeep_;
    std::pmr::vector<Slot> touched_;  ///< Scratch.
};

}  // namespace throng::colony
