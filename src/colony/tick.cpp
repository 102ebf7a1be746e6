// The passes of one tick.
#include "simulation.hpp"
#include "throng/tasks/trace.hpp"
#include "work/building.hpp"
#include "work/errands.hpp"
#include "work/job_driver.hpp"

namespace throng::colony {
namespace {

/// Runs the arrivals and the finished work that fall due. Only here and by commands does the map
/// change, but for a job that takes no time.
void run_due_errands(World& world, const Walkers::Hooks& hooks) {
    world.walkers.is_large() ? run_errands_and_moves(world, hooks) : run_errands(world);
    review_held_walls(world);
}

void end_dangers(World& world) {
    world.dangers.expire(world.now, [&](const ActiveDanger& danger) {
        world.changes.dangers = true;
        world.emit.danger(EventKind::danger_ended, danger);
    });
}

void note_step(World& world, Ai* ai, Slot worker) {
    const Walker& walker = world.walkers[worker];
    world.workers.touch(worker);
    if (Event* event = world.emit.worker(EventKind::step, worker)) event->until = walker.free_at;
    if (world.rules.takeover != 0)
        world.board.move_worker(world.workers.board_id(worker), walker.at).value();
    if (ai != nullptr && !world.dangers.empty() && world.dangers.until(walker.at) != 0)
        ai->state.minds.wake(worker);
}

}  // namespace

void Simulation::tick() {
    Executor* executor = world.rules.executor;
    const auto pass = [&](const char* name, auto work) {
        const TraceScope scope(executor != nullptr ? executor->tracer() : nullptr, name);
        work();
    };
    const auto on_step = [&](Slot worker) { note_step(world, ai.get(), worker); };
    Walkers::Hooks hooks;
    if (world.events.wants(EventKind::step) || feed || world.rules.takeover != 0 || ai)
        hooks.on_step = on_step;

    pass("apply", [&] {
        commands->run_due();
        run_due_errands(world, hooks);
        end_dangers(world);
    });
    if (ai) pass("minds", [&] { ai->update(); });
    pass("assign", [&] {
        begin_assignments(world, world.board.step());
        if (ai) ai->meet_deadlines();
    });
    if (!world.walkers.is_large())
        pass("advance", [&] { world.walkers.advance(world.now, world.totals, hooks); });
    pass("publish", [&] {
        report_activities();
        ++world.now;
        publish();
    });
}

}  // namespace throng::colony
