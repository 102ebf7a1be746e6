// `throng run`.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "commands.hpp"
#include "interrupts.hpp"
#include "outputs.hpp"
#include "streams.hpp"
#include "throng/io/picture.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::cli {
namespace {

void check_files(const RunArguments& arguments, const Game& game) {
    using io::FileKind;
    std::vector<std::filesystem::path> in_use{arguments.scenario};
    if (const std::optional<io::Scenario>& scenario = game.scenario()) {
        in_use.assign(scenario->files().begin(), scenario->files().end());
    }
    check_outputs({{FileKind::save, arguments.save},
                   {FileKind::events, arguments.events},
                   {FileKind::trace, arguments.trace},
                   {FileKind::replay, arguments.record},
                   {FileKind::picture, arguments.picture}},
                  std::move(in_use));
}

Result<std::vector<colony::Explanation>> explain(const colony::Colony& colony,
                                                 const std::string& subject) {
    auto said = colony.explain(subject);
    const std::optional<Position> at = parse_position(subject);
    if (said || !at) return said;
    said = colony.explain(*at);
    if (said && said->empty()) {
        said->push_back({.about = colony::Explanation::About::items,
                         .subject = to_string(*at),
                         .at = at,
                         .sentence = "There is no worker, job or item."});
    }
    return said;
}

std::string describe_refusal(const RunArguments& arguments, const Error& error) {
    return fmt::format("{}: --explain: {}", arguments.scenario, error.message);
}

/// A wrong name should not cost a whole run. Whether an id is right shows only at the end.
void check_subjects(const RunArguments& arguments, const colony::Colony& colony) {
    for (const std::string& subject : arguments.explain) {
        const bool is_id = subject.size() > 1 && subject.front() == '#' &&
                           subject.find_first_not_of("0123456789", 1) == std::string::npos;
        const auto said = explain(colony, subject);
        if (!said && !is_id) throw BadInput(describe_refusal(arguments, said.error()));
    }
}

bool is_disk_full(const Error& error) {
    return std::ranges::any_of(std::array{ENOSPC, EDQUOT}, [&](int cause) {
        return error.message.ends_with(std::generic_category().message(cause));
    });
}

/// The save is worth more than the end of a stream, which running it again would give.
Result<> save(Game& game, const std::string& file, Streams& streams) {
    while (true) {
        Result<> saved = io::write_save(game.colony(), file, game.setting());
        if (saved || !is_disk_full(saved.error()) || !streams.make_room_for(file)) return saved;
    }
}

std::string report_of(const RunArguments& arguments, const colony::Colony& colony,
                      const io::Timings& timings, std::span<const colony::Explanation> explanations,
                      unsigned threads) {
    if (arguments.json) return io::to_json(colony.report(), timings, explanations) + '\n';
    std::string text = fmt::format("{}, on {} thread{}\n{}", arguments.scenario, threads,
                                   threads == 1 ? "" : "s", io::to_text(colony.report(), timings));
    if (!explanations.empty()) text += '\n' + io::to_text(explanations);
    return text;
}

/// On standard error if standard output has gone, which `main` then says.
void print_report(const std::string& text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        print_to_stderr(text);
    }
}

/// Returns false if it had to complain of a subject.
bool explain_subjects(const RunArguments& arguments, const colony::Colony& colony,
                      std::vector<colony::Explanation>& explanations) {
    bool found_all = true;
    for (const std::string& subject : arguments.explain) {
        if (const auto said = explain(colony, subject)) {
            explanations.insert(explanations.end(), said->begin(), said->end());
        } else {
            complain(describe_refusal(arguments, said.error()));
            found_all = false;
        }
    }
    return found_all;
}

}  // namespace

int run(const RunArguments& arguments) {
    Tracer tracer;
    Scheduler scheduler(
        {.threads = arguments.threads, .tracer = arguments.trace ? &tracer : nullptr});
    Game game(arguments.scenario,
              {.executor = &scheduler,
               .events = arguments.events ? colony::all_events : colony::EventKinds{}});
    const colony::Colony& colony = game.colony();
    check_files(arguments, game);
    game.update_scripts(arguments.scripts);
    check_subjects(arguments, colony);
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
            return !is_interrupted() && !streams.has_failed();
        });
    streams.close();
    if (result.broken) {
        complain(*result.broken);
        return exit_unmet;
    }
    if (colony.now() < end) {
        complain(fmt::format("{} at tick {}", streams.has_failed() ? "stopped" : "interrupted",
                             colony.now()));
    }

    std::string notes = streams.trace_summary().empty() ? "" : streams.trace_summary() + '\n';
    bool is_whole = true;
    const auto note = [&](const Result<>& written, const std::string& line) {
        if (written) notes += line + '\n';
        if (!written) complain(written.error().message);
        is_whole = is_whole && written;
    };
    if (arguments.save) note(save(game, *arguments.save, streams), "Saved to " + *arguments.save);
    if (arguments.picture) {
        note(io::write_picture(colony.snapshot(), *arguments.picture, {game.setting().surfaces}),
             "Picture written to " + *arguments.picture);
    }
    std::vector<colony::Explanation> explanations;
    is_whole = explain_subjects(arguments, colony, explanations) && is_whole;
    print_report(
        report_of(arguments, colony, result.timings, explanations, scheduler.concurrency()) +
        (arguments.json ? "" : notes));
    return is_whole && !streams.has_failed() ? exit_success : exit_bad_input;
}

}  // namespace throng::cli
