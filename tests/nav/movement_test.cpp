// The rules of movement by example. The other tests hold them against PlainMap.
#include "support/plain_map.hpp"
#include "throng/nav/flow_field.hpp"
#include "throng/nav/pursuit.hpp"

namespace throng::nav {
namespace {

constexpr Mover second{1};
constexpr double root_2 = std::numbers::sqrt2;

/// -1 if there is no path.
double distance(const Grid& grid, Position from, Position to, Mover mover = {}) {
    Pathfinder finder(grid);
    const Path path = finder.find({.from = from, .to = to, .mover = mover}).value();
    return path.reached ? path.length() : -1;
}

TEST(Movement, FourNeighboursMeanNoDiagonals) {
    const Grid grid = Grid::create({.size = {5, 4}, .neighbours = 4}).value();
    EXPECT_EQ(distance(grid, {0, 0}, {4, 3}), 7);
    EXPECT_EQ(grid.step({0, 0}, {1, 1}), Step{});
}

TEST(Movement, SurfacesDecideWhoEntersAndAtWhatCost) {
    PlainMap map = PlainMap::of({".~5."});
    map.movers = {{}, {.costs = {1, 3}}, {.costs = {1, 1}, .flies = true}};
    const Grid grid = map.grid();
    EXPECT_EQ(distance(grid, {0, 0}, {3, 0}), -1);
    EXPECT_EQ(distance(grid, {0, 0}, {3, 0}, second), 9);
    EXPECT_EQ(distance(grid, {0, 0}, {3, 0}, Mover{2}), 3);
    EXPECT_FALSE(grid.has_line_of_sight({0, 0}, {3, 0}));
    EXPECT_TRUE(grid.has_line_of_sight({0, 0}, {3, 0}, Mover{2}));
}

TEST(Movement, ALargeMoverNeedsAWideGap) {
    PlainMap map = PlainMap::of({"..#..",  //
                                 ".....",  //
                                 "..#.."});
    map.movers.push_back({.size = 2});
    Grid grid = map.grid();
    EXPECT_TRUE(grid.connected({0, 0}, {3, 0}));
    EXPECT_FALSE(grid.connected({0, 0}, {3, 0}, second));
    EXPECT_FALSE(grid.is_open({4, 0}, second));
    grid.set({2, 2}, ground).value();
    EXPECT_EQ(distance(grid, {0, 0}, {3, 0}, second), 5);
    Pathfinder finder(grid);
    EXPECT_EQ(finder.find({.to = {2, 0}, .beside = true, .mover = second})->tiles.size(), 1U);
}

TEST(Movement, AWalkerStepsUpOneBlockButNotTwoNorUnderARoof) {
    PlainMap map = PlainMap::of({".##.", "..#.", "...."}, 3);
    map.voxel = true;
    map.movers.push_back({.flies = true});
    Grid grid = map.grid();
    EXPECT_DOUBLE_EQ(distance(grid, {0, 0, 0}, {2, 0, 2}), 2 * root_2);
    EXPECT_EQ(distance(grid, {0, 0, 0}, {3, 0, 0}), -1);
    EXPECT_EQ(distance(grid, {0, 0, 0}, {3, 0, 0}, second), 7);
    EXPECT_FALSE(grid.is_open({3, 0, 1}));
    grid.set({0, 0, 1}, wall).value();
    EXPECT_FALSE(grid.connected({0, 0, 0}, {1, 0, 1}));
}

TEST(Movement, AOneWayLinkIsFollowedButJoinsAreasOnlyInALoop) {
    Grid grid = PlainMap::of({"..#..#.."}).grid();
    grid.link({.from = {1, 0}, .to = {3, 0}, .cost = 2, .one_way = true}).value();
    grid.link({.from = {4, 0}, .to = {6, 0}, .cost = 5, .one_way = true}).value();
    EXPECT_EQ(distance(grid, {0, 0}, {7, 0}), 10);
    EXPECT_EQ(distance(grid, {7, 0}, {0, 0}), -1);
    EXPECT_EQ(grid.area_count(), 3);
    grid.link({.from = {7, 0}, .to = {0, 0}, .one_way = true}).value();
    EXPECT_EQ(grid.area_count(), 1);
    EXPECT_EQ(distance(grid, {3, 0}, {1, 0}), 9);
    grid.unlink({3, 0}, {1, 0}).value();
    EXPECT_EQ(grid.area_count(), 3);
}

TEST(Movement, APortalBehindTheStartIsFound) {
    const std::array portals{Link{{0, 0}, {499, 0}}};
    const Grid grid = Grid::create({.size = {500, 20}, .links = portals}).value();
    Pathfinder finder(grid);
    for (const bool fast : {false, true}) {
        EXPECT_EQ(finder.find({.from = {30, 0}, .to = {470, 0}, .fast = fast})->length(), 60);
    }
}

TEST(Movement, AShortCutThatSavesOneStepToBesideATileIsTaken) {
    const std::array links{Link{{2, 7}, {5, 2}}};
    const Grid grid = Grid::create({.size = {13, 12}, .neighbours = 4, .links = links}).value();
    EXPECT_EQ(Pathfinder(grid).find({.from = {12, 11}, .to = {0, 2}, .beside = true})->length(),
              19);
}

TEST(Movement, SmoothingKeepsALinkBetweenNeighbours) {
    PlainMap map = PlainMap::of({"..9.."});
    map.link({{1, 0}, {2, 0}});
    const Grid grid = map.grid();
    Pathfinder finder(grid);
    EXPECT_EQ(finder.smooth(finder.find({.to = {4, 0}})->tiles)->size(), 4U);
}

TEST(Movement, LinksBetweenTheSameTilesAddUpUnlessOnlyTheCostDiffers) {
    PlainMap map = PlainMap::of({".#."});
    map.links = {{{0, 0}, {2, 0}, 1, true}, {{2, 0}, {0, 0}, 3, true}, {{2, 0}, {0, 0}, 7, true}};
    Grid grid = map.grid();
    EXPECT_EQ(distance(grid, {0, 0}, {2, 0}), 1);
    EXPECT_EQ(distance(grid, {2, 0}, {0, 0}), 7);
    grid.unlink({0, 0}, {2, 0}).value();
    EXPECT_TRUE(grid.links().empty());
}

TEST(Movement, BadOptionsAreErrorsThatNameTheCause) {
    const auto create = [](GridOptions options) {
        options.size = {4, 4};
        return Grid::create(options);
    };
    EXPECT_TRUE(fails_with(create({.neighbours = 5}), "must be 4 or 8"));
    EXPECT_TRUE(fails_with(create({.movers = std::vector<MoverClass>(33)}), "'movers' is 33"));
    EXPECT_TRUE(fails_with(create({.movers = std::array{MoverClass{.size = 9}}}), "'size' is 9"));
    EXPECT_TRUE(fails_with(create({.links = std::array{Link{{0, 0}, {4, 0}}}}), "off the map"));

    Grid grid = create({}).value();
    EXPECT_TRUE(fails_with(grid.set({}, {.surface = 64}), "'surface' is 64"));
    EXPECT_TRUE(fails_with(grid.link({}), "to itself"));
    EXPECT_TRUE(fails_with(grid.link({.to = {1, 1}, .cost = 0}), "'cost' is 0"));
    EXPECT_TRUE(fails_with(grid.unlink({}, {1, 1}), "no link between [0, 0] and [1, 1]"));
}

TEST(Movement, AMoverThatTheGridLacksStandsNowhereAndCannotSearch) {
    const Grid grid = Grid::create({.size = {4, 4}}).value();
    Pathfinder finder(grid);
    for (const Mover mover : {second, Mover{255}}) {
        EXPECT_FALSE(grid.is_open({}, mover));
        EXPECT_EQ(grid.area_at({}, mover), Area::none);
        EXPECT_TRUE(fails_with(finder.find({.mover = mover}), "there is no mover"));
        EXPECT_TRUE(fails_with(finder.cut_off_by({}, mover), "there is no mover"));
        EXPECT_TRUE(fails_with(finder.smooth(std::array{Position{}}, mover), "there is no mover"));
        EXPECT_TRUE(fails_with(FlowField(grid).build({.mover = mover}), "there is no mover"));
        EXPECT_TRUE(fails_with(Pursuit(grid, {.mover = mover}).step(finder, {}, {}), "no mover"));
    }
}

}  // namespace
}  // namespace throng::nav
