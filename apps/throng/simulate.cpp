#include "simulate.hpp"

#include <fmt/format.h>

#include <set>

#include "commands.hpp"
#include "progress_bar.hpp"
#include "tick_times.hpp"

namespace throng::cli {
namespace {

void pass_on(const colony::Notice& notice, colony::Tick tick) {
    using Kind = colony::Notice::Kind;
    if (notice.kind == Kind::printed) {
        return print_to_stderr(fmt::format("tick {}, {}: {}\n", tick, notice.subject, notice.text));
    }
    warn(fmt::format("at tick {}, {}{}: {}", tick, notice.subject,
                     notice.kind == Kind::fault ? " is stopped" : "", notice.text));
}

}  // namespace

Game::Game(std::string file, const io::StartOptions& options)
    : file_(std::move(file)), state_(open(options)) {}

io::SavedGame Game::open(io::StartOptions options) {
    if (io::is_save(file_)) {
        const colony::LoadOptions load{
            .publish = options.publish, .executor = options.executor, .events = options.events};
        return or_throw(io::read_save(file_, load, &scripts_));
    }
    options.scripts = &scripts_;
    const io::Scenario& scenario = scenario_.emplace(or_throw(io::Scenario::read(file_)));
    return {or_throw(scenario.start(options)),
            {scenario.surfaces().begin(), scenario.surfaces().end()},
            scenario.ticks()};
}

void Game::update_scripts(const std::optional<std::string>& folder) {
    if (scenario_ && folder)
        throw BadInput(file_ + ": --scripts is for a save; a scenario names its own");
    if (std::error_code ignored; folder && !std::filesystem::is_directory(*folder, ignored)) {
        throw BadInput(*folder + ": --scripts needs a folder");
    }
    if (scenario_ || (!folder && colony().stopped_minds() == 0)) return;
    const std::filesystem::path from =
        folder ? std::filesystem::path(*folder) : std::filesystem::path(file_).parent_path();
    const Result<std::vector<std::string>> changed = scripts_.update_from(from);
    if (!changed && folder) throw BadInput(changed.error().message);
    if (!changed) return warn(changed.error().message);
    for (const std::string& name : *changed) {
        complain(fmt::format("{} takes the place of the saved script", (from / name).string()));
    }
    if (!changed->empty()) return;
    warn(folder
             ? *folder +
                   ": holds no changed script; give the folder that the scenario's paths start from"
             : file_ + ": a fault has stopped minds in it; --scripts FOLDER loads mended ones");
}

std::string Game::describe(const colony::Warning& warning) const {
    return scenario_ ? scenario_->describe(warning) : file_ + ": " + warning.message;
}

Run simulate(Game& game, colony::Tick end, bool audit, FunctionRef<void()> tick,
             FunctionRef<bool()> after_tick) {
    if (const std::optional<io::Scenario>& scenario = game.scenario()) {
        for (const std::string& warning : scenario->warnings(end)) warn(warning);
    }
    const colony::Colony& colony = game.colony();
    ProgressBar bar(end);
    TickTimes times;
    std::set<std::string> faults;
    for (bool goes_on = true; goes_on && colony.now() < end;) {
        const colony::Tick number = colony.now();
        const auto began = std::chrono::steady_clock::now();
        tick();
        times.add(std::chrono::steady_clock::now() - began);
        for (const colony::Warning& warning : colony.warnings()) {
            bar.erase();
            warn(fmt::format("{} (tick {})", game.describe(warning), number));
        }
        for (const colony::Notice& notice : colony.notices()) {
            // Ten thousand workers with one script have one fault ten thousand times.
            if (notice.kind == colony::Notice::Kind::fault && !faults.insert(notice.text).second)
                continue;
            bar.erase();
            pass_on(notice, number);
        }
        goes_on = after_tick();
        if (const Result<> sound = audit ? colony.audit() : Result<>{}; !sound) {
            return {times.timings(), fmt::format("the audit fails after tick {}: {}", number,
                                                 sound.error().message)};
        }
        bar.show(colony.now(), colony.totals().jobs_done);
    }
    return {times.timings(), std::nullopt};
}

}  // namespace throng::cli
