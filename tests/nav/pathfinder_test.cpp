#include "throng/nav/pathfinder.hpp"

#include <map>
#include <set>

#include "support/counting_resource.hpp"
#include "support/plain_map.hpp"

namespace throng::nav {
namespace {

constexpr double tolerance = 1e-7;

/// Also checks that every step is legal.
double walk(const PlainMap& map, const PathQuery& query, const Path& path) {
    const double length = map.length_of(path.tiles);
    EXPECT_EQ(path.tiles.front(), query.from);
    EXPECT_NEAR(path.length(), length, tolerance);
    return length;
}

bool meets(const PlainMap& map, const PathQuery& query, Position p) {
    return query.beside ? map.is_beside(p, query.to) : p == query.to;
}

/// Calls `check(map, finder, query, distances)` for random queries on random maps, some edited.
template <class Check>
void for_random_queries(std::uint64_t maps, Check check) {
    for (std::uint64_t seed = 0; seed < maps && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        PlainMap map = any_map_for(seed, random, seed % 16 < 2 ? 130 : 36);
        Grid grid = map.grid();
        Pathfinder finder(grid);
        const auto mostly_open = [&] {
            Position p = map.any_position(random);
            for (int i = 0; i < 3 && !map.is_open(p); ++i) p = map.any_position(random);
            return p;
        };
        for (int start = 0; start < 3; ++start) {
            const Position from = mostly_open();
            const std::vector<double> distances = map.distances_from(from);
            for (int goal = 0; goal < 25; ++goal) {
                const Position to = goal % 2 == 0 ? mostly_open() : map.any_position(random);
                check(map, finder,
                      PathQuery{
                          .from = from, .to = to, .beside = chance(random, 30), .mover = map.mover},
                      distances);
            }
            for (int edit = 0; edit < 20; ++edit) map.edit(random, grid);
        }
    }
}

double shortest(const PlainMap& map, const PathQuery& query, const std::vector<double>& distances) {
    double best = no_path;
    for (int i = 0; i < 5 * 5 * 3; ++i) {
        const Position p = query.to + Position{i % 5 - 3, i / 5 % 5 - 3, i / 25 - 1};
        if (map.size.contains(p) && meets(map, query, p)) {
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
            ASSERT_EQ(path.reached, best != no_path);
            ASSERT_NEAR(walk(map, query, path), path.reached ? best : 0, tolerance)
                << query.from << query.to;
            EXPECT_TRUE(path.reached ? meets(map, query, path.tiles.back()) : path.expansions == 0);
            searched += int{path.expansions > 0};
        });
    EXPECT_GT(searched, 5000);
}

TEST(Pathfinder, PathsThroughForestsAndTownsEqualDijkstra) {
    for (std::uint64_t seed = 0; seed < seeds(60) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        PlainMap map = PlainMap::forest(random, seed % 20 == 0 ? 340 : 110);
        if (seed % 3 == 1) map.lay_roads(random);
        if (seed % 7 == 1) map.neighbours = 4;
        for (int left = seed % 5 == 2 ? 6 : 0; left > 0; --left) map.link(map.any_link(random));
        Grid grid = map.grid();
        Pathfinder finder(grid);
        for (int edit = 0; edit < 200; ++edit) map.edit(random, grid);
        const Position from = map.any_open_position(random);
        const std::vector<double> distances = map.distances_from(from);
        for (int goal = 0; goal < 150; ++goal) {
            const PathQuery query{from, map.any_position(random), chance(random, 30)};
            const double best = shortest(map, query, distances);
            const Path path = finder.find(query).value();
            ASSERT_NEAR(walk(map, query, path), best != no_path ? best : 0, tolerance) << query.to;
        }
    }
}

TEST(Pathfinder, TheClosestTileEqualsAScanOfAllTiles) {
    for_random_queries(
        150, [&](const PlainMap& map, Pathfinder& finder, PathQuery query, const auto& distances) {
            if (shortest(map, query, distances) != no_path || !map.is_open(query.from)) return;
            const auto gap = [&](Position p) { return map.gap_squared(p, query.to); };
            std::pair best(std::numeric_limits<int>::max(), no_path);
            map.for_each([&](Position p) {
                const double distance = distances[map.size.index_of(p)];
                if (distance != no_path) best = std::min(best, {gap(p), distance});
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
    const Grid grid =
        Grid::create({.size = map.size, .tiles = map.tiles, .memory = &memory}).value();
    Pathfinder finder(grid, &memory);
    const auto run = [&] {
        Random queries(9);
        detail::Hasher all;
        for (int i = 0; i < 300; ++i) {
            all.add_all(finder
                            .find({.from = map.any_position(queries),
                                   .to = map.any_position(queries),
                                   .closest = true,
                                   .fast = i % 2 == 0})
                            ->tiles);
        }
        return all.value();
    };
    const std::uint64_t first = run();
    const std::size_t warm = memory.allocations();
    EXPECT_EQ(run(), first);
    EXPECT_EQ(memory.allocations(), warm);
}

TEST(Pathfinder, AGoalThatMakesNoSenseIsAnError) {
    const Grid grid = Grid::create({.size = {4, 4}}).value();
    Pathfinder finder(grid);
    const std::array<Position, 2> targets{{{1, 1}, {4, 0}}};
    EXPECT_EQ(finder.find({.any_of = targets}).error().field, "any_of");
    EXPECT_EQ(finder.find({.range = -1}).error().field, "range");
    EXPECT_TRUE(fails_with(finder.find({.beside = true, .range = 2}), "not both"));
    EXPECT_TRUE(fails_with(finder.find({.beside = true, .away = true}), "not both"));
    EXPECT_EQ(finder.find({.sight = Sight{3}}).error().field, "sight");
    const CostOverlay other(Grid::create({.size = {5, 4}}).value());
    EXPECT_TRUE(fails_with(finder.find({.costs = &other}), "another size"));
    EXPECT_TRUE(finder.find({.to = {3, 3}, .range = 2 * max_side})->reached);
}

TEST(Pathfinder, HasNoneOfTheFaultsThatOthersShipped) {
    const auto end_of = [](const PlainMap& map, Position from, Position to) {
        const Grid grid = map.grid();
        Pathfinder finder(grid);
        const Path path = finder.find({.from = from, .to = to, .closest = true}).value();
        return std::pair(path.tiles.back(), path.tiles.size());
    };
    using End = std::pair<Position, std::size_t>;
    EXPECT_EQ(end_of(PlainMap::of({"...#"}), {0, 0}, {3, 0}), End({2, 0}, 3));
    EXPECT_EQ(end_of(PlainMap::of({"..", ".."}, 2), {0, 0, 0}, {1, 0, 1}), End({1, 0, 0}, 2));

    const Grid marsh = PlainMap::of({"...", ".9.", "..."}).grid();
    EXPECT_NEAR(Pathfinder(marsh).find({{0, 1}, {2, 1}})->length(), 2 * std::numbers::sqrt2,
                tolerance);

    Grid corridor = Grid::create({.size = {33, 1}}).value();
    Pathfinder finder(corridor);
    for (const int border : {15, 16, 31}) {
        corridor.set({border, 0}, wall).value();
        EXPECT_FALSE(finder.find({{0, 0}, {32, 0}})->reached);
        corridor.set({border, 0}, ground).value();
        EXPECT_TRUE(finder.find({{0, 0}, {32, 0}})->reached);
    }
}

TEST(Grid, LineOfSightEqualsGeometry) {
    for (std::uint64_t seed = 0; seed < seeds(100); ++seed) {
        Random random(seed);
        PlainMap map = PlainMap::random(random, 14);
        if (seed % 2 == 0) map.make_hexagons();
        const Grid grid = map.grid();
        for (int i = 0; i < 100; ++i) {
            const Position a = map.any_position(random);
            const Position b = map.any_position(random);
            const bool can_see = map.can_see(a, b, Sight::no_walls);
            ASSERT_EQ(grid.can_see(a, b), can_see) << seed << ' ' << a << ' ' << b;
            ASSERT_EQ(grid.has_line_of_sight(a, b), can_see && map.is_open(a) && map.is_open(b));
        }
        EXPECT_FALSE(grid.has_line_of_sight({}, {-1, 0}));
    }
}

TEST(Pathfinder, SmoothLegsTouchNoWallAndKeepOffDearerGround) {
    for_random_queries(40, [&](const PlainMap& map, Pathfinder& finder, const PathQuery& query,
                               const std::vector<double>&) {
        const std::span<const Position> tiles = finder.find(query)->tiles;
        const std::span<const Position> corners = finder.smooth(tiles, map.mover).value();
        ASSERT_EQ(corners.front(), tiles.front());
        ASSERT_EQ(corners.back(), tiles.back());
        for (std::size_t i = 1; i < corners.size(); ++i) {
            const std::span leg(std::ranges::find(tiles, corners[i - 1]),
                                std::ranges::find(tiles, corners[i]) + 1);
            if (leg.size() == 2) continue;  // A step of the path, which may be a climb or a link.
            ASSERT_EQ(corners[i - 1].z, corners[i].z);
            double dearest = 0;
            for (const Position tile : leg) dearest = std::max(dearest, map.cost(tile));
            map.for_each([&](Position p) {
                const int touch = map.overlap(corners[i - 1], corners[i], p);
                ASSERT_TRUE(touch == 0 ||
                            (map.is_open(p) && (touch == 1 || map.cost(p) <= dearest)));
            });
        }
    });
    const Grid field = Grid::create({.size = {30, 30}}).value();
    Pathfinder finder(field);
    EXPECT_EQ(finder.smooth(finder.find({{0, 0}, {29, 11}})->tiles)->size(), 2U);
    EXPECT_TRUE(
        fails_with(finder.smooth(std::array<Position, 2>{{{0, 0}, {2, 0}}}), "no step from"));
    EXPECT_TRUE(fails_with(finder.smooth({}), "at least one"));
}

TEST(Pathfinder, GoesRoundTilesToAvoidByTheCheapestWay) {
    for_random_queries(
        12, [](const PlainMap& map, Pathfinder& finder, PathQuery query, const auto&) {
            if (!map.is_open(query.from)) return;
            query = {.from = query.from, .to = query.to, .mover = query.mover};
            const auto avoids = [&](Position p) {
                const bool rings_goal = query.to.x % 3 == 0 && manhattan(p, query.to) / 2 == 2;
                return p != query.from &&
                       (rings_goal || ((p.x / 3 + p.y / 2) % 5 == 0 && p.y % 7 != 0));
            };
            std::map<Position, double> best{{query.from, 0}};
            for (std::set<std::pair<double, Position>> open{{0, query.from}}; !open.empty();) {
                const double length = open.begin()->first;
                const Position at = open.extract(open.begin()).value().second;
                map.for_each_step(at, [&](Position next, double step) {
                    if (avoids(next) || (best.contains(next) && best[next] <= length + step))
                        return;
                    open.emplace(best[next] = length + step, next);
                });
            }
            const Path path = finder.find_around(query, avoids, 1 << 20).value();
            ASSERT_EQ(path.reached, best.contains(query.to));
            if (!path.reached) return;
            EXPECT_NEAR(walk(map, query, path), best[query.to], tolerance);
            EXPECT_TRUE(std::ranges::none_of(path.tiles, avoids));
        });
}

TEST(Pathfinder, SoonSeesThatTilesToAvoidShutInTheGoal) {
    const Grid grid = Grid::create({.size = {200, 200}}).value();
    const PathQuery query{.from = {10, 10}, .to = {100, 100}};
    const auto in_ring = [&](Position p) { return manhattan(p, query.to) / 2 == 2; };
    Pathfinder finder(grid);
    const Path path = finder.find_around(query, in_ring, 1000).value();
    EXPECT_FALSE(path.reached);
    EXPECT_FALSE(path.gave_up);
}

}  // namespace
}  // namespace throng::nav
