// The workers' minds in a save.
#include "fields.hpp"
#include "inspect.hpp"
#include "throng/core/detail/messages.hpp"
#include "world_save.hpp"

namespace throng::colony {

static void fields(auto& archive, Threat& x) {
    archive(x.at, x.radius, x.until);
}
static void fields(auto& archive, Psyche::Tally& x) {
    archive(x.met, x.unmet);
}
static void fields(auto& archive, Mind& x) {
    archive(x.outlook, x.measure, x.deed, x.is_on_call, x.has_offer, x.has_claimed_job,
            x.is_suspended, x.is_stopped, x.letters, x.goal, x.deadline, x.cowers_until, x.draws,
            x.memory, x.mail);
}

void Repertoire::save(detail::Writer& out) const {
    for (const Slot key : scripted_) out(measures_[key].version);
    out(combinations_.size());
    for (Slot slot = 0; slot < combinations_.size(); ++slot) out(combinations_[slot]);
}

void Repertoire::load(detail::Reader& in) {
    for (const Slot key : scripted_) in(measures_[key].version);
    for (std::size_t left = in.count(); in.more(left);) {
        const auto parts = in.get<std::vector<Slot>>();
        if (!in.expect(!parts.empty() &&
                       (parts.front() == no_slot || parts.front() < trees_.size())))
            return;
        Workers workers{.tree = parts.front() != no_slot ? std::string(tree_names_[parts.front()])
                                                         : ""};
        for (const Slot need : std::span(parts).subspan(1)) {
            if (in.expect(need < needs_.size())) workers.needs.push_back(needs_[need].name);
        }
        if (in.expect(check_mind(this, workers).has_value())) tree_for(workers);
    }
}

void save_minds(detail::Writer& out, const World& world) {
    const Psyche& psyche = *world.psyche;
    psyche.repertoire.save(out);
    out(psyche.dangers.all(), psyche.offers);
    for (const Psyche::Tally& tally : psyche.tallies) out(tally);
    for_each_worker(world, [&](Slot slot, const Worker& worker) {
        if (!worker.has_mind) return;
        out(psyche.of(slot));
        for (Slot need = 0; need < psyche.tallies.size(); ++need) out(psyche.sated_at(slot, need));
        if (psyche.of(slot).is_stopped) out(psyche.faults.at(slot));
    });
    out(psyche.minds.save(), psyche.runner.save());
}

Result<> load_minds(detail::Reader& in, World& world) {
    Psyche& psyche = *world.psyche;
    const Repertoire& repertoire = psyche.repertoire;
    psyche.repertoire.load(in);
    for (const Threat& threat : in.get<std::vector<Threat>>()) {
        in.expect(world.grid.size().contains(threat.at) && threat.radius >= 0 &&
                  threat.radius <= Dangers::widest && psyche.dangers.add(threat));
    }
    in(psyche.offers);
    for (Psyche::Tally& tally : psyche.tallies) in(tally);
    psyche.make_room(world.workers.extent());
    psyche.deadlines = detail::TimingWheel(psyche.due.get_allocator().resource(), world.now);
    for_each_worker(world, [&](Slot slot, const Worker& worker) {
        if (!worker.has_mind) return;
        Mind& mind = psyche.of(slot);
        in(mind);
        for (Slot need = 0; need < psyche.tallies.size(); ++need) in(psyche.sated_at(slot, need));
        if (mind.is_stopped) in(psyche.faults[slot]);
        if (mind.deadline != no_deadline) psyche.deadlines.add(mind.deadline, {slot});
        psyche.by_number.find_or_add(worker.number, slot);
        in.expect(mind.outlook < repertoire.outlook_count() &&
                  (mind.measure == no_slot || mind.measure < repertoire.measures().extent()));
    });
    in.expect(std::ranges::all_of(psyche.offers,
                                  [&](Slot slot) { return slot < world.workers.extent(); }));
    const std::string_view saved_minds = in.take_text();
    const std::string_view saved_scripts = in.take_text();
    THRONG_TRY(in.close());

    const auto mind_of = [&](Slot slot) {
        return slot < world.workers.extent() && world.workers[slot].has_mind ? &psyche.of(slot)
                                                                             : nullptr;
    };
    THRONG_TRY(psyche.minds.load(saved_minds, [&](minds::Who who) {
        const Mind* mind = mind_of(who);
        return mind != nullptr ? &repertoire.outlook(mind->outlook).tree : nullptr;
    }));
    return psyche.runner.load(saved_scripts, [&](minds::Who who, std::string_view /*name*/) {
        const Mind* mind = mind_of(who);
        return mind != nullptr && mind->measure != no_slot
                   ? repertoire.measures()[mind->measure].program()
                   : nullptr;
    });
}

}  // namespace throng::colony
