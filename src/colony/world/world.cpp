#include "world/world.hpp"

namespace throng::colony {

World::World(nav::Grid map, const ColonyOptions& options, Memory* resource)
    : memory(resource),
      rules(options),
      random(options.seed),
      catalog(memory),
      events(now, {}, memory),
      warnings(memory),
      workers(memory),
      jobs(memory),
      grid(std::move(map)),
      reach(furthest_reach(grid)),
      judge_adapter(catalog, workers, jobs, options.judge, memory),
      board(board_options()),
      ground(grid, catalog, jobs, board, events, memory),
      walkers(grid, options, memory),
      dangers(grid.size(), memory),
      held_walls(grid.size(), reach, memory),
      movers_who_do(memory),
      emit(events, workers, walkers, jobs),
      changes{.tiles = std::pmr::vector<Position>(memory)},
      enclosure(grid, memory),
      nearby_workers(memory),
      area_sizes(memory),
      due_jobs(memory),
      later_errands(memory),
      candidates(memory),
      job_ids(memory) {
    rules.map = {};
    rules.behaviour.functions.clear();
}

jobs::BoardOptions World::board_options() const {
    return {.executor = rules.executor,
            .areas = &grid,
            .movers = static_cast<std::uint8_t>(grid.movers().size()),
            .ageing = static_cast<std::uint64_t>(rules.ageing),
            .matching = rules.matching,
            .judge = rules.judge != nullptr || !rules.biases.empty() ? &judge_adapter : nullptr,
            .takeover = static_cast<std::uint32_t>(rules.takeover),
            .gather = static_cast<std::uint32_t>(rules.gather),
            .back_off = static_cast<std::uint32_t>(rules.back_off),
            .spread = static_cast<std::uint32_t>(rules.spread),
            .memory = rules.memory};
}

}  // namespace throng::colony
