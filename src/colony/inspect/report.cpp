// The report.
#include "inspect/report.hpp"
#include "inspect/explain.hpp"
#include "inspect/inspect_ai.hpp"
#include "work/cargo.hpp"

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

}  // namespace

Stuck stuck_of(jobs::Reason reason) {
    switch (reason) {
        case jobs::Reason::after:
            return Stuck::after;
        case jobs::Reason::missing_input:
        case jobs::Reason::no_station:
            return Stuck::missing_input;
        case jobs::Reason::no_worker:
        case jobs::Reason::no_skill:
        case jobs::Reason::too_few:
            return Stuck::no_worker;
        case jobs::Reason::unreachable:
        case jobs::Reason::not_allowed:
            return Stuck::unreachable;
        case jobs::Reason::held:
            return Stuck::would_trap;
        case jobs::Reason::taken:
        case jobs::Reason::backed_off:
        case jobs::Reason::station_busy:
        case jobs::Reason::in_stock:
        case jobs::Reason::queued:
            break;
    }
    return Stuck::queued;
}

Totals totals_of(const World& world) {
    Totals totals = world.totals;
    totals.jobs_open = world.ground.job_count();
    return totals;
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
    EnclosureCheck enclosure(world.grid, world.events.get_allocator().resource());
    for (Slot name = 0; name < job_names.size(); ++name) {
        const Slot job = world.job_names[name].job;
        if (job == no_slot || world.ground.job(job).worker != no_slot) continue;
        const jobs::Reason cause = why_waiting(world, job, enclosure).reason;
        report.stuck.push_back({std::string(job_names[name]), stuck_of(cause), cause});
    }
    report.reasons = world.board.count_reasons();
    std::erase_if(report.reasons,
                  [](jobs::ReasonCount c) { return c.reason == jobs::Reason::taken; });
    if (world.ai) report.needs = report_needs(world);
    return report;
}

}  // namespace throng::colony
