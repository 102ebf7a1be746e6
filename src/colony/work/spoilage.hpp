// Turns units whose time is up into what they spoil into, wherever they are.
#pragma once

#include "work/assignments.hpp"

namespace throng::colony {

/// Units of one batch are one variant, and so spoil together. Until then they cost nothing.
struct Spoilage {
    using DueLoad = std::pair<jobs::Kind, Slot>;  ///< With its worker.

    /// Call once a tick.
    void spoil_due();

    const Assignments& assignments;
    Variants& variants;
    EventLog& events;

    // Scratch.
    std::pmr::vector<Slot> carriers;
    std::pmr::vector<Stack> stacks;
    std::pmr::vector<DueLoad> due_loads;
};

}  // namespace throng::colony
