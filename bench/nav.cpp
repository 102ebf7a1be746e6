// `./dev bench nav`: paths on one thread, beside Boost.Graph's A*, libtcod's and the last
// release's.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "harness.hpp"
#include "nav_edits.hpp"
#include "nav_features.hpp"
#include "nav_large_edits.hpp"
#include "nav_peers.hpp"
#include "nav_race.hpp"
#include "nav_scale.hpp"
#include "nav_subject.hpp"
#include "throng/core/random.hpp"

namespace throng::bench {
namespace {

using Queries = std::vector<nav::PathQuery>;

constexpr std::size_t queries_a_map = 40;

constexpr std::array usual_maps{"brc202d", "TheFrozenSea", "Berlin_0_512", "16room_000",
                                "random512-10-0"};
constexpr std::array other_maps{"AR0602SR", "Aftershock", "den520d", "maze512-8-0"};

std::vector<Course> load_courses(std::span<const char* const> names) {
    const char* data = std::getenv("THRONG_DATA");  // NOLINT(concurrency-mt-unsafe): one thread.
    const std::filesystem::path folder =
        std::filesystem::path(data != nullptr ? data : THRONG_SOURCE_DIR "/../shared/data") /
        "movingai";
    std::vector<Course> courses;
    for (const std::string name : names) {
        Result<io::Map> map = io::read_map(folder / (name + ".map"));
        Result<Queries> queries =
            map ? io::read_queries(folder / (name + ".map.scen"), map->size) : map.error();
        if (!queries) {
            fmt::print(stderr, "{}\nSee \"Public maps\" in docs/development.md.\n",
                       queries.error().message);
            return {};
        }
        courses.push_back({name, std::move(*map), std::move(*queries)});
    }
    return courses;
}

/// Evenly through the list, which is sorted by length.
Queries sample(const Queries& all, std::size_t count) {
    Queries some;
    for (std::size_t i = 0; i < count && !all.empty(); ++i)
        some.push_back(all[(2 * i + 1) * all.size() / (2 * count)]);
    return some;
}

nav::Grid grid_of(const io::Map& map) {
    return nav::Grid::create({map.size, map.tiles}).value();
}

void keep_connected(Course& course) {
    const nav::Grid grid = grid_of(course.map);
    std::erase_if(course.queries,
                  [&](const nav::PathQuery& q) { return !grid.connected(q.from, q.to); });
}

void scatter_walls(Course& course) {
    Random random(1);
    for (nav::Tile& tile : course.map.tiles) {
        if (random.below(100) == 0) tile = nav::wall;
    }
    keep_connected(course);
}

/// A quarter of the ground, in squares of 16 tiles, is two to five times as slow.
void add_slow_ground(Course& course) {
    for (std::uint32_t i = 0; i < course.map.tiles.size(); ++i) {
        const Position p = course.map.size.position_of(i);
        Random random(static_cast<std::uint64_t>((p.y + 5) / 16 * 4096 + (p.x + 5) / 16));
        if (course.map.tiles[i].is_open() && random.below(4) == 0) {
            course.map.tiles[i].cost = static_cast<std::uint8_t>(2 + random.below(4));
        }
    }
}

void keep_short(Course& course) {
    const nav::Grid grid = grid_of(course.map);
    nav::Pathfinder finder(grid);
    std::erase_if(course.queries,
                  [&](const nav::PathQuery& q) { return finder.find(q)->length() >= 80; });
}

void wall_in_targets(Course& course) {
    course.queries = sample(course.queries, 10);
    for (const nav::PathQuery& query : course.queries) {
        for (const Position side : {Position{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
            const Position p = query.to + side;
            if (course.map.size.contains(p))
                course.map.tiles[course.map.size.index_of(p)] = nav::wall;
        }
    }
    const nav::Grid grid = grid_of(course.map);
    std::erase_if(course.queries, [&](const nav::PathQuery& q) { return !grid.is_open(q.from); });
}

struct Trial {
    const char* name = "";
    const char* title = "";
    void (*prepare)(Course&) = nullptr;
    bool is_fast = false;
    bool is_closest = false;
    bool is_on_other_maps = false;
};

/// Microseconds a query for each contender.
std::vector<Figure> race(const Course& course, const Trial& trial) {
    Queries queries = sample(course.queries, std::min(queries_a_map, course.queries.size()));
    for (nav::PathQuery& query : queries) {
        query.fast = trial.is_fast;
        query.closest = trial.is_closest;
    }
    const nav::Grid grid = grid_of(course.map);
    nav::Pathfinder finder(grid);
    std::vector<std::pair<std::string, FindPath>> finders{
        {"Throng", [&](const nav::PathQuery& query) { return finder.find(query)->length(); }},
        {"Boost.Graph", make_boost(course.map, true)},
        {"Boost.Graph, no init", make_boost(course.map, false)}};
    if (!trial.is_closest) finders.emplace_back("libtcod", make_libtcod(course.map));

    std::vector<std::vector<double>> lengths(finders.size(), std::vector<double>(queries.size()));
    std::vector<Contender> contenders;
    contenders.reserve(finders.size());
    for (std::size_t i = 0; i < finders.size(); ++i) {
        contenders.push_back({finders[i].first, [&, i] {
                                  const double time = seconds([&] {
                                      std::ranges::transform(queries, lengths[i].begin(),
                                                             std::ref(finders[i].second));
                                  });
                                  return 1e6 * time / static_cast<double>(queries.size());
                              }});
    }
    std::vector<Figure> figures = medians(3, contenders);
    for (std::size_t q = 0; q < queries.size(); ++q) {
        const double shortest = lengths[1][q];
        require(std::abs(lengths[2][q] - shortest) < 1e-6, "Boost.Graph agrees with itself");
        require(lengths.back()[q] > shortest - 1e-6, "no path is shorter than the shortest");
        require(trial.is_fast ? lengths[0][q] > shortest - 1e-6
                              : std::abs(lengths[0][q] - shortest) < 1e-6,
                "Throng's length is right");
    }
    return figures;
}

/// How much longer than the shortest each fast path is: for all of a map's queries, or for 200 on a
/// changed map, where exact ones are slow.
void add_excess(const Course& course, const Trial& trial, std::vector<double>& excess) {
    const nav::Grid grid = grid_of(course.map);
    nav::Pathfinder finder(grid);
    for (nav::PathQuery query :
         trial.prepare != nullptr ? sample(course.queries, 200) : course.queries) {
        const double shortest = finder.find(query)->length();
        query.fast = true;
        if (shortest > 0) excess.push_back(finder.find(query)->length() / shortest - 1);
    }
}

void run_trial(const Trial& trial, std::vector<Course> courses, Report& report) {
    std::vector<Figure> means;
    std::vector<double> excess;
    for (Course& course : courses) {
        if (trial.prepare != nullptr) trial.prepare(course);
        const std::vector<Figure> figures = race(course, trial);
        if (trial.is_fast) add_excess(course, trial, excess);
        print(fmt::format("{}, {}: {:.1f} times the best peer", trial.title, course.name,
                          ratio(figures)),
              "us", figures);
        if (trial.prepare == nullptr)
            report.add(fmt::format("{}/{}", trial.name, course.name), "us", figures);
        means.resize(figures.size(), {"", 1});
        for (std::size_t i = 0; i < figures.size(); ++i) {
            means[i] = {figures[i].name,
                        means[i].cost *
                            std::pow(figures[i].cost, 1.0 / static_cast<double>(courses.size()))};
        }
    }
    print(fmt::format("{}, geometric mean", trial.title), "us", means);
    report.add(trial.name, "us", means);
    if (!trial.is_fast) return;
    std::ranges::sort(excess);
    fmt::print("  (its paths are {:.2f}% longer on average, and {:.2f}% at the 99th percentile)\n",
               100 * std::reduce(excess.begin(), excess.end()) / static_cast<double>(excess.size()),
               100 * excess[excess.size() * 99 / 100]);
}

constexpr std::array trials{
    Trial{"exact", "Shortest paths"},
    Trial{"fast", "Fast paths", nullptr, true},
    Trial{"exact_other", "Shortest paths on other maps", nullptr, false, false, true},
    Trial{"fast_other", "Fast paths on other maps", nullptr, true, false, true},
    Trial{"scattered", "With 1% scattered walls", scatter_walls},
    Trial{"fast_scattered", "Fast, with 1% scattered walls", scatter_walls, true},
    Trial{"weighted", "On weighted ground", add_slow_ground},
    Trial{"fast_weighted", "Fast, on weighted ground", add_slow_ground, true},
    Trial{"short", "Trips under 80 tiles", keep_short},
    Trial{"unreachable", "Walled-in targets", wall_in_targets},
    Trial{"closest", "The closest tile to those", wall_in_targets, false, true}};

void race_the_release(std::vector<Course> public_maps, Report& report) {
    for (const char* trips : {"play", "across"}) {
        if (report.wants(trips)) race_paths(trips, load_colony_courses(trips), report);
    }
    if (report.wants("play")) race_edits("play", load_colony_courses("play"), report);
    if (!report.wants("public")) return;
    for (Course& course : public_maps) course.queries = sample(course.queries, 5 * queries_a_map);
    race_paths("public", public_maps, report);
    race_edits("public", public_maps, report);
}

}  // namespace
}  // namespace throng::bench

int main(int argc, char** argv) {
    using namespace throng::bench;
    std::vector<std::string> cases{"build", "edit", "colony_edits", "links",  "huge",
                                   "voxel", "play", "across",       "public", "features"};
    for (const Trial& trial : trials) cases.emplace_back(trial.name);
    Report report("nav", cases, argc, argv);
    const std::vector<Course> courses = load_courses(usual_maps);
    const std::vector<Course> others = load_courses(other_maps);
    if (courses.empty() || others.empty()) return 2;
    for (const Trial& trial : trials) {
        if (report.wants(trial.name))
            run_trial(trial, trial.is_on_other_maps ? others : courses, report);
    }
    std::vector<Course> all = courses;
    all.insert(all.end(), others.begin(), others.end());
    if (nav_race::has_release()) race_the_release(std::move(all), report);
    const throng::io::Map& largest = courses[1].map;
    if (report.wants("features")) time_features(load_colony_courses("play").at(2));
    if (report.wants("build")) compare_building(largest, report);
    if (report.wants("edit")) compare_edits(largest, report);
    if (report.wants("colony_edits")) time_colony_edits(courses[2].map);
    if (report.wants("links")) time_link_edits();
    if (report.wants("huge")) time_huge_map(largest);
    if (report.wants("voxel")) time_voxel_hills();
    report.finish();
}
