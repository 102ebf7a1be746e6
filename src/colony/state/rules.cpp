#include "state/rules.hpp"

namespace throng::colony {

Rules::Rules(ColonyState& state)
    : walls(state.grid, state.ground, state.jobs, state.walkers, state.board, state.held_walls,
            state.construction, state.executor.concurrency(), state.memory),
      cargo{state.grid, state.jobs, state.walkers, state.workers, state.ground, state.emit},
      progress{state.now, state.workers, state.jobs, state.walkers},
      assignments{state.now,   state.workers, state.jobs,        state.walkers,
                  state.board, state.ground,  state.held_walls,  state.emit,
                  cargo,       progress,      state.construction},
      building{state.now,
               state.grid,
               state.ground,
               state.jobs,
               state.workers,
               state.walkers,
               state.board,
               state.held_walls,
               state.construction,
               walls,
               assignments,
               state.options.rules_off,
               std::pmr::vector<Slot>(state.memory)},
      map({state.grid, state.board, state.ground, state.workers, state.walkers, state.held_walls,
           state.events, state.changes, assignments, state.options.rules_off},
          state.executor, state.memory),
      driver{state.now,     state.grid,  state.ground, state.workers, state.jobs,
             state.walkers, state.board, state.emit,   cargo,         progress,
             assignments,   walls,       building},
      errands({driver, map, state.ground, state.events, state.warnings, state.totals},
              state.executor, &state.slabs),
      senses{state.now,  state.grid,   state.catalog, state.workers, state.walkers,
             state.jobs, state.ground, state.board,   state.dangers, state.options.rules_off},
      bodies{senses,       state.workers, state.walkers, state.board,
             state.totals, state.emit,    assignments,   errands} {}

}  // namespace throng::colony
