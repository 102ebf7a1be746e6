#include "world.hpp"

#include "throng/core/detail/messages.hpp"

namespace throng::colony {

World::World(nav::Grid map, const ColonyOptions& options, Memory* memory)
    : limits(options.limits),
      random(options.seed),
      catalog(memory),
      worker_names(memory),
      job_names(memory),
      agenda(memory),
      grid(std::move(map)),
      board({.executor = options.executor,
             .areas = &grid,
             .ageing = static_cast<std::uint64_t>(options.ageing),
             .memory = memory}),
      ground(grid.size(), board, memory),
      walkers(grid, options.executor, memory),
      workers(memory),
      loads(memory),
      held_walls(grid.size(), memory),
      units(memory),
      achievements(memory),
      events(memory),
      warnings(memory),
      survey(grid, memory),
      bystanders(memory),
      due_jobs(memory),
      candidates(memory),
      job_ids(memory) {}

void World::warn(Order& order, const std::string& message) {
    if (!std::exchange(order.has_warned, true)) warnings.push_back({order.number, message});
}

void World::create(Order& cause, Position at, jobs::Kind kind, Units quantity) {
    Units& total = units[static_cast<std::size_t>(kind)];
    if (total + quantity > jobs::max_units) {
        return warn(cause, "no more " + detail::quoted(catalog.kinds()[static_cast<Slot>(kind)]) +
                               " can be added: a colony holds at most " +
                               std::to_string(jobs::max_units) + " units of a kind");
    }
    total += quantity;
    ground.put(at, kind, quantity);
}

}  // namespace throng::colony
