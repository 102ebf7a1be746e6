#include "ai/ai_update.hpp"

#include <numeric>
#include "ai/behaviour_loader.hpp"
#include "ai/look_ahead.hpp"
#include "ai/script_queries.hpp"
#include "ai/script_requests.hpp"
#include "ai/wants.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

/// Starts a step that is no script.
struct StepStarter {
    Actor actor;
    const ActionStep& step;
    Tick ticks;  ///< Of a wait or a use, less what it has had before.

    void operator()(steps::Work /*work*/) { actor.work(0); }
    void operator()(steps::Idle /*idle*/) const {}
    void operator()(steps::Flee flee) { actor.flee(flee.ticks); }
    void operator()(steps::Wait /*wait*/) { actor.wait(ticks); }
    void operator()(steps::Wander wander) { actor.wander(wander.radius); }
    void operator()(steps::WalkTo walk) { actor.walk(walk.at); }
    void operator()(const steps::Run& /*run*/) const {}

    void operator()(const steps::Use& /*use*/) {
        actor.claim_items(step.used.needs);
        actor.use(ticks);
    }
};

/// Each takes the place of a built-in function of its name, so that no new one breaks a game.
void add_own_functions(std::span<const minds::Function> own, std::vector<minds::Function>& all,
                       AiState& ai) {
    const auto built_in = std::ssize(all);
    for (const minds::Function& function : own) {
        const auto end = all.begin() + built_in;
        const auto same =
            std::ranges::find(all.begin(), end, function.name, &minds::Function::name);
        if (same == end) {
            all.push_back(function);
            ai.requests.push_back(no_slot);
        } else {
            *same = function;
            ai.requests[static_cast<std::size_t>(same - all.begin())] = no_slot;
        }
    }
    ai.functions.assign(all.begin(), all.end());
}

Cause cause_of_end(minds::Outcome::Kind outcome) {
    if (outcome == minds::Outcome::Kind::succeeded) return Cause::none;
    return outcome == minds::Outcome::Kind::failed ? Cause::failed : Cause::mind;
}

}  // namespace

Result<detail::Owned<Ai>> Ai::create(const Bodies& bodies, const ColonyOptions& options,
                                     Memory* memory) {
    const Behaviour& behaviour = options.behaviour;
    auto ai = detail::make_owned<Ai>(memory, bodies, options, memory);
    minds::RunnerOptions scripts{list_requests(), behaviour.scripts, options.executor, memory};
    const std::size_t requests = scripts.functions.size();
    add_queries(bodies.senses, ai->state, scripts.functions);
    ai->state.requests.assign(scripts.functions.size(), no_slot);
    std::iota(ai->state.requests.begin(), ai->state.requests.begin() + std::ptrdiff_t(requests),
              0U);
    add_own_functions(behaviour.functions, scripts.functions, ai->state);
    Result<minds::Runner> runner = minds::Runner::create(scripts);
    if (!runner)
        return Error{runner.error().code, runner.error().message, "minds." + runner.error().field};
    ai->state.runner = *std::move(runner);
    THRONG_TRY(ai->define(behaviour.needs, behaviour.trees));
    return ai;
}

Result<> Ai::define(std::span<const Need> needs, std::span<const Node> trees) {
    THRONG_TRY(load_behaviour(state.library, state, bodies_.senses, needs, trees));
    state.make_room_for_needs();
    return {};
}

Ai::Ai(const Bodies& bodies, const ColonyOptions& options, Memory* memory)
    : state(bodies.senses.grid, bodies.senses.now, options, memory),
      bodies_(bodies),
      covered_(memory) {}

void Ai::add_mind(Slot slot, Slot mind_tree) {
    const std::span<const Need> rules = state.library.needs();
    state.make_room(slot + 1);
    state.of(slot).mind_tree = mind_tree;
    Worker& worker = bodies_.workers[slot];
    worker.has_mind = true;
    for (Slot need = 0; need < rules.size(); ++need) {
        constexpr std::uint32_t fineness = 1000;
        const Tick most = rules[need].ticks * rules[need].start / full_need;
        state.zero_at(slot, need) =
            bodies_.senses.now - most * state.draw_random(slot, worker.id, fineness + 1) / fineness;
        state.relief_left(slot, need) = 0;
        set_want_alarm(state, slot, need, bodies_.senses.now);
        needs().changed(slot, need, Cause::none);
    }
    state.resume(slot);
}

void Ai::change_mind(Slot slot, Slot mind_tree) {
    Worker& worker = bodies_.workers[slot];
    // What its mind did not choose goes on, and the new mind begins when that is over.
    const bool goes_on = worker.has_mind ? is_suspended(slot) : worker.activity != Activity::idle;
    if (!goes_on) bodies_.assignments.take_charge(slot, Cause::mind);
    if (mind_tree == no_slot) {
        if (worker.has_mind) remove_mind(slot);
        worker.has_mind = false;
    } else if (!worker.has_mind) {
        add_mind(slot, mind_tree);
        suspend(slot);
    } else {
        Mind& mind = state.of(slot);
        const std::uint32_t before = state.library.mind_tree(mind.mind_tree).needs;
        mind.mind_tree = mind_tree;
        mind.action_step = mind.instant_action = no_slot;
        mind.is_stopped = false;
        state.faults.erase(slot);
        for_each_need(state, slot, [&](Slot need) {
            if ((before >> need & 1U) != 0) return;
            // It has not risen while no tree acted on it.
            state.zero_at(slot, need) = bodies_.senses.now;
            actor(slot).set_need(need, 0);
        });
    }
    if (!goes_on) bodies_.assignments.seek_work(slot);
}

void Ai::suspend(Slot slot) {
    actor(slot).stop_script(Cause::interrupted);
    state.suspend(slot);
}

void Ai::remove_mind(Slot slot) {
    suspend(slot);
    Mind& mind = state.of(slot);
    static_cast<MindState&>(mind) = {};
    mind.memory.clear();
    mind.mail.clear();
    state.faults.erase(slot);
}

void Ai::update() {
    needs().report_due();
    take_in_reloads();
    think();
    settle_offers();
    const std::span<const minds::Outcome> outcomes = state.runner.run();
    if (state.runner.usage().turns != 0) flush_buffers();
    for (const minds::Outcome& outcome : outcomes) {
        if (outcome.kind != minds::Outcome::Kind::asks)
            actor(outcome.who).report_script_end(cause_of_end(outcome.kind));
        if (is_suspended(outcome.who)) continue;  // An earlier mind has just restrained it.
        act_on(outcome);
        bodies_.assignments.handle_changes();
    }
}

void Ai::meet_deadlines() {
    post_wants(bodies_, state);
    state.deadlines.sweep(
        [&](Tick tick, Alarm alarm) { return state.of(alarm.who).deadline == tick; });
    state.deadlines.take(state.due);
    std::ranges::sort(state.due);
    for (const Alarm alarm : state.due) {
        if (state.of(alarm.who).deadline != bodies_.senses.now) continue;
        actor(alarm.who).on_deadline();
        bodies_.assignments.handle_changes();
    }
}

void Ai::alert(const ActiveDanger& danger) {
    covered_.clear();
    bodies_.walkers.for_each_in_chunks(danger.box(), [&](Slot slot) {
        if (danger.covers(bodies_.walkers[slot].at)) covered_.push_back(slot);
    });
    std::ranges::sort(covered_);
    for (const Slot slot : covered_) {
        if (bodies_.workers[slot].has_mind) actor(slot).notice_danger();
    }
}

void Ai::look_for_nearer(Slot slot) {
    Mind& mind = state.of(slot);
    if (mind.instruction != Instruction::use || mind.is_suspended) return;
    const ActionStep& step = state.library.action_steps()[mind.action_step];
    const std::span<const jobs::Need> items = step.used.needs;
    if (items.size() != 1 || !LookAhead(bodies_.senses, state, slot).has_nearer(items.front()))
        return;
    mind.instruction = Instruction::none;
    bodies_.assignments.drop(slot, Cause::better_plan);
    start_step(slot, step);
    bodies_.assignments.handle_changes();
}

void Ai::listen_for_needs(bool listens) {
    listens ? needs().reset_alarms(bodies_.senses.now) : state.need_alarms.clear();
}

/// Those who run a program that has changed start afresh, and those whom it stopped come back.
void Ai::take_in_reloads() {
    Pool<ActionStep>& steps = state.library.action_steps();
    const auto has_changed = [&](Slot key) {
        const minds::Program* program = key != no_slot ? steps[key].program() : nullptr;
        return program != nullptr && program->version() != steps[key].version;
    };
    if (std::ranges::none_of(state.library.scripted(), has_changed)) return;
    bodies_.workers.for_each([&](Slot slot, const Worker& worker) {
        if (!worker.has_mind || !has_changed(state.of(slot).action_step)) return;
        Mind& mind = state.of(slot);
        if (std::exchange(mind.is_stopped, false)) {
            mind.action_step = no_slot;
            state.faults.erase(slot);
            if (!mind.is_suspended) state.resume(slot);
        } else {
            actor(slot).end_step(minds::Ending::dropped);
            bodies_.assignments.handle_changes();
        }
    });
    for (const Slot key : state.library.scripted())
        steps[key].version = steps[key].program()->version();
}

void Ai::think() {
    const std::span<const minds::Change> changes = state.minds.step();
    // All first, so that what one lets go is there for any other to claim.
    for (const minds::Change& change : changes) {
        if (change.preempted) actor(change.who).end_action();
        state.of(change.who).action_step = change.step;
    }
    bodies_.assignments.handle_changes();
    for (const minds::Change& change : changes) {
        if (is_suspended(change.who)) continue;  // An earlier mind has just restrained it.
        start_step(change.who, state.library.action_steps()[change.step]);
        bodies_.assignments.handle_changes();
    }
}

void Ai::start_step(Slot slot, const ActionStep& step) {
    const minds::Program* program = step.program();
    Mind& mind = state.of(slot);
    if (mind.action_step == step.first) mind.has_waited = false;
    if (std::holds_alternative<steps::Idle>(step.step.what)) state.minds.limit_giving_way(slot);
    if (program == nullptr) {
        mind.easing = step.ticks() != 0 ? step.satisfies : no_slot;
        return std::visit(
            StepStarter{actor(slot), step, state.relief_ticks(slot, mind.easing, step.ticks())},
            step.step.what);
    }
    const std::uint64_t seed =
        detail::hash_of(state.seed, bodies_.workers[slot].id, bodies_.senses.now);
    state.runner.start(slot, *program, seed).value();
}

/// An offer that a mind has thought about is its action's claim, or goes back to the board.
void Ai::settle_offers() {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < state.offers.size(); ++i) {
        const Slot slot = state.offers[i];
        Mind& mind = state.of(slot);
        if (!mind.has_offer) continue;
        if (state.minds.is_awake(slot)) {
            state.offers[kept++] = slot;
            continue;
        }
        mind.has_offer = false;
        const Slot step = mind.action_step;
        if (step != no_slot && state.library.action_steps()[step].is_with_work) continue;
        bodies_.assignments.drop(slot, Cause::mind);
        bodies_.assignments.seek_work(slot);
        bodies_.assignments.handle_changes();
    }
    state.offers.resize(kept);
}

void Ai::flush_buffers() {
    for (AiState::Buffer& buffer : state.buffers) {
        for (const Slot slot : buffer.remembered) state.minds.wake(slot);
        for (auto& [slot, text] : buffer.printed)
            give_notice(Notice::Kind::printed, slot, std::move(text));
        buffer.remembered.clear();
        buffer.printed.clear();
    }
    for (const auto& [slot, program, piece, cost] : state.runner.overruns()) {
        if (!is_first_notice(program, piece)) continue;
        const std::string time =
            " in " + std::to_string(cost.time.count() / 1000) + " microseconds";
        give_notice(Notice::Kind::overrun, slot,
                    program + ": " + detail::in_quotes(piece) + " overran, with " +
                        std::to_string(cost.work) + " units of work" +
                        (cost.time.count() != 0 ? time : ""));
    }
}

void Ai::act_on(const minds::Outcome& outcome) {
    using enum minds::Outcome::Kind;
    const Slot slot = outcome.who;
    switch (outcome.kind) {
        case asks:
            return run_request(bodies_, state, outcome);
        case succeeded:
            if (outcome.has_slept) state.of(slot).has_waited = true;
            return actor(slot).end_step(minds::Ending::done);
        case failed:
            return actor(slot).end_step(minds::Ending::failed);
        case expired: {
            const ActionStep& step = state.library.action_steps()[state.of(slot).action_step];
            if (is_first_notice(step.program()->name(), {})) {
                give_notice(Notice::Kind::expired, slot, std::string(outcome.message));
            }
            return actor(slot).end_step(minds::Ending::dropped);
        }
        case faulted:
            return stop_mind(slot, outcome.message);
    }
}

void Ai::stop_mind(Slot slot, std::string_view fault) {
    Mind& mind = state.of(slot);
    const Slot faulty_step = mind.action_step;
    mind.waits_for_offer = mind.has_offer = false;
    actor(slot).end_action();
    bodies_.board.interrupt(bodies_.workers.board_id(slot)).value();
    state.minds.remove(slot);
    mind.action_step = faulty_step;
    mind.is_stopped = true;
    state.faults[slot] = fault;
    ++bodies_.totals.faults;
    give_notice(Notice::Kind::fault, slot, std::string(fault));
}

void Ai::give_notice(Notice::Kind kind, Slot slot, std::string text) {
    const WorkerStore& workers = bodies_.workers;
    state.notices.push_back({kind, workers[slot].id, workers.subject_of(slot), std::move(text)});
}

bool Ai::is_first_notice(std::string_view program, std::string_view piece) {
    return !std::exchange(state.noticed.find_or_add(detail::hash_of(program, piece), false), true);
}

}  // namespace throng::colony
