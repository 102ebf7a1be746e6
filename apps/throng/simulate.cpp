// `throng run` and `throng check`.
#include <fmt/format.h>

#include <fstream>
#include <system_error>

#include "commands.hpp"
#include "outputs.hpp"
#include "progress_bar.hpp"
#include "throng/io/picture.hpp"
#include "throng/io/scenario.hpp"
#include "throng/tasks/scheduler.hpp"
#include "tick_times.hpp"
#include "trace_file.hpp"

namespace throng::cli {
namespace {

namespace fs = std::filesystem;

struct Run {
    io::Timings timings;
    std::optional<std::string> broken;  ///< What an audit found.
};

void warn(std::string_view text) {
    fmt::print(stderr, "throng: warning: {}\n", text);
}

Run simulate(const io::Scenario& scenario, colony::Colony& colony, colony::Tick ticks, bool audit,
             FunctionRef<void()> after_tick) {
    for (const std::string& warning : scenario.warnings()) warn(warning);
    ProgressBar bar(ticks);
    TickTimes times;
    while (colony.now() < ticks) {
        const colony::Tick tick = colony.now();
        const auto start = std::chrono::steady_clock::now();
        colony.tick();
        times.add(std::chrono::steady_clock::now() - start);
        for (const colony::Warning& warning : colony.warnings()) {
            bar.erase();
            warn(fmt::format("{} (tick {})", scenario.describe(warning), tick));
        }
        after_tick();
        if (const Result<> sound = audit ? colony.audit() : Result<>{}; !sound) {
            return {times.timings(),
                    fmt::format("the audit fails after tick {}: {}", tick, sound.error().message)};
        }
        bar.show(colony.now(), colony.totals().jobs_done);
    }
    return {times.timings(), std::nullopt};
}

void check_outputs(const RunArguments& arguments, const io::Scenario& scenario) {
    std::vector<fs::path> in_use(scenario.files().begin(), scenario.files().end());
    for (const std::optional<std::string>& output : {arguments.events, arguments.trace}) {
        if (!output) continue;
        check_output(*output, in_use);
        in_use.emplace_back(*output);
    }
    if (arguments.picture) check_picture(*arguments.picture, in_use);
}

/// Returns whether all is as expected.
bool check_one(const std::string& file, bool audit, Executor& executor) {
    const io::Scenario scenario = or_throw(io::Scenario::read(file));
    colony::Colony colony = or_throw(scenario.start({.executor = &executor}));
    const std::size_t expectations = or_throw(scenario.expectations());
    const Run result = simulate(scenario, colony, scenario.ticks(), audit, [] {});
    const std::vector<std::string> unmet = result.broken
                                               ? std::vector{*result.broken}
                                               : scenario.unmet(colony.report(), result.timings);
    fmt::print("{} {}{}\n", unmet.empty() ? "ok  " : "FAIL", file,
               expectations == 0 ? " (it expects nothing)" : "");
    for (const std::string& line : unmet) fmt::print("     {}\n", line);
    std::fflush(stdout);
    return unmet.empty();
}

}  // namespace

int run(const RunArguments& arguments) {
    const io::Scenario scenario = or_throw(io::Scenario::read(arguments.scenario));
    Tracer tracer;
    Scheduler scheduler(
        {.threads = arguments.threads, .tracer = arguments.trace ? &tracer : nullptr});
    colony::Colony colony = or_throw(
        scenario.start({.executor = &scheduler, .step_events = arguments.events.has_value()}));
    check_outputs(arguments, scenario);

    std::ofstream events;
    if (arguments.events) events.open(*arguments.events, std::ios::binary);
    std::optional<TraceFile> trace;
    if (arguments.trace) trace.emplace(*arguments.trace);
    const Run result = simulate(
        scenario, colony, arguments.ticks.value_or(scenario.ticks()), arguments.audit, [&] {
            if (trace) trace->add(tracer.end_frame());
            if (arguments.events && !(events << io::to_json_lines(colony.events()))) {
                fail_to_write(*arguments.events);
            }
        });
    if (arguments.events && !events.flush()) fail_to_write(*arguments.events);
    if (trace) trace->close();
    if (result.broken) {
        fmt::print(stderr, "throng: {}\n", *result.broken);
        return exit_unmet;
    }

    const colony::Report report = colony.report();
    if (arguments.json) {
        fmt::print("{}\n", io::to_json(report, result.timings));
    } else {
        const unsigned threads = scheduler.concurrency();
        fmt::print("{}, on {} thread{}\n{}", arguments.scenario, threads, threads == 1 ? "" : "s",
                   io::to_text(report, result.timings));
        if (trace) fmt::print("{}\n", trace->summary());
    }
    if (arguments.picture) {
        or_throw(io::write_picture(colony.snapshot(), *arguments.picture));
        if (!arguments.json) fmt::print("Picture written to {}\n", *arguments.picture);
    }
    return exit_success;
}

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
            fmt::print(stderr, "throng: {}\n", error.what());
            code = exit_bad_input;
        }
    }
    if (arguments.scenarios.size() > 1) {
        fmt::print("{} passed, {} failed\n", passed, arguments.scenarios.size() - passed);
    }
    return code;
}

}  // namespace throng::cli
