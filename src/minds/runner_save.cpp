// A runner as bytes: the tick, and the scripts, first those in the queue in its order, and then
// those that wait, by mind.
#include "runner_state.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/core/detail/save_writer.hpp"

namespace throng::minds {
namespace {

constexpr std::uint32_t runner_format = 1;

void instance_fields(auto& archive, auto& instance) {
    archive(instance.version, instance.phase, instance.has_answer, instance.start.spent,
            instance.progress.spent, instance.spent_at_last_wait, instance.wakes_at,
            instance.journal, instance.cursor, instance.kept, instance.slice,
            instance.irregular_turns);
}

void save_runner(detail::SaveWriter& out, const RunnerState& state) {
    const std::span<const QueueEntry> waiting = std::span(state.queue).subspan(state.first);
    out(state.now, state.instances.size());
    out.later([instances = out.freeze(state.instances),
               queue = std::vector(waiting.begin(), waiting.end()),
               slots = std::vector(state.slots.begin(), state.slots.end())](detail::Writer& rest) {
        for (const QueueEntry& entry : queue) {
            const SavedInstance instance = instances[entry.instance];
            if (instance.generation == entry.generation) rest.append(instance.bytes);
        }
        for (const Slot slot : slots) {
            if (slot == no_slot) continue;
            const SavedInstance instance = instances[slot];
            if (instance.phase == Phase::asking || instance.phase == Phase::sleeping)
                rest.append(instance.bytes);
        }
    });
}

void take_instance(detail::Reader& in, ScriptInstance& instance, Tick now) {
    instance.start.random = Random(in.get<std::uint64_t>());
    instance_fields(in, instance);
    in.expect(instance.phase != Phase::over && instance.phase <= Phase::diverged &&
              instance.cursor <= instance.journal.size() && instance.start.spent >= 0 &&
              instance.start.spent <= instance.progress.spent &&
              instance.progress.spent < forever && instance.spent_at_last_wait >= 0 &&
              instance.spent_at_last_wait <= instance.progress.spent &&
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
    state.unbroken_work += instance.work_without_waiting();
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

SavedInstance::SavedInstance(const ScriptInstance& instance)
    : generation(instance.generation), phase(instance.phase) {
    if (phase == Phase::over) return;
    detail::Writer out(std::pmr::new_delete_resource());
    out(instance.who, instance.program->name(), instance.start.random.state());
    instance_fields(out, instance);
    bytes = out.bytes();
}

std::string Runner::save() const {
    detail::SaveWriter out("runner", runner_format, detail::SaveTime::now, state_->memory);
    save_runner(out, *state_);
    return out.seal();
}

PendingSave Runner::begin_save() const {
    detail::SaveWriter out("runner", runner_format, detail::SaveTime::later, nullptr);
    save_runner(out, *state_);
    return out.defer();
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
