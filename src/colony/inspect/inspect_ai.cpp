#include "inspect/inspect_ai.hpp"

#include "ai/look_ahead.hpp"
#include "ai/mind_memory.hpp"
#include "ai/needs.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

std::string describe_instruction(const Mind& mind) {
    switch (mind.instruction) {
        case Instruction::wait:
            return " It waits until tick " + std::to_string(mind.deadline + 1) + ".";
        case Instruction::receive:
            return " It waits for a message.";
        case Instruction::walk:
            return " It walks to " + to_string(mind.goal) + ".";
        case Instruction::flee:
            return " It flees to " + to_string(mind.goal) + ".";
        case Instruction::call:
            return " It waits for the game to answer a call.";
        case Instruction::hide:
            return " It keeps out of danger.";
        default:
            return {};
    }
}

/// Says how looking ahead has changed what a worker does about a need.
std::string describe_foresight(const Senses& senses, const AiState& ai, Slot slot, Slot need) {
    if (!ai.looks_ahead) return {};
    const LookAhead ahead(senses, ai, slot);
    if ((ai.of(slot).meeting_first >> need & 1U) != 0) return ", and comes before a long trip";
    if (need_level(ai, slot, need, senses.now) >= ai.library.needs()[need].above &&
        ahead.wait_for_work(need) != 0)
        return ", and waits for the work in hand";
    if (ahead.goes_before_a_long_rest(need)) return ", and comes before a long rest";
    const Tick left = ai.relief_ticks(slot, need, max_tick);
    return left != max_tick && ai.of(slot).easing != need
               ? ", with " + std::to_string(left) + " ticks of its relief left"
               : "";
}

}  // namespace

std::string_view running_action(const AiState& ai, Slot slot) {
    const minds::NodeId action = ai.minds.running(slot);
    if (action == minds::NodeId::none) return {};
    return ai.library.mind_tree(ai.of(slot).mind_tree).tree.name(action);
}

void explain_mind(const Senses& senses, const AiState& ai, Slot slot, Explanation& said) {
    const Worker& worker = senses.workers[slot];
    const Tick now = senses.now;
    const Mind& mind = ai.of(slot);
    if (mind.is_stopped) said.sentence = "Its mind has stopped: " + ai.faults.at(slot);
    if (mind.is_stopped || mind.is_suspended) return;
    said.tree = ai.minds.explain(slot);
    const bool acts = ai.minds.running(slot) != minds::NodeId::none;
    std::string sentence =
        "Its mind is on " + (acts ? detail::in_quotes(running_action(ai, slot)) : "no action");
    if (const std::string place = ai.runner.place(slot); !place.empty())
        sentence += ", at " + place;
    for_each_need(ai, slot, [&](Slot need) {
        sentence.append("; ").append(ai.library.need_names()[need]);
        sentence.append(" is ").append(std::to_string(need_level(ai, slot, need, now)));
        sentence += describe_foresight(senses, ai, slot, need);
    });
    sentence += "." + describe_instruction(mind);
    const bool is_occupied = mind.instruction != Instruction::none || ai.runs_script(slot);
    if (worker.on_hold) {
        sentence += " It holds a claim at " + to_string(worker.target) + ".";
    } else if (worker.ticket || (mind.waits_for_offer && !is_occupied))
        sentence += " " + said.sentence;
    said.sentence = sentence;
}

CallView view_call(const WorkerStore& workers, Slot slot, const PendingCall& call) {
    CallView view{.id = call.id, .worker = workers[slot].id};
    std::string_view rest = call.packed;
    const minds::Value name = minds::unpack(rest);
    if (const auto* text = std::get_if<std::string_view>(&name)) view.function = *text;
    // A value takes at least a byte, so a damaged save cannot make this endless.
    for (std::size_t left = rest.size(); left != 0 && !rest.empty(); --left)
        view.arguments.push_back(copy_of(minds::unpack(rest)));
    return view;
}

std::vector<Report::Relief> report_needs(const AiState& ai, const WorkerStore& workers, Tick now) {
    std::vector<Report::Relief> needs;
    needs.reserve(ai.need_counts.size());
    for (Slot need = 0; need < ai.need_counts.size(); ++need) {
        needs.push_back(
            {ai.library.needs()[need].name, ai.need_counts[need].met, ai.need_counts[need].unmet});
    }
    workers.for_each([&](Slot slot, const Worker& worker) {
        if (!worker.has_mind) return;
        for_each_need(ai, slot, [&](Slot need) {
            needs[need].unmet += int{need_level(ai, slot, need, now) == full_need};
        });
    });
    return needs;
}

std::uint64_t hash_minds(const AiState& ai, const WorkerStore& workers) {
    detail::Hasher hasher;
    hasher.add(ai.seed, ai.library.hash(), ai.minds.hash(), ai.runner.hash()).add_all(ai.offers);
    for (const auto& [met, unmet] : ai.need_counts) hasher.add(met, unmet);
    hasher.add(ai.calls_made);
    for (const auto& [slot, call] : ai.calls)
        hasher.add(slot, call.id, std::string_view(call.packed));
    workers.for_each([&](Slot slot, const Worker& worker) {
        if (!worker.has_mind) return;
        const Mind& mind = ai.of(slot);
        hasher.add(slot, worker.on_hold, mind.mind_tree, mind.action_step, mind.instruction,
                   mind.waits_for_offer, mind.has_offer, mind.has_claimed_job, mind.is_suspended,
                   mind.is_stopped, mind.goal, mind.deadline, mind.hides_until, mind.draws,
                   std::string_view(mind.memory), std::string_view(mind.mail));
        hasher.add(mind.has_waited, mind.has_turned_back, mind.instant_action, mind.easing,
                   mind.meeting_first, mind.pressing_on);
        for (Slot need = 0; need < ai.need_counts.size(); ++need)
            hasher.add(ai.zero_at(slot, need), ai.relief_ticks(slot, need, max_tick));
    });
    return hasher.value();
}

void audit_mind(const AiState& ai, const Worker& worker, Slot slot, Tick now,
                detail::Findings& findings) {
    const Mind& mind = ai.of(slot);
    const auto expect = [&](bool holds, const char* fault) {
        findings.expect(holds, "worker", worker.id, fault);
    };
    const bool acts = ai.minds.running(slot) != minds::NodeId::none;
    const bool walks =
        mind.instruction == Instruction::walk || mind.instruction == Instruction::flee;
    expect(acts == (mind.action_step != no_slot && !mind.is_stopped),
           "and its tree disagree on whether it has an action");
    expect(acts || (mind.instruction == Instruction::none && !ai.runner.has_script(slot)),
           "goes on with an action that is over");
    expect(!worker.on_hold || acts || mind.has_offer, "has kept a claim of an action that is over");
    expect((mind.instruction == Instruction::call) == ai.calls.contains(slot),
           "and the list of calls disagree on whether it waits for one");
    expect(!mind.has_offer || worker.on_hold, "has an offer that the board does not know of");
    expect(mind.deadline == no_deadline || mind.deadline >= now, "has missed its deadline");
    expect(walks == (worker.activity == Activity::roaming) ||
               worker.activity == Activity::stepping_aside,
           "and its mind disagree on whether it walks");
    expect(mind.is_suspended || worker.activity == Activity::stepping_aside ||
               is_on_assignment(worker.activity) ==
                   (mind.instruction == Instruction::work || mind.instruction == Instruction::use),
           "and its mind disagree on whether it is on an assignment");
}

}  // namespace throng::colony
