// `throng replay`.
#include "throng/io/replay.hpp"

#include <fmt/format.h>

#include "commands.hpp"
#include "outputs.hpp"
#include "progress_bar.hpp"
#include "throng/lua/scripts.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::cli {
namespace {

io::Replay read_replay(const std::string& file) {
    io::Replay replay = or_throw(io::Replay::read(file));
    if (!replay.is_whole())
        warn(fmt::format("{}: it breaks off after tick {}", file, replay.last_tick()));
    return replay;
}

int show(const std::string& runs, std::span<const io::Difference> differences) {
    fmt::print("{} first differ at tick {}\n", runs, differences.front().tick);
    for (const auto& [part, tick, last_alike] : differences) {
        fmt::print("  {}: at tick {}{}\n", part, tick,
                   last_alike ? fmt::format(", and alike at {}", *last_alike) : "");
    }
    return exit_unmet;
}

int compare(const std::string& file, const std::string& other_file) {
    const io::Replay one = read_replay(file);
    const io::Replay other = read_replay(other_file);
    const std::string runs = fmt::format("{} and {}", file, other_file);
    const std::vector<io::Difference> differences = or_throw(one.compare(other));
    if (!differences.empty()) return show(runs, differences);
    fmt::print("{} are alike in the ticks that both have, {} to {}\n", runs,
               std::max(one.first_tick(), other.first_tick()),
               std::min(one.last_tick(), other.last_tick()));
    return exit_success;
}

}  // namespace

int replay(const ReplayArguments& arguments) {
    if (arguments.other) return compare(arguments.file, *arguments.other);
    const io::Replay recorded = read_replay(arguments.file);
    check_outputs({{io::FileKind::save, arguments.save}}, {arguments.file});
    const bool compares = recorded.rules_version() == colony::rules_version;
    if (!compares) {
        warn(fmt::format(
            "{}: it has rules version {} and this release {}, so its hashes no longer apply",
            arguments.file, recorded.rules_version(), colony::rules_version));
    }
    Scheduler scheduler({.threads = arguments.threads});
    lua::Scripts lua;
    io::ScriptFiles scripts(&lua);
    ProgressBar bar(recorded.last_tick());
    const auto [game, differences] = or_throw(
        recorded.play({.executor = &scheduler}, &scripts, [&](const colony::Colony& colony) {
            bar.show(colony.now(), colony.totals().jobs_done);
            return colony.now() - recorded.first_tick() != arguments.ticks;
        }));
    bar.erase();
    if (arguments.save) {
        or_throw(io::write_save(game.colony, *arguments.save,
                                {&scripts, game.surfaces, game.ticks, game.extra}));
    }
    if (!differences.empty()) return show(arguments.file + " and this run", differences);
    fmt::print("{}: ticks {} to {} {}, and end with the hash {:016x}\n", arguments.file,
               recorded.first_tick(), game.colony.now(),
               compares ? "are as recorded" : "are played", game.colony.hash());
    return exit_success;
}

}  // namespace throng::cli
