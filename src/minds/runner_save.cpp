// A runner as bytes: the tick, and the scripts, first those in the queue in its order, and then
// those that wait, by mind.
#include "runner_state.hpp"
#include "throng/core/detail/archive.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::minds {
namespace {

constexpr std::uint32_t runner_format = 1;

void instance_fields(auto& archive, auto& instance) {
    archive(instance.version, instance.phase, instance.has_answer, instance.start.spent,
            instance.progress.spent, instance.spent_at_last_wait, instance.wakes_at,
            instance.journal, instance.cursor, instance.kept, instance.slice,
            instance.irregular_turns);
}

void put_instance(detail::Writer& out, const ScriptInstance& instance) {
    out(instance.who, instance.program->name(), instance.start.random.state());
    instance_fields(out, instance);
}

void take_instance(detail::Reader& in, ScriptInstance& instance, Tick now) {
    instance.start.random = Random(in.get<std::uint64_t>());
    instance_fields(in, instance);
    in.expect(instance.phase != Phase::over && instance.phase <= Phase::diverged &&
              instance.cursor <= instance.journal.size() && instance.start.spent >= 0 &&
              instance.start.spent <= instance.progress.spent &&
              instance.progress.spent < forever && instance.spent_at_last_wait >= 0 &&
              (instance.phase != Phase::sleeping || instance.wakes_at >= now));
}

void restore_instance(RunnerState& state, ScriptInstance& instance) {
    const bool was_valid = instance.phase != Phase::outdated && instance.phase != Phase::diverged;
    if (was_valid && instance.version != instance.program->version() &&
        instance.progress.spent != 0) {
        instance.phase = Phase::outdated;
    } else if (was_valid && !replay(state, instance)) {
        instance.phase = Phase::diverged;
    }
    if (instance.phase == Phase::sleeping) {
        state.alarms.add(instance.wakes_at, {instance.who});
    } else if (instance.phase != Phase::asking) {
        ++state.ready;
        state.enqueue(instance);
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
    out(state.now, state.instances.size());
    for (const QueueEntry& entry : std::span(state.queue).subspan(state.first)) {
        if (state.is_live(entry)) put_instance(out, state.instances[entry.instance]);
    }
    for (const Slot slot : state.slots) {
        if (slot == no_slot) continue;
        const ScriptInstance& instance = state.instances[slot];
        if (instance.phase == Phase::asking || instance.phase == Phase::sleeping)
            put_instance(out, instance);
    }
    return out.seal();
}

Result<> Runner::load(std::string_view saved,
                      FunctionRef<const Program*(Who who, std::string_view name)> find) {
    const std::span<const Function> functions = state_->function_table.functions;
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
        take_instance(in, state->add(who, *program), state->now);
    }
    THRONG_TRY(in.close());
    for (Slot slot = 0; slot < state->instances.extent(); ++slot)
        restore_instance(*state, state->instances[slot]);
    state_ = std::move(state);
    return {};
}

}  // namespace throng::minds
