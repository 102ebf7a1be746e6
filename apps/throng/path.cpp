// `throng path`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <sstream>

#include "loaded_map.hpp"
#include "outputs.hpp"
#include "throng/io/map_file.hpp"
#include "throng/io/picture.hpp"
#include "throng/tasks/parallel_for.hpp"
#include "throng/tasks/scheduler.hpp"
#include "walk.hpp"

namespace throng::cli {
namespace {

/// Reads the positions and costs in the arguments.
class ArgumentReader {
public:
    ArgumentReader(const PathArguments& arguments, const LoadedMap& map)
        : arguments_(arguments), map_(map) {}

    /// With their ends alone.
    [[nodiscard]] std::vector<nav::PathQuery> queries() const {
        std::vector<nav::PathQuery> all =
            arguments_.queries
                ? or_throw(io::read_queries(*arguments_.queries, map_.layout.cells))
                : std::vector<nav::PathQuery>{{cell("--from", arguments_.from.value_or("")),
                                               cell("--to", arguments_.to.value_or(""))}};
        for (nav::PathQuery& query : all)
            query = {map_.layout.to_grid(query.from), map_.layout.to_grid(query.to)};
        return all;
    }

    [[nodiscard]] nav::CostOverlay overlay() const {
        constexpr std::string_view form = "X,Y[,Z][:X,Y[,Z]]=COST";
        nav::CostOverlay costs(map_.grid);
        for (const std::string& text : arguments_.extra_costs) {
            const auto [place, cost] = split("--extra-cost", text, '=', form);
            const std::size_t colon = place.find(':');
            const Position a = cell("--extra-cost", place.substr(0, colon));
            const Position b = cell("--extra-cost", place.substr(colon + 1));
            const std::int32_t percent = ground("--extra-cost", cost).percent();
            for (int z = std::min(a.z, b.z); z <= std::max(a.z, b.z); ++z) {
                for (int y = std::min(a.y, b.y); y <= std::max(a.y, b.y); ++y) {
                    for (int x = std::min(a.x, b.x); x <= std::max(a.x, b.x); ++x) {
                        const Position tile = map_.layout.to_grid({x, y, z});
                        if (costs.add({tile, tile}, percent)) continue;
                        throw BadInput(fmt::format("--extra-cost adds up to over {} at {}",
                                                   nav::cost_text(nav::max_extra_percent),
                                                   to_string(Position{x, y, z})));
                    }
                }
            }
        }
        return costs;
    }

    [[nodiscard]] std::vector<TimedEdit> edits() const {
        constexpr std::string_view form = "STEP:X,Y[,Z]=COST";
        std::vector<TimedEdit> all;
        for (const std::string& text : arguments_.edits) {
            const auto [rest, cost] = split("--edit", text, '=', form);
            const std::size_t colon = rest.find(':');
            const std::string when = rest.substr(0, colon);
            const std::string place = rest.substr(colon + 1);
            const std::optional<std::int64_t> step = number<std::int64_t>(when);
            if (!step || *step < 0 || colon == std::string::npos)
                throw BadInput(fmt::format("--edit is '{}', but must be {}", text, form));
            all.insert(
                std::ranges::upper_bound(all, *step, {}, &TimedEdit::after_steps),
                {*step, {map_.layout.to_grid(cell("--edit", place)), ground("--edit", cost)}});
        }

        return all;
    }

private:
    template <class Number>
    static std::optional<Number> number(const std::string& text) {
        Number value{};
        std::istringstream in(text);
        return in >> value && (in >> std::ws).eof() ? std::optional(value) : std::nullopt;
    }
    static std::pair<std::string, std::string> split(std::string_view option,
                                                     const std::string& text, char at,
                                                     std::string_view form) {
        const std::size_t place = text.find(at);
        if (place == std::string::npos)
            throw BadInput(fmt::format("{} is '{}', but must be {}", option, text, form));
        return {text.substr(0, place), text.substr(place + 1)};
    }
    /// A wall for 0.
    static nav::Tile ground(std::string_view option, const std::string& text) {
        const double cost = number<double>(text).value_or(-1);
        const Result<nav::Tile> tile = cost == 0 ? nav::wall : nav::ground_of_cost(cost);
        if (!tile)
            throw BadInput(
                fmt::format("{} has the cost '{}', but that must be 0, or from 0.01 to {}", option,
                            text, nav::max_cost));
        return *tile;
    }
    [[nodiscard]] Position cell(std::string_view option, const std::string& text) const {
        const std::optional<Position> position = parse_position(text);
        if (!position) {
            throw BadInput(
                fmt::format("{} is '{}', but must be X,Y or X,Y,Z in whole numbers", option, text));
        }
        const Result<> on_map = nav::check_position(map_.layout.cells, *position);
        if (!on_map)
            throw BadInput(
                fmt::format("{}: {} {}", arguments_.map.file, option, on_map.error().message));
        return *position;
    }

    const PathArguments& arguments_;
    const LoadedMap& map_;
};

/// Says what came of a query, in the map's cells.
class Reporter {
public:
    Reporter(const PathArguments& arguments, const LoadedMap& map)
        : arguments_(arguments), map_(map) {}

    [[nodiscard]] std::string describe(const nav::PathQuery& query, const Walk& walk) const {
        return arguments_.json ? as_json(walk) : as_text(query, walk);
    }

private:
    [[nodiscard]] std::string name_of(Position tile) const {
        return to_string(map_.layout.to_cell(tile));
    }
    [[nodiscard]] const char* work_name() const {
        return arguments_.guide == Guide::field ? "repaired" : "searches";
    }

    [[nodiscard]] std::string as_json(const Walk& walk) const {
        const auto triple = [&](Position tile) {
            const auto [x, y, z] = map_.layout.to_cell(tile);
            return fmt::format("[{},{},{}]", x, y, z);
        };
        std::string json = fmt::format(R"({{"reached":{},"end":{},"length":{})", walk.reached,
                                       triple(walk.tiles.back()), walk.length);
        if (arguments_.guide != Guide::none)
            json += fmt::format(R"(,"{}":{})", work_name(), walk.searches);
        if (!arguments_.tiles) return json + '}';
        json += R"(,"tiles":[)";
        for (const Position tile : walk.tiles) json += triple(tile) + ',';
        json.back() = ']';
        return json + '}';
    }

    [[nodiscard]] std::string as_text(const nav::PathQuery& query, const Walk& walk) const {
        const nav::Grid& grid = map_.grid;
        std::string text = fmt::format("{} {} {}: ", name_of(query.from),
                                       query.away ? "away from" : "to", name_of(query.to));
        const auto obstacle = [&](Position p) {
            return grid.tile(p).is_open() ? "closed to this mover" : "a wall";
        };
        if (walk.tiles.size() == 1 && !grid.is_open(query.from, query.mover))
            return text + "no path, the start is " + obstacle(query.from);
        const bool is_one_tile = query.range == 0 && !query.beside && !query.away;
        if (!walk.reached) {
            text += "no path";
            if (is_one_tile && !grid.is_open(query.to, query.mover))
                text += fmt::format(", the goal is {}", obstacle(query.to));
            if (!query.closest && arguments_.guide == Guide::none) return text;
            const char* end = query.away ? "the furthest tile is" : "the closest tile is";
            text += fmt::format("; {} {}, ", arguments_.guide == Guide::none ? end : "it stops at",
                                name_of(walk.tiles.back()));
            if (walk.is_walled_in) text += "which is closed now, ";
        } else if (!is_one_tile) {
            text += fmt::format("ends at {}, ", name_of(walk.tiles.back()));
        }
        return text + figures_of(walk);
    }

    [[nodiscard]] std::string figures_of(const Walk& walk) const {
        const std::size_t steps = walk.tiles.size() - 1;
        std::string text =
            fmt::format("length {:.2f} in {} step{}", walk.length, steps, steps == 1 ? "" : "s");
        if (arguments_.guide != Guide::none)
            text += fmt::format("; {}: {}",
                                arguments_.guide == Guide::field ? "tiles repaired" : "searches",
                                walk.searches);
        if (!arguments_.tiles) return text;
        text += "\n ";
        for (const Position tile : walk.tiles) text += " " + name_of(tile);
        return text;
    }

    const PathArguments& arguments_;
    const LoadedMap& map_;
};

void check_arguments(const PathArguments& arguments) {
    if (!arguments.queries && !arguments.from)
        throw BadInput("path needs --from and --to, or --scen");
    if (arguments.range < 0 || arguments.range > 2 * nav::max_side)
        throw BadInput(fmt::format("--range is {}, but must be from 0 to {}", arguments.range,
                                   2 * nav::max_side));
    if (arguments.guide == Guide::field &&
        (arguments.range != 0 || arguments.beside || arguments.away || arguments.closest ||
         arguments.fast)) {
        throw BadInput(
            "a flow field leads to the tile itself by the shortest way, so --walk field takes none "
            "of --range, --beside, --away, --closest and --fast");
    }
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
    check_arguments(arguments);
    LoadedMap map = load_map(arguments.map);
    const nav::Grid& grid = map.grid;
    const ArgumentReader reader(arguments, map);
    const nav::CostOverlay overlay = reader.overlay();
    const nav::CostOverlay* costs = arguments.extra_costs.empty() ? nullptr : &overlay;
    const std::vector<TimedEdit> edits = reader.edits();
    std::vector<nav::PathQuery> queries = reader.queries();
    for (nav::PathQuery& query : queries) {
        query = {query.from,
                 query.to,
                 arguments.beside,
                 arguments.closest,
                 arguments.fast,
                 arguments.range,
                 {},
                 map.mover,
                 arguments.sight,
                 arguments.away,
                 costs};
    }
    if (arguments.queries) map.files.emplace_back(*arguments.queries);
    check_outputs({{io::FileKind::picture, arguments.picture}}, map.files);

    std::vector<io::DrawnPath> drawn(arguments.picture ? queries.size() : 0);
    std::vector<std::string> answers(queries.size());
    const auto answer = [&](std::size_t i, const Walk& found) {
        if (arguments.picture) drawn[i] = {found.tiles, queries[i].to};
        answers[i] = Reporter(arguments, map).describe(queries[i], found);
    };
    if (arguments.guide != Guide::none) {
        std::size_t made = 0;
        for (std::size_t i = 0; i < queries.size(); ++i) {
            const Walk done = walk(grid, queries[i], arguments.guide, edits, arguments.reloads);
            made = std::max(made, done.edits_made);
            answer(i, done);
        }
        if (made < edits.size())
            warn(fmt::format("the walk ended before step {}, so no --edit from then on was made",
                             edits[made].after_steps));
        for (const TimedEdit& timed : std::span(edits).first(made))
            or_throw(map.grid.set(timed.edit.at, timed.edit.tile));  // For the picture.
    } else {
        Scheduler scheduler({.threads = arguments.threads});
        std::vector<std::optional<nav::Pathfinder>> finders(scheduler.concurrency());
        parallel_for(scheduler, queries.size(), 4, [&](Batch batch) {
            std::optional<nav::Pathfinder>& lane = finders[batch.lane];
            nav::Pathfinder& finder = lane ? *lane : lane.emplace(grid);
            for (std::size_t i = batch.begin; i < batch.end; ++i) {
                const nav::Path found = finder.find(queries[i]).value();
                answer(i,
                       {{found.tiles.begin(), found.tiles.end()}, found.reached, found.length()});
            }
        });
    }
    if (arguments.json) {
        fmt::print("[{}]\n", fmt::join(answers, ","));
    } else {
        for (const std::string& text : answers) fmt::print("{}\n", text);
    }
    if (arguments.picture)
        or_throw(io::write_picture(grid, drawn, *arguments.picture,
                                   {map.surfaces, map.mover, map.layout, costs}));
    return exit_success;
}

}  // namespace throng::cli
