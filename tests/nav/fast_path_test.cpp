#include "support/plain_map.hpp"
#include "throng/nav/pathfinder.hpp"

namespace throng::nav {
namespace {

PlainMap wide_map(std::uint64_t seed, Random& random) {
    PlainMap map;
    while (map.size.width + map.size.height < 140) map = any_map_for(seed, random, 140);
    return map;
}

PathQuery any_query(const PlainMap& map, Random& random, std::span<Position> targets) {
    for (Position& target : targets) target = map.any_open_position(random);
    const int goal = pick(random, 0, 5);
    return {.from = map.any_open_position(random),
            .beside = goal == 0,
            .closest = true,
            .range = goal == 1 ? pick(random, 1, 9) : 0,
            .any_of = targets.first(goal == 2 ? targets.size() : 1),
            .mover = map.mover};
}

TEST(FastPaths, ReachWhatExactOnesDoAndAreNearlyAsShort) {
    double exact_length = 0;
    double fast_length = 0;
    std::int64_t exact_work = 0;
    std::int64_t fast_work = 0;
    for (std::uint64_t seed = 0; seed < seeds(60) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const PlainMap map = wide_map(seed, random);
        const Grid grid = map.grid();
        Pathfinder exact_finder(grid);
        Pathfinder fast_finder(grid);
        for (int i = 0; i < 25; ++i) {
            std::array<Position, 3> targets;
            PathQuery query = any_query(map, random, targets);
            const Path exact = exact_finder.find(query).value();
            query.fast = true;
            const Path fast = fast_finder.find(query).value();
            EXPECT_EQ(fast.reached, exact.reached);
            EXPECT_EQ(fast.tiles.front(), query.from);
            EXPECT_NEAR(map.length_of(fast.tiles), fast.length(), 1e-7);
            EXPECT_GE(fast.length(), exact.length() - 1e-7);
            query.from = fast.tiles.back();
            EXPECT_TRUE(!exact.reached || exact_finder.find(query)->tiles.size() == 1)
                << "it arrives";
            exact_length += exact.length();
            fast_length += fast.length();
            exact_work += exact.expansions;
            fast_work += fast.expansions;
        }
    }
    EXPECT_LT(fast_length, 1.03 * exact_length);
    EXPECT_LT(fast_work, exact_work * 4 / 5);
}

TEST(FastPaths, ThroughForestsAndTownsAreNearlyAsShortForLessWork) {
    double excess = 0;
    int trips = 0;
    std::array<std::int64_t, 2> work{};
    for (std::uint64_t seed = 0; seed < seeds(40) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        PlainMap map = PlainMap::forest(random, seed % 8 == 0 ? 400 : 180);
        if (seed % 4 == 1) map.lay_roads(random);
        Grid grid = map.grid();
        Pathfinder finder(grid);
        for (int i = 0; i < 40; ++i) {
            map.edit(random, grid);
            PathQuery query{map.any_open_position(random), map.any_open_position(random),
                            i % 3 == 0};
            const Path exact = finder.find(query).value();
            const double shortest = exact.length();
            query.fast = true;
            const Path fast = finder.find(query).value();
            ASSERT_EQ(fast.reached, exact.reached);
            if (shortest < 64) continue;
            ASSERT_EQ(fast.tiles.front(), query.from);
            ASSERT_EQ(manhattan(fast.tiles.back(), query.to), int{query.beside});
            ASSERT_NEAR(map.length_of(fast.tiles), fast.length(), 1e-7);
            ASSERT_LT(fast.length(), 1.5 * shortest);
            excess += fast.length() / shortest - 1;
            ++trips;
            work[0] += exact.expansions;
            work[1] += fast.expansions;
        }
    }
    EXPECT_LT(excess / trips, 0.015);
    EXPECT_LT(work[1], work[0] / 2);
}

TEST(FastPaths, AfterEditsEqualThoseOfAFreshMap) {
    for (std::uint64_t seed = 0; seed < seeds(30) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        PlainMap map = wide_map(seed, random);
        Grid edited = map.grid();
        for (int i = 0; i < 400; ++i) map.edit(random, edited);
        const Grid fresh = map.grid();
        Pathfinder on_edited(edited);
        Pathfinder on_fresh(fresh);
        for (int i = 0; i < 40; ++i) {
            std::array<Position, 3> targets;
            PathQuery query = any_query(map, random, targets);
            query.fast = i % 4 != 0;
            const Path path = on_edited.find(query).value();
            const Path expected = on_fresh.find(query).value();
            EXPECT_TRUE(std::ranges::equal(path.tiles, expected.tiles));
            EXPECT_EQ(path.expansions, expected.expansions);
            EXPECT_TRUE(std::ranges::equal(on_edited.cut_off_by(query.from, map.mover)->patches,
                                           on_fresh.cut_off_by(query.from, map.mover)->patches));
        }
    }
}

TEST(FastPaths, AShortTripIsTheShortestAndALongDetourFloodsNothing) {
    const std::vector<Tile> marsh(std::size_t{300} * 300, {.cost = 2});
    Grid grid = Grid::create({{300, 300}, marsh}).value();
    for (int y = 0; y < 290; ++y) grid.set({150, y}, wall).value();
    Pathfinder finder(grid);
    const Path shortest = finder.find({{148, 286}, {152, 286}}).value();
    const Path fast = finder.find({.from = {148, 286}, .to = {152, 286}, .fast = true}).value();
    EXPECT_EQ(fast.straight_cost, shortest.straight_cost);
    EXPECT_EQ(fast.diagonal_cost, shortest.diagonal_cost);

    const std::int64_t flood = finder.find({{148, 0}, {152, 0}})->expansions;
    EXPECT_LT(finder.find({.from = {148, 0}, .to = {152, 0}, .fast = true})->expansions, flood / 4);
}

TEST(FastPaths, HeadForTheLaddersWhenTheyAreFewAndMove) {
    Grid grid = Grid::create({.size = {256, 256, 4}}).value();
    const auto set_ladders = [&](int x, Tile tile) {
        for (int z = 0; z < 3; ++z) {
            const int y = z == 1 ? 250 : 5;
            for (const int level : {z, z + 1}) grid.set({x, y, level}, tile).value();
        }
    };
    Pathfinder finder(grid);
    for (const int x : {5, 250}) {
        set_ladders(x, ladder);
        PathQuery query{.from = {100, 100, 0}, .to = {100, 100, 3}};
        const double shortest = finder.find(query)->length();
        query.fast = true;
        const Path path = finder.find(query).value();
        EXPECT_LT(path.length(), 1.03 * shortest);
        EXPECT_LT(path.expansions, 300) << "a level has 480 entrances";
        set_ladders(x, ground);
    }
}

TEST(FastPaths, InATallTowerGoAsFarOutOfTheirWayAsTheyMust) {
    constexpr int levels = 200;
    for (std::uint64_t seed = 0; seed < seeds(8); ++seed) {
        Random random(seed);
        // Two shafts, which meet only on one level.
        PlainMap map{{40, 3, levels}};
        map.tiles.assign(static_cast<std::size_t>(map.size.tiles()), ground);
        const int meeting = pick(random, 0, levels - 1);
        map.for_each([&](Position p) {
            if (p.x == 20 && p.z != meeting) map[p] = wall;
            if (p.x % 39 == 0 && p.y == 1) map[p] = ladder;
        });
        const Grid grid = map.grid();
        Pathfinder finder(grid);
        for (int trip = 0; trip < 10; ++trip) {
            PathQuery query{{pick(random, 0, 19), 0, pick(random, 0, levels - 1)},
                            {pick(random, 21, 39), 2, pick(random, 0, levels - 1)}};
            const double shortest = finder.find(query)->length();
            query.fast = true;
            const Path path = finder.find(query).value();
            EXPECT_TRUE(path.reached);
            EXPECT_LT(path.length(), 1.1 * shortest);
        }
    }
}

TEST(FastPaths, ASearchThatReachesItsLimitSaysSo) {
    Grid grid = Grid::create({.size = {200, 200}}).value();
    for (int y = 0; y < 190; ++y) grid.set({100, y}, wall).value();
    Pathfinder finder(grid);
    const PathQuery query{.from = {0, 0}, .to = {199, 0}, .fast = true};
    const std::int64_t needed = finder.find(query)->expansions;

    const Path cut_short = finder.find(query, needed - 5).value();
    EXPECT_TRUE(cut_short.gave_up && !cut_short.reached);
    EXPECT_EQ(cut_short.tiles.size(), 1U);
    EXPECT_EQ(cut_short.expansions, needed - 5);
    EXPECT_TRUE(finder.find(query, needed + 1)->reached);
    EXPECT_FALSE(finder.find({.to = {100, 0}}, 0)->gave_up) << "a wall takes no search";
}

TEST(FastPaths, SeeSlowGroundInTheChunksOfTheirEnds) {
    for (const int slow_from : {2, 100, 194}) {
        Grid grid = Grid::create({.size = {200, 3}}).value();
        for (int x = 1; x < 199; ++x) grid.set({x, 1}, wall).value();
        for (int x = slow_from; x < slow_from + 4; ++x) grid.set({x, 0}, {.cost = 50}).value();
        EXPECT_EQ(Pathfinder(grid).find({.to = {199, 0}, .fast = true})->length(), 203);
    }
}

TEST(FastPaths, TakeADearLinkWithoutFloodingItsCost) {
    const std::vector<Tile> marsh(std::size_t{200} * 200 * 2, {.cost = 2});
    const std::array lift{Link{{100, 100, 0}, {100, 100, 1}, 200}};
    const Grid grid = Grid::create({.size = {200, 200, 2}, .tiles = marsh, .links = lift}).value();
    Pathfinder finder(grid);
    const Path path = finder.find({.from = {0, 100, 0}, .to = {199, 100, 1}, .fast = true}).value();
    EXPECT_LT(path.length(), 1.05 * (200 + 2 * 199));
    EXPECT_LT(path.expansions, 9000);
}

TEST(FastPaths, CrossAHubOfManyLinks) {
    PlainMap map{{400, 3}, std::vector<Tile>(1200, wall)};
    map[{200, 2}] = ground;
    for (int x = 0; x < 400; ++x) {
        map[{x, 0}] = {.cost = 9};
        map.links.push_back({{x, 0}, {200, 2}});
    }
    const Grid grid = map.grid();
    EXPECT_EQ(Pathfinder(grid).find({.to = {399, 0}, .fast = true})->length(), 2);
}

}  // namespace
}  // namespace throng::nav
