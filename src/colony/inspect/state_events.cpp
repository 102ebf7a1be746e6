#include "inspect/state_events.hpp"
#include "ai/needs.hpp"

namespace throng::colony {
namespace {

void tell_stockpiles(const Ground& ground, const jobs::Board& board, EventLog& log) {
    const StockpileStore& store = ground.stockpiles;
    for (const Slot slot : store.slots_by_id()) {
        std::int64_t tiles = 0;
        for (const Position at : store.tiles_of(slot)) {
            Event* event = log.add(EventKind::stockpile_added, at);
            if (event == nullptr) return;
            event->stockpile = store[slot].id;
            event->user = store[slot].user;
            event->traits.owner = static_cast<std::uint8_t>(store[slot].owner);
            event->quantity = ++tiles;
            event->priority = board.site(ground.site_id(at))->priority;
        }
    }
}

void tell_stack(const Stack& stack, EventLog& log) {
    if (Event* event = log.add(EventKind::stack_added, stack.at)) {
        set_units(*event, stack, stack.quantity);
        event->from = stack.at;
    }
    if (Event* event = log.add(EventKind::created, stack.at))
        set_units(*event, stack, stack.quantity);
}

void tell_job(const JobStore& jobs, const jobs::Board& board, Slot slot, const EventWriter& emit) {
    const jobs::JobStatus status = board.status(jobs.board_id(slot)).value();
    emit.posted(slot, status.priority);
    if (status.forced_on) emit.job_changed(slot, board);
    if (jobs[slot].done != 0 || jobs[slot].rate != 0) emit.progressed(slot);
}

void tell_assignment(const WorkerStore& workers, const JobStore& jobs, Slot slot,
                     const EventWriter& emit) {
    const Worker& worker = workers[slot];
    if (worker.task != Task::none) emit.task(EventKind::assigned, slot);
    if (worker.has_started) emit.task(EventKind::started, slot);
    workers.for_each_load(worker, [&](const Load& load) {
        if (Event* event = emit.load(EventKind::created, slot, load))
            event->carried = !load.left_at;
    });
    workers.for_each_in_kit(slot, [&](const Load& load) {
        if (Event* event = emit.load(EventKind::created, slot, load)) event->carried = true;
        emit.load(EventKind::equipped, slot, load);
    });
    if (worker.activity != Activity::idle) emit.activity_changed(slot);
    if (worker.task == Task::job && jobs.targets.has(worker.job) &&
        jobs.targets[worker.job].is_lifted)
        emit.task(EventKind::lifted, slot);
    if (worker.activity != Activity::awaiting) return;
    if (Event* event = emit.task(EventKind::finishing, slot)) event->until = worker.until;
}

}  // namespace

std::vector<Event> state_as_events(const ColonyState& state, const AiState* ai) {
    EventLog log(state.now, state.events.subscribed, state.memory);
    const EventWriter emit(log, state.workers, state.walkers, state.jobs);
    tell_stockpiles(state.ground, state.board, log);
    std::pmr::vector<Stack> stacks(state.memory);
    state.ground.list_stacks(state.ground.everywhere(), stacks);
    for (const Stack& stack : stacks) tell_stack(stack, log);
    state.workers.for_each([&](Slot slot, const Worker& worker) {
        emit.joined(slot);
        if (!worker.has_mind) return;
        for_each_need(*ai, slot,
                      [&](Slot need) { report_need(emit, *ai, slot, need, Cause::none); });
    });
    state.jobs.for_each(
        [&](Slot slot, const Job& /*job*/) { tell_job(state.jobs, state.board, slot, emit); });
    state.workers.for_each([&](Slot slot, const Worker& /*worker*/) {
        tell_assignment(state.workers, state.jobs, slot, emit);
    });
    if (ai != nullptr) {
        for (const auto& [slot, call] : ai->calls) {
            if (Event* event = emit.worker(EventKind::called, slot)) event->number = call.id;
        }
    }
    for (const ActiveDanger& danger : state.dangers.all())
        emit.danger(EventKind::danger_added, danger);
    log.name_variants(state.catalog);
    return {log.pending.begin(), log.pending.end()};
}

}  // namespace throng::colony
