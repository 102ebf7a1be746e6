#include "throng/colony/colony.hpp"

#include "building.hpp"
#include "execute.hpp"
#include "inspect.hpp"
#include "intake.hpp"
#include "labour.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/tasks/trace.hpp"

namespace throng::colony {

struct Simulation {
    Simulation(nav::Grid grid, const ColonyOptions& options, Memory* memory)
        : world(std::move(grid), options, memory),
          step_events(options.step_events),
          tracer(options.executor != nullptr ? options.executor->tracer() : nullptr),
          events(memory),
          warnings(memory) {}

    World world;
    bool step_events;
    Tracer* tracer;
    // As last published.
    std::pmr::vector<Event> events;
    std::pmr::vector<Warning> warnings;
    Totals totals;
};

namespace {

Result<> check_options(const ColonyOptions& options) {
    constexpr std::int64_t most = std::int64_t{1} << slot_bits;
    THRONG_TRY(detail::check_range("ageing", options.ageing, 0, max_tick));
    THRONG_TRY(detail::check_range("limits.workers", options.limits.workers, 1, most));
    THRONG_TRY(detail::check_range("limits.jobs", options.limits.jobs, 1, most));
    THRONG_TRY(detail::check_range("limits.stacks", options.limits.stacks, 1, most));
    return detail::check_range("limits.stockpiles", options.limits.stockpiles, 1, most);
}

/// Commands, then the arrivals and the finished work that fall due. Only here does the map change,
/// but for a job that takes no time.
void apply(World& world) {
    world.agenda.run_due(world.now, [&](Slot order) { execute(world, order); });
    run_errands(world);
    review_held_walls(world);
}

void advance(World& world, bool step_events) {
    const auto emit = [&](Slot worker) {
        world.emit(EventKind::step, world.walkers[worker].at, worker);
    };
    const FunctionRef<void(Slot)> on_step = emit;
    world.walkers.advance(world.now, world.totals, step_events ? &on_step : nullptr);
}

void publish(Simulation& simulation) {
    World& world = simulation.world;
    simulation.events.swap(world.events);
    simulation.warnings.swap(world.warnings);
    simulation.totals = totals_of(world);
    world.events.clear();
    world.warnings.clear();
    ++world.now;
}

}  // namespace

Result<Colony> Colony::create(const ColonyOptions& options) {
    THRONG_TRY(check_options(options));
    Memory* memory = detail::or_default(options.memory);
    nav::GridOptions map = options.map;
    if (map.memory == nullptr) map.memory = memory;
    Result<nav::Grid> grid = nav::Grid::create(map);
    if (!grid) return grid.error();
    auto simulation = detail::make_owned<Simulation>(memory, std::move(*grid), options, memory);
    World& world = simulation->world;
    for (const Kind& kind : options.kinds) THRONG_TRY(world.catalog.declare(kind));
    world.units.resize(world.catalog.kinds().size());
    return Colony(std::move(simulation));
}

Colony::Colony(detail::Owned<Simulation> simulation) : simulation_(std::move(simulation)) {}
Colony::Colony(Colony&&) noexcept = default;
Colony& Colony::operator=(Colony&&) noexcept = default;
Colony::~Colony() = default;

Result<std::uint64_t> Colony::submit(const Command& command, Schedule schedule) {
    return accept(simulation_->world, command, schedule);
}

void Colony::tick() {
    World& world = simulation_->world;
    const auto phase = [&](const char* name, auto work) {
        const TraceScope scope(simulation_->tracer, name);
        work();
    };
    phase("apply", [&] { apply(world); });
    phase("assign", [&] { begin_assignments(world, world.board.step()); });  // Decide and commit.
    phase("advance", [&] { advance(world, simulation_->step_events); });
    phase("publish", [&] { publish(*simulation_); });
}

Tick Colony::now() const {
    return simulation_->world.now;
}

std::span<const Event> Colony::events() const {
    return simulation_->events;
}

std::span<const Warning> Colony::warnings() const {
    return simulation_->warnings;
}

Totals Colony::totals() const {
    return simulation_->totals;
}

const nav::Grid& Colony::grid() const {
    return simulation_->world.grid;
}

Snapshot Colony::snapshot() const {
    return snapshot_of(simulation_->world);
}

Report Colony::report() const {
    return report_of(simulation_->world);
}

std::uint64_t Colony::hash() const {
    return hash_of(simulation_->world);
}

Result<> Colony::audit() const {
    return audit_of(simulation_->world);
}

}  // namespace throng::colony
