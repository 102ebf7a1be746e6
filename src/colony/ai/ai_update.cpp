#include "ai/ai_update.hpp"

#include "ai/ai_actions.hpp"
#include "ai/ratings.hpp"
#include "ai/script_calls.hpp"
#include "inspect/report.hpp"
#include "throng/core/detail/messages.hpp"
#include "work/job_driver.hpp"

namespace throng::colony {
namespace {

/// Starts a step.
struct Starter {
    World& world;
    Slot slot;
    const ActionStep& action_step;

    void operator()(steps::Work /*work*/) const { do_work(world, slot, 0); }
    void operator()(steps::Idle /*idle*/) const {}
    void operator()(steps::Flee flee) const { do_flee(world, slot, flee.ticks); }
    void operator()(steps::Wait wait) const { do_wait(world, slot, wait.ticks); }
    void operator()(steps::Wander wander) const { do_wander(world, slot, wander.radius); }
    void operator()(steps::WalkTo walk) const { do_walk(world, slot, walk.at); }

    void operator()(const steps::Use& use) const {
        claim_items(world, slot, action_step.used.needs);
        do_use(world, slot, use.ticks);
    }

    void operator()(const steps::Run& run) const {
        const std::uint64_t seed =
            detail::hash_of(world.ai->seed, world.workers[slot].number, world.now);
        world.ai->runner.start(slot, *run.program, seed).value();
    }
};

void end_action(World& world, Slot slot) {
    world.ai->runner.stop(slot);
    world.ai->of(slot).action_step = no_slot;
    abandon(world, slot);
}

void give_notice(World& world, Notice::Kind kind, Slot slot, std::string text) {
    world.notices.push_back(
        {kind, world.workers[slot].number, world.subject_of(slot), std::move(text)});
}

bool is_first_notice(AiState& ai, std::string_view program, std::string_view piece) {
    return !std::exchange(ai.noticed.find_or_add(detail::hash_of(program, piece), false), true);
}

void stop_mind(World& world, Slot slot, std::string_view fault) {
    AiState& ai = *world.ai;
    Mind& mind = ai.of(slot);
    const Slot action_step = mind.action_step;
    mind.waits_for_offer = mind.has_offer = false;
    end_action(world, slot);
    world.board.interrupt(world.id_of(slot)).value();
    ai.minds.remove(slot);
    mind.action_step = action_step;
    mind.is_stopped = true;
    ai.faults[slot] = fault;
    ++world.totals.faults;
    give_notice(world, Notice::Kind::fault, slot, std::string(fault));
}

/// Those who run a program that has changed start afresh, and those whom it stopped come back.
void take_in_reloads(World& world) {
    AiState& ai = *world.ai;
    Pool<ActionStep>& action_steps = ai.library.action_steps();
    const auto has_changed = [&](Slot key) {
        const minds::Program* program = key != no_slot ? action_steps[key].program() : nullptr;
        return program != nullptr && program->version() != action_steps[key].version;
    };
    if (std::ranges::none_of(ai.library.scripted(), has_changed)) return;
    for_each_worker(world, [&](Slot slot, const Worker& worker) {
        if (!worker.has_mind || !has_changed(ai.of(slot).action_step)) return;
        Mind& mind = ai.of(slot);
        if (std::exchange(mind.is_stopped, false)) {
            mind.action_step = no_slot;
            ai.faults.erase(slot);
            if (!mind.is_suspended) resume_mind(world, slot);
        } else {
            end_step(world, slot, minds::Ending::dropped);
            handle_changes(world);
        }
    });
    for (const Slot key : ai.library.scripted())
        action_steps[key].version = action_steps[key].program()->version();
}

void think(World& world) {
    AiState& ai = *world.ai;
    const std::span<const minds::Change> changes = ai.minds.step();
    // All first, so that what one lets go is there for any other to claim.
    for (const minds::Change& change : changes) {
        if (change.preempted) end_action(world, change.who);
        ai.of(change.who).action_step = change.step;
    }
    handle_changes(world);
    for (const minds::Change& change : changes) {
        const ActionStep& action_step = ai.library.action_steps()[change.step];
        std::visit(Starter{world, change.who, action_step}, action_step.step.what);
        handle_changes(world);
    }
}

/// An offer that a mind has thought about is its action's claim, or goes back to the board.
void settle_offers(World& world) {
    AiState& ai = *world.ai;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < ai.offers.size(); ++i) {
        const Slot slot = ai.offers[i];
        Mind& mind = ai.of(slot);
        if (!mind.has_offer) continue;
        if (ai.minds.is_awake(slot)) {
            ai.offers[kept++] = slot;
            continue;
        }
        mind.has_offer = false;
        if (mind.action_step != no_slot && ai.library.action_steps()[mind.action_step].is_with_work)
            continue;
        drop_assignment(world, slot);
        seek_work(world, slot);
        handle_changes(world);
    }
    ai.offers.resize(kept);
}

void flush_buffers(World& world) {
    AiState& ai = *world.ai;
    for (AiState::Buffer& buffer : ai.buffers) {
        for (const Slot slot : buffer.remembered) ai.minds.wake(slot);
        for (auto& [slot, text] : buffer.printed)
            give_notice(world, Notice::Kind::printed, slot, std::move(text));
        buffer.remembered.clear();
        buffer.printed.clear();
    }
    for (const auto& [slot, program, piece, cost] : ai.runner.overruns()) {
        if (!is_first_notice(ai, program, piece)) continue;
        const std::string time =
            " in " + std::to_string(cost.time.count() / 1000) + " microseconds";
        give_notice(world, Notice::Kind::overrun, slot,
                    program + ": " + detail::in_quotes(piece) + " overran, with " +
                        std::to_string(cost.work) + " units of work" +
                        (cost.time.count() != 0 ? time : ""));
    }
}

void act_on(World& world, const minds::Outcome& outcome) {
    using Kind = minds::Outcome::Kind;
    AiState& ai = *world.ai;
    const Slot slot = outcome.who;
    switch (outcome.kind) {
        case Kind::asks:
            return run_request(world, outcome);
        case Kind::succeeded:
            return end_step(world, slot, minds::Ending::done);
        case Kind::failed:
            return end_step(world, slot, minds::Ending::failed);
        case Kind::expired:
            if (is_first_notice(
                    ai, ai.library.action_steps()[ai.of(slot).action_step].program()->name(), {})) {
                give_notice(world, Notice::Kind::expired, slot, std::string(outcome.message));
            }
            return end_step(world, slot, minds::Ending::dropped);
        case Kind::faulted:
            return stop_mind(world, slot, outcome.message);
    }
}

}  // namespace

AiState::AiState(const nav::Grid& grid, const ColonyOptions& options, minds::Runner scripts,
                 Memory* memory)
    : seed(options.seed),
      library(memory),
      minds({options.executor, options.behaviour.thoughts, memory}),
      runner(std::move(scripts)),
      dangers(grid.size(), memory),
      records(memory),
      zero_ticks(memory),
      need_counts(options.behaviour.needs.size(), memory),
      by_number(memory),
      deadlines(memory),
      offers(memory),
      faults(memory),
      noticed(memory),
      buffers(memory),
      lanes(memory),
      due(memory),
      wanted(memory),
      letter(memory) {
    while (buffers.size() < minds::groups)
        buffers.push_back({std::pmr::vector<Slot>(memory), decltype(Buffer::printed)(memory)});
    do {
        lanes.push_back({nav::Pathfinder(grid, memory), std::pmr::vector<jobs::Kind>(memory)});
    } while (options.executor != nullptr && lanes.size() < options.executor->concurrency());
}

Result<> set_up_minds(World& world, const ColonyOptions& options, Memory* memory) {
    const Behaviour& behaviour = options.behaviour;
    if (behaviour.needs.empty() && behaviour.trees.empty()) return {};
    minds::RunnerOptions scripts{list_requests(), behaviour.scripts, options.executor, memory};
    add_queries(world, scripts.functions);
    for (const minds::Function& function : behaviour.functions) {
        if (!function.answer) {
            return detail::invalid("functions", "the function " + detail::in_quotes(function.name) +
                                                    " needs an 'answer'");
        }
        scripts.functions.push_back(function);
    }
    Result<minds::Runner> runner = minds::Runner::create(scripts);
    if (!runner)
        return Error{runner.error().code, runner.error().message, "minds." + runner.error().field};
    world.ai = detail::make_owned<AiState>(memory, world.grid, options, *std::move(runner), memory);
    return world.ai->library.define(world, behaviour, scripts.functions);
}

void add_mind(World& world, Slot slot, Slot mind_tree) {
    AiState& ai = *world.ai;
    const std::span<const Need> needs = ai.library.needs();
    ai.make_room(slot + 1);
    ai.of(slot).mind_tree = mind_tree;
    world.workers[slot].has_mind = true;
    ai.by_number.find_or_add(world.workers[slot].number, slot);
    for (Slot need = 0; need < needs.size(); ++need) {
        constexpr std::uint32_t fineness = 1000;
        const Tick most = needs[need].ticks * needs[need].start / full_need;
        ai.zero_at(slot, need) =
            world.now - most * draw_random(world, slot, fineness + 1) / fineness;
    }
    resume_mind(world, slot);
}

void remove_mind(World& world, Slot slot) {
    AiState& ai = *world.ai;
    suspend_mind(world, slot);
    Mind& mind = ai.of(slot);
    static_cast<MindState&>(mind) = {};
    mind.memory.clear();
    mind.mail.clear();
    ai.faults.erase(slot);
    ai.by_number.erase(world.workers[slot].number);
}

void suspend_mind(World& world, Slot slot) {
    AiState& ai = *world.ai;
    Mind& mind = ai.of(slot);
    ai.runner.stop(slot);
    ai.minds.remove(slot);
    if (!mind.is_stopped) mind.action_step = no_slot;
    mind.instruction = Instruction::none;
    mind.deadline = no_deadline;
    mind.waits_for_offer = mind.has_offer = mind.has_claimed_job = false;
    mind.is_suspended = true;
}

void resume_mind(World& world, Slot slot) {
    AiState& ai = *world.ai;
    Mind& mind = ai.of(slot);
    mind.is_suspended = false;
    if (!mind.is_stopped) ai.minds.set(slot, ai.library.mind_tree(mind.mind_tree).tree).value();
}

void run_minds(World& world) {
    AiState& ai = *world.ai;
    ai.dangers.expire(world.now);
    take_in_reloads(world);
    think(world);
    settle_offers(world);
    const std::span<const minds::Outcome> outcomes = ai.runner.run();
    if (ai.runner.usage().turns != 0) flush_buffers(world);
    for (const minds::Outcome& outcome : outcomes) {
        act_on(world, outcome);
        handle_changes(world);
    }
}

bool runs_script(const World& world, Slot slot) {
    const AiState& ai = *world.ai;
    const Slot action_step = ai.of(slot).action_step;
    return action_step != no_slot && ai.library.action_steps()[action_step].program() != nullptr;
}

void end_step(World& world, Slot slot, minds::Ending ending) {
    AiState& ai = *world.ai;
    const Slot need = ai.library.action_steps()[ai.of(slot).action_step].satisfies;
    if (ending == minds::Ending::done && need != no_slot) satisfy(world, slot, need);
    if (ai.minds.end_step(slot, ending)) end_action(world, slot);
}

void alarm_workers(World& world, const ActiveDanger& danger) {
    world.nearby_workers.clear();
    world.walkers.for_each_in_chunks(danger.box(), [&](Slot slot) {
        if (danger.covers(world.walkers[slot].at)) world.nearby_workers.push_back(slot);
    });
    std::ranges::sort(world.nearby_workers);
    for (const Slot slot : world.nearby_workers) {
        if (!world.workers[slot].has_mind) continue;
        world.ai->minds.wake(slot);
        const Mind& mind = world.ai->of(slot);
        if (mind.instruction == Instruction::hide)
            do_flee(world, slot, std::max<Tick>(mind.hides_until - world.now, 0));
    }
}

void look_around(World& world, Slot slot) {
    AiState& ai = *world.ai;
    if (ai.dangers.until(world.walkers[slot].at) != 0) ai.minds.wake(slot);
}

}  // namespace throng::colony
