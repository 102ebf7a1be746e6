#include "world/world.hpp"

#include "save/rules_save.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {

World::World(nav::Grid map, const ColonyOptions& options, Memory* memory)
    : rules(rules_of(options)),
      limits(options.limits),
      has_takeover(options.takeover != 0),
      random(options.seed),
      catalog(memory),
      worker_names(memory),
      job_names(memory),
      commands(memory),
      grid(std::move(map)),
      reach(furthest_reach(grid)),
      judge_adapter(*this, options.judge, memory),
      board(board_options()),
      ground(grid, catalog, board, memory),
      walkers(grid, options, memory),
      workers(memory),
      loads(memory),
      held_walls(grid.size(), reach, memory),
      units(memory),
      movers_who_do(memory),
      achievements(memory),
      events(memory),
      warnings(memory),
      notices(memory),
      enclosure(grid, memory),
      nearby_workers(memory),
      area_sizes(memory),
      due_jobs(memory),
      later_errands(memory),
      candidates(memory),
      job_ids(memory) {}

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

std::string World::subject_of(Slot worker) const {
    const Worker& record = workers[worker];
    if (record.name == no_slot) return "worker #" + std::to_string(record.number);
    return "worker " + detail::in_quotes(worker_names.names()[record.name]);
}

void World::warn(Order& order, const std::string& message) {
    if (!std::exchange(order.has_warned, true)) warnings.push_back({order.number, message});
}

bool World::has_room(Order& order, std::int64_t count, std::int64_t limit, const char* name) {
    if (count < limit) return true;
    warn(order, "the colony has " + std::to_string(count) + " " + name +
                    ", so the rest are skipped; raise limits." + name + " for more");
    return false;
}

void World::create(Order& cause, Position at, jobs::Kind kind, Units quantity) {
    Units& total = units[static_cast<std::size_t>(kind)];
    if (total + quantity > jobs::max_units) {
        return warn(cause, "no more " + detail::in_quotes(catalog.name_of(kind)) +
                               " can be added: a colony holds at most " +
                               std::to_string(jobs::max_units) + " units of a kind");
    }
    total += quantity;
    ground.put(at, kind, quantity, cause.forbidden);
}

}  // namespace throng::colony
