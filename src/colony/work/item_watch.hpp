// Follows up changes to the items that other things stand on: the stack of a job, a station, and a
// container.
#pragma once

#include "work/job_editor.hpp"

namespace throng::colony {

struct ItemWatch {
    /// Call after anything that may have changed items, and before the game may save.
    void follow_changes() {
        if (!ground.watched.empty()) follow_all();
    }
    void follow_all();

    Ground& ground;
    JobStore& jobs;
    const jobs::Board& board;
    const Assignments& assignments;
    const JobEditor& editor;

    // Scratch.
    std::pmr::vector<std::pair<Position, jobs::Kind>> changes;
    std::pmr::vector<Stack> stacks;
    std::pmr::vector<Slot> slots;
};

}  // namespace throng::colony
