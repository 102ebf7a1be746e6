#include "throng/nav/pathfinder.hpp"

#include "support/counting_resource.hpp"
#include "support/plain_map.hpp"

namespace throng::nav {
namespace {

constexpr double tolerance = 1e-7;

/// Also checks that every step is legal.
double walk(const PlainMap& map, const PathQuery& query, const Path& path) {
    double length = 0;
    for (std::size_t i = 1; i < path.tiles.size(); ++i) {
        length += map.step_length(path.tiles[i - 1], path.tiles[i]);
    }
    EXPECT_EQ(path.tiles.front(), query.from);
    EXPECT_NEAR(path.length(), length, tolerance);
    return length;
}

bool meets(const PathQuery& query, Position p) {
    return query.beside ? p.z == query.to.z && manhattan(p, query.to) == 1 : p == query.to;
}

/// Calls `check(map, finder, query, distances)` for random queries on random maps, some edited.
template <class Check>
void for_random_queries(std::uint64_t maps, Check check) {
    for (std::uint64_t seed = 0; seed < maps && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        PlainMap map = PlainMap::random(random, seed % 8 == 0 ? 150 : 40);
        Grid grid = map.grid();
        Pathfinder finder(grid);
        for (int start = 0; start < 3; ++start) {
            const Position from = map.any_position(random);
            const std::vector<double> distances = map.distances_from(from);
            for (int goal = 0; goal < 25; ++goal) {
                check(map, finder, PathQuery{from, map.any_position(random), chance(random, 30)},
                      distances);
            }
            for (int edit = 0; edit < 20; ++edit) {
                const Position at = map.any_position(random);
                map[at] = map.at(map.any_position(random));
                grid.set(at, map[at]).value();
            }
        }
    }
}

double shortest(const PlainMap& map, const PathQuery& query, const std::vector<double>& distances) {
    double best = no_way;
    for (const Position offset : {Position{}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        const Position p = query.to + offset;
        if (map.size.contains(p) && meets(query, p)) {
            best = std::min(best, distances[map.size.index_of(p)]);
        }
    }
    return best;
}

TEST(Pathfinder, PathsEqualDijkstra) {
    int searched = 0;
    for_random_queries(
        500, [&](const PlainMap& map, Pathfinder& finder, PathQuery query, const auto& distances) {
            const double best = shortest(map, query, distances);
            const Path path = finder.find(query).value();
            ASSERT_EQ(path.reached, best != no_way);
            ASSERT_NEAR(walk(map, query, path), path.reached ? best : 0, tolerance)
                << query.from << query.to;
            EXPECT_TRUE(path.reached ? meets(query, path.tiles.back()) : path.expansions == 0);
            searched += int{path.expansions > 0};
        });
    EXPECT_GT(searched, 5000);
}

TEST(Pathfinder, FastPathsAreWithinTenPercentAndSearchLess) {
    std::int64_t saved = 0;
    for_random_queries(
        150, [&](const PlainMap& map, Pathfinder& finder, PathQuery query, const auto& distances) {
            const double best = shortest(map, query, distances);
            saved += finder.find(query)->expansions;
            query.fast = true;
            const Path path = finder.find(query).value();
            saved -= path.expansions;
            ASSERT_EQ(path.reached, best != no_way);
            ASSERT_LE(walk(map, query, path), 1.1 * best + tolerance);
        });
    EXPECT_GT(saved, 0);
}

TEST(Pathfinder, TheClosestTileEqualsAScanOfAllTiles) {
    for_random_queries(
        150, [&](const PlainMap& map, Pathfinder& finder, PathQuery query, const auto& distances) {
            if (shortest(map, query, distances) != no_way || !map.at(query.from).is_open()) return;
            const auto gap = [&](Position p) {
                const Position d = p - query.to;
                return d.x * d.x + d.y * d.y + d.z * d.z;
            };
            std::pair best(std::numeric_limits<int>::max(), no_way);
            map.for_each([&](Position p) {
                const double distance = distances[map.size.index_of(p)];
                if (distance != no_way) best = std::min(best, {gap(p), distance});
            });
            query.closest = true;
            const Path path = finder.find(query).value();
            EXPECT_FALSE(path.reached);
            ASSERT_EQ(gap(path.tiles.back()), best.first);
            ASSERT_NEAR(walk(map, query, path), best.second, tolerance);
        });
}

TEST(Pathfinder, ASolidTargetIsApproachedFromTheNearSide) {
    const Grid grid = PlainMap::of({".....", ".###.", ".###.", ".###.", "....."}).grid();
    Pathfinder finder(grid);
    for (const Position side : {Position{0, 2}, {4, 2}, {2, 0}, {2, 4}}) {
        EXPECT_EQ(finder.find({.from = side, .to = {2, 2}, .closest = true})->tiles.back(), side);
    }
}

TEST(Pathfinder, OneSlowTileDoesNotEndJumpingElsewhere) {
    Grid grid = Grid::create({.size = {300, 300}}).value();
    for (int y = 20; y < 280; ++y) grid.set({150, y}, wall).value();
    grid.set({100, 140}, {9}).value();
    const Path path = Pathfinder(grid).find({{10, 150}, {290, 150}}).value();
    EXPECT_TRUE(path.reached);
    EXPECT_LT(path.expansions, 500);  // Plain A* expands tens of thousands.
}

TEST(Pathfinder, EdgeCasesAreAnswersAndOnlyLeavingTheMapIsAnError) {
    const Grid dot = Grid::create({.size = {1, 1}}).value();
    Pathfinder on_dot(dot);
    EXPECT_TRUE(on_dot.find({})->reached);
    EXPECT_FALSE(on_dot.find({.beside = true})->reached);
    EXPECT_TRUE(fails_with(on_dot.find({.from = {0, 0, 1}}), "[0, 0, 1] is off the map"));
    EXPECT_EQ(on_dot.find({.to = {-1, 0}}).error().field, "to");
    EXPECT_TRUE(fails_with(on_dot.cut_off_by({1, 0}), "off the map"));

    const Grid split = PlainMap::of({".#."}).grid();
    Pathfinder finder(split);
    const Path from_wall = finder.find({.from = {1, 0}, .to = {2, 0}, .closest = true}).value();
    EXPECT_FALSE(from_wall.reached);
    EXPECT_EQ(from_wall.tiles.size(), 1U);
}

TEST(Pathfinder, AllocatesNothingOnceWarmAndRepeatsItsAnswers) {
    Random random(5);
    PlainMap map{{120, 120}};
    for (int i = 0; i < 120 * 120; ++i) {
        map.tiles.push_back(chance(random, 30) ? wall : chance(random, 3) ? Tile{4} : ground);
    }
    CountingResource memory;
    const Grid grid = Grid::create({map.size, map.tiles, &memory}).value();
    Pathfinder finder(grid, &memory);
    const auto run = [&] {
        Random queries(9);
        detail::Hasher all;
        for (int i = 0; i < 300; ++i) {
            all.add_all(finder
                            .find({.from = map.any_position(queries),
                                   .to = map.any_position(queries),
                                   .closest = true})
                            ->tiles);
        }
        return all.value();
    };
    const std::uint64_t first = run();
    const std::size_t warm = memory.allocations();
    EXPECT_EQ(run(), first);
    EXPECT_EQ(memory.allocations(), warm);
}

}  // namespace
}  // namespace throng::nav
