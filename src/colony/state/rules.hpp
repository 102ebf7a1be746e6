// Gives each of the colony's rules the parts of the state that it may touch.
#pragma once

#include "ai/ai_context.hpp"
#include "state/colony_state.hpp"
#include "work/item_watch.hpp"
#include "work/spoilage.hpp"

namespace throng::colony {

/// Each member uses only those before it.
struct Rules {
    explicit Rules(ColonyState& state);
    Rules(const Rules&) = delete;
    Rules& operator=(const Rules&) = delete;

    WallCheck walls;
    Kits kits;
    Cargo cargo;
    WorkProgress progress;
    Assignments assignments;
    Building building;
    MapEditor map;
    JobEditor editor;
    Chase chase;
    Targets targets;
    Orders orders;
    WorkerChanges workers;
    JobEndings endings;
    Spoilage spoilage;
    ItemWatch items;
    JobDriver driver;
    Errands errands;
    Senses senses;
    Bodies bodies;
};

}  // namespace throng::colony
