#include "inspect/audit.hpp"
#include "inspect/inspect_ai.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

void audit_worker(const World& world, const AiState* ai, Slot slot, int alarms,
                  detail::Findings& findings) {
    const Worker& worker = world.workers[slot];
    const auto expect = [&](bool holds, const char* fault) {
        findings.expect(holds, "worker", worker.id, fault);
    };
    expect(world.workers.ids.find(worker.id) == slot, "is not found by its id");
    expect(world.grid.is_open(world.walkers[slot].at, world.walkers[slot].mover),
           "cannot stand where it is");
    expect(world.walkers.is_listed_in_its_chunk(slot), "is listed in the wrong chunk");
    const bool is_waiting_for_others =
        worker.activity == Activity::assisting ||
        (worker.activity == Activity::working && world.jobs[worker.job].rate == 0);
    expect(alarms == int{worker.activity != Activity::idle && !is_waiting_for_others},
           "does not have exactly the alarm that it needs");

    if (worker.has_mind) audit_mind(*ai, worker, slot, world.now, findings);

    const bool assigned = worker.on_hold || is_on_assignment(worker.activity);
    jobs::Step step;
    expect(world.board.steps(worker.ticket, {&step, 1}) == std::size_t{assigned},
           "and the board disagree on whether it has an assignment");
    expect(assigned == (worker.task != Task::none), "has the wrong task");
    if (!assigned) {
        return expect(worker.first_load == no_slot && worker.job == no_slot,
                      "has kept something of its last job");
    }
    expect(step.action == worker.action && step.at == worker.target,
           "is not on the step that the board gave it");
    expect(worker.job == (step.job ? world.jobs.find(*step.job) : no_slot),
           "is not on the job that the board gave it");
}

bool is_marked(const Ground& ground, Position at, Ground::Mask mask) {
    bool found = false;
    ground.for_each_marked({at, at}, mask, [&](Position /*tile*/) { found = true; });
    return found;
}

/// Adds the stacks to `counted`.
void audit_stacks(const Ground& ground, const Catalog& catalog, const nav::Grid& grid,
                  const jobs::Board& board, std::span<KindCount> counted,
                  detail::Findings& findings) {
    ground.for_each_stack([&](const Stack& stack) {
        const auto expect = [&](bool holds, const char* fault) {
            findings.expect(holds, "stack", stack.id, fault);
        };
        const Slot stockpile = ground.stockpile_at(stack.at);
        expect(grid.tile(stack.at).is_open(), "is in a wall");
        expect(board.holding(ground.board_id(stack)).quantity == stack.quantity,
               "differs from the board's copy");
        expect(ground.stack_ids.find(stack.id) ==
                   ground.find_stack(stack.at, stack.kind, stack.forbidden),
               "is not found by its id");
        expect(is_marked(ground, stack.at, &Ground::ChunkMasks::stacks_or_stockpiles),
               "is not found by its place");
        expect(stack.is_stored == (stockpile != no_slot && !catalog.is_fixed(stack.kind) &&
                                   ground.stockpiles.accepts(stockpile, stack.kind)),
               "is wrong about being stored");
        KindCount& count = counted[static_cast<std::size_t>(stack.kind)];
        count.total += stack.quantity;
        count.in_stacks += stack.quantity;
        count.stored += stack.is_stored ? stack.quantity : 0;
        count.forbidden += stack.forbidden ? stack.quantity : 0;
    });
}

void audit_stockpiles(const Ground& ground, const jobs::Board& board, detail::Findings& findings) {
    const StockpileStore& store = ground.stockpiles;
    for (const Slot slot : store.slots_by_id()) {
        const auto expect = [&](bool holds, const char* fault) {
            findings.expect(holds, "stockpile", store[slot].id, fault);
        };
        const std::vector<Position> tiles = store.tiles_of(slot);
        expect(store.ids.find(store[slot].id) == slot, "is not found by its id");
        expect(!tiles.empty() && tiles.size() == store[slot].tiles, "has lost count of its tiles");
        for (const Position at : tiles) {
            expect(ground.stockpile_at(at) == slot &&
                       is_marked(ground, at, &Ground::ChunkMasks::stacks_or_stockpiles),
                   "is not found by its place");
            const Result<jobs::Site> site = board.site(ground.site_id(at));
            expect(site && std::ranges::equal(site->accepts, store.accepted_kinds(slot)),
                   "differs from the board's copy");
        }
    }
}

}  // namespace

Result<> audit_world(const World& world, const AiState* ai) {
    THRONG_TRY(world.board.audit());
    detail::Findings findings;
    std::pmr::vector<KindCount> counted(world.catalog.kinds().size(), world.memory);
    audit_stacks(world.ground, world.catalog, world.grid, world.board, counted, findings);
    audit_stockpiles(world.ground, world.board, findings);

    std::pmr::vector<int> alarms(world.workers.extent(), world.memory);
    world.walkers.for_each_alarm([&](Slot worker, Tick, bool) { ++alarms[worker]; });
    world.walkers.for_each_queued([&](Slot worker) { ++alarms[worker]; });
    std::int64_t helpers = 0;
    world.workers.for_each([&](Slot slot, const Worker& worker) {
        audit_worker(world, ai, slot, alarms[slot], findings);
        helpers += int{worker.activity == Activity::assisting};
        world.workers.for_each_load(worker, [&](const Load& load) {
            counted[static_cast<std::size_t>(load.kind)].total += load.quantity;
            findings.expect(!load.left_at || world.grid.tile(*load.left_at).is_open(), "worker",
                            worker.id, "has a delivery in a wall");
        });
    });
    for (std::size_t kind = 0; kind < counted.size(); ++kind) {
        findings.expect(counted[kind] == world.ground.count(static_cast<jobs::Kind>(kind)), "kind",
                        kind, "is not conserved");
    }

    world.jobs.for_each([&](Slot slot, const Job& job) {
        helpers -= job.helpers;
        findings.expect(world.jobs.ids.find(job.id) == slot, "job", job.id,
                        "is not found by its id");
        findings.expect(job.worker == no_slot || world.workers[job.worker].job == slot, "job",
                        job.id, "is taken by nobody");
    });
    findings.expect(helpers == 0, "a job has lost count of its helpers");
    return findings.result();
}

}  // namespace throng::colony
