// `throng check`.
#include <fmt/format.h>

#include "commands.hpp"
#include "simulate.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::cli {
namespace {

/// Returns whether all is as expected.
bool check_one(const std::string& file, bool audit, Executor& executor) {
    Game game(file, {.executor = &executor});
    const std::optional<io::Scenario>& scenario = game.scenario();
    if (!scenario) throw BadInput(file + ": a save expects nothing; try 'throng run --audit'");
    const std::size_t expectations = or_throw(scenario->expectations());
    colony::Colony& colony = game.colony();
    const Run result =
        simulate(game, scenario->ticks(), audit, [&] { colony.tick(); }, [] { return true; });
    const std::vector<std::string> unmet = result.broken
                                               ? std::vector{*result.broken}
                                               : scenario->unmet(colony.report(), result.timings);
    const std::int64_t faults = colony.totals().faults;
    fmt::print("{} {}{}{}\n", unmet.empty() ? "ok  " : "FAIL", file,
               expectations == 0 ? " (it expects nothing)" : "",
               faults != 0 ? fmt::format(" (minds stopped by a fault: {})", faults) : "");
    for (const std::string& line : unmet) fmt::print("     {}\n", line);
    std::fflush(stdout);
    return unmet.empty();
}

}  // namespace

int check(const CheckArguments& arguments) {
    Scheduler scheduler({.threads = arguments.threads});
    int code = exit_success;
    std::size_t passed = 0;
    for (const std::string& file : arguments.scenarios) {
        try {
            const bool met = check_one(file, arguments.audit, scheduler);
            passed += std::size_t{met};
            if (!met) code = std::max(code, exit_unmet);
        } catch (const BadInput& error) {
            complain(error.what());
            code = exit_bad_input;
        }
    }
    if (arguments.scenarios.size() > 1) {
        fmt::print("{} passed, {} failed\n", passed, arguments.scenarios.size() - passed);
    }
    return code;
}

}  // namespace throng::cli
