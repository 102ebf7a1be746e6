#include "save/ai_save.hpp"

#include "ai/needs.hpp"
#include "ai/wants.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {

static void fields(auto& archive, ActiveDanger& x) {
    archive(x.at, x.radius, x.until);
}
static void fields(auto& archive, AiState::NeedCounts& x) {
    archive(x.met, x.unmet);
}
static void fields(auto& archive, std::derived_from<MindState> auto& x) {
    archive(x.mind_tree, x.action_step, x.instruction, x.waits_for_offer, x.has_offer,
            x.has_claimed_job, x.is_suspended, x.is_stopped, x.letters, x.goal, x.deadline,
            x.hides_until, x.draws, x.memory, x.mail);
}

/// These are not in format 2.
static void foresight_fields(auto& archive, std::derived_from<MindState> auto& x) {
    archive(x.has_waited, x.has_turned_back, x.instant_action, x.easing, x.meeting_first,
            x.pressing_on);
}

void BehaviourLibrary::save(detail::Writer& out) const {
    for (const Slot key : scripted_) out(action_steps_[key].version);
    out(combinations_.size());
    for (Slot slot = 0; slot < combinations_.size(); ++slot) out(combinations_[slot]);
}

void BehaviourLibrary::load(detail::Reader& in) {
    for (const Slot key : scripted_) in(action_steps_[key].version);
    for (std::size_t left = in.count(); in.more(left);) {
        const auto parts = in.get<std::vector<Slot>>();
        if (!in.expect(!parts.empty() &&
                       (parts.front() == no_slot || parts.front() < trees_.size())))
            return;
        const auto is_need = [&](Slot need) { return need < needs_.size(); };
        if (!in.expect(std::ranges::all_of(std::span(parts).subspan(1), is_need))) return;
        const Workers workers = workers_with(parts);
        if (in.expect(check_mind(this, workers).has_value())) tree_for(workers);
    }
}

void save_dangers(detail::Writer& out, const Dangers& dangers) {
    out(dangers.all());
}

std::vector<ActiveDanger> load_dangers(detail::Reader& in, nav::Size map) {
    const auto dangers = in.get<std::vector<ActiveDanger>>();
    const auto is_valid = [&](const ActiveDanger& danger) {
        return map.contains(danger.at) && danger.radius >= 0 && danger.radius <= Dangers::widest;
    };
    return in.expect(std::ranges::all_of(dangers, is_valid)) ? dangers
                                                             : std::vector<ActiveDanger>{};
}

void save_minds(detail::SaveWriter& out, const AiState& ai, const detail::Frozen<Worker>& workers) {
    out(ai.offers, ai.calls_made, ai.calls.size());
    for (const auto& [slot, call] : ai.calls) out(slot, call.id, call.packed);
    for (const AiState::NeedCounts& counts : ai.need_counts) out(counts);
    out.later([workers, minds = out.freeze(ai.records), needs = ai.need_counts.size(),
               zero_ticks = std::vector(ai.zero_ticks.begin(), ai.zero_ticks.end()),
               unfinished = std::vector(ai.unfinished.begin(), ai.unfinished.end()),
               faults = std::map<Slot, std::string>(ai.faults.begin(), ai.faults.end())](
                  detail::Writer& rest) {
        for (Slot slot = 0; slot < workers.extent(); ++slot) {
            if (!workers[slot].has_mind) continue;
            const SavedMind mind = minds[slot];
            rest(mind);
            for (const Tick tick : std::span(zero_ticks).subspan(slot * needs, needs)) rest(tick);
            if (mind.is_stopped) rest(faults.at(slot));
            foresight_fields(rest, mind);
            for (const Tick left : std::span(unfinished).subspan(slot * needs, needs)) rest(left);
        }
    });
    out.nest(ai.minds);
    out.nest(ai.runner);
}

static void load_calls(detail::Reader& in, AiState& ai, const WorkerStore& workers) {
    in(ai.calls_made);
    for (std::size_t left = in.count(); in.more(left);) {
        const Slot slot = in.below(workers.extent());
        PendingCall call{.packed = std::pmr::string(ai.calls.get_allocator())};
        in(call.id, call.packed);
        in.expect(in.ok() && workers[slot].has_mind &&
                  ai.calls.emplace(slot, std::move(call)).second);
    }
}

static void load_foresight(detail::Reader& in, AiState& ai, Slot worker) {
    foresight_fields(in, ai.of(worker));
    in.expect(ai.of(worker).easing == no_slot || ai.of(worker).easing < ai.need_counts.size());
    for (Slot need = 0; need < ai.need_counts.size(); ++need) {
        in(ai.relief_left(worker, need));
        in.expect(ai.relief_left(worker, need) >= 0);
    }
}

Result<> load_minds(detail::Reader& in, AiState& ai, const WorkerStore& workers, Tick now) {
    const BehaviourLibrary& library = ai.library;
    in(ai.offers);
    if (in.version() >= 3) load_calls(in, ai, workers);
    for (AiState::NeedCounts& counts : ai.need_counts) in(counts);
    ai.make_room(workers.extent());
    ai.deadlines = detail::TimingWheel(ai.due.get_allocator().resource(), now);
    workers.for_each([&](Slot slot, const Worker& worker) {
        if (!worker.has_mind) return;
        Mind& mind = ai.of(slot);
        in(mind);
        for (Slot need = 0; need < ai.need_counts.size(); ++need) {
            in(ai.zero_at(slot, need));
            in.expect(ai.zero_at(slot, need) >= -max_tick && ai.zero_at(slot, need) <= now);
        }
        if (mind.is_stopped) in(ai.faults[slot]);
        mind.has_waited = true;
        if (in.version() >= 3) load_foresight(in, ai, slot);
        if (mind.deadline != no_deadline) ai.deadlines.add(mind.deadline, {slot});
        in.expect(
            mind.mind_tree < library.mind_tree_count() &&
            (mind.action_step == no_slot || mind.action_step < library.action_steps().extent()));
    });
    in.expect(std::ranges::all_of(ai.offers, [&](Slot slot) { return slot < workers.extent(); }));
    const std::string_view saved_minds = in.take_text();
    const std::string_view saved_scripts = in.take_text();
    THRONG_TRY(in.close());

    ai.want_alarms = detail::TimingWheel(ai.due.get_allocator().resource(), now);
    workers.for_each([&](Slot slot, const Worker& worker) {
        if (worker.has_mind)
            for_each_need(ai, slot, [&](Slot need) { set_want_alarm(ai, slot, need, now); });
    });
    const auto mind_of = [&](Slot slot) {
        return slot < workers.extent() && workers[slot].has_mind ? &ai.of(slot) : nullptr;
    };
    THRONG_TRY(ai.minds.load(saved_minds, [&](minds::Who who) {
        const Mind* mind = mind_of(who);
        return mind != nullptr ? &library.mind_tree(mind->mind_tree).tree : nullptr;
    }));
    return ai.runner.load(saved_scripts, [&](minds::Who who, std::string_view /*name*/) {
        const Mind* mind = mind_of(who);
        return mind != nullptr && mind->action_step != no_slot
                   ? library.action_steps()[mind->action_step].program()
                   : nullptr;
    });
}

}  // namespace throng::colony
