// The private state of a Runner: its script instances, their queue, and the game's functions.
#pragma once

#include "journal.hpp"
#include "throng/core/detail/copy_on_write.hpp"
#include "throng/core/detail/timing_wheel.hpp"
#include "throng/minds/runner.hpp"

namespace throng::minds {

using detail::Memory;
using detail::no_slot;
using detail::Slot;
using Clock = std::chrono::steady_clock;

enum class Phase : std::uint8_t {
    over,
    ready,     ///< In the queue.
    asking,    ///< Until the game answers.
    sleeping,  ///< Until its alarm.
    outdated,  ///< In the queue, to expire: it was saved with another version of its program.
    diverged,  ///< In the queue, to fault: it did not follow its journal.
};

/// How far a script has got, beside what is in its journal.
struct Progress {
    Work spent = 0;
    Random random{};
};

/// One mind's script. Neighbours in memory run on different threads.
struct alignas(detail::cache_line) ScriptInstance {
    explicit ScriptInstance(Memory* memory)
        : journal(memory), kept(memory), irregular_turns(memory) {}

    [[nodiscard]] Work work_without_waiting() const {
        return progress.spent - spent_at_last_wait + strain;
    }

    Who who = 0;
    /// Changes when the script is over, which makes its queue entry stale.
    std::uint32_t generation = 0;
    Phase phase = Phase::over;
    bool has_answer = false;  ///< It is the entry at `cursor`.
    const Program* program = nullptr;
    std::uint64_t version = 0;
    std::shared_ptr<Process> process;  ///< Null until its first turn.
    Progress progress;
    Work spent_at_last_wait = 0;  ///< What it had spent when it last waited.
    Work strain = 0;              ///< Since then. A replay counts it anew.
    Tick wakes_at = 0;            ///< 0 until it first sleeps.

    Bytes journal;
    std::size_t cursor = 0;  ///< The process has seen the journal up to here.
    // Where the journal starts.
    Progress start;
    std::pmr::vector<std::int64_t> kept;
    /// What Lua counts depends on where it is paused, so a replay has the same turns. Each allowed
    /// `slice`, but for these: what had been spent before it, and what it allowed.
    Work slice = 0;
    std::pmr::vector<std::pair<Work, Work>> irregular_turns;
};

/// An instance as a save has it.
struct SavedInstance {
    SavedInstance() = default;
    explicit SavedInstance(const ScriptInstance& instance);

    std::uint32_t generation = 0;
    Phase phase = Phase::over;
    std::string bytes;
};

struct QueueEntry {
    Slot instance = no_slot;
    std::uint32_t generation = 0;
    Who who = 0;
};

/// What a turn leaves for the serial step after it.
struct TurnResult {
    enum class Kind : std::uint8_t { not_run, preempted, sleeps, has_outcome };

    Kind kind = Kind::not_run;
    Outcome::Kind outcome = Outcome::Kind::asks;
    std::uint32_t function = 0;
    std::size_t payload_offset = 0;  ///< Of its arguments or message, in its group's payloads.
    Work work = 0;
    Work unbroken_work = 0;  ///< What it has added to `RunnerState::unbroken_work`.
    bool has_slept = false;
};

/// All that the turns of one group write, but for their own instances.
struct alignas(2 * detail::cache_line) ScriptGroup {
    using allocator_type = std::pmr::polymorphic_allocator<>;
    explicit ScriptGroup(allocator_type memory)
        : turns(memory), results(memory), payloads(memory), overruns(memory) {}

    std::pmr::vector<Slot> turns;  ///< Of this round.
    std::pmr::vector<TurnResult> results;
    std::size_t committed = 0;
    Bytes payloads;  ///< Of this run.
    std::pmr::vector<Overrun> overruns;
};

/// The functions, and how to find them.
struct FunctionTable {
    FunctionTable(std::span<const Function> all, Memory* memory);

    std::pmr::vector<Function> functions;
    std::pmr::vector<std::uint64_t> hashes;  ///< Of their names.
    std::pmr::vector<std::size_t> by_name;
    std::uint64_t signature = 0;
};

struct RunnerState {
    RunnerState(const RunnerOptions& options, Memory* resource);

    [[nodiscard]] Slot find(Who who) const { return who < slots.size() ? slots[who] : no_slot; }
    /// A new instance, for a mind that has none.
    ScriptInstance& add(Who who, const Program& program);
    void remove(Who who);
    void enqueue(const ScriptInstance& instance) {
        queue.push_back({slots[instance.who], instance.generation, instance.who});
    }
    [[nodiscard]] bool is_live(const QueueEntry& entry) const {
        return instances[entry.instance].generation == entry.generation;
    }

    Memory* memory;
    SerialExecutor serial;
    Executor& executor;
    ScriptLimits limits;
    FunctionTable function_table;

    Tick now = 0;  ///< The number of the next run.
    detail::SavedPool<ScriptInstance, SavedInstance> instances;
    std::pmr::vector<Slot> slots;  ///< By `Who`.
    detail::TimingWheel alarms;
    std::pmr::vector<QueueEntry> queue;  ///< From `first` on. Some may be stale.
    std::size_t first = 0;
    std::size_t ready = 0;  ///< How many are not.
    /// How many at the front are left of a round that ran out of time. They make the next round
    /// alone, or else the groups that a thread takes first would get every turn.
    std::size_t carried_over = 0;
    Work unbroken_work = 0;  ///< The sum of every script's `work_without_waiting`.

    // Of one run.
    std::pmr::vector<ScriptGroup> by_group;
    std::pmr::vector<Who> busy_groups;
    std::pmr::vector<QueueEntry> round;
    std::pmr::vector<detail::Alarm> due;
    std::pmr::vector<Outcome> outcomes;
    std::pmr::vector<std::size_t> payload_offsets;
    std::pmr::vector<Value> arguments;
    std::pmr::vector<Overrun> overruns;
    Usage usage;
};

/// Gives turns to the queue for as long as the budget lasts, and lists the outcomes.
void run_scripts(RunnerState& state);

/// One turn of a script, which uses only the instance and its group.
TurnResult take_turn(const RunnerState& state, ScriptInstance& instance, ScriptGroup& group,
                     Work allowance, unsigned lane);
/// Ends a script that has been paused, for having done so much work without waiting.
TurnResult end_as_endless(const ScriptInstance& instance, ScriptGroup& group,
                          std::string_view how_much);

/// Brings a new process to where the instance's last one was. False if it takes another course.
bool replay(const RunnerState& state, ScriptInstance& instance);

}  // namespace throng::minds
