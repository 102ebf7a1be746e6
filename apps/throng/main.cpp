// The command line of `throng`.
#include <CLI/CLI.hpp>
#include <charconv>
#include <cstdio>

#include "commands.hpp"
#include "throng/colony/commands.hpp"
#include "throng/core/suggestion.hpp"

namespace throng::cli {
namespace {

/// Decimal only: CLI11 by itself reads 010 as eight.
CLI::Validator whole_number(std::int64_t min, std::int64_t max) {
    const auto convert = [min, max](std::string& text) -> std::string {
        std::int64_t number = 0;
        const char* last = text.data() + text.size();
        const auto [end, error] = std::from_chars(text.data(), last, number);
        if (error != std::errc{} || end != last || number < min || number > max) {
            return "'" + text + "' is not a whole number from " + std::to_string(min) + " to " +
                   std::to_string(max);
        }
        text = std::to_string(number);
        return {};
    };
    return {convert, ""};
}

void add_threads(CLI::App& command, unsigned& threads) {
    constexpr int most = 1024;
    command.add_option("--threads", threads, "How many threads to use (one a core)")
        ->type_name("N")
        ->transform(whole_number(1, most));
}

void add_audit(CLI::App& command, bool& audit) {
    command.add_flag("--audit", audit, "Check every invariant after every tick (slow)");
}

void add_map(CLI::App& command, std::string& map) {
    command.add_option("MAP", map, "A Moving AI map, or a text file of tiles")
        ->type_name("")
        ->required();
}

CLI::App& declare(CLI::App& app, RunArguments& arguments) {
    CLI::App& command =
        *app.add_subcommand("run", "Simulate a scenario and report what came of it");
    command.add_option("SCENARIO", arguments.scenario, "A scenario file (TOML)")
        ->type_name("")
        ->required();
    command
        .add_option("--ticks", arguments.ticks,
                    "How many ticks to run; 60 are a second (the scenario's)")
        ->type_name("N")
        ->transform(whole_number(0, colony::max_tick));
    add_threads(command, arguments.threads);
    command.add_flag("--json", arguments.json, "Print the report as JSON");
    command
        .add_option("--events", arguments.events,
                    "Write every step, edit and finished job as JSON Lines")
        ->type_name("FILE");
    command.add_option("--picture", arguments.picture, "Draw the colony as it is at the end")
        ->type_name("FILE.png");
    command
        .add_option("--trace", arguments.trace, "Write each tick's tasks by thread, for Perfetto")
        ->type_name("FILE");
    add_audit(command, arguments.audit);
    command.footer(R"(Examples:
  throng run scenarios/valley.toml --picture colony.png
  throng run scenarios/valley.toml --ticks 600 --threads 1 --json
  throng run scenarios/workshop.toml --events events.jsonl
  throng run scenarios/valley.toml --ticks 300 --trace ticks.json)");
    return command;
}

CLI::App& declare(CLI::App& app, CheckArguments& arguments) {
    CLI::App& command =
        *app.add_subcommand("check", "Run scenarios and compare each with its [expect] table");
    command.add_option("SCENARIO", arguments.scenarios, "Scenario files (TOML)")
        ->type_name("")
        ->required();
    add_threads(command, arguments.threads);
    add_audit(command, arguments.audit);
    command.footer(R"(Examples:
  throng check scenarios/workshop.toml
  throng check --audit tests/worlds/*/*.toml)");
    return command;
}

CLI::App& declare(CLI::App& app, PathArguments& arguments) {
    CLI::App& command = *app.add_subcommand("path", "Find shortest paths on a map");
    add_map(command, arguments.map);
    CLI::Option* from =
        command.add_option("--from", arguments.from, "Where to start")->type_name("X,Y[,Z]");
    CLI::Option* to =
        command.add_option("--to", arguments.to, "Where to go")->type_name("X,Y[,Z]")->needs(from);
    from->needs(to);
    command.add_option("--scen", arguments.queries, "Answer every row of a Moving AI .scen file")
        ->type_name("FILE")
        ->excludes(from)
        ->excludes(to);
    command.add_flag("--closest", arguments.closest,
                     "If there is no path, go to the nearest reachable tile");
    command.add_flag("--fast", arguments.fast, "Accept a path up to 10% longer, to search less");
    command.add_flag("--tiles", arguments.tiles, "List the tiles of each path");
    command.add_option("--picture", arguments.picture, "Draw the map, its areas and the paths")
        ->type_name("FILE.png");
    add_threads(command, arguments.threads);
    command.add_flag("--json", arguments.json, "Print the answers as JSON");
    command.footer(R"(Examples:
  throng path scenarios/valley.txt --from 120,200 --to 440,120 --picture path.png
  throng path scenarios/valley.txt --from 120,200 --to 0,0 --closest --tiles
  throng path arena.map --scen arena.map.scen --json)");
    return command;
}

CLI::App& declare(CLI::App& app, MapArguments& arguments) {
    CLI::App& command =
        *app.add_subcommand("map", "Describe a map: its size, open tiles and connected areas");
    add_map(command, arguments.map);
    command.add_flag("--json", arguments.json, "Print the description as JSON");
    command.footer(R"(Examples:
  throng map scenarios/valley.txt
  throng map arena.map --json)");
    return command;
}

/// A word that nothing took is the likeliest cause of any other complaint, so it is named first.
void reject_leftovers(const CLI::App& app) {
    const std::vector<std::string> leftovers = app.remaining(true);
    const auto unknown =
        std::ranges::find_if(leftovers, [](const std::string& word) { return word != "--"; });
    if (unknown == leftovers.end()) return;
    const CLI::App& scope = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
    std::vector<std::string> names;
    for (const CLI::Option* option : scope.get_options()) names.push_back(option->get_name());
    for (const CLI::App* command : scope.get_subcommands({})) names.push_back(command->get_name());
    const std::string word = unknown->substr(0, unknown->find('='));
    const std::string near =
        suggestion(word, std::vector<std::string_view>(names.begin(), names.end()));
    const char* what = &scope == &app ? "unknown command '" : "unexpected argument '";
    throw BadInput((word.starts_with('-') ? "unknown option '" : what) + word + "'" +
                   (near.empty() ? "; see --help" : near));
}

int dispatch(int argc, char** argv) {
    CLI::App app("Throng simulates colonies and finds paths, on every core.", "throng");
    app.set_version_flag("--version", "throng " THRONG_VERSION);
    app.allow_extras()->require_subcommand(0, 1);
    RunArguments run_arguments;
    CheckArguments check_arguments;
    PathArguments path_arguments;
    MapArguments map_arguments;
    const CLI::App& run_command = declare(app, run_arguments);
    const CLI::App& check_command = declare(app, check_arguments);
    const CLI::App& path_command = declare(app, path_arguments);
    const CLI::App& map_command = declare(app, map_arguments);
    app.footer(R"(Examples:
  throng run scenarios/valley.toml --picture colony.png
  throng check scenarios/workshop.toml
  throng path scenarios/valley.txt --from 120,200 --to 440,120
  throng map scenarios/valley.txt
  throng run --help

Exit codes: 0 success, 1 an expectation or audit failed, 2 bad input or usage.)");
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        reject_leftovers(app);
        throw BadInput(std::string(error.what()) + "; see --help");
    }
    reject_leftovers(app);
    if (run_command) return run(run_arguments);
    if (check_command) return check(check_arguments);
    if (path_command) return path(path_arguments);
    if (map_command) return map(map_arguments);
    std::fputs(app.help().c_str(), stderr);
    return exit_bad_input;
}

}  // namespace
}  // namespace throng::cli

int main(int argc, char** argv) {
    try {
        const int code = throng::cli::dispatch(argc, argv);
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return code;
        std::fputs("throng: standard output cannot be written\n", stderr);
    } catch (const std::bad_alloc&) {
        std::fputs("throng: there is not enough memory for this input\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "throng: %s\n", error.what());
    }
    return throng::cli::exit_bad_input;
}
