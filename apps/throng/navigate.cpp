// `throng path` and `throng map`.
#include <fmt/format.h>

#include <array>
#include <charconv>

#include "commands.hpp"
#include "outputs.hpp"
#include "throng/io/map_file.hpp"
#include "throng/io/picture.hpp"
#include "throng/tasks/parallel_for.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::cli {
namespace {

nav::Grid load_grid(const std::string& file) {
    const io::Map map = or_throw(io::read_map(file));
    return or_throw(nav::Grid::create({.size = map.size, .tiles = map.tiles}));
}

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

Position read_position(std::string_view option, const std::string& text,
                       const PathArguments& arguments, nav::Size map) {
    const std::optional<Position> position = parse_position(text);
    if (!position) {
        throw BadInput(
            fmt::format("{} is '{}', but must be X,Y or X,Y,Z in whole numbers", option, text));
    }
    if (const Result<> on_map = nav::check_position(map, *position); !on_map) {
        throw BadInput(fmt::format("{}: {} {}", arguments.map, option, on_map.error().message));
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
    if (!grid.is_open(query.from)) return text + "no path, the start is a wall";
    if (!path.reached) {
        text += grid.is_open(query.to) ? "no path" : "no path, the goal is a wall";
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

int path(const PathArguments& arguments) {
    if (!arguments.queries && !arguments.from) {
        throw BadInput("path needs --from and --to, or --scen");
    }
    const nav::Grid grid = load_grid(arguments.map);
    const std::vector<nav::PathQuery> queries = read_queries(arguments, grid.size());
    if (arguments.picture) {
        check_picture(*arguments.picture,
                      {arguments.map, arguments.queries.value_or(arguments.map)});
    }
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
    if (arguments.picture) or_throw(io::write_picture(grid, drawn, *arguments.picture));
    return exit_success;
}

int map(const MapArguments& arguments) {
    const nav::Grid grid = load_grid(arguments.map);
    const auto [width, height, levels] = grid.size();
    if (arguments.json) {
        fmt::print(R"({{"width":{},"height":{},"levels":{},"open_tiles":{},"areas":{}}})"
                   "\n",
                   width, height, levels, grid.open_tiles(), grid.area_count());
    } else {
        fmt::print(
            "{}\n  size          {} by {}\n  levels        {}\n  open tiles    {}\n  areas         "
            "{}\n  largest area  {} tiles\n",
            arguments.map, width, height, levels, fmt::group_digits(grid.open_tiles()),
            fmt::group_digits(grid.area_count()),
            fmt::group_digits(grid.tiles_in(grid.largest_area())));
    }
    return exit_success;
}

}  // namespace throng::cli
