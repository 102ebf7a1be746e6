#include "simulation.hpp"
#include "commands/field_checks.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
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

Result<> add_bias(Bias bias, const nav::Grid& grid, Catalog& catalog,
                  NameTable<WorkerName>& workers, JudgeAdapter& judge) {
    THRONG_TRY(catalog.check_room(0, catalog.new_types(bias.type)));
    THRONG_TRY(check_fields(grid, [&](FieldVisitor field) {
        field(&bias.area, {.key = "area"});
        field(LevelMember{&bias.level}, {.key = "level"});
        field(&bias.penalty, {.key = "penalty", .min = 0, .max = max_quantity});
    }));
    judge.add(workers.mention(bias.worker),
              bias.type.empty() ? std::nullopt : std::optional(catalog.type(bias.type)),
              box_of(grid.size(), bias.area, bias.level), bias);
    return {};
}

template <class T>
void hand_over(std::pmr::vector<T>& pending, std::pmr::vector<T>& published) {
    published.swap(pending);
    pending.clear();
}

/// Calls `visit` with each pool whose changes a snapshot copies.
void for_each_tracked(WorkerStore& workers, JobStore& jobs, Ground& ground, auto visit) {
    visit(workers);
    visit(workers.loads);
    visit(jobs);
    visit(ground.stacks);
    visit(ground.stockpiles.tiles);
}

}  // namespace

Result<detail::Owned<Simulation>> Simulation::create(nav::Grid grid, const ColonyOptions& options) {
    THRONG_TRY(check_options(options));
    Memory* memory = detail::or_default(options.memory);
    auto simulation = detail::make_owned<Simulation>(memory, std::move(grid), options, memory);
    World& world = simulation->world;
    for (const Kind& kind : options.kinds) THRONG_TRY(world.catalog.declare(kind));
    for (std::size_t i = 0; i < options.biases.size(); ++i) {
        const Result<> valid = add_bias(options.biases[i], world.grid, world.catalog,
                                        world.workers.names, world.judge_adapter);
        if (valid) continue;
        const auto& [code, message, field] = valid.error();
        return Error{code, message, "biases." + std::to_string(i) + "." + field};
    }
    Result<detail::Owned<Ai>> ai = Ai::create(world, options);
    if (!ai) return ai.error();
    simulation->ai = *std::move(ai);
    simulation->commands = detail::make_owned<CommandLayer>(memory, world, simulation->ai.get());
    return simulation;
}

Simulation::Simulation(nav::Grid grid, const ColonyOptions& options, Memory* memory)
    : world(std::move(grid), options, memory),
      events(memory),
      results(memory),
      warnings(memory),
      notices(memory) {}

void Simulation::start() {
    const ColonyOptions& options = world.rules;
    if (options.publish) {
        feed = detail::make_owned<SnapshotFeed>(world.memory, world);
        world.changes.is_on = true;
        for_each_tracked(world.workers, world.jobs, world.ground,
                         [](auto& pool) { pool.set_tracking(true); });
    }
    subscribe(options.step_events ? options.events | EventKinds{EventKind::step} : options.events);
}

std::size_t Simulation::apply_commands() {
    const std::size_t count = commands->run_due();
    report_activities();
    publish();
    return count;
}

void Simulation::subscribe(EventKinds kinds) {
    const EventKinds before = std::exchange(world.events.subscribed, kinds);
    const auto has_changed = [&](EventKind kind) { return before.has(kind) != kinds.has(kind); };
    if (ai && has_changed(EventKind::need_changed))
        ai->listen_for_needs(kinds.has(EventKind::need_changed));
    if (!has_changed(EventKind::activity_changed)) return;
    world.workers.for_each([&](Slot slot, const Worker& worker) {
        world.workers[slot].reported_activity = worker.activity;
    });
    world.workers.set_tracking(feed || kinds.has(EventKind::activity_changed));
}

/// An activity may change several times in a tick, and only the last counts.
void Simulation::report_activities() {
    if (!world.events.wants(EventKind::activity_changed)) return;
    std::pmr::vector<Slot>& changed = world.nearby_workers;
    changed.clear();
    for (const Slot slot : world.workers.touched()) {
        Worker& worker = world.workers[slot];
        if (std::exchange(worker.reported_activity, worker.activity) != worker.activity)
            changed.push_back(slot);
    }
    std::ranges::sort(changed);
    for (const Slot slot : changed) world.emit.activity_changed(slot);
}

void Simulation::publish() {
    hand_over(world.events.pending, events);
    hand_over(commands->results, results);
    hand_over(world.warnings, warnings);
    if (ai) hand_over(ai->state.notices, notices);
    if (feed) {
        feed->publisher.update();
        feed->latest.set(feed->publisher.publish()).value();
    }
    for_each_tracked(world.workers, world.jobs, world.ground,
                     [](auto& pool) { pool.clear_touched(); });
    world.changes.tiles.clear();
    world.changes.links = world.changes.dangers = false;
}

}  // namespace throng::colony
