#include "introspection.hpp"

#include "conduct.hpp"
#include "inspect.hpp"
#include "senses.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

/// Calls `visit(need)` for each that the worker's tree has a node for.
template <class Visit>
void for_each_need(const Psyche& psyche, Slot worker, Visit visit) {
    const std::uint32_t needs = psyche.repertoire.outlook(psyche.of(worker).outlook).needs;
    for (Slot need = 0; need < psyche.tallies.size(); ++need) {
        if ((needs >> need & 1U) != 0) visit(need);
    }
}

std::string describe_deed(const Mind& mind) {
    switch (mind.deed) {
        case Deed::wait:
            return " It waits until tick " + std::to_string(mind.deadline + 1) + ".";
        case Deed::receive:
            return " It waits for a message.";
        case Deed::walk:
            return " It walks to " + to_string(mind.goal) + ".";
        case Deed::flee:
            return " It flees to " + to_string(mind.goal) + ".";
        case Deed::cower:
            return " It keeps out of danger.";
        default:
            return {};
    }
}

}  // namespace

void explain_mind(const World& world, Slot slot, Explanation& said) {
    const Psyche& psyche = *world.psyche;
    const Mind& mind = psyche.of(slot);
    if (mind.is_stopped) said.sentence = "Its mind has stopped: " + psyche.faults.at(slot);
    if (mind.is_stopped || mind.is_suspended) return;
    said.tree = psyche.minds.explain(slot);
    const minds::NodeId action = psyche.minds.running(slot);
    std::string sentence = "Its mind is on no action";
    if (action != minds::NodeId::none) {
        sentence = "Its mind is on " +
                   detail::in_quotes(psyche.repertoire.outlook(mind.outlook).tree.name(action));
    }
    if (const std::string place = psyche.runner.place(slot); !place.empty())
        sentence += ", at " + place;
    for_each_need(psyche, slot, [&](Slot need) {
        sentence.append("; ").append(psyche.repertoire.need_names()[need]);
        sentence.append(" is ").append(std::to_string(level_of(world, slot, need)));
    });
    sentence += "." + describe_deed(mind);
    const bool is_occupied = mind.deed != Deed::none || runs_script(world, slot);
    if (const Worker& worker = world.workers[slot]; worker.on_hold) {
        sentence += " It holds a claim at " + to_string(worker.target) + ".";
    } else if (worker.ticket || (mind.is_on_call && !is_occupied))
        sentence += " " + said.sentence;
    said.sentence = sentence;
}

std::vector<Report::Relief> report_needs(const World& world) {
    const Psyche& psyche = *world.psyche;
    std::vector<Report::Relief> needs;
    needs.reserve(psyche.tallies.size());
    for (Slot need = 0; need < psyche.tallies.size(); ++need) {
        needs.push_back({psyche.repertoire.needs()[need].name, psyche.tallies[need].met,
                         psyche.tallies[need].unmet});
    }
    for_each_worker(world, [&](Slot slot, const Worker& worker) {
        if (!worker.has_mind) return;
        for_each_need(psyche, slot, [&](Slot need) {
            needs[need].unmet += int{level_of(world, slot, need) == full_need};
        });
    });
    return needs;
}

std::uint64_t hash_minds(const World& world) {
    const Psyche& psyche = *world.psyche;
    detail::Hasher hasher;
    hasher
        .add(psyche.seed, psyche.repertoire.hash(), psyche.minds.hash(), psyche.runner.hash(),
             world.totals.faults)
        .add_all(psyche.offers);
    for (const auto& [met, unmet] : psyche.tallies) hasher.add(met, unmet);
    for (const auto& [at, radius, until] : psyche.dangers.all()) hasher.add(at, radius, until);
    for_each_worker(world, [&](Slot slot, const Worker& worker) {
        if (!worker.has_mind) return;
        const Mind& mind = psyche.of(slot);
        hasher.add(slot, worker.on_hold, mind.outlook, mind.measure, mind.deed, mind.is_on_call,
                   mind.has_offer, mind.has_claimed_job, mind.is_suspended, mind.is_stopped,
                   mind.goal, mind.deadline, mind.cowers_until, mind.draws,
                   std::string_view(mind.memory), std::string_view(mind.mail));
        for (Slot need = 0; need < psyche.tallies.size(); ++need)
            hasher.add(psyche.sated_at(slot, need));
    });
    return hasher.value();
}

void audit_mind(const World& world, Slot slot, detail::Findings& findings) {
    const Psyche& psyche = *world.psyche;
    const Mind& mind = psyche.of(slot);
    const Worker& worker = world.workers[slot];
    const auto expect = [&](bool holds, const char* fault) {
        findings.expect(holds, "worker", worker.number, fault);
    };
    const bool acts = psyche.minds.running(slot) != minds::NodeId::none;
    const bool walks = mind.deed == Deed::walk || mind.deed == Deed::flee;
    expect(acts == (mind.measure != no_slot && !mind.is_stopped),
           "and its tree disagree on whether it has an action");
    expect(acts || (mind.deed == Deed::none && psyche.runner.place(slot).empty()),
           "goes on with an action that is over");
    expect(!worker.on_hold || acts || mind.has_offer, "has kept a claim of an action that is over");
    expect(!mind.has_offer || worker.on_hold, "has an offer that the board does not know of");
    expect(mind.deadline == no_deadline || mind.deadline >= world.now, "has missed its deadline");
    expect(walks == (worker.activity == Activity::roaming) ||
               worker.activity == Activity::stepping_aside,
           "and its mind disagree on whether it walks");
    expect(mind.is_suspended || worker.activity == Activity::stepping_aside ||
               is_on_assignment(worker.activity) ==
                   (mind.deed == Deed::work || mind.deed == Deed::use),
           "and its mind disagree on whether it is on an assignment");
}

}  // namespace throng::colony
