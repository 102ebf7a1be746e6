// Goals in range, in sight and away from something, and the costs of overlays.
#include "support/plain_map.hpp"
#include "throng/nav/flow_field.hpp"
#include "throng/nav/layout.hpp"
#include "throng/nav/path_service.hpp"
#include "throng/nav/pursuit.hpp"

namespace throng::nav {
namespace {

/// How well a tile serves: -1 if it meets the goal, and else higher the worse `closest` finds it.
int rank_of(const PlainMap& map, const PathQuery& query, Position p) {
    const int most = query.range * query.range;
    int nearest = std::numeric_limits<int>::max();
    bool is_met = false;
    for (const Position target : query.any_of) {
        const int gap = map.gap_squared(p, target);
        nearest = std::min(nearest, gap);
        if (query.away) continue;
        is_met = is_met || (query.beside ? map.is_beside(p, target)
                                         : gap <= most && map.can_see(p, target, query.sight));
    }
    if (query.away) return nearest > most ? -1 : most - nearest;
    return is_met ? -1 : nearest;
}

/// Compares a query with a scan of all tiles, by rank and then by the walk.
void expect_best_path(const PlainMap& map, Pathfinder& finder, const PathQuery& query,
                      const std::vector<double>& distances) {
    std::pair best(std::numeric_limits<int>::max(), 0.0);
    map.for_each([&](Position p) {
        const double distance = distances[map.size.index_of(p)];
        if (distance != no_path) best = std::min(best, {rank_of(map, query, p), distance});
    });
    const Path path = finder.find(query).value();
    ASSERT_EQ(path.reached, best.first == -1);
    if (!map.is_open(query.from)) return;
    ASSERT_EQ(path.tiles.front(), query.from);
    ASSERT_EQ(rank_of(map, query, path.tiles.back()), best.first);
    ASSERT_GT(map.length_of(path.tiles), best.second - 1e-6);
    ASSERT_LT(map.length_of(path.tiles), query.fast ? no_path : best.second + 1e-6);
    PathQuery to_its_target = query;
    to_its_target.any_of = query.any_of.subspan(path.target, 1);
    ASSERT_EQ(rank_of(map, to_its_target, path.tiles.back()), best.first);
}

using MakeGoal = FunctionRef<void(PathQuery&, Random&)>;

void try_goals(const PlainMap& map, Pathfinder& finder, const CostOverlay* costs, Random& random,
               MakeGoal make_goal) {
    const Position from = map.any_open_position(random);
    const std::vector<double> distances = map.distances_from(from);
    for (int goal = 0; goal < 15; ++goal) {
        std::vector<Position> targets(chance(random, 60) ? 1 : pick(random, 2, 5));
        for (Position& target : targets) target = map.any_position(random);
        PathQuery query{.from = from,
                        .closest = true,
                        .fast = chance(random, 15),
                        .any_of = targets,
                        .mover = map.mover,
                        .costs = costs};
        make_goal(query, random);
        expect_best_path(map, finder, query, distances);
    }
}

void compare_with_dijkstra(std::uint64_t maps, bool has_overlay, MakeGoal make_goal) {
    for (std::uint64_t seed = 0; seed < seeds(maps) && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        PlainMap map = seed % 8 == 0 ? PlainMap::forest(random, 70) : any_map_for(seed, random, 36);
        Grid grid = map.grid();
        CostOverlay overlay(grid);
        Pathfinder finder(grid);
        for (int start = 0; start < 3; ++start) {
            for (int edit = 0; edit < 20; ++edit) map.edit(random, grid);
            for (int edit = 0; edit < 8 && has_overlay; ++edit) map.edit(random, overlay);
            try_goals(map, finder, has_overlay ? &overlay : nullptr, random, make_goal);
        }
    }
}

void any_goal_in_range(PathQuery& query, Random& random) {
    query.beside = chance(random, 20);
    if (!query.beside && chance(random, 75))
        query.range = pick(random, 1, chance(random, 80) ? 9 : 30);
    query.sight = static_cast<Sight>(pick(random, 0, 2));
}

TEST(Goals, InRangeAndInSightEqualDijkstra) {
    compare_with_dijkstra(
        150, false, [](PathQuery& query, Random& random) { any_goal_in_range(query, random); });
}

TEST(Goals, AwayFromThreatsEqualDijkstra) {
    compare_with_dijkstra(120, false, [](PathQuery& query, Random& random) {
        query.away = true;
        query.range = pick(random, 0, 35);
    });
}

TEST(Goals, UnderAnOverlayEqualDijkstra) {
    compare_with_dijkstra(150, true, [](PathQuery& query, Random& random) {
        if (chance(random, 40)) any_goal_in_range(query, random);
    });
}

PlainMap archery_range() {
    PlainMap map = PlainMap::of({".......", "...#...", "...#...", "...#...", "...~..."});
    map.movers = {{.costs = {1, 0}}};
    return map;
}

TEST(Goals, AnArcherWalksOnUntilItSeesItsTarget) {
    const Grid grid = archery_range().grid();
    Pathfinder finder(grid);
    const auto end_of = [&](Position target, Sight sight) {
        return finder.find({.from = {2, target.y}, .to = target, .range = 3, .sight = sight})
            ->tiles.back();
    };
    EXPECT_EQ(end_of({4, 2}, Sight::ignored), (Position{2, 2}));
    EXPECT_EQ(end_of({4, 2}, Sight::no_walls), (Position{4, 0}));
    EXPECT_EQ(end_of({3, 2}, Sight::no_walls), (Position{2, 2})) << "the target may be a wall";
    EXPECT_EQ(end_of({4, 4}, Sight::no_walls), (Position{2, 4})) << "over water";
    EXPECT_EQ(end_of({4, 4}, Sight::walkable), (Position{4, 1}));
}

TEST(Goals, AWallThatHidesTheTargetSpoilsAPathThatDoesNotTouchIt) {
    Grid grid = Grid::create({.size = {100, 3}}).value();
    PathService service(grid);
    const PathTicket ticket = service.request({.from = {0, 1}, .to = {99, 1}, .range = 80}).value();
    service.step();
    Pathfinder finder(grid);
    Pursuit archer(grid, {.range = 80});
    EXPECT_TRUE(archer.step(finder, {0, 1}, {99, 1})->has_searched);

    grid.set({70, 1}, wall).value();
    service.map_changed({70, 1});
    EXPECT_TRUE(std::ranges::equal(service.step(),
                                   std::array{PathEvent{ticket, PathEventKind::invalidated}}));
    EXPECT_TRUE(archer.step(finder, {0, 1}, {99, 1})->has_searched);
}

TEST(Goals, AFleeingPursuitGetsOutOfRangeOrWaitsInTheFurthestCorner) {
    const Grid grid = archery_range().grid();
    Pathfinder finder(grid);
    for (const auto& [range, state] :
         {std::pair(5, ChaseState::arrived), std::pair(9, ChaseState::waiting)}) {
        Pursuit deer(grid, {.range = range, .away = true});
        Chase chase{.next = {1, 1}};
        for (int i = 0; i < 20; ++i) chase = deer.step(finder, chase.next, {0, 1}).value();
        EXPECT_EQ(chase.state, state);
        EXPECT_EQ(chase.next, (range == 5 ? Position{5, 0} : Position{6, 4}));
    }
}

TEST(CostOverlay, APursuitSearchesAgainOnlyWhenItsWayGetsDearer) {
    const Grid grid = Grid::create({.size = {20, 9}}).value();
    CostOverlay danger(grid);
    Pathfinder finder(grid);
    Pursuit scout(grid, {.costs = &danger});
    const auto searches = [&] { return scout.step(finder, {0, 4}, {19, 4})->has_searched; };
    EXPECT_TRUE(searches());
    danger.set({9, 0}, 900).value();
    EXPECT_FALSE(searches());
    danger.set({9, 4}, 900).value();
    EXPECT_TRUE(searches());
}

TEST(CostOverlay, AddsAroundATileAsRangesAreMeasured) {
    for (const int neighbours : {6, 8}) {
        const PlainMap map{{12, 12}, std::vector<Tile>(144), neighbours};
        CostOverlay overlay(map.grid());
        overlay.add_around({2, 6}, 4, 70).value();
        map.for_each([&](Position p) {
            EXPECT_EQ(overlay.at(p), map.gap_squared(p, {2, 6}) <= 16 ? 70 : 0) << p;
            if (neighbours == 6) {
                EXPECT_EQ(hex_distance(p, {2, 6}) * hex_distance({2, 6}, p),
                          map.gap_squared(p, {2, 6}));
            }
        });
    }
}

TEST(CostOverlay, AssigningToOneIsAChangeThatAFieldCatchesUpWith) {
    const Grid grid = Grid::create({.size = {3, 1}}).value();
    CostOverlay overlay(grid);
    overlay.set({1, 0}, 100).value();
    const std::string saved = overlay.save();
    overlay.set({2, 0}, 700).value();
    FlowField field(grid);
    field.build({.goals = std::array{Position{2, 0}}, .costs = &overlay}).value();
    overlay = CostOverlay::load(grid, saved).value();
    EXPECT_TRUE(field.is_stale());
    field.repair();
    EXPECT_EQ(field.length({0, 0}), 3);
}

TEST(CostOverlay, OneThatIsOutOfTheWayCostsLittleAndHidesNoPortal) {
    Grid grid = Grid::create({.size = {1000, 64}}).value();
    for (int y = 0; y < 60; ++y) grid.set({500, y}, wall).value();
    CostOverlay overlay(grid);
    overlay.set({999, 0}, 100).value();
    Pathfinder finder(grid);
    EXPECT_LT(finder.find({.from = {10, 10}, .to = {990, 10}, .costs = &overlay})->expansions, 200);
    grid.link({{10, 20}, {990, 20}}).value();
    overlay.add({{0, 15}, {99, 15}}, 100).value();
    EXPECT_EQ(
        finder.find({.from = {10, 10}, .to = {990, 10}, .fast = true, .costs = &overlay})->length(),
        21);
}

TEST(CostOverlay, ABadChangeIsRefusedWhole) {
    const Grid grid = Grid::create({.size = {20, 20}}).value();
    CostOverlay overlay(grid);
    ASSERT_TRUE(succeeds(overlay.add({{-5, -5}, {2, 2}}, 300)));
    EXPECT_TRUE(fails_with(overlay.add({{2, 2}, {3, 3}}, -100), "adding -100 to the 0 at [3, 2]"));
    EXPECT_TRUE(fails_with(overlay.add({{0, 0}, {3, 3}}, INT32_MAX), "from 0 to 50000"));
    EXPECT_EQ(overlay.at({2, 2}), 300);
    EXPECT_TRUE(fails_with(overlay.add({{4, 2}, {3, 6}}, 100), "is beyond its 'max'"));
    EXPECT_EQ(overlay.at({-1, 0}), 0);
    EXPECT_TRUE(fails_with(overlay.set({20, 0}, 1), "off the map"));
    EXPECT_EQ(overlay.set({0, 0}, max_extra_percent + 1).error().field, "percent");
}

}  // namespace
}  // namespace throng::nav
