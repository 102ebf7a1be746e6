#include "inspect/state_hash.hpp"
#include "inspect/inspect_ai.hpp"

namespace throng::colony {
namespace {

using detail::hash_of;
using detail::Hasher;

std::uint64_t hash_orders(const WorkerStore& workers) {
    Hasher hasher;
    workers.orders.for_each([&](Slot worker, const OrderQueue& queue) {
        hasher.add(worker, queue.holds, queue.has_worker, queue.retry_at);
        for (const WorkerOrder& x : queue.orders) {
            hasher.add(x.kind, x.command, x.is_active, x.is_paused, x.holds, x.is_in_squad,
                       x.is_short, x.is_shifted, x.to.value_or(Position{-1}), x.goal, x.subject,
                       x.not_before, x.quantity, x.selector);
            if (x.ticks_per_tile != 1) hasher.add(x.ticks_per_tile);
        }
    });
    std::uint64_t sum = hasher.add(workers.orders.selectors.hash()).value();
    workers.aptitudes.all.for_each([&](std::uint64_t key, Aptitude aptitude) {
        sum += hash_of(key, aptitude.percent, aptitude.skill);
    });
    return sum;
}

std::uint64_t hash_targets(const JobStore& jobs) {
    Hasher hasher;
    jobs.targets.for_each(
        [&](const TargetedJob& entry) { hasher.add(entry.job, entry.target, entry.is_lifted); });
    for (const auto& [worker, bed] : jobs.targets.beds.sorted()) hasher.add(worker, bed.at);
    for (const auto& [job, units] : jobs.set_aside.sorted())
        hasher.add(job, units.kind, units.quantity);
    for (const auto& [job, decision] : jobs.decisions) {
        hasher.add(job, decision.result, decision.has_makes, decision.quality.has_value(),
                   decision.quality.value_or(0), decision.material.value_or(0));
        for (const auto& [kind, quantity] : decision.makes) hasher.add(kind, quantity);
    }
    return hasher.value();
}

std::uint64_t hash_workers(const WorkerStore& workers, const Walkers& walkers) {
    // Slots order the errands of a tick, so which are given out next is state too.
    std::uint64_t sum = Hasher().add(workers.ids.issued).add_all(walkers.free_slots()).value();
    workers.for_each([&](Slot slot, const Worker& worker) {
        std::uint64_t loads = 0;
        workers.for_each_load(worker, [&](const Load& load) {
            loads += hash_of(load.kind, load.tool, load.is_from_kit, load.quantity,
                             load.left_at.value_or(Position{-1}));
        });
        workers.for_each_in_kit(
            slot, [&](const Load& load) { loads += hash_of(load.kind, load.quantity); });
        sum += hash_of(workers.board_id(slot), worker.user, worker.name, worker.activity,
                       worker.task, worker.has_started, worker.use_left, worker.until,
                       worker.declined, worker.supply, worker.rate, worker.owner,
                       worker.is_equipping, walkers.hash(slot), loads);
    });
    walkers.for_each_alarm([&](Slot worker, Tick tick, bool is_move) {
        sum += hash_of(workers.board_id(worker), tick, is_move);
    });
    return sum + walkers.shared_hash() + hash_orders(workers);
}

std::uint64_t hash_jobs(const JobStore& jobs, const HeldWalls& held_walls, Tick now) {
    std::uint64_t sum = hash_of(jobs.ids.issued, hash_targets(jobs));
    jobs.for_each([&](Slot slot, const Job& job) {
        sum += hash_of(job.id.value, slot, job.user, jobs.terms[job.terms].hash,
                       job.progress(now, jobs.terms[job.terms].work), job.give_ups,
                       held_walls.hash(slot));
    });
    jobs.awaited.for_each([&](std::uint64_t id, const AwaitedJob& job) {
        sum += hash_of(id, job.finished, job.cancelled);
    });
    return sum;
}

/// The board's hash has all else about stacks and stockpiles.
std::uint64_t hash_ground_ids(const Ground& ground) {
    const StockpileStore& stockpiles = ground.stockpiles;
    std::uint64_t sum = hash_of(ground.stack_ids.issued, stockpiles.ids.issued);
    for (Slot slot = 0; slot < stockpiles.tiles.extent(); ++slot) {
        const StockpileTile& tile = stockpiles.tiles[slot];
        if (tile.stockpile == no_slot) continue;
        sum +=
            hash_of(tile.at, stockpiles[tile.stockpile].id.value, stockpiles[tile.stockpile].user,
                    stockpiles[tile.stockpile].is_container, stockpiles[tile.stockpile].filter);
        for (const Slot tag : stockpiles.accepted_tags(tile.stockpile))
            sum += hash_of(tile.at, tag);
    }
    return sum;
}

std::uint64_t hash_names(const NameTable<WorkerName>& workers, const NameTable<JobName>& jobs) {
    Hasher hasher;
    hasher.add(workers.names().hash(), jobs.names().hash());
    for (Slot name = 0; name < workers.size(); ++name) hasher.add(workers[name].joined);
    for (Slot name = 0; name < jobs.size(); ++name) {
        const JobName& job = jobs[name];
        hasher.add(job.cancelled, job.released_up_to, job.finish_number, job.finished_at,
                   job.worker);
    }
    return hasher.value();
}

std::uint64_t hash_dangers(const Dangers& dangers) {
    Hasher hasher;
    for (const auto& [at, radius, until] : dangers.all()) hasher.add(at, radius, until);
    return hasher.value();
}

}  // namespace

Hashes hashes_of(const ColonyState& state, const AiState* ai, const CommandQueue& commands) {
    const Totals& totals = state.totals;
    const Limits& limits = state.options.limits;
    return {.map = state.grid.hash(),
            .board = hash_of(state.board.hash(), hash_ground_ids(state.ground)),
            .workers = hash_workers(state.workers, state.walkers),
            .jobs = hash_jobs(state.jobs, state.held_walls, state.now) + state.construction.hash(),
            .minds = hash_dangers(state.dangers) +
                     (ai != nullptr ? hash_of(hash_minds(*ai, state.workers), totals.faults) : 0),
            .commands = hash_of(
                commands.hash(), state.catalog.hash(), state.variants.kept, state.ground.watches,
                hash_names(state.workers.names, state.jobs.names), state.random.state()),
            .rest = Hasher()
                        .add(rules_version, state.now, state.judge_adapter.hash(),
                             state.walkers.detour(), state.options.skill_bonus)
                        .add(limits.workers, limits.jobs, limits.stacks, limits.stockpiles)
                        .add(totals.jobs_done, totals.units_hauled, totals.tiles_walked,
                             totals.path_searches)

                        .value()};
}

}  // namespace throng::colony
