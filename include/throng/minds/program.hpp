// What a `Runner` runs, and what that may call. script.hpp, action.hpp and lua/scripts.hpp make
// programs. To add a language of your own, implement `Program` and `Process`:
//
//     Status resume(Slice& slice) override {
//         while (!machine.is_done()) {
//             machine.run(100);
//             if (!slice.spend(100)) return Status::paused;
//         }
//         return Status::succeeded;
//     }
//
// A process is never saved. The runner keeps a journal of its calls and their results, and makes it
// again by running a new one over that. So it must learn everything through its slice, and change
// nothing but itself except through its slice. It is paused in the same places again, unless it has
// called `keep`.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "throng/core/random.hpp"
#include "throng/core/result.hpp"
#include "throng/minds/types.hpp"

namespace throng::minds {

/// About what one Lua instruction costs.
using Work = std::int64_t;

/// Minds whose `Who` is the same modulo this never run at once, at any thread count.
inline constexpr Who groups = 64;

/// There are no fractions, which would differ between platforms.
using Value = std::variant<std::monostate, bool, std::int64_t, std::string_view>;

/// Appends a value, as bytes that are the same on every platform.
void pack(std::pmr::string& bytes, const Value& value);
/// Takes the first value off such bytes, into which a text points. Nothing if they hold none.
Value unpack(std::string_view& bytes);

/// What a function gives back. A script may read the texts until its next call or pause.
struct Reply {
    static constexpr std::size_t max_values = 4;

    Reply() = default;
    /// At most `max_values`.
    Reply(std::initializer_list<Value> results);
    /// The call was wrong. That is an error in the script.
    static Reply refusal(std::string why);

    /// Not if it is a refusal, or its first value is false or nothing. No values at all are fine.
    [[nodiscard]] bool succeeded() const;
    /// 0 unless that value is a number.
    [[nodiscard]] std::int64_t number(std::size_t index = 0) const;

    std::array<Value, max_values> values{};
    std::size_t count = 0;
    Work work = 1;  ///< What the call cost, at least 1. A later answer costs nothing.
    std::string error{};
};

struct Call {
    Who who = 0;
    std::span<const Value> arguments{};
    unsigned lane = 0;  ///< Below the executor's concurrency, for picking scratch memory.
};

/// Something of the game's that scripts can call.
struct Function {
    std::string name{};
    /// Answers at once, on any thread, and must not throw. It may read the world, and write only
    /// what belongs to the caller or its group. Leave it empty for what changes the world or takes
    /// time: the script then waits, `Runner::run` hands the call to the game, and the game answers
    /// when it is done.
    std::function<Reply(const Call&)> answer{};
    /// A key whose value is an empty Lua table is passed with no value, and not left out.
    bool takes_empty_tables = false;
};

struct TurnState;

/// One turn of a process.
class Slice {
public:
    explicit Slice(TurnState& turn) : turn_(&turn) {}

    [[nodiscard]] Who who() const;
    /// Its own sequence, from the seed that it was started with.
    Random& random();

    /// Charges for work that has been done, at least 1. False if the turn is over: pause then, and
    /// go on after this call. `piece` names the work in the report of an overrun.
    bool spend(Work work, std::string_view piece = {});

    /// Charges for work that may have been done, and that cannot be counted. It never ends the
    /// turn, but uses up the budget and the patience.
    void strain(Work work);

    [[nodiscard]] std::span<const Function> functions() const;
    /// The same for two runners only if their functions have the same names in the same order.
    [[nodiscard]] std::uint64_t signature() const;
    /// An index into `functions`.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view function) const;
    /// Null if the answer comes later: pause, and then take it from `answer`. `piece` is as for
    /// `spend`, and the function's name if empty.
    const Reply* call(std::size_t function, std::span<const Value> arguments,
                      std::string_view piece = {});
    [[nodiscard]] const Reply& answer() const;
    /// Pause after this. The next turn comes that many runs later, and at least one.
    void sleep(Tick ticks);

    /// Says that these numbers are the whole state of the process, which empties its journal.
    void keep(std::span<const std::int64_t> state);
    /// What a new process must go on from. Empty if it starts at its beginning.
    [[nodiscard]] std::span<const std::int64_t> kept() const;

    /// Ends the process with an error, whatever it returns. The message says where.
    void fault(std::string message);

private:
    TurnState* turn_;
};

enum class Status : std::uint8_t { paused, succeeded, failed };

/// One run of a program, for one mind.
class Process {
public:
    Process() = default;
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    virtual ~Process() = default;

    virtual Status resume(Slice& slice) = 0;
    /// Where it is: "farmer.lua:12".
    [[nodiscard]] virtual std::string place() const = 0;
    /// How it got there, a line for each call, the latest first.
    [[nodiscard]] virtual std::string trace() const { return {}; }
};

class Program {
public:
    Program() = default;
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    virtual ~Program() = default;

    [[nodiscard]] virtual std::string_view name() const = 0;
    /// Changes when its code does, and is the same on every machine.
    [[nodiscard]] virtual std::uint64_t version() const = 0;
    /// Fails if it is known to call a function that is not among these.
    [[nodiscard]] virtual Result<> check(std::span<const Function> /*functions*/) const {
        return {};
    }
    /// Called from any thread, but never for two minds of one group at once.
    [[nodiscard]] virtual std::shared_ptr<Process> start(
        Who who, std::pmr::memory_resource* memory) const = 0;
};

/// Makes programs of source files. Do not call it while one of them runs.
class Language {
public:
    Language() = default;
    Language(const Language&) = delete;
    Language& operator=(const Language&) = delete;
    virtual ~Language() = default;

    /// Adds a file, or replaces it, also in the programs already made of it. An error gives the
    /// line, and changes nothing.
    virtual Result<> load(std::string_view file, std::string_view source) = 0;
    /// Runs a loaded file, and then that function of it if one is named.
    virtual Result<std::shared_ptr<const Program>> program(std::string_view file,
                                                           std::string_view function) = 0;
};

}  // namespace throng::minds
