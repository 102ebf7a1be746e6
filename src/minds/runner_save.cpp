// A runner as bytes: the tick, and the scripts, first those in the queue in its order, and then
// those that wait, by mind.
#include "runner_state.hpp"
#include "throng/core/detail/archive.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::minds {
namespace {

constexpr std::uint32_t runner_format = 1;

void run_fields(auto& archive, auto& run) {
    archive(run.version, run.phase, run.has_answer, run.start.spent, run.mark.spent, run.rested_at,
            run.wakes_at, run.journal, run.cursor, run.kept, run.slice, run.odd_turns);
}

void put_run(detail::Writer& out, const Run& run) {
    out(run.who, run.program->name(), run.start.random.state());
    run_fields(out, run);
}

void take_run(detail::Reader& in, Run& run, Tick now) {
    run.start.random = Random(in.get<std::uint64_t>());
    run_fields(in, run);
    in.expect(run.phase != Phase::over && run.phase <= Phase::diverged &&
              run.cursor <= run.journal.size() && run.start.spent >= 0 &&
              run.start.spent <= run.mark.spent && run.mark.spent < forever && run.rested_at >= 0 &&
              (run.phase != Phase::sleeping || run.wakes_at >= now));
}

void revive(RunnerState& state, Run& run) {
    const bool was_sound = run.phase != Phase::outdated && run.phase != Phase::diverged;
    if (was_sound && run.version != run.program->version() && run.mark.spent != 0) {
        run.phase = Phase::outdated;
    } else if (was_sound && !replay(state, run)) {
        run.phase = Phase::diverged;
    }
    if (run.phase == Phase::sleeping) {
        state.alarms.add(run.wakes_at, {run.who});
    } else if (run.phase != Phase::asking) {
        ++state.ready;
        state.enqueue(run);
    }
}

}  // namespace

std::uint64_t Runner::hash() const {
    const ScriptLimits& limits = state_->limits;
    return detail::hash_of(std::string_view(save()), limits.budget.work, limits.slice,
                           limits.patience, limits.journal);
}

std::string Runner::save() const {
    const RunnerState& state = *state_;
    detail::Writer out("runner", runner_format, state.memory);
    out(state.now, state.runs.size());
    for (const Place& place : std::span(state.queue).subspan(state.first)) {
        if (state.is_live(place)) put_run(out, state.runs[place.run]);
    }
    for (const Slot slot : state.slots) {
        if (slot == no_slot) continue;
        const Run& run = state.runs[slot];
        if (run.phase == Phase::asking || run.phase == Phase::sleeping) put_run(out, run);
    }
    return out.seal();
}

Result<> Runner::load(std::string_view saved,
                      FunctionRef<const Program*(Who who, std::string_view name)> find) {
    const std::span<const Function> functions = state_->directory.functions;
    const RunnerOptions options{{functions.begin(), functions.end()},
                                state_->limits,
                                &state_->executor != &state_->serial ? &state_->executor : nullptr};
    auto state = detail::make_owned<RunnerState>(state_->memory, options, state_->memory);
    detail::Reader in(saved);
    THRONG_TRY(in.open("runner", runner_format));
    in(state->now);
    if (!in.expect(state->now >= 0 && state->now < forever)) return in.close();
    state->alarms = detail::TimingWheel(state->memory, state->now);
    for (std::size_t left = in.count(); in.more(left);) {
        const Who who = in.below(max_minds);
        const std::string_view name = in.take_text();
        if (!in.expect(state->find(who) == no_slot)) break;
        const Program* program = find(who, name);
        if (program == nullptr) {
            return Error{ErrorCode::not_found, "there is no program " + detail::in_quotes(name),
                         "find"};
        }
        take_run(in, state->add(who, *program), state->now);
    }
    THRONG_TRY(in.close());
    for (Slot slot = 0; slot < state->runs.extent(); ++slot) revive(*state, state->runs[slot]);
    state_ = std::move(state);
    return {};
}

}  // namespace throng::minds
