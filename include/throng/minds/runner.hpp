// Runs the scripts of any number of minds in slices, on every core, inside a budget.
//
//     Runner runner = Runner::create({.functions = {{"hunger", ask_hunger}, {"walk_to"}},
//                                     .budget = {.work = 200'000}, .executor =
//                                     &scheduler}).value();
//     runner.start(ada, patrol).value();
//
//     // Each frame:
//     for (const Outcome& outcome : runner.run()) {
//         if (outcome.kind == Outcome::Kind::asks) set_out(outcome.who, outcome.arguments);
//     }
//     // When she is there:
//     runner.answer(ada, {true});
//
// Scripts take turns for as long as the budget lasts, and those that are left go first in the next
// run. One that waits costs nothing. One thread at a time may call a runner. Without a budget of
// time, the same calls give the same outcomes with any executor.
#pragma once

#include <chrono>
#include <cstdint>
#include <limits>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/core/detail/memory.hpp"
#include "throng/core/function_ref.hpp"
#include "throng/core/pending_save.hpp"
#include "throng/minds/program.hpp"
#include "throng/tasks/executor.hpp"

namespace throng::minds {

/// It ends at whichever comes first.
struct Budget {
    Work work = (std::numeric_limits<Work>::max)();                     ///< Summed over threads.
    std::chrono::nanoseconds time = (std::chrono::nanoseconds::max)();  ///< On the wall clock.
};

struct ScriptLimits {
    /// For all scripts in one run. What is left of it is not saved up.
    Budget budget{.work = 1'000'000};
    /// The work of one turn.
    Work slice = 1'000;
    /// A single block or call that costs more is reported. A limit of time takes a look at the
    /// clock for each, and changes no outcome.
    Budget overrun{.work = 100'000};
    /// A script that does this much work without waiting is in an endless loop. 0 for never. When
    /// all together have done 16 times that, so are those that have done their share of it.
    Work patience = 10'000'000;
    /// Bounds the size of a save and the time to load it. A script expires when its journal has
    /// this many bytes, counting one for each 256 units of work.
    std::int64_t journal = 262'144;
};

struct RunnerOptions {
    std::vector<Function> functions{};
    ScriptLimits limits{};
    /// Null to run on the calling thread. Must outlive the runner.
    Executor* executor = nullptr;
    /// Must be safe to use from the executor's threads. Null for the default resource.
    std::pmr::memory_resource* memory = nullptr;
};

struct Outcome {
    /// After all but the first, the script is over.
    enum class Kind : std::uint8_t {
        asks,  ///< It has called a function that the game must `answer`.
        succeeded,
        failed,
        expired,  ///< Start it anew: its journal is full, or it was saved by another program.
        faulted,
    };

    Who who = 0;
    Kind kind = Kind::asks;
    std::size_t function = 0;  ///< An index into `RunnerOptions::functions`.
    std::span<const Value> arguments{};
    /// Of a fault or an expiry: the place and the cause, and on further lines the trace.
    std::string_view message{};
    bool has_slept = false;  ///< The script has called `Slice::sleep` since it started.
};

struct Overrun {
    Who who = 0;
    std::string program{};
    std::string piece{};  ///< The block, or the function.
    Budget cost{};        ///< Its time is 0 unless that has a limit.
};

/// Of the last run.
struct Usage {
    Work work = 0;
    std::size_t turns = 0;
    std::size_t left_over = 0;  ///< Scripts that could have gone on.
};

struct RunnerState;

class Runner {
public:
    static Result<Runner> create(const RunnerOptions& options);
    Runner(Runner&&) noexcept;
    Runner& operator=(Runner&&) noexcept;
    ~Runner();

    /// Replaces the mind's script, if it has one. The program must last until the script is over.
    /// If its version changes meanwhile, the script goes on with the code that it has.
    Result<> start(Who who, const Program& program, std::uint64_t seed = 0);
    /// Does nothing if it has none.
    void stop(Who who);
    /// Lets a script go on that has asked. False, with nothing changed, if it is not waiting for
    /// that.
    bool answer(Who who, const Reply& reply);

    /// At most one outcome for each mind. They and what they point to are valid until the next run.
    std::span<const Outcome> run();
    /// Applies from the next run. A budget of 0 runs nothing.
    void set_budget(const Budget& budget);

    [[nodiscard]] Usage usage() const;
    /// Of the last run.
    [[nodiscard]] std::span<const Overrun> overruns() const;
    /// Whether the mind has a script that is not over.
    [[nodiscard]] bool has_script(Who who) const;
    /// Where the mind's script is. Empty if it has none.
    [[nodiscard]] std::string place(Who who) const;
    [[nodiscard]] std::uint64_t hash() const;

    /// Every script, as versioned bytes with a checksum.
    [[nodiscard]] std::string save() const;
    /// Begins the same save without stalling the game. Any thread may finish it.
    [[nodiscard]] PendingSave begin_save() const;
    /// Replaces every script with those saved, and runs each over its journal, which calls no
    /// function. One that takes another course faults in the next run. `find` gives the program
    /// that a mind was running, by its name, or null. A failure changes nothing.
    Result<> load(std::string_view saved,
                  FunctionRef<const Program*(Who who, std::string_view name)> find);

private:
    explicit Runner(detail::Owned<RunnerState> state);

    detail::Owned<RunnerState> state_;
};

}  // namespace throng::minds
