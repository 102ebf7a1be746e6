// The state of the workers' minds. ai_update.cpp has them choose, and ai_actions.cpp has their
// bodies obey.
#pragma once

#include <map>

#include "ai/behaviour_library.hpp"
#include "throng/core/detail/timing_wheel.hpp"
#include "throng/minds/minds.hpp"
#include "throng/nav/pathfinder.hpp"

namespace throng::colony {

/// What a step or a script is waiting for its worker to do.
enum class Instruction : std::uint8_t {
    none,
    wait,
    receive,
    walk,
    flee,
    hide,
    claim,  ///< It asks the board for a job, to hold.
    seek,   ///< It asks the board for a job, to do.
    work,
    use,
    call,  ///< It waits for the game to answer a call of one of its functions.
};

inline constexpr Tick no_deadline = -1;

/// The members of a mind that need no memory.
struct MindState {
    Slot mind_tree = no_slot;
    Slot action_step = no_slot;  ///< The step that its action has got to.
    Instruction instruction = Instruction::none;
    /// Its last look for work found none. Until the board offers some, no action with work is
    /// ready, and it keeps asking whenever it has no other claim. So a new job wakes one mind.
    bool waits_for_offer = false;
    bool has_offer = false;  ///< The assignment on hold is that offer, and it has yet to think.
    bool has_claimed_job = false;  ///< Its script has, and it may have lost it since.
    bool is_suspended = false;     ///< A command has sent it away, or to use something.
    bool is_stopped = false;       ///< By a fault in `action_step`.
    bool has_waited = false;       ///< Its action has taken time.
    bool has_turned_back = false;  ///< It left its last assignment on the way there.
    std::uint8_t letters = 0;
    Slot instant_action = no_slot;  ///< The first step of its last action, if that took no time.
    Slot easing = no_slot;          ///< The need that its step satisfies.
    // As in `TripPlan`, for its last assignment.
    std::uint32_t meeting_first = 0;
    std::uint32_t pressing_on = 0;
    Position goal{};
    Tick deadline = no_deadline;  ///< The last tick of its instruction.
    Tick hides_until = 0;
    std::uint64_t draws = 0;  ///< Of random numbers.
};

struct Mind : MindState {
    explicit Mind(Memory* resource) : memory(resource), mail(resource) {}

    std::pmr::string memory;  ///< Packed keys and values, in the order of the keys.
    std::pmr::string mail;    ///< Packed letters, the oldest first.
};

/// A copy for a save, which does not use the colony's memory.
struct SavedMind : MindState {
    SavedMind() = default;
    explicit SavedMind(const Mind& mind)
        : MindState(static_cast<const MindState&>(mind)), memory(mind.memory), mail(mind.mail) {}

    std::string memory;
    std::string mail;
};

/// A call of a function that the game answers later.
struct PendingCall {
    std::uint64_t id = 0;
    std::pmr::string packed;  ///< The name of the function, and then its arguments.
};

/// The tick at which a need rises to its next threshold, unless it has been satisfied since.
struct NeedAlarm {
    Tick tick = 0;
    std::uint64_t worker = 0;
    Slot need = 0;
    Tick zero_at = 0;

    friend auto operator<=>(const NeedAlarm&, const NeedAlarm&) = default;
};

struct AiState {
    /// What the scripts of one group leave for the serial step after them.
    struct alignas(detail::cache_line) Buffer {
        std::pmr::vector<Slot> remembered;
        std::pmr::vector<std::pair<Slot, std::string>> printed;
    };
    /// For queries.
    struct alignas(detail::cache_line) Lane {
        nav::Pathfinder finder;
        std::pmr::vector<jobs::Kind> kinds;
    };
    struct NeedCounts {
        std::int64_t met = 0;
        std::int64_t unmet = 0;  ///< Not counting those that are at 100 now.
    };

    AiState(const nav::Grid& grid, const Tick& clock, const ColonyOptions& options, Memory* memory);

    void make_room(Slot workers) {
        while (records.extent() < workers) records.acquire();
        zero_ticks.resize(records.extent() * need_counts.size());
        unfinished.resize(zero_ticks.size());
    }
    /// Gives every mind a level of 0 for each need that is new in the library.
    void make_room_for_needs();
    Mind& of(Slot worker) { return records[worker]; }
    [[nodiscard]] const Mind& of(Slot worker) const { return records[worker]; }
    /// When the need would have been 0.
    Tick& zero_at(Slot worker, Slot need) { return zero_ticks[worker * need_counts.size() + need]; }
    [[nodiscard]] Tick zero_at(Slot worker, Slot need) const {
        return zero_ticks[worker * need_counts.size() + need];
    }

    /// The ticks that were left when the relief of a need was cut short, or 0.
    Tick& relief_left(Slot worker, Slot need) {
        return unfinished[worker * need_counts.size() + need];
    }
    /// Returns how long a relief takes that would take `whole` from its start.
    [[nodiscard]] Tick relief_ticks(Slot worker, Slot need, Tick whole) const {
        const Tick left = need != no_slot ? unfinished[worker * need_counts.size() + need] : 0;
        return left != 0 ? std::min(left, whole) : whole;
    }
    /// Keeps for later what the worker's step has had of its relief.
    void keep_relief(Slot worker, Tick left);
    /// Does that if it was waiting.
    void keep_waited_relief(Slot worker);

    [[nodiscard]] bool runs_script(Slot worker) const {
        const Slot step = of(worker).action_step;
        return step != no_slot && library.action_steps()[step].program() != nullptr;
    }
    /// Uniform in [0, bound), from the worker's own sequence, which is all that it changes.
    std::uint32_t draw_random(Slot worker, std::uint64_t id, std::uint32_t bound);
    /// Stops a mind until `resume`. It leaves its script and its assignment to the caller.
    void suspend(Slot worker);
    void resume(Slot worker);

    const Tick& now;
    bool looks_ahead;
    std::uint64_t seed;
    BehaviourLibrary library;
    minds::Minds minds;
    minds::Runner runner;  ///< It has no functions at first, since they refer to this.
    SavedPool<Mind, SavedMind>
        records;  ///< By the workers' slots, up to the last that has had a mind.
    std::pmr::vector<Tick> zero_ticks;
    std::pmr::vector<Tick> unfinished;
    std::pmr::vector<NeedCounts> need_counts;  ///< By need.
    detail::TimingWheel deadlines;
    detail::TimingWheel want_alarms;         ///< Each has a need as its stamp. See wants.hpp.
    std::pmr::vector<Slot> offers;           ///< Who has had one since it last thought.
    std::pmr::map<Slot, PendingCall> calls;  ///< By worker.
    std::uint64_t calls_made = 0;
    /// By the index of each of the runner's functions that takes time: the request that it is, or
    /// `no_slot` for one of the game's.
    std::pmr::vector<Slot> requests;
    std::pmr::vector<minds::Function> functions;  ///< The runner's.

    /// Queues a command for a script.
    std::function<Result<std::uint64_t>(const Command&)> submit;

    // Beside the simulation.
    std::pmr::vector<Notice> notices;         ///< That have yet to be published.
    std::pmr::vector<NeedAlarm> need_alarms;  ///< A heap, while the game listens for needs.
    std::pmr::map<Slot, std::string> faults;
    detail::FlatMap<std::uint64_t, bool> noticed;  ///< Hashes of what is given notice of once.

    // Scratch.
    std::pmr::vector<Buffer> buffers;
    std::pmr::vector<Lane> lanes;
    std::pmr::vector<detail::Alarm> due;
    ItemNeeds wanted;
    std::pmr::string letter;
};

}  // namespace throng::colony
