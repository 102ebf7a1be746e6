// `throng path` and `throng map`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "commands.hpp"
#include "outputs.hpp"
#include "throng/io/map_file.hpp"
#include "throng/io/picture.hpp"
#include "throng/io/scenario.hpp"
#include "throng/tasks/parallel_for.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::cli {
namespace {

struct LoadedMap {
    nav::Grid grid;
    Mover mover;
    std::vector<std::filesystem::path> files;
    std::vector<io::Surface> surfaces{};
};

LoadedMap build(const MapSource& source, nav::GridOptions options,
                std::span<const std::string> movers, std::span<const std::filesystem::path> files) {
    const auto mover = std::ranges::find(movers, source.mover.value_or(movers.front()));
    if (mover == movers.end()) {
        throw BadInput(fmt::format("{}: there is no mover named '{}'; it has {}", source.file,
                                   source.mover.value_or(""), fmt::join(movers, ", ")));
    }
    options.neighbours = source.neighbours.value_or(options.neighbours);
    return {or_throw(nav::Grid::create(options)),
            static_cast<Mover>(mover - movers.begin()),
            {files.begin(), files.end()}};
}

void print_warnings(std::span<const std::string> warnings) {
    for (const std::string& text : warnings) warn(text);
}

LoadedMap load(const MapSource& source) {
    const std::filesystem::path file = source.file;
    std::string extension = file.extension().string();
    for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    if (extension == ".toml") {
        if (!source.walls.empty()) {
            throw BadInput(source.file + ": --walls is for a Tiled map; a scenario has 'walls'");
        }
        if (!source.wall_properties.empty() || source.cost_property || !source.project.empty()) {
            throw BadInput(source.file +
                           ": those options are for a Tiled map; a scenario has 'wall_properties', "
                           "'cost_property' and 'project'");
        }
        const io::Scenario scenario = or_throw(io::Scenario::read(file));
        print_warnings(scenario.warnings(colony::max_tick));
        LoadedMap map = build(source, scenario.map(), scenario.movers(), scenario.files());
        map.surfaces.assign(scenario.surfaces().begin(), scenario.surfaces().end());
        return map;
    }
    const io::Map map = or_throw(io::read_map(
        file, {source.walls, source.wall_properties, source.cost_property, source.project}));
    print_warnings(map.warnings);
    return build(source, {map.size, map.tiles}, std::array{std::string("walker")}, {&file, 1});
}

Position read_position(std::string_view option, const std::string& text,
                       const PathArguments& arguments, nav::Size map) {
    const std::optional<Position> position = parse_position(text);
    if (!position) {
        throw BadInput(
            fmt::format("{} is '{}', but must be X,Y or X,Y,Z in whole numbers", option, text));
    }
    if (const Result<> on_map = nav::check_position(map, *position); !on_map) {
        throw BadInput(
            fmt::format("{}: {} {}", arguments.map.file, option, on_map.error().message));
    }
    return *position;
}

std::vector<nav::PathQuery> read_queries(const PathArguments& arguments, nav::Size map) {
    if (arguments.queries) return or_throw(io::read_queries(*arguments.queries, map));
    return {{read_position("--from", arguments.from.value_or(""), arguments, map),
             read_position("--to", arguments.to.value_or(""), arguments, map)}};
}

std::string as_json(const nav::Path& path, bool with_tiles) {
    const auto triple = [](Position p) { return fmt::format("[{},{},{}]", p.x, p.y, p.z); };
    std::string json = fmt::format(R"({{"reached":{},"end":{},"length":{})", path.reached,
                                   triple(path.tiles.back()), path.length());
    if (!with_tiles) return json + '}';
    json += R"(,"tiles":[)";
    for (const Position tile : path.tiles) json += triple(tile) + ',';
    json.back() = ']';
    return json + '}';
}

std::string as_text(const nav::Grid& grid, const nav::PathQuery& query, const nav::Path& path,
                    bool with_tiles) {
    std::string text = fmt::format("{} to {}: ", to_string(query.from), to_string(query.to));
    const auto obstacle = [&](Position p) {
        return grid.tile(p).is_open() ? "closed to this mover" : "a wall";
    };
    if (!grid.is_open(query.from, query.mover)) {
        return text + "no path, the start is " + obstacle(query.from);
    }
    if (!path.reached) {
        text += "no path";
        if (!grid.is_open(query.to, query.mover))
            text += fmt::format(", the goal is {}", obstacle(query.to));
        if (!query.closest) return text;
        text += fmt::format("; the closest tile is {}, ", to_string(path.tiles.back()));
    }
    const std::size_t steps = path.tiles.size() - 1;
    text += fmt::format("length {:.2f} in {} step{}", path.length(), steps, steps == 1 ? "" : "s");
    if (!with_tiles) return text;
    text += "\n ";
    for (const Position tile : path.tiles) text += " " + to_string(tile);
    return text;
}

}  // namespace

std::optional<Position> parse_position(std::string_view text) {
    std::array<std::int32_t, 3> numbers{};
    const char* next = text.data();
    const char* last = text.data() + text.size();
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        while (next != last && *next == ' ') ++next;
        const auto [end, error] = std::from_chars(next, last, numbers.at(i));
        if (error != std::errc{}) break;
        if (end == last && i > 0) return Position{numbers[0], numbers[1], numbers[2]};
        if (end == last || *end != ',') break;
        next = end + 1;
    }
    return std::nullopt;
}

int path(const PathArguments& arguments) {
    if (!arguments.queries && !arguments.from) {
        throw BadInput("path needs --from and --to, or --scen");
    }
    LoadedMap map = load(arguments.map);
    const nav::Grid& grid = map.grid;
    const std::vector<nav::PathQuery> queries = read_queries(arguments, grid.size());
    if (arguments.queries) map.files.emplace_back(*arguments.queries);
    check_outputs({{io::FileKind::picture, arguments.picture}}, map.files);
    std::vector<io::DrawnPath> drawn(arguments.picture ? queries.size() : 0);

    Scheduler scheduler({.threads = arguments.threads});
    std::vector<std::optional<nav::Pathfinder>> finders(scheduler.concurrency());
    std::vector<std::string> answers(queries.size());
    parallel_for(scheduler, queries.size(), 4, [&](Batch batch) {
        std::optional<nav::Pathfinder>& lane = finders[batch.lane];
        nav::Pathfinder& finder = lane ? *lane : lane.emplace(grid);
        for (std::size_t i = batch.begin; i < batch.end; ++i) {
            nav::PathQuery query = queries[i];
            query.closest = arguments.closest;
            query.fast = arguments.fast;
            query.mover = map.mover;
            const nav::Path found = finder.find(query).value();
            if (arguments.picture) drawn[i] = {{found.tiles.begin(), found.tiles.end()}, query.to};
            answers[i] = arguments.json ? as_json(found, arguments.tiles)
                                        : as_text(grid, query, found, arguments.tiles);
        }
    });
    if (arguments.json) {
        fmt::print("[{}]\n", fmt::join(answers, ","));
    } else {
        for (const std::string& answer : answers) fmt::print("{}\n", answer);
    }
    if (arguments.picture)
        or_throw(io::write_picture(grid, drawn, *arguments.picture, {map.surfaces, map.mover}));
    return exit_success;
}

int map(const MapArguments& arguments) {
    const auto [grid, mover, files, surfaces] = load(arguments.map);
    const auto [width, height, levels] = grid.size();
    if (arguments.json) {
        fmt::print(R"({{"width":{},"height":{},"levels":{},"open_tiles":{},"areas":{}}})"
                   "\n",
                   width, height, levels, grid.open_tiles(mover), grid.area_count(mover));
    } else {
        fmt::print(
            "{}\n  size          {} by {}\n  levels        {}\n  open tiles    {}\n  areas         "
            "{}\n  largest area  {} tiles\n",
            arguments.map.file, width, height, levels, fmt::group_digits(grid.open_tiles(mover)),
            fmt::group_digits(grid.area_count(mover)),
            fmt::group_digits(grid.tiles_in(grid.largest_area(mover), mover)));
    }
    return exit_success;
}

}  // namespace throng::cli
