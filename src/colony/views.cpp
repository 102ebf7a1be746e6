// The snapshot and the report.
#include "cargo.hpp"
#include "inspect.hpp"

namespace throng::colony {
namespace {

std::vector<Report::Stock> count_stocks(const World& world) {
    const Names& kinds = world.catalog.kinds();
    std::vector<Report::Stock> stocks(kinds.size());
    for (Slot kind = 0; kind < kinds.size(); ++kind) stocks[kind].kind = kinds[kind];
    world.ground.for_each_stack([&](const Stack& stack) {
        Report::Stock& stock = stocks[static_cast<std::size_t>(stack.kind)];
        stock.items += stack.quantity;
        if (world.ground.is_stored(stack)) stock.stored += stack.quantity;
    });
    for_each_worker(world, [&](Slot, const Worker& worker) {
        for_each_load(world, worker, [&](const Load& load) {
            stocks[static_cast<std::size_t>(load.kind)].items += load.quantity;
        });
    });
    return stocks;
}

Stuck why_stuck(const World& world, Slot slot, Survey& survey) {
    const Job& job = world.ground.job(slot);
    switch (world.board.explain(job.id)->reason) {
        case jobs::Reason::after:
            return Stuck::after;
        case jobs::Reason::missing_input:
            return Stuck::missing_input;
        case jobs::Reason::no_worker:
            return Stuck::no_worker;
        case jobs::Reason::unreachable:
            return Stuck::unreachable;
        case jobs::Reason::held:
            return Stuck::would_trap;
        case jobs::Reason::taken:
        case jobs::Reason::queued:
            break;
    }
    // A wall is held only once a builder has tried it.
    if (!world.order_of(slot).builds_wall() || !world.grid.is_open(job.at)) return Stuck::queued;
    survey.take(job.at);
    return survey.trapped_job(world.ground, slot) != no_slot ? Stuck::would_trap : Stuck::queued;
}

void add_workers(const World& world, Snapshot& snapshot) {
    for_each_worker(world, [&](Slot slot, const Worker& worker) {
        const std::string_view name =
            worker.profession ? world.catalog.name_of(*worker.profession) : "";
        auto profession = std::ranges::find(snapshot.professions, name);
        if (profession == snapshot.professions.end()) {
            profession = snapshot.professions.emplace(profession, name);
        }
        Units cargo = 0;
        for_each_load(world, worker, [&](const Load& load) {
            if (load.left_at) {
                snapshot.stacks.push_back(
                    {*load.left_at, static_cast<std::uint32_t>(load.kind), load.quantity});
            } else {
                cargo += load.quantity;
            }
        });
        snapshot.workers.push_back(
            {worker.number, world.walkers[slot].at, worker.activity,
             static_cast<std::uint32_t>(profession - snapshot.professions.begin()), cargo});
    });
}

}  // namespace

Totals totals_of(const World& world) {
    Totals totals = world.totals;
    totals.jobs_open = world.ground.job_count();
    return totals;
}

Snapshot snapshot_of(const World& world) {
    Snapshot snapshot{.tick = world.now, .size = world.grid.size()};
    snapshot.tiles.resize(static_cast<std::size_t>(snapshot.size.tiles()));
    for (std::uint32_t i = 0; i < snapshot.tiles.size(); ++i) {
        snapshot.tiles[i] = world.grid.tile(snapshot.size.position_of(i));
    }
    const Names& kinds = world.catalog.kinds();
    for (Slot kind = 0; kind < kinds.size(); ++kind) snapshot.kinds.emplace_back(kinds[kind]);
    add_workers(world, snapshot);
    world.ground.for_each_stack([&](const Stack& stack) {
        snapshot.stacks.push_back(
            {stack.at, static_cast<std::uint32_t>(stack.kind), stack.quantity});
    });
    world.ground.for_each_job([&](const Job& job) {
        snapshot.jobs.push_back({job.at, job.worker != no_slot, job.reshapes});
    });
    world.ground.for_each_stockpile([&](Position at) { snapshot.stockpiles.push_back(at); });

    std::ranges::sort(snapshot.workers, {}, &Snapshot::Worker::id);
    std::ranges::sort(snapshot.stacks, {},
                      [](const auto& s) { return std::tuple(s.at, s.kind, s.quantity); });
    std::ranges::sort(snapshot.jobs, {},
                      [](const auto& job) { return std::tuple(job.at, job.taken, job.reshapes); });
    std::ranges::sort(snapshot.stockpiles);
    return snapshot;
}

Report report_of(const World& world) {
    Report report{world.now, hash_of(world), totals_of(world), count_stocks(world)};
    const Names& job_names = world.job_names.names();
    for (const Achievement& first : world.achievements) {
        report.done.push_back({std::string(job_names[first.job_name]), first.tick,
                               first.worker_name != no_slot
                                   ? std::string(world.worker_names.names()[first.worker_name])
                                   : std::string("#").append(std::to_string(first.worker))});
    }
    Survey survey(world.grid, world.events.get_allocator().resource());
    for (Slot name = 0; name < job_names.size(); ++name) {
        const Slot job = world.job_names[name].job;
        if (job == no_slot || world.ground.job(job).worker != no_slot) continue;
        report.stuck.push_back({std::string(job_names[name]), why_stuck(world, job, survey)});
    }
    return report;
}

}  // namespace throng::colony
