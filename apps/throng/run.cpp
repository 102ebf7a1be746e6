// `throng run`.
#include <fmt/format.h>

#include <atomic>
#include <csignal>
#include <fstream>

#include "commands.hpp"
#include "outputs.hpp"
#include "simulate.hpp"
#include "throng/io/picture.hpp"
#include "throng/io/replay.hpp"
#include "throng/tasks/scheduler.hpp"
#include "trace_file.hpp"

namespace throng::cli {
namespace {

namespace fs = std::filesystem;

/// A handler can reach nothing else. It may run on any thread, and orders nothing.
std::atomic<bool> is_interrupted = false;  // NOLINT(*-avoid-non-const-global-variables)

/// The first signal ends the run after its tick. A second ends the program.
void catch_interrupts() {
    for (const int number : {SIGINT, SIGTERM}) {
        std::signal(number, [](int caught) {
            is_interrupted.store(true, std::memory_order_relaxed);
            std::signal(caught, SIG_DFL);
        });
    }
}

void check_outputs(const RunArguments& arguments, const Game& game) {
    std::vector<fs::path> in_use;
    if (const std::optional<io::Scenario>& scenario = game.scenario()) {
        in_use.assign(scenario->files().begin(), scenario->files().end());
    }
    if (arguments.save) {
        check_save(*arguments.save, in_use);  // It may replace the save that it started from.
        in_use.emplace_back(*arguments.save);
    }
    in_use.emplace_back(arguments.scenario);
    for (const std::optional<std::string>& output :
         {arguments.events, arguments.trace, arguments.record}) {
        if (!output) continue;
        check_output(*output, in_use);
        in_use.emplace_back(*output);
    }
    if (arguments.picture) check_picture(*arguments.picture, in_use);
}

std::vector<colony::Explanation> explain(const colony::Colony& colony,
                                         const RunArguments& arguments) {
    std::vector<colony::Explanation> all;
    for (const std::string& subject : arguments.explain) {
        const std::optional<Position> at = parse_position(subject);
        auto said = colony.explain(subject);
        if (!said && at) said = colony.explain(*at);
        if (!said) {
            throw BadInput(
                fmt::format("{}: --explain: {}", arguments.scenario, said.error().message));
        }
        all.insert(all.end(), said->begin(), said->end());
        if (!said->empty()) continue;
        all.push_back({.about = colony::Explanation::About::items,
                       .subject = to_string(at.value_or(Position{})),
                       .at = at,
                       .sentence = "There is no worker, job or item."});
    }
    return all;
}

/// The files that are written as the run goes on.
class Streams {
public:
    Streams(const RunArguments& arguments, Game& game, Tracer& tracer)
        : arguments_(arguments), game_(game), tracer_(tracer) {
        if (arguments.events) events_.open(*arguments.events, std::ios::binary);
        if (arguments.trace) trace.emplace(*arguments.trace);
        if (!arguments.record) return;
        recorder_ = or_throw(io::Recorder::start(game.colony(), *arguments.record,
                                                 {game.setting(), arguments.hash_every}));
    }

    void tick() { recorder_ ? or_throw(recorder_->tick()) : game_.colony().tick(); }

    void after_tick() {
        const colony::Colony& colony = game_.colony();
        if (trace) trace->add(tracer_.end_frame());
        if (arguments_.events &&
            !(events_ << io::to_json_lines(colony.events(), game_.setting().surfaces))) {
            fail_to_write(*arguments_.events);
        }
        if (arguments_.save && arguments_.autosave && colony.now() % *arguments_.autosave == 0) {
            pass_on(autosaver_.poll());
            autosaver_.save(colony, *arguments_.save, game_.setting());
        }
    }

    void close() {
        pass_on(autosaver_.wait());
        if (arguments_.events && !events_.flush()) fail_to_write(*arguments_.events);
        if (trace) trace->close();
        if (recorder_) or_throw(recorder_->close());
    }

    std::optional<TraceFile> trace;

private:
    /// A failed autosave is no reason to lose the run. The next may succeed.
    static void pass_on(const Result<>& saved) {
        if (!saved) warn(saved.error().message);
    }

    const RunArguments& arguments_;
    Game& game_;
    Tracer& tracer_;
    std::ofstream events_;
    std::optional<io::Recorder> recorder_;
    io::Autosaver autosaver_;
};

void print_report(const RunArguments& arguments, const colony::Colony& colony,
                  const io::Timings& timings, unsigned threads) {
    if (arguments.json) {
        return fmt::print("{}\n",
                          io::to_json(colony.report(), timings, explain(colony, arguments)));
    }
    fmt::print("{}, on {} thread{}\n{}", arguments.scenario, threads, threads == 1 ? "" : "s",
               io::to_text(colony.report(), timings));
    if (!arguments.explain.empty()) fmt::print("\n{}", io::to_text(explain(colony, arguments)));
}

}  // namespace

int run(const RunArguments& arguments) {
    Tracer tracer;
    Scheduler scheduler(
        {.threads = arguments.threads, .tracer = arguments.trace ? &tracer : nullptr});
    Game game(arguments.scenario,
              {.executor = &scheduler, .step_events = arguments.events.has_value()});
    const colony::Colony& colony = game.colony();
    check_outputs(arguments, game);
    explain(colony, arguments);  // A wrong name should not cost a whole run.
    const colony::Tick end =
        arguments.ticks ? colony.now() + *arguments.ticks : game.setting().ticks;
    if (!arguments.ticks && !game.scenario() && end <= colony.now()) {
        warn(arguments.scenario + ": its scenario is over; give --ticks to go on");
    }

    catch_interrupts();
    Streams streams(arguments, game, tracer);
    const Run result = simulate(
        game, end, arguments.audit, [&] { streams.tick(); },
        [&] {
            streams.after_tick();
            return !is_interrupted.load(std::memory_order_relaxed);
        });
    streams.close();
    if (result.broken) {
        fmt::print(stderr, "throng: {}\n", *result.broken);
        return exit_unmet;
    }
    if (colony.now() < end) fmt::print(stderr, "throng: interrupted at tick {}\n", colony.now());

    // Before the report, whose reader may have been interrupted too.
    const Result<> saved =
        arguments.save ? io::write_save(colony, *arguments.save, game.setting()) : Result<>();
    print_report(arguments, colony, result.timings, scheduler.concurrency());
    if (streams.trace && !arguments.json) fmt::print("{}\n", streams.trace->summary());
    if (!saved) throw BadInput(saved.error().message);
    if (arguments.save && !arguments.json) fmt::print("Saved to {}\n", *arguments.save);
    if (arguments.picture) {
        or_throw(
            io::write_picture(colony.snapshot(), *arguments.picture, {game.setting().surfaces}));
        if (!arguments.json) fmt::print("Picture written to {}\n", *arguments.picture);
    }
    return exit_success;
}

}  // namespace throng::cli
