// The hash and the audit.
#include "inspect/inspect_ai.hpp"
#include "inspect/report.hpp"
#include "throng/core/detail/findings.hpp"
#include "throng/core/detail/messages.hpp"
#include "work/cargo.hpp"

namespace throng::colony {
namespace {

std::uint64_t hash_worker(const World& world, Slot slot, const Worker& worker) {
    detail::Hasher hasher;
    hasher.add(world.id_of(slot), worker.name, worker.activity, worker.use_left, worker.until,
               worker.is_use, worker.declined, world.walkers.hash(slot));
    std::uint64_t loads = 0;
    for_each_load(world, worker, [&](const Load& load) {
        loads += detail::hash_of(load.kind, load.tool, load.quantity,
                                 load.left_at.value_or(Position{-1}));
    });
    return hasher.add(loads).value();
}

std::uint64_t hash_names(const World& world) {
    detail::Hasher hasher;
    hasher.add(world.catalog.hash(), world.worker_names.names().hash(),
               world.job_names.names().hash());
    for (Slot name = 0; name < world.worker_names.names().size(); ++name) {
        hasher.add(world.worker_names[name].declared, world.worker_names[name].joined);
    }
    for (Slot name = 0; name < world.job_names.names().size(); ++name) {
        hasher.add(world.job_names[name].declared, world.job_names[name].cancelled);
    }
    for (const Achievement& first : world.achievements) {
        hasher.add(first.job_name, first.tick, first.worker);
    }
    return hasher.value();
}

void audit_worker(const World& world, Slot slot, int alarms, detail::Findings& findings) {
    const Worker& worker = world.workers[slot];
    const auto expect = [&](bool holds, const char* fault) {
        findings.expect(holds, "worker", worker.number, fault);
    };
    expect(world.grid.is_open(world.walkers[slot].at, world.walkers[slot].mover),
           "cannot stand where it is");
    expect(world.walkers.is_listed_in_its_chunk(slot), "is listed in the wrong chunk");
    const bool is_waiting_for_others =
        worker.activity == Activity::assisting ||
        (worker.activity == Activity::working && world.ground.job(worker.job).rate == 0);
    expect(alarms == int{worker.activity != Activity::idle && !is_waiting_for_others},
           "does not have exactly the alarm that it needs");

    if (worker.has_mind) audit_mind(world, slot, findings);

    const bool assigned = worker.on_hold || is_on_assignment(worker.activity);
    jobs::Step step;
    expect(world.board.steps(worker.ticket, {&step, 1}) == std::size_t{assigned},
           "and the board disagree on whether it has an assignment");
    if (!assigned) {
        return expect(worker.first_load == no_slot && worker.job == no_slot,
                      "has kept something of its last job");
    }
    expect(step.action == worker.action && step.at == worker.target,
           "is not on the step that the board gave it");
    expect(worker.job == (step.job ? world.find(*step.job) : no_slot),
           "is not on the job that the board gave it");
}

}  // namespace

Hashes hashes_of(const World& world) {
    // Slots order the errands of a tick, so which are given out next is state too.
    Hashes hashes{
        .map = world.grid.hash(),
        .board = world.board.hash(),
        .workers =
            detail::Hasher().add(world.workers_joined).add_all(world.walkers.free_slots()).value(),
        .jobs =
            detail::Hasher().add(world.jobs_posted).add_all(world.ground.free_job_slots()).value(),
        .minds = world.ai ? hash_minds(world) : 0,
        .commands =
            detail::hash_of(world.commands.hash(), hash_names(world), world.random.state())};
    for_each_worker(world, [&](Slot slot, const Worker& worker) {
        hashes.workers += hash_worker(world, slot, worker);
    });
    world.walkers.for_each_alarm([&](Slot worker, Tick tick, bool is_move) {
        hashes.workers += detail::hash_of(world.id_of(worker), tick, is_move);
    });
    hashes.workers += world.walkers.hash_of_queues();
    world.ground.for_each_job([&](const Job& job) {
        hashes.jobs +=
            detail::hash_of(job.id, world.commands[job.order].hash, job.progress(world.now),
                            world.held_walls.hash(world.find(job.id)));
    });
    const Totals& totals = world.totals;
    const Limits& limits = world.limits;
    hashes.rest =
        detail::Hasher()
            .add(rules_version, world.now, world.judge_adapter.hash(), world.walkers.detour())
            .add(limits.workers, limits.jobs, limits.stacks, limits.stockpiles)
            .add(totals.jobs_done, totals.units_hauled, totals.tiles_walked, totals.path_searches)
            .add_all(world.movers_who_do)
            .value();
    return hashes;
}

std::uint64_t hash_of(const World& world) {
    const auto [map, board, workers, jobs, minds, commands, rest] = hashes_of(world);
    return detail::hash_of(map, board, workers, jobs, minds, commands, rest);
}

Result<> audit_of(const World& world) {
    THRONG_TRY(world.board.audit());
    Memory* memory = world.events.get_allocator().resource();
    detail::Findings findings;

    std::pmr::vector<Units> unaccounted(world.units, memory);
    world.ground.for_each_stack([&](const Stack& stack) {
        const jobs::StackId id = world.ground.id_of(stack);
        unaccounted[static_cast<std::size_t>(stack.kind)] -= stack.quantity;
        findings.expect(world.grid.tile(stack.at).is_open(), "stack", id, "is in a wall");
        findings.expect(world.board.holding(id).quantity == stack.quantity, "stack", id,
                        "differs from the board's copy");
    });

    std::pmr::vector<int> alarms(world.workers.extent(), memory);
    world.walkers.for_each_alarm([&](Slot worker, Tick, bool) { ++alarms[worker]; });
    world.walkers.for_each_queued([&](Slot worker) { ++alarms[worker]; });
    std::int64_t helpers = 0;
    for_each_worker(world, [&](Slot slot, const Worker& worker) {
        audit_worker(world, slot, alarms[slot], findings);
        helpers += int{worker.activity == Activity::assisting};
        for_each_load(world, worker, [&](const Load& load) {
            unaccounted[static_cast<std::size_t>(load.kind)] -= load.quantity;
            findings.expect(!load.left_at || world.grid.tile(*load.left_at).is_open(), "worker",
                            worker.number, "has a delivery in a wall");
        });
    });
    for (std::size_t kind = 0; kind < unaccounted.size(); ++kind) {
        findings.expect(unaccounted[kind] == 0, "kind", kind, "is not conserved");
    }

    world.ground.for_each_job([&](const Job& job) {
        helpers -= job.helpers;
        if (job.worker == no_slot) return;
        findings.expect(world.workers[job.worker].job == world.find(job.id), "job", job.id,
                        "is taken by nobody");
    });
    findings.expect(helpers == 0, "a job has lost count of its helpers");
    return findings.result();
}

}  // namespace throng::colony
