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
    THRONG_TRY(detail::check_range("keep_for", options.keep_for, 1, max_quantity));
    THRONG_TRY(detail::check_range("scaffold_work", options.scaffold_work, 0, max_tick));
    if ((options.rules_off.bits & ~jobs::all_rules.bits) != 0)
        return detail::invalid("rules_off", "'rules_off' has a bit that is no rule");
    THRONG_TRY(detail::check_range("skill_bonus", options.skill_bonus, 0, max_rate));
    THRONG_TRY(detail::check_range("detour", options.detour, 0, max_quantity));
    if (options.squeeze != 0) {
        THRONG_TRY(detail::check_range("squeeze", options.squeeze, 100, nav::max_squeeze));
        if (!options.collisions)
            return detail::invalid("squeeze", "'squeeze' needs 'collisions' to be true");
    }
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
    THRONG_TRY(detail::check_range("about", static_cast<int>(bias.about), 0, 2));
    if (bias.about == Bias::About::work ? !bias.kind.empty() : !bias.veto || bias.penalty != 0)
        return detail::invalid("about",
                               "only a bias about work has a 'penalty', and only one about items "
                               "or stockpiles a 'kind'; that needs 'veto'");
    if (!bias.kind.empty()) THRONG_TRY(catalog.check_known("kind", bias.kind));
    judge.add(workers.mention(bias.worker),
              bias.type.empty() ? std::nullopt : std::optional(catalog.type(bias.type)),
              box_of(grid.size(), bias.area, bias.level), bias);
    return {};
}

Result<> declare_items(ColonyState& state, const ColonyOptions& options) {
    Catalog& catalog = state.catalog;
    state.workers.doors = Doors(options.doors, state.grid.movers().size(), catalog);
    THRONG_TRY(catalog.declare(options.kinds));
    state.take_in(options.kinds);
    for (std::size_t i = 0; i < options.filters.size(); ++i) {
        if (const Result<> valid = catalog.check_filter(options.filters[i]); !valid) {
            const auto& [code, message, field] = valid.error();
            return Error{code, message, "filters." + std::to_string(i) + "." + field};
        }
        catalog.declare_filter(options.filters[i]);
    }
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

    visit(ground.stockpiles.tiles);
}

}  // namespace

Result<detail::Owned<Simulation>> Simulation::create(nav::Grid grid, const ColonyOptions& options) {
    THRONG_TRY(check_options(options));
    Memory* memory = detail::or_default(options.memory);
    auto simulation = detail::make_owned<Simulation>(memory, std::move(grid), options, memory);
    ColonyState& state = simulation->state;
    THRONG_TRY(declare_items(state, options));
    for (std::size_t i = 0; i < options.biases.size(); ++i) {
        const Result<> valid = add_bias(options.biases[i], state.grid, state.catalog,
                                        state.workers.names, state.judge_adapter);
        if (valid) continue;
        const auto& [code, message, field] = valid.error();
        return Error{code, message, "biases." + std::to_string(i) + "." + field};
    }
    simulation->commands = detail::make_owned<CommandLayer>(memory, state, simulation->rules);
    if (state.construction.is_on()) {
        simulation->scaffolding = detail::make_owned<Scaffolding>(memory, state, simulation->rules);
    }
    if (!options.behaviour.needs.empty() || !options.behaviour.trees.empty())
        THRONG_TRY(simulation->start_minds());
    return simulation;
}

Result<> Simulation::start_minds() {
    if (ai) return {};
    Result<detail::Owned<Ai>> made = Ai::create(rules.bodies, state.options, state.memory);
    if (!made) return made.error();
    ai = *std::move(made);
    rules.assignments.minds = ai.get();
    commands->serve(*ai);
    return {};
}

Simulation::Simulation(nav::Grid grid, const ColonyOptions& options, Memory* memory)
    : state(std::move(grid), options, memory),
      events(memory),
      results(memory),
      warnings(memory),
      notices(memory) {}

void Simulation::start() {
    const ColonyOptions& options = state.options;
    if (options.publish) {
        feed = detail::make_owned<SnapshotFeed>(state.memory, state);
        while (state.changes.steps.size() < group_count)
            state.changes.steps.emplace_back(state.memory);
        state.changes.is_on = state.ground.keeps_changed_stacks = true;
        for_each_tracked(state.workers, state.jobs, state.ground,
                         [](auto& pool) { pool.set_tracking(true); });
    }
    subscribe(options.step_events ? options.events | EventKinds{EventKind::step} : options.events);
}

void Simulation::restore_dangers(std::span<const ActiveDanger> dangers) {
    for (const ActiveDanger& danger : dangers) {
        if (state.dangers.add(danger)) state.board.danger_changed(danger.box());
        rules.assignments.handle_changes();
    }
}

std::size_t Simulation::apply_commands() {
    const std::size_t count = commands->run_due();
    report_activities();
    publish();
    return count;
}

void Simulation::subscribe(EventKinds kinds) {
    const EventKinds before = std::exchange(state.events.subscribed, kinds);
    const auto has_changed = [&](EventKind kind) { return before.has(kind) != kinds.has(kind); };
    if (ai && has_changed(EventKind::need_changed))
        ai->listen_for_needs(kinds.has(EventKind::need_changed));
    if (!has_changed(EventKind::activity_changed)) return;
    state.workers.for_each([&](Slot slot, const Worker& worker) {
        state.workers[slot].reported_activity = worker.activity;
    });
    state.workers.set_tracking(feed || kinds.has(EventKind::activity_changed));
}

/// An activity may change several times in a tick, and only the last counts.
void Simulation::report_activities() {
    if (!state.events.wants(EventKind::activity_changed)) return;
    state.workers.touched().for_each([&](Slot slot) {
        Worker& worker = state.workers[slot];
        if (std::exchange(worker.reported_activity, worker.activity) != worker.activity)
            state.emit.activity_changed(slot);
    });
}

void Simulation::publish() {
    state.walkers.update_crowd();
    state.events.name_variants(state.catalog);
    hand_over(state.events.pending, events);
    hand_over(commands->results, results);
    hand_over(state.warnings, warnings);
    if (ai) hand_over(ai->state.notices, notices);
    if (feed) {
        feed->publisher.update();
        feed->latest.set(feed->publisher.publish()).value();
    }
    for_each_tracked(state.workers, state.jobs, state.ground,
                     [](auto& pool) { pool.clear_touched(); });
    state.changes.tiles.clear();
    for (SnapshotChanges::Steps& group : state.changes.steps) group.workers.clear();
    state.ground.changed_stacks.clear();
    state.changes.links = state.changes.dangers = false;
}

}  // namespace throng::colony
