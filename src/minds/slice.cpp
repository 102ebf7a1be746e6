// A turn of a script, for the first time or over its journal.
#include <algorithm>

#include "runner_state.hpp"

namespace throng::minds {

/// What a `Slice` is a view of.
struct Stint {
    const RunnerState& state;
    Run& run;
    Group* group = nullptr;  ///< Null in a replay.
    Work limit = 0;          ///< For `run.mark.spent`.
    unsigned lane = 0;

    Phase waits = Phase::ready;
    Tick sleep = 0;
    std::size_t function = 0;
    std::size_t note = 0;
    Reply reply{};
    std::optional<std::string> fault{};
    Clock::time_point piece_began{};

    [[nodiscard]] bool is_timed() const {
        return group != nullptr && state.limits.overrun.time != std::chrono::nanoseconds::max();
    }

    void charge(Work work, std::string_view piece) {
        constexpr Work dearest_piece = Work{1} << 40U;
        Budget cost{std::clamp<Work>(work, 1, dearest_piece), {}};
        run.mark.spent += cost.work;
        if (is_timed()) {
            const Clock::time_point now = Clock::now();
            cost.time = now - std::exchange(piece_began, now);
        }
        const Budget& most = state.limits.overrun;
        if (group != nullptr && (cost.work > most.work || cost.time > most.time)) {
            group->overruns.push_back(
                {run.who, std::string(run.program->name()), std::string(piece), cost});
        }
    }

    template <class Take>
    void read(Take take) {
        ByteReader in(std::string_view(run.journal).substr(run.cursor));
        take(in);
        if (!in.ok()) fault.emplace();
        run.cursor = run.journal.size() - in.left();
    }

    /// Records a call's check, or in a replay compares it.
    void pass(std::uint64_t check) {
        if (group != nullptr) detail::put_unsigned(run.journal, check);
        read([&](ByteReader& in) { in.expect(in.take_unsigned() == check); });
    }

    void read_reply() {
        read([&](ByteReader& in) { take_reply(in, reply); });
    }

    Status resume() {
        if (is_timed()) piece_began = Clock::now();
        if (!run.process) run.process = run.program->start(run.who, state.memory);
        if (std::exchange(run.has_answer, false)) read_reply();
        waits = Phase::ready;
        Slice slice(*this);
        return run.process->resume(slice);
    }

    [[nodiscard]] std::int64_t journal_load() const {
        constexpr Work work_per_byte = 256;
        return std::ssize(run.journal) + (run.mark.spent - run.start.spent) / work_per_byte;
    }
};

namespace {

TurnResult end_with(Group& group, Outcome::Kind kind, std::string_view message) {
    const TurnResult result{TurnResult::Kind::has_outcome, kind, 0, group.notes.size()};
    detail::put_text(group.notes, message);
    return result;
}

TurnResult conclude(Stint& stint, Status status) {
    using Kind = Outcome::Kind;
    Run& run = stint.run;
    Group& group = *stint.group;
    const ScriptLimits& limits = stint.state.limits;
    const auto fault = [&](const std::string& message) {
        const std::string trace = run.process->trace();
        return end_with(group, Kind::faulted, trace.empty() ? message : message + "\n" + trace);
    };
    if (stint.fault) return fault(*stint.fault);
    if (status != Status::paused) {
        return end_with(group, status == Status::succeeded ? Kind::succeeded : Kind::failed, {});
    }
    if (stint.waits == Phase::ready) {
        const bool is_endless =
            limits.patience != 0 && run.mark.spent - run.rested_at > limits.patience;
        if (!is_endless && std::ssize(run.journal) / 2 <= limits.journal) {
            return {TurnResult::Kind::preempted};
        }
        return fault(run.process->place() + ": it seems to be in an endless loop, having " +
                     (is_endless
                          ? "done " + std::to_string(limits.patience) +
                                " units of work without waiting; if not, raise 'patience'"
                          : "made call after call without waiting; if not, raise 'journal'"));
    }
    if (stint.journal_load() > limits.journal) {
        return end_with(group, Kind::expired,
                        run.process->place() +
                            ": it has run for too long to be saved, and is ended; have it return "
                            "now and then, or raise 'journal'");
    }
    run.rested_at = run.mark.spent;
    run.phase = stint.waits;
    if (stint.waits == Phase::sleeping) {
        run.wakes_at = stint.state.now + std::clamp<Tick>(stint.sleep, 1, forever);
        return {TurnResult::Kind::sleeps};
    }
    return {TurnResult::Kind::has_outcome, Kind::asks, static_cast<std::uint32_t>(stint.function),
            stint.note};
}

}  // namespace

TurnResult take_turn(const RunnerState& state, Run& run, Group& group, Work allowance,
                     unsigned lane) {
    if (run.phase != Phase::ready) {
        const bool is_outdated = run.phase == Phase::outdated;
        return end_with(group, is_outdated ? Outcome::Kind::expired : Outcome::Kind::faulted,
                        std::string(run.program->name()) +
                            (is_outdated ? ": it has changed since it was saved"
                                         : ": it took another course when it was loaded, so it "
                                           "depends on something beside its calls"));
    }
    if (!run.process) run.version = run.program->version();
    const Work before = run.mark.spent;
    if (allowance != run.slice) run.odd_turns.emplace_back(before, allowance);
    Stint stint{state, run, &group, before + allowance, lane};
    TurnResult result = conclude(stint, stint.resume());
    result.work = std::max<Work>(run.mark.spent - before, 1);
    // Here, and not in the serial step that follows.
    if (result.kind == TurnResult::Kind::has_outcome && result.outcome != Outcome::Kind::asks) {
        run.process.reset();
    }
    return result;
}

bool replay(const RunnerState& state, Run& run) {
    const Work spent = std::exchange(run.mark, run.start).spent;
    const std::size_t seen = std::exchange(run.cursor, 0);
    const bool has_answer = std::exchange(run.has_answer, false);
    Stint stint{state, run, nullptr, spent};
    for (auto odd = run.odd_turns.begin(); run.mark.spent < spent;) {
        const Work before = run.mark.spent;
        const bool is_odd = odd != run.odd_turns.end() && odd->first == before;
        stint.limit =
            before + std::clamp<Work>(is_odd ? (odd++)->second : run.slice, 1, spent - before);
        run.has_answer = stint.waits == Phase::asking;
        if (stint.resume() != Status::paused || stint.fault || run.mark.spent == before)
            return false;
    }
    run.has_answer = has_answer;
    const bool asks = has_answer || run.phase == Phase::asking;
    return run.mark.spent == spent && run.cursor == seen && asks == (stint.waits == Phase::asking);
}

Who Slice::who() const {
    return stint_->run.who;
}

Random& Slice::random() {
    return stint_->run.mark.random;
}

bool Slice::spend(Work work, std::string_view piece) {
    stint_->charge(work, piece);
    return stint_->run.mark.spent < stint_->limit && !stint_->fault;
}

std::span<const Function> Slice::functions() const {
    return stint_->state.directory.functions;
}

std::uint64_t Slice::signature() const {
    return stint_->state.directory.signature;
}

std::optional<std::size_t> Slice::find(std::string_view function) const {
    const Directory& directory = stint_->state.directory;
    const auto name = [&](std::size_t i) -> std::string_view {
        return directory.functions[i].name;
    };
    const auto found = std::ranges::lower_bound(directory.by_name, function, {}, name);
    if (found == directory.by_name.end() || name(*found) != function) return std::nullopt;
    return *found;
}

const Reply* Slice::call(std::size_t index, std::span<const Value> arguments,
                         std::string_view piece) {
    Stint& stint = *stint_;
    const Directory& directory = stint.state.directory;
    if (index >= directory.functions.size() || stint.waits != Phase::ready) {
        detail::misuse("a process called no function, or called one when it should have paused");
    }
    const Function& function = directory.functions[index];
    if (piece.empty()) piece = function.name;
    const std::uint64_t check = check_of(directory.hashes[index], arguments);
    if (function.answer) {
        // The arguments may point into the journal, so the game sees them before that grows.
        if (stint.group != nullptr) {
            Bytes& notes = stint.group->notes;
            const std::size_t used = notes.size();
            put_reply(notes, function.answer({stint.run.who, arguments, stint.lane}));
            stint.pass(check);
            stint.run.journal.append(notes, used);
            notes.resize(used);
        } else {
            stint.pass(check);
        }
        stint.read_reply();
        stint.charge(stint.reply.work, piece);
        return &stint.reply;
    }
    if (stint.group != nullptr) {
        stint.function = index;
        stint.note = stint.group->notes.size();
        detail::put_unsigned(stint.group->notes, arguments.size());
        for (const Value& value : arguments) pack(stint.group->notes, value);
    }
    stint.pass(check);
    stint.charge(1, piece);
    stint.waits = Phase::asking;
    return nullptr;
}

const Reply& Slice::answer() const {
    return stint_->reply;
}

void Slice::sleep(Tick ticks) {
    stint_->pass(0);
    stint_->charge(1, "wait");
    stint_->waits = Phase::sleeping;
    stint_->sleep = ticks;
}

void Slice::keep(std::span<const std::int64_t> state) {
    if (stint_->group == nullptr) return;
    Run& run = stint_->run;
    run.kept.assign(state.begin(), state.end());
    run.start = run.mark;
    run.journal.clear();
    run.odd_turns.clear();
    run.cursor = 0;
}

std::span<const std::int64_t> Slice::kept() const {
    return stint_->run.kept;
}

void Slice::fault(std::string message) {
    if (!stint_->fault) stint_->fault = std::move(message);
}

}  // namespace throng::minds
