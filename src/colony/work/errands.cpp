#include "work/errands.hpp"

#include "work/assignments.hpp"
#include "work/job_driver.hpp"

namespace throng::colony {
namespace {

constexpr std::size_t errands_per_batch = 24;

/// An errand reads a dozen records that were last used many ticks ago. Asking for those of a whole
/// batch at once, a pass for each link of the chain, lets the cache misses overlap.
void prefetch_errands(const World& world, std::span<const Alarm> batch) {
    for (const Alarm alarm : batch) {
        world.workers.prefetch(alarm.who);
        world.walkers.prefetch(alarm.who);
    }
    std::array<jobs::Ticket, errands_per_batch> tickets;
    std::size_t reports = 0;
    for (const Alarm alarm : batch) {
        const Worker& worker = world.workers[alarm.who];
        if (worker.job != no_slot) world.jobs.prefetch(worker.job);
        if (worker.first_load != no_slot) world.workers.loads.prefetch(worker.first_load);
        const bool starts_work =
            worker.action == jobs::Action::work && worker.activity == Activity::walking;
        if (!worker.ticket || starts_work) continue;
        tickets[reports++] = worker.ticket;
        world.ground.prefetch(worker.target);
        world.grid.prefetch(worker.target);
    }
    world.board.prefetch(std::span(tickets).first(reports));
    for (const Alarm alarm : batch) {
        const Worker& worker = world.workers[alarm.who];
        if (worker.activity != Activity::working) continue;
        const Position at = world.walkers[alarm.who].at;
        for (const jobs::Amount& product : world.jobs.terms_of(worker.job).makes) {
            world.board.prefetch(world.ground.board_id({.at = at, .kind = product.kind}));
        }
    }
}

template <class Visit>
void for_each_live(const World& world, std::span<const Alarm> due, Visit visit) {
    while (!due.empty()) {
        const std::span<const Alarm> batch = due.first(std::min(due.size(), errands_per_batch));
        due = due.subspan(batch.size());
        prefetch_errands(world, batch);
        for (const Alarm alarm : batch) {
            if (world.walkers.is_live(alarm)) visit(alarm);
        }
    }
}

void run_in_turn(World& world, std::span<const Alarm> due) {
    for_each_live(world, due, [&](Alarm alarm) {
        run_errand(world, alarm.who);
        handle_changes(world);
    });
}

/// Whether an errand is sure to leave the map and all other walkers alone.
bool keeps_to_itself(const World& world, Slot slot) {
    const Worker& worker = world.workers[slot];
    if (worker.has_mind || world.walkers[slot].refused_walk) return false;
    if (worker.job == no_slot) return true;
    const Job& job = world.jobs[worker.job];
    const JobTerms& terms = world.jobs.terms[job.terms];
    const bool may_finish = worker.activity != Activity::walking || job.done == terms.work;
    return terms.max_workers == 1 && !(terms.becomes && may_finish);
}

}  // namespace

void run_errands(World& world) {
    run_in_turn(world, world.walkers.take_errands());
}

void run_errands_and_moves(World& world, Walkers::Hooks hooks) {
    std::pmr::vector<Alarm>& later = world.later_errands;
    later.clear();
    // It may concern a walker, and no errand may run until it is handled.
    std::optional<jobs::Change> change;
    const auto run_most = [&] {
        for_each_live(world, world.walkers.take_errands(), [&](Alarm alarm) {
            if (change || !keeps_to_itself(world, alarm.who)) return later.push_back(alarm);
            run_errand(world, alarm.who);
            change = world.board.take_change();
        });
    };
    hooks.meanwhile = run_most;
    world.walkers.advance(world.now, world.totals, hooks);
    if (change) handle_change(world, *change);
    handle_changes(world);
    run_in_turn(world, later);
}

}  // namespace throng::colony
