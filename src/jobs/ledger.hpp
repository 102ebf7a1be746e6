// Everything that the board knows, in the order in which its parts depend on each other.
#pragma once

#include "backlog.hpp"
#include "crew.hpp"
#include "inventory.hpp"
#include "throng/jobs/board.hpp"

namespace throng::jobs {

struct Ledger {
    Ledger(const BoardOptions& options, Memory* memory)
        : forest(memory),
          recipes(memory),
          places(options.areas, options.movers, forest, memory),
          index(forest, recipes, memory),
          inventory(index, places, recipes, memory),
          backlog(index, places, recipes, options.ageing, memory),
          crew(index, places, memory) {}

    Forest forest;
    Recipes recipes;
    Places places;
    Index index;
    Inventory inventory;
    Backlog backlog;
    Crew crew;
};

}  // namespace throng::jobs
