#include "throng/colony/colony.hpp"

#include "ai/ai_actions.hpp"
#include "ai/ai_update.hpp"
#include "commands/run_command.hpp"
#include "commands/submit.hpp"
#include "inspect/explain.hpp"
#include "inspect/report.hpp"
#include "inspect/snapshot_publisher.hpp"
#include "save/fields.hpp"
#include "save/rules_save.hpp"
#include "save/world_save.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/state/atom.hpp"
#include "throng/tasks/trace.hpp"
#include "work/building.hpp"
#include "work/errands.hpp"
#include "work/job_driver.hpp"

namespace throng::colony {

/// The latest snapshot, for any thread.
struct SnapshotFeed {
    SnapshotFeed(World& world, Memory* memory)
        : publisher(world, memory),
          store({.memory = memory}),
          latest(store, publisher.publish(world)) {
        publisher.update(world, {});
    }

    SnapshotPublisher publisher;
    state::Store store;
    state::Atom<Snapshot> latest;
};

struct Simulation {
    Simulation(nav::Grid grid, const ColonyOptions& options, Memory* memory)
        : world(std::move(grid), options, memory),
          step_events(options.step_events),
          tracer(options.executor != nullptr ? options.executor->tracer() : nullptr),
          events(memory),
          warnings(memory),
          notices(memory) {}

    World world;
    bool step_events;
    Tracer* tracer;
    // As last published.
    std::pmr::vector<Event> events;
    std::pmr::vector<Warning> warnings;
    std::pmr::vector<Notice> notices;
    Totals totals;
    detail::Owned<SnapshotFeed> feed;
};

namespace {

Result<> check_options(const ColonyOptions& options) {
    constexpr std::int64_t most = std::int64_t{1} << slot_bits;
    THRONG_TRY(detail::check_range("ageing", options.ageing, 0, max_tick));
    THRONG_TRY(detail::check_range("takeover", options.takeover, 0, max_quantity));
    THRONG_TRY(detail::check_range("gather", options.gather, 0, max_quantity));
    THRONG_TRY(detail::check_range("back_off", options.back_off, 1, max_quantity));
    THRONG_TRY(detail::check_range("spread", options.spread, 0, max_quantity));
    THRONG_TRY(detail::check_range("detour", options.detour, 0, max_quantity));
    THRONG_TRY(detail::check_range("limits.workers", options.limits.workers, 1, most));
    THRONG_TRY(detail::check_range("limits.jobs", options.limits.jobs, 1, most));
    THRONG_TRY(detail::check_range("limits.stacks", options.limits.stacks, 1, most));
    return detail::check_range("limits.stockpiles", options.limits.stockpiles, 1, most);
}

/// The arrivals and the finished work that fall due. Only here and by commands does the map change,
/// but for a job that takes no time.
void run_due_errands(World& world, const Walkers::Hooks& hooks) {
    world.walkers.is_large() ? run_errands_and_moves(world, hooks) : run_errands(world);
    review_held_walls(world);
}

void assign(World& world) {
    begin_assignments(world, world.board.step());  // Decide and commit.
    if (world.ai) meet_deadlines(world);
}

void note_step(World& world, Slot worker, bool step_events) {
    const Position at = world.walkers[worker].at;
    world.workers.touch(worker);
    if (step_events) world.emit(EventKind::step, at, worker);
    if (world.has_takeover) world.board.move_worker(world.id_of(worker), at).value();
    if (world.ai && !world.ai->dangers.empty()) look_around(world, worker);
}

void publish(Simulation& simulation) {
    World& world = simulation.world;
    simulation.events.swap(world.events);
    simulation.warnings.swap(world.warnings);
    simulation.notices.swap(world.notices);
    simulation.totals = totals_of(world);
    world.events.clear();
    world.warnings.clear();
    world.notices.clear();
    ++world.now;
    if (SnapshotFeed* feed = simulation.feed.get()) {
        feed->publisher.update(world, simulation.events);
        feed->latest.set(feed->publisher.publish(world)).value();
    }
}

/// With no commands, and no feed yet.
Result<detail::Owned<Simulation>> found(nav::Grid grid, const ColonyOptions& options) {
    THRONG_TRY(check_options(options));
    Memory* memory = detail::or_default(options.memory);
    auto simulation = detail::make_owned<Simulation>(memory, std::move(grid), options, memory);
    World& world = simulation->world;
    for (const Kind& kind : options.kinds) THRONG_TRY(world.catalog.declare(kind));
    for (std::size_t i = 0; i < options.biases.size(); ++i) {
        const Result<> valid = accept(world, options.biases[i]);
        if (valid) continue;
        const auto& [code, message, field] = valid.error();
        return Error{code, message, "biases." + std::to_string(i) + "." + field};
    }
    THRONG_TRY(set_up_minds(world, options, memory));
    world.units.resize(world.catalog.kinds().size());
    return simulation;
}

}  // namespace

Result<Colony> Colony::create(const ColonyOptions& options) {
    nav::GridOptions map = options.map;
    if (map.memory == nullptr) map.memory = options.memory;
    Result<nav::Grid> grid = nav::Grid::create(map);
    if (!grid) return grid.error();
    auto simulation = found(*std::move(grid), options);
    if (!simulation) return simulation.error();
    return Colony(*std::move(simulation));
}

Result<Colony> Colony::load(std::string_view saved, const LoadOptions& host) {
    detail::Reader in(saved);
    THRONG_TRY(in.open("colony", colony_format, oldest_colony_format));
    in.get<std::uint32_t>();  // Its rules version. A game goes on under the present rules.
    const Result<ColonyOptions> options = load_rules(in, host);
    if (!options) return options.error();
    Result<nav::Grid> grid = nav::Grid::load(in.take_text(), host.memory);
    if (!grid) return grid.error();
    auto simulation = found(*std::move(grid), *options);
    if (!simulation) return simulation.error();
    THRONG_TRY(load_world(in, (*simulation)->world));
    return Colony(*std::move(simulation));
}

std::string Colony::save() const {
    const World& world = simulation_->world;
    detail::Writer out("colony", colony_format, detail::or_default(world.rules.memory));
    out(rules_version);
    save_rules(out, world.rules);
    out(world.grid.save());
    save_world(out, world);
    return out.seal();
}

Colony::Colony(detail::Owned<Simulation> simulation) : simulation_(std::move(simulation)) {
    World& world = simulation_->world;
    Memory* memory = detail::or_default(world.rules.memory);
    simulation_->totals = totals_of(world);
    if (world.rules.publish)
        simulation_->feed = detail::make_owned<SnapshotFeed>(memory, world, memory);
}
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
    const bool step_events = simulation_->step_events;
    const auto on_step = [&](Slot worker) { note_step(world, worker, step_events); };
    Walkers::Hooks hooks;
    if (step_events || simulation_->feed || world.has_takeover || world.ai) {
        hooks.on_step = on_step;
    }

    phase("apply", [&] {
        world.commands.run_due(world.now, [&](Slot order) { execute(world, order); });
        run_due_errands(world, hooks);
    });
    if (world.ai) phase("minds", [&] { run_minds(world); });
    phase("assign", [&] { assign(world); });
    if (!world.walkers.is_large()) {
        phase("advance", [&] { world.walkers.advance(world.now, world.totals, hooks); });
    }
    phase("publish", [&] { publish(*simulation_); });
}

void Colony::reconsider() {
    World& world = simulation_->world;
    for_each_worker(world, [&](Slot slot, const Worker& worker) {
        if (worker.has_mind) world.ai->minds.wake(slot);
        if (worker.activity != Activity::idle || worker.on_hold) return;
        drop_assignment(world, slot);
        seek_work(world, slot);
    });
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

std::span<const Notice> Colony::notices() const {
    return simulation_->notices;
}

Totals Colony::totals() const {
    return simulation_->totals;
}

std::size_t Colony::stopped_minds() const {
    const World& world = simulation_->world;
    return world.ai ? world.ai->faults.size() : 0;
}

const nav::Grid& Colony::grid() const {
    return simulation_->world.grid;
}

Snapshot Colony::snapshot() const {
    if (simulation_->feed) return simulation_->feed->latest.get();
    const World& world = simulation_->world;
    return SnapshotPublisher(world, world.events.get_allocator().resource()).publish(world);
}

Report Colony::report() const {
    return report_of(simulation_->world);
}

Result<std::vector<Explanation>> Colony::explain(std::string_view name) const {
    return explain_named(simulation_->world, name);
}

Result<std::vector<Explanation>> Colony::explain(Position at) const {
    return explain_tile(simulation_->world, at);
}

std::vector<JobReason> Colony::job_reasons() const {
    const World& world = simulation_->world;
    std::vector<JobReason> all;
    world.board.explain_all([&](jobs::JobId id, const jobs::Explanation& why) {
        all.push_back({world.ground.job(world.find(id)).at, why.reason});
    });
    return all;
}

std::uint64_t Colony::hash() const {
    return hash_of(simulation_->world);
}

Hashes Colony::hashes() const {
    return hashes_of(simulation_->world);
}

Result<> Colony::audit() const {
    return audit_of(simulation_->world);
}

}  // namespace throng::colony
