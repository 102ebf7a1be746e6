#include "conduct.hpp"

#include "calls.hpp"
#include "deeds.hpp"
#include "inspect.hpp"
#include "labour.hpp"
#include "senses.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

/// Starts a step.
struct Starter {
    World& world;
    Slot slot;
    const Measure& measure;

    void operator()(steps::Work /*work*/) const { do_work(world, slot, 0); }
    void operator()(steps::Idle /*idle*/) const {}
    void operator()(steps::Flee flee) const { do_flee(world, slot, flee.ticks); }
    void operator()(steps::Wait wait) const { do_wait(world, slot, wait.ticks); }
    void operator()(steps::Wander wander) const { do_wander(world, slot, wander.radius); }
    void operator()(steps::WalkTo walk) const { do_walk(world, slot, walk.at); }

    void operator()(const steps::Use& use) const {
        claim_items(world, slot, measure.used.needs);
        do_use(world, slot, use.ticks);
    }

    void operator()(const steps::Run& run) const {
        const std::uint64_t seed =
            detail::hash_of(world.psyche->seed, world.workers[slot].number, world.now);
        world.psyche->runner.start(slot, *run.program, seed).value();
    }
};

void wind_up(World& world, Slot slot) {
    world.psyche->runner.stop(slot);
    world.psyche->of(slot).measure = no_slot;
    abandon(world, slot);
}

void give_notice(World& world, Notice::Kind kind, Slot slot, std::string text) {
    world.notices.push_back(
        {kind, world.workers[slot].number, world.subject_of(slot), std::move(text)});
}

bool is_news(Psyche& psyche, std::string_view program, std::string_view piece) {
    return !std::exchange(psyche.noticed.find_or_add(detail::hash_of(program, piece), false), true);
}

void stop_mind(World& world, Slot slot, std::string_view fault) {
    Psyche& psyche = *world.psyche;
    Mind& mind = psyche.of(slot);
    const Slot measure = mind.measure;
    mind.is_on_call = mind.has_offer = false;
    wind_up(world, slot);
    world.board.interrupt(world.id_of(slot)).value();
    psyche.minds.remove(slot);
    mind.measure = measure;
    mind.is_stopped = true;
    psyche.faults[slot] = fault;
    ++world.totals.faults;
    give_notice(world, Notice::Kind::fault, slot, std::string(fault));
}

/// Those who run a program that has changed start afresh, and those whom it stopped come back.
void take_in_reloads(World& world) {
    Psyche& psyche = *world.psyche;
    Pool<Measure>& measures = psyche.repertoire.measures();
    const auto has_changed = [&](Slot key) {
        const minds::Program* program = key != no_slot ? measures[key].program() : nullptr;
        return program != nullptr && program->version() != measures[key].version;
    };
    if (std::ranges::none_of(psyche.repertoire.scripted(), has_changed)) return;
    for_each_worker(world, [&](Slot slot, const Worker& worker) {
        if (!worker.has_mind || !has_changed(psyche.of(slot).measure)) return;
        Mind& mind = psyche.of(slot);
        if (std::exchange(mind.is_stopped, false)) {
            mind.measure = no_slot;
            psyche.faults.erase(slot);
            if (!mind.is_suspended) resume_mind(world, slot);
        } else {
            end_step(world, slot, minds::Ending::dropped);
            handle_changes(world);
        }
    });
    for (const Slot key : psyche.repertoire.scripted())
        measures[key].version = measures[key].program()->version();
}

void think(World& world) {
    Psyche& psyche = *world.psyche;
    const std::span<const minds::Change> changes = psyche.minds.step();
    // All first, so that what one lets go is there for any other to claim.
    for (const minds::Change& change : changes) {
        if (change.preempted) wind_up(world, change.who);
        psyche.of(change.who).measure = change.step;
    }
    handle_changes(world);
    for (const minds::Change& change : changes) {
        const Measure& measure = psyche.repertoire.measures()[change.step];
        std::visit(Starter{world, change.who, measure}, measure.step.what);
        handle_changes(world);
    }
}

/// An offer that a mind has thought about is its action's claim, or goes back to the board.
void settle_offers(World& world) {
    Psyche& psyche = *world.psyche;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < psyche.offers.size(); ++i) {
        const Slot slot = psyche.offers[i];
        Mind& mind = psyche.of(slot);
        if (!mind.has_offer) continue;
        if (psyche.minds.is_awake(slot)) {
            psyche.offers[kept++] = slot;
            continue;
        }
        mind.has_offer = false;
        if (mind.measure != no_slot && psyche.repertoire.measures()[mind.measure].is_with_work)
            continue;
        stand_down(world, slot);
        seek_work(world, slot);
        handle_changes(world);
    }
    psyche.offers.resize(kept);
}

void empty_trays(World& world) {
    Psyche& psyche = *world.psyche;
    for (Psyche::Tray& tray : psyche.trays) {
        for (const Slot slot : tray.remembered) psyche.minds.wake(slot);
        for (auto& [slot, text] : tray.printed)
            give_notice(world, Notice::Kind::printed, slot, std::move(text));
        tray.remembered.clear();
        tray.printed.clear();
    }
    for (const auto& [slot, program, piece, cost] : psyche.runner.overruns()) {
        if (!is_news(psyche, program, piece)) continue;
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
    Psyche& psyche = *world.psyche;
    const Slot slot = outcome.who;
    switch (outcome.kind) {
        case Kind::asks:
            return grant(world, outcome);
        case Kind::succeeded:
            return end_step(world, slot, minds::Ending::done);
        case Kind::failed:
            return end_step(world, slot, minds::Ending::failed);
        case Kind::expired:
            if (is_news(psyche,
                        psyche.repertoire.measures()[psyche.of(slot).measure].program()->name(),
                        {})) {
                give_notice(world, Notice::Kind::expired, slot, std::string(outcome.message));
            }
            return end_step(world, slot, minds::Ending::dropped);
        case Kind::faulted:
            return stop_mind(world, slot, outcome.message);
    }
}

}  // namespace

Psyche::Psyche(const nav::Grid& grid, const ColonyOptions& options, minds::Runner scripts,
               Memory* memory)
    : seed(options.seed),
      repertoire(memory),
      minds({options.executor, options.behaviour.thoughts, memory}),
      runner(std::move(scripts)),
      dangers(grid.size(), memory),
      records(memory),
      sated(memory),
      tallies(options.behaviour.needs.size(), memory),
      by_number(memory),
      deadlines(memory),
      offers(memory),
      faults(memory),
      noticed(memory),
      trays(memory),
      lanes(memory),
      due(memory),
      wanted(memory),
      letter(memory) {
    while (trays.size() < minds::groups)
        trays.push_back({std::pmr::vector<Slot>(memory), decltype(Tray::printed)(memory)});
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
    world.psyche =
        detail::make_owned<Psyche>(memory, world.grid, options, *std::move(runner), memory);
    return world.psyche->repertoire.learn(world, behaviour, scripts.functions);
}

void add_mind(World& world, Slot slot, Slot outlook) {
    Psyche& psyche = *world.psyche;
    const std::span<const Need> needs = psyche.repertoire.needs();
    psyche.make_room(slot + 1);
    psyche.of(slot).outlook = outlook;
    world.workers[slot].has_mind = true;
    psyche.by_number.find_or_add(world.workers[slot].number, slot);
    for (Slot need = 0; need < needs.size(); ++need) {
        constexpr std::uint32_t fineness = 1000;
        const Tick most = needs[need].ticks * needs[need].start / full_need;
        psyche.sated_at(slot, need) = world.now - most * draw(world, slot, fineness + 1) / fineness;
    }
    resume_mind(world, slot);
}

void remove_mind(World& world, Slot slot) {
    Psyche& psyche = *world.psyche;
    suspend_mind(world, slot);
    Mind& mind = psyche.of(slot);
    static_cast<Intent&>(mind) = {};
    mind.memory.clear();
    mind.mail.clear();
    psyche.faults.erase(slot);
    psyche.by_number.erase(world.workers[slot].number);
}

void suspend_mind(World& world, Slot slot) {
    Psyche& psyche = *world.psyche;
    Mind& mind = psyche.of(slot);
    psyche.runner.stop(slot);
    psyche.minds.remove(slot);
    if (!mind.is_stopped) mind.measure = no_slot;
    mind.deed = Deed::none;
    mind.deadline = no_deadline;
    mind.is_on_call = mind.has_offer = mind.has_claimed_job = false;
    mind.is_suspended = true;
}

void resume_mind(World& world, Slot slot) {
    Psyche& psyche = *world.psyche;
    Mind& mind = psyche.of(slot);
    mind.is_suspended = false;
    if (!mind.is_stopped)
        psyche.minds.set(slot, psyche.repertoire.outlook(mind.outlook).tree).value();
}

void run_minds(World& world) {
    Psyche& psyche = *world.psyche;
    psyche.dangers.expire(world.now);
    take_in_reloads(world);
    think(world);
    settle_offers(world);
    const std::span<const minds::Outcome> outcomes = psyche.runner.run();
    if (psyche.runner.usage().turns != 0) empty_trays(world);
    for (const minds::Outcome& outcome : outcomes) {
        act_on(world, outcome);
        handle_changes(world);
    }
}

bool runs_script(const World& world, Slot slot) {
    const Psyche& psyche = *world.psyche;
    const Slot measure = psyche.of(slot).measure;
    return measure != no_slot && psyche.repertoire.measures()[measure].program() != nullptr;
}

void end_step(World& world, Slot slot, minds::Ending ending) {
    Psyche& psyche = *world.psyche;
    const Slot need = psyche.repertoire.measures()[psyche.of(slot).measure].satisfies;
    if (ending == minds::Ending::done && need != no_slot) satisfy(world, slot, need);
    if (psyche.minds.end_step(slot, ending)) wind_up(world, slot);
}

void alarm_workers(World& world, const Threat& threat) {
    world.bystanders.clear();
    world.walkers.for_each_in_chunks(threat.box(), [&](Slot slot) {
        if (threat.covers(world.walkers[slot].at)) world.bystanders.push_back(slot);
    });
    std::ranges::sort(world.bystanders);
    for (const Slot slot : world.bystanders) {
        if (!world.workers[slot].has_mind) continue;
        world.psyche->minds.wake(slot);
        const Mind& mind = world.psyche->of(slot);
        if (mind.deed == Deed::cower)
            do_flee(world, slot, std::max<Tick>(mind.cowers_until - world.now, 0));
    }
}

void look_around(World& world, Slot slot) {
    Psyche& psyche = *world.psyche;
    if (psyche.dangers.until(world.walkers[slot].at) != 0) psyche.minds.wake(slot);
}

}  // namespace throng::colony
