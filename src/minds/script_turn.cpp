// Runs one turn of a script, live or as a replay of its journal, and implements `Slice`.
#include <algorithm>

#include "runner_state.hpp"

namespace throng::minds {

/// What a `Slice` is a view of.
struct TurnState {
    const RunnerState& state;
    ScriptInstance& instance;
    ScriptGroup* group = nullptr;  ///< Null in a replay.
    Work limit = 0;                ///< For `instance.progress.spent`.
    unsigned lane = 0;

    Phase waits = Phase::ready;
    Tick sleep = 0;
    Work strain = 0;
    std::size_t function = 0;
    std::size_t payload_offset = 0;
    Reply reply{};
    std::optional<std::string> fault{};
    Clock::time_point piece_began{};

    [[nodiscard]] bool is_timed() const {
        return group != nullptr && state.limits.overrun.time != std::chrono::nanoseconds::max();
    }

    void charge(Work work, std::string_view piece) {
        constexpr Work max_piece_work = Work{1} << 40U;
        Budget cost{std::clamp<Work>(work, 1, max_piece_work), {}};
        instance.progress.spent += cost.work;
        if (is_timed()) {
            const Clock::time_point now = Clock::now();
            cost.time = now - std::exchange(piece_began, now);
        }
        const Budget& most = state.limits.overrun;
        if (group != nullptr && (cost.work > most.work || cost.time > most.time)) {
            group->overruns.push_back(
                {instance.who, std::string(instance.program->name()), std::string(piece), cost});
        }
    }

    template <class Take>
    void read(Take take) {
        ByteReader in(std::string_view(instance.journal).substr(instance.cursor));
        take(in);
        if (!in.ok()) fault.emplace();
        instance.cursor = instance.journal.size() - in.left();
    }

    /// Records a call's checksum, or in a replay compares it.
    void record_or_verify(std::uint64_t checksum) {
        if (group != nullptr) detail::put_unsigned(instance.journal, checksum);
        read([&](ByteReader& in) { in.expect(in.take_unsigned() == checksum); });
    }

    void read_reply() {
        read([&](ByteReader& in) { take_reply(in, reply); });
    }

    Status resume() {
        if (is_timed()) piece_began = Clock::now();
        if (!instance.process)
            instance.process = instance.program->start(instance.who, state.memory);
        if (std::exchange(instance.has_answer, false)) read_reply();
        waits = Phase::ready;
        Slice slice(*this);
        return instance.process->resume(slice);
    }

    [[nodiscard]] std::int64_t replay_cost() const {
        constexpr Work work_per_byte = 256;
        return std::ssize(instance.journal) +
               (instance.progress.spent - instance.start.spent) / work_per_byte;
    }
};

namespace {

TurnResult end_with(ScriptGroup& group, Outcome::Kind kind, std::string_view message) {
    const TurnResult result{TurnResult::Kind::has_outcome, kind, 0, group.payloads.size()};
    detail::put_text(group.payloads, message);
    return result;
}

TurnResult end_with_fault(const ScriptInstance& instance, ScriptGroup& group,
                          const std::string& message) {
    const std::string trace = instance.process->trace();
    return end_with(group, Outcome::Kind::faulted,
                    trace.empty() ? message : message + "\n" + trace);
}

TurnResult finish_turn(TurnState& turn, Status status) {
    using Kind = Outcome::Kind;
    ScriptInstance& instance = turn.instance;
    ScriptGroup& group = *turn.group;
    const ScriptLimits& limits = turn.state.limits;
    if (turn.fault) return end_with_fault(instance, group, *turn.fault);
    if (status != Status::paused) {
        return end_with(group, status == Status::succeeded ? Kind::succeeded : Kind::failed, {});
    }
    if (turn.waits == Phase::ready) {
        if (limits.patience != 0 && instance.work_without_waiting() > limits.patience) {
            return end_as_endless(instance, group,
                                  "done " + std::to_string(limits.patience) +
                                      " units of work without waiting; if not, raise 'patience'");
        }
        if (std::ssize(instance.journal) / 2 <= limits.journal)
            return {TurnResult::Kind::preempted};
        return end_as_endless(instance, group,
                              "made call after call without waiting; if not, raise 'journal'");
    }
    if (turn.replay_cost() > limits.journal) {
        return end_with(group, Kind::expired,
                        instance.process->place() +
                            ": it has run for too long to be saved, and is ended; have it return "
                            "now and then, or raise 'journal'");
    }
    instance.spent_at_last_wait = instance.progress.spent;
    instance.strain = 0;
    instance.phase = turn.waits;
    if (turn.waits == Phase::sleeping) {
        instance.wakes_at = turn.state.now + std::clamp<Tick>(turn.sleep, 1, forever);
        return {TurnResult::Kind::sleeps};
    }
    return {TurnResult::Kind::has_outcome, Kind::asks, static_cast<std::uint32_t>(turn.function),
            turn.payload_offset};
}

}  // namespace

TurnResult end_as_endless(const ScriptInstance& instance, ScriptGroup& group,
                          std::string_view how_much) {
    return end_with_fault(instance, group,
                          instance.process->place()
                              .append(": it seems to be in an endless loop, having ")
                              .append(how_much));
}

TurnResult take_turn(const RunnerState& state, ScriptInstance& instance, ScriptGroup& group,
                     Work allowance, unsigned lane) {
    if (instance.phase != Phase::ready) {
        const bool is_outdated = instance.phase == Phase::outdated;
        return end_with(group, is_outdated ? Outcome::Kind::expired : Outcome::Kind::faulted,
                        std::string(instance.program->name()) +
                            (is_outdated ? ": it has changed since it was saved"
                                         : ": it took another course when it was loaded, so it "
                                           "depends on something beside its calls"));
    }
    if (!instance.process) instance.version = instance.program->version();
    const Work before = instance.progress.spent;
    const Work unbroken_before = instance.work_without_waiting();
    if (allowance != instance.slice) instance.irregular_turns.emplace_back(before, allowance);
    TurnState turn{state, instance, &group, before + allowance, lane};
    TurnResult result = finish_turn(turn, turn.resume());
    result.work = std::max<Work>(instance.progress.spent - before + turn.strain, 1);
    result.unbroken_work = instance.work_without_waiting() - unbroken_before;
    result.has_slept = instance.wakes_at != 0;
    // Here, and not in the serial step that follows.
    if (result.kind == TurnResult::Kind::has_outcome && result.outcome != Outcome::Kind::asks) {
        instance.process.reset();
    }
    return result;
}

bool replay(const RunnerState& state, ScriptInstance& instance) {
    const Work spent = std::exchange(instance.progress, instance.start).spent;
    const std::size_t seen = std::exchange(instance.cursor, 0);
    const bool has_answer = std::exchange(instance.has_answer, false);
    TurnState turn{state, instance, nullptr, spent};
    for (auto irregular = instance.irregular_turns.begin(); instance.progress.spent < spent;) {
        const Work before = instance.progress.spent;
        const bool is_irregular =
            irregular != instance.irregular_turns.end() && irregular->first == before;
        turn.limit =
            before + std::clamp<Work>(is_irregular ? (irregular++)->second : instance.slice, 1,
                                      spent - before);
        instance.has_answer = turn.waits == Phase::asking;
        if (turn.resume() != Status::paused || turn.fault || instance.progress.spent == before)
            return false;
        if (turn.waits != Phase::ready) instance.strain = 0;
    }
    instance.has_answer = has_answer;
    const bool asks = has_answer || instance.phase == Phase::asking;
    return instance.progress.spent == spent && instance.cursor == seen &&
           asks == (turn.waits == Phase::asking);
}

Who Slice::who() const {
    return turn_->instance.who;
}

Random& Slice::random() {
    return turn_->instance.progress.random;
}

bool Slice::spend(Work work, std::string_view piece) {
    turn_->charge(work, piece);
    return turn_->instance.progress.spent < turn_->limit && !turn_->fault;
}

void Slice::strain(Work work) {
    const Work charged = std::clamp<Work>(work, 0, Work{1} << 30U);
    turn_->strain += charged;
    turn_->instance.strain += charged;
}

std::span<const Function> Slice::functions() const {
    return turn_->state.function_table.functions;
}

std::uint64_t Slice::signature() const {
    return turn_->state.function_table.signature;
}

std::optional<std::size_t> Slice::find(std::string_view function) const {
    const FunctionTable& function_table = turn_->state.function_table;
    const auto name = [&](std::size_t i) -> std::string_view {
        return function_table.functions[i].name;
    };
    const auto found = std::ranges::lower_bound(function_table.by_name, function, {}, name);
    if (found == function_table.by_name.end() || name(*found) != function) return std::nullopt;
    return *found;
}

const Reply* Slice::call(std::size_t index, std::span<const Value> arguments,
                         std::string_view piece) {
    TurnState& turn = *turn_;
    const FunctionTable& function_table = turn.state.function_table;
    if (index >= function_table.functions.size() || turn.waits != Phase::ready) {
        detail::misuse("a process called no function, or called one when it should have paused");
    }
    const Function& function = function_table.functions[index];
    if (piece.empty()) piece = function.name;
    const std::uint64_t checksum = call_checksum(function_table.hashes[index], arguments);
    if (function.answer) {
        // The arguments may point into the journal, so the game sees them before that grows.
        if (turn.group != nullptr) {
            Bytes& payloads = turn.group->payloads;
            const std::size_t used = payloads.size();
            put_reply(payloads, function.answer({turn.instance.who, arguments, turn.lane}));
            turn.record_or_verify(checksum);
            turn.instance.journal.append(payloads, used);
            payloads.resize(used);
        } else {
            turn.record_or_verify(checksum);
        }
        turn.read_reply();
        turn.charge(turn.reply.work, piece);
        return &turn.reply;
    }
    if (turn.group != nullptr) {
        turn.function = index;
        turn.payload_offset = turn.group->payloads.size();
        detail::put_unsigned(turn.group->payloads, arguments.size());
        for (const Value& value : arguments) pack(turn.group->payloads, value);
    }
    turn.record_or_verify(checksum);
    turn.charge(1, piece);
    turn.waits = Phase::asking;
    return nullptr;
}

const Reply& Slice::answer() const {
    return turn_->reply;
}

void Slice::sleep(Tick ticks) {
    turn_->record_or_verify(0);
    turn_->charge(1, "wait");
    turn_->waits = Phase::sleeping;
    turn_->sleep = ticks;
}

void Slice::keep(std::span<const std::int64_t> state) {
    if (turn_->group == nullptr) return;
    ScriptInstance& instance = turn_->instance;
    instance.kept.assign(state.begin(), state.end());
    instance.start = instance.progress;
    instance.journal.clear();
    instance.irregular_turns.clear();
    instance.cursor = 0;
}

std::span<const std::int64_t> Slice::kept() const {
    return turn_->instance.kept;
}

void Slice::fault(std::string message) {
    if (!turn_->fault) turn_->fault = std::move(message);
}

}  // namespace throng::minds
