#include "state/colony_state.hpp"

namespace throng::colony {

ColonyState::ColonyState(nav::Grid map, const ColonyOptions& given, Memory* resource)
    : memory(resource),
      slabs(memory),
      options(given),
      executor(given.executor != nullptr ? *given.executor : own_executor),
      random(given.seed),
      catalog(memory),
      events(now, {}, memory),
      warnings(memory),
      workers(&slabs),
      jobs(&slabs),
      grid(std::move(map)),
      judge_adapter(grid.size(), catalog, workers, jobs, ground, given.judge, memory),
      dangers(grid.size(), memory),
      board(board_options()),
      variants(now, catalog, board, memory),
      ground(grid, catalog, jobs, board, events, &slabs),
      walkers(grid, dangers, workers, given, executor, &slabs),
      held_walls(grid.size(), furthest_reach(grid), &slabs),
      construction(now, grid, jobs, given, memory),
      emit(events, workers, walkers, jobs),
      changes{.tiles = std::pmr::vector<Position>(memory),
              .steps = std::pmr::vector<SnapshotChanges::Steps>(memory)} {
    options.map = {};
}

void ColonyState::take_in(std::span<const Kind> kinds) {
    for (const Kind& kind : kinds) {
        if (kind.weight != 1)
            board.set_kind(catalog.known_kind(kind.name), {.weight = kind.weight}).value();
        if (kind.holds != 0) ground.watches = true;
    }
}

jobs::BoardOptions ColonyState::board_options() const {
    return {.executor = options.executor,
            .areas = &grid,
            .movers = static_cast<std::uint8_t>(grid.movers().size()),
            .ageing = static_cast<std::uint64_t>(options.ageing),
            .matching = options.matching,
            .judge = options.judge != nullptr || !options.biases.empty() ? &judge_adapter : nullptr,
            .takeover = static_cast<std::uint32_t>(options.takeover),
            .gather = static_cast<std::uint32_t>(options.gather),
            .back_off = static_cast<std::uint32_t>(options.back_off),
            .spread = static_cast<std::uint32_t>(options.spread),
            .memory = options.memory,
            .rules_off = options.rules_off,
            .keep_for = static_cast<std::uint32_t>(options.keep_for),
            .dangers = &dangers};
}

}  // namespace throng::colony
