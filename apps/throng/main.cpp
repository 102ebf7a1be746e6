// The command line of `throng`.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <CLI/CLI.hpp>
#include <charconv>
#include <csignal>
#include <cstdio>

#include "commands.hpp"
#include "throng/colony/commands.hpp"
#include "throng/core/suggestion.hpp"
#include "throng/io/text.hpp"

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

/// Of something that a file names.
std::string as_name(const std::string& text) {
    return io::compose_accents(text);
}

void add_threads(CLI::App& command, unsigned& threads) {
    constexpr int most = 1024;
    command.add_option("--threads", threads, "How many threads to use (one a core)")
        ->type_name("N")
        ->transform(whole_number(1, most));
}

CLI::Option* add_ticks(CLI::App& command, const char* name, auto& ticks, const char* help,
                       std::int64_t least) {
    return command.add_option(name, ticks, help)
        ->type_name("N")
        ->transform(whole_number(least, colony::max_tick));
}

void add_record(CLI::App& command, auto& arguments) {
    CLI::Option* record =
        command.add_option("--record", arguments.record, "Write a replay, for 'throng replay'")
            ->type_name("FILE");
    add_ticks(command, "--hash-every", arguments.hash_every,
              "Record hashes every N ticks (300, or 1 in a tiny colony)", 1)
        ->needs(record);
}

void add_audit(CLI::App& command, bool& audit) {
    command.add_flag("--audit", audit, "Check every invariant after every tick (slow)");
}

/// An option that takes one of a few words.
template <class Value, std::size_t Count>
struct Choice {
    const char* option;
    std::array<std::string_view, Count> words;
    std::array<Value, Count> values;
};
constexpr Choice<nav::Stagger, 4> stagger_choice{
    "--stagger",
    {"odd-rows", "even-rows", "odd-columns", "even-columns"},
    {nav::Stagger::odd_rows, nav::Stagger::even_rows, nav::Stagger::odd_columns,
     nav::Stagger::even_columns}};
constexpr Choice<nav::Sight, 3> sight_choice{
    "--sight",
    {"no-walls", "walkable", "ignored"},
    {nav::Sight::no_walls, nav::Sight::walkable, nav::Sight::ignored}};
constexpr Choice<Guide, 3> guide_choice{
    "--walk", {"field", "pursuit", "service"}, {Guide::field, Guide::pursuit, Guide::service}};

template <class Value, std::size_t Count>
CLI::Option* add_choice(CLI::App& command, const Choice<Value, Count>& choice, Value& value,
                        std::string_view help) {
    const auto choose = [&choice, &value](const std::string& word) {
        const auto index =
            static_cast<std::size_t>(std::ranges::find(choice.words, word) - choice.words.begin());
        if (index == Count)
            throw BadInput(fmt::format("{} is '{}', but must be one of {}", choice.option, word,
                                       fmt::join(choice.words, ", ")));
        value = choice.values.at(index);
    };
    return command
        .add_option_function<std::string>(
            choice.option, choose, fmt::format("{}: {}", help, fmt::join(choice.words, ", ")))
        ->type_name("WORD");
}

void add_map(CLI::App& command, MapSource& map) {
    command
        .add_option("MAP", map.file,
                    "A Tiled or Moving AI map, a text file of tiles, or a scenario")
        ->type_name("")
        ->required();
    command
        .add_option("--walls", map.walls,
                    "A Tiled layer whose tiles are the walls; may be repeated")
        ->type_name("LAYER")
        ->allow_extra_args(false);
    command
        .add_option("--wall-property", map.wall_properties,
                    "A Tiled property that makes a wall (collides); may be repeated")
        ->type_name("NAME[=VALUE]")
        ->allow_extra_args(false);
    command
        .add_option_function<std::string>(
            "--cost-property", [&map](const std::string& name) { map.cost_property = name; },
            "The Tiled property that slows the ground (cost); '' for none")
        ->type_name("NAME");
    command
        .add_option("--project", map.project,
                    "Tiled's project file, if it is not beside the map or above it")
        ->type_name("FILE");
    command.add_option("--mover", map.mover, "One of the scenario's movers (default: walker)")
        ->type_name("NAME")
        ->transform(as_name);
    command
        .add_option("--neighbours", map.neighbours, "4 for no diagonal steps, 8, or 6 for hexagons")
        ->type_name("N");
    add_choice(command, stagger_choice, map.stagger,
               "Which lines of a text map are moved by half a cell");
}

CLI::App& declare(CLI::App& app, RunArguments& arguments) {
    CLI::App& command =
        *app.add_subcommand("run", "Simulate a scenario or a save, and report what came of it");
    command.add_option("SCENARIO", arguments.scenario, "A scenario file (TOML), or a save")
        ->type_name("")
        ->required();
    add_ticks(command, "--ticks", arguments.ticks,
              "How many ticks to run; 60 are a second (to the scenario's end)", 0);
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
    command
        .add_option(
            "--explain", arguments.explain,
            "Say at the end why a worker is idle, a job is stuck, or who holds a tile's items")
        ->type_name("NAME|#ID|X,Y[,Z]")
        ->transform(as_name)
        ->allow_extra_args(false);
    CLI::Option* save =
        command.add_option("--save", arguments.save, "Save the colony at the end, or on Ctrl-C")
            ->type_name("FILE");
    add_ticks(command, "--autosave", arguments.autosave, "Save it there every N ticks as well", 1)
        ->needs(save);
    add_record(command, arguments);
    command
        .add_option("--scripts", arguments.scripts,
                    "Have a save go on with the changed scripts in this folder")
        ->type_name("FOLDER");
    add_audit(command, arguments.audit);
    command.footer(R"(Examples:
  throng run scenarios/valley.toml --picture colony.png
  throng run scenarios/valley.toml --ticks 600 --threads 1 --json
  throng run scenarios/workshop.toml --events events.jsonl
  throng run scenarios/smithy.toml --ticks 200 --explain ada --explain 12,2
  throng run scenarios/valley.toml --ticks 300 --trace ticks.json
  throng run scenarios/valley.toml --ticks 600 --save valley.save
  throng run valley.save --ticks 600 --record valley.replay)");
    return command;
}

CLI::App& declare(CLI::App& app, ReplayArguments& arguments) {
    CLI::App& command = *app.add_subcommand("replay", "Verify a replay, or find where two part");
    command.add_option("REPLAY", arguments.file, "What 'throng run --record' wrote")
        ->type_name("")
        ->required();
    CLI::Option* other = command
                             .add_option("OTHER", arguments.other,
                                         "A second one to compare it with, which simulates nothing")
                             ->type_name("");
    add_ticks(command, "--ticks", arguments.ticks, "Play only this many ticks", 1)->excludes(other);
    command
        .add_option("--save", arguments.save,
                    "Save the colony as it is at the end, or where it differs")
        ->type_name("FILE")
        ->excludes(other);
    add_threads(command, arguments.threads);
    command.footer(R"(Examples:
  throng replay valley.replay --threads 1
  throng replay valley.replay --ticks 300 --save before.save
  throng replay mine.replay yours.replay)");
    return command;
}

CLI::App& declare(CLI::App& app, ViewArguments& arguments) {
    CLI::App& command = *app.add_subcommand("view", "Watch, play and inspect a colony in a window");
    command.add_option("SCENARIO", arguments.scenario, "A scenario file (TOML), or a save")
        ->type_name("")
        ->required();
    add_threads(command, arguments.threads);
    const auto is_speed = [](const std::string& text) {
        const double speed = std::strtod(text.c_str(), nullptr);
        return speed >= 0 && speed <= 64 ? "" : "'" + text + "' is not a number from 0 to 64";
    };
    command.add_option("--speed", arguments.speed, "Ticks in a 60th of a second; 0 is paused (1)")
        ->type_name("N")
        ->check(is_speed);
    command.add_option("--overlay", arguments.overlay, "What to show over the map at first")
        ->type_name("NAME")
        ->check(CLI::IsMember({"none", "areas", "regions", "stuck", "flow"}));
    command.add_option("--select", arguments.select, "Start by inspecting a worker, job or tile")
        ->type_name("NAME|#ID|X,Y[,Z]")
        ->transform(as_name);
    command.add_option("--save", arguments.save, "What F5 writes and F9 reads (quick.save)")
        ->type_name("FILE");
    add_record(command, arguments);
    CLI::Option* frames = add_ticks(command, "--frames", arguments.frames,
                                    "Draw N frames of --speed ticks each, without a display", 1);
    command.add_option("--screenshot", arguments.screenshot, "Write the last of those")
        ->type_name("FILE.png")
        ->needs(frames);
    command.footer(R"(Examples:
  throng view scenarios/valley.toml
  throng view scenarios/smithy.toml --speed 0 --record play.replay
  throng view scenarios/smithy.toml --select ada --frames 100 --screenshot ada.png)");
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
    command.add_flag("--fast", arguments.fast, "Accept a slightly longer path, to search far less");
    CLI::Option* beside =
        command.add_flag("--beside", arguments.beside, "End beside the goal, which may be a wall");
    CLI::Option* range = command
                             .add_option("--range", arguments.range,
                                         "End at most this far from the goal, and in sight of it")
                             ->type_name("N")

                             ->excludes(beside);
    CLI::Option* sight =
        add_choice(command, sight_choice, arguments.sight, "What the line of sight must be")
            ->needs(range);
    command.add_flag("--away", arguments.away, "Flee: end further than --range from --to")
        ->needs(range)
        ->excludes(sight);
    command
        .add_option("--extra-cost", arguments.extra_costs,
                    "Count a tile or a box as that many steps dearer; may be repeated")
        ->type_name("X,Y[:X,Y]=COST")
        ->allow_extra_args(false);
    CLI::Option* walk =
        add_choice(command, guide_choice, arguments.guide, "Go a step at a time, led by");
    command
        .add_option("--edit", arguments.edits,
                    "Change a tile after so many steps, to a wall for 0; may be repeated")
        ->type_name("STEP:X,Y=COST")
        ->allow_extra_args(false)
        ->needs(walk);
    command
        .add_flag("--reload", arguments.reloads,
                  "Save and load everything before each step, as a check")
        ->needs(walk);
    command.add_flag("--tiles", arguments.tiles, "List the tiles of each path");
    command.add_option("--picture", arguments.picture, "Draw the map, its areas and the paths")
        ->type_name("FILE.png");
    add_threads(command, arguments.threads);
    command.add_flag("--json", arguments.json, "Print the answers as JSON");
    command.footer(R"(Examples:
  throng path scenarios/valley.txt --from 120,200 --to 440,120 --picture path.png
  throng path scenarios/valley.txt --from 120,200 --to 0,0 --closest --tiles
  throng path scenarios/valley.txt --from 120,200 --to 440,120 --range 12 --extra-cost 300,0:320,150=4
  throng path scenarios/valley.txt --from 120,200 --to 440,120 --walk field --edit 20:160,190=0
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
  throng map town.tmx --walls Houses --walls Trees
  throng map cave.tmj --wall-property solid --cost-property speed_penalty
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
    ViewArguments view_arguments;
    CheckArguments check_arguments;
    ReplayArguments replay_arguments;
    PathArguments path_arguments;
    MapArguments map_arguments;
    const CLI::App& run_command = declare(app, run_arguments);
    const CLI::App& view_command = declare(app, view_arguments);
    const CLI::App& check_command = declare(app, check_arguments);
    const CLI::App& replay_command = declare(app, replay_arguments);
    const CLI::App& path_command = declare(app, path_arguments);
    const CLI::App& map_command = declare(app, map_arguments);
    const CLI::App& reference_command = *app.add_subcommand(
        "commands", "List the commands of a colony and their keys, in Markdown");
    app.footer(R"(Examples:
  throng run scenarios/valley.toml --picture colony.png
  throng view scenarios/valley.toml
  throng check scenarios/workshop.toml
  throng path scenarios/valley.txt --from 120,200 --to 440,120
  throng map scenarios/valley.txt
  throng run --help

Exit codes: 0 success, 1 an expectation, audit or replay failed, 2 bad input or usage.)");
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
#if defined(THRONG_VIEWER)
    if (view_command) return view(view_arguments);
#else
    if (view_command) throw BadInput("this build has no viewer; configure with -DTHRONG_VIEWER=ON");
#endif
    if (check_command) return check(check_arguments);
    if (replay_command) return replay(replay_arguments);
    if (path_command) return path(path_arguments);
    if (map_command) return map(map_arguments);
    if (reference_command) return print_reference();
    std::fputs(app.help().c_str(), stderr);
    return exit_bad_input;
}

}  // namespace
}  // namespace throng::cli

int main(int argc, char** argv) {
#if defined(SIGXFSZ)
    std::signal(SIGXFSZ, SIG_IGN);  // A quota is then an error like a full disk.
#endif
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
