// tests/worlds/movement has the cases that a report can show.
#include "world.hpp"

namespace throng::colony {
namespace {

TEST(Footing, AWorkerFallsWithItsFloorAndClimbsOutOfANewBlock) {
    PlainMap map = PlainMap::of({"#", "#", ".", "."}, 4);
    map.voxel = true;
    TestColony world(map);
    world.add(Workers{at(0, 0, 3)});
    world.add(Items{at(0, 0, 3), "log"});
    world.add(Edit{at(0, 0, 1), nav::ground}, 1);
    world.add(Edit{at(0, 0, 1), nav::wall}, 2);
    for (const int level : {2, 1, 2}) {
        world.run_to(world.colony.now() + 1);
        EXPECT_EQ(world.worker_at(0), (Position{0, 0, level}));
        EXPECT_EQ(rows_of(world.colony.snapshot().stacks).at(0).at, (Position{0, 0, level}));
    }
    EXPECT_EQ(world.warnings, "");
}

TEST(Footing, TheLastWaterIsLeftToTheFish) {
    PlainMap map = PlainMap::of({"~.~"});
    map.movers.push_back({.costs = {0, 1}});
    TestColony world(map);
    world.add(Workers{.where = at(0, 0), .mover = Mover{1}});
    world.add(Edit{at(0, 0), nav::ground}, 1);
    world.add(Edit{at(2, 0), nav::ground}, 2);
    world.run_to(3);
    EXPECT_EQ(world.worker_at(0), (Position{2, 0}));
    EXPECT_EQ(world.warnings, "[2, 0] stays as it is: what is on it has nowhere to go\n");
}

TEST(Roads, AWorkerTakesOneAndItHalvesTheTimeAlsoAfterALoad) {
    const auto ticks_to_cross = [](nav::Tile tile) {
        TestColony world(PlainMap{{41, 3}, std::vector<nav::Tile>(123)});
        for (int x = 0; x <= 40; ++x) world.add(Edit{at(x, 0), tile}, 1);
        world.add(Workers{.where = at(0, 1), .does = {"visit"}, .ticks_per_tile = 10});
        world.add(Jobs{.where = at(40, 1), .name = "far", .type = "visit", .work = 1}, 2);
        world.colony = Colony::load(world.colony.save()).value();
        world.run_to(500);
        return world.done_at("far");
    };
    // Onto the road and off it by diagonal steps, which take 7 and 14 ticks, and 38 steps along it.
    EXPECT_EQ(ticks_to_cross(nav::ground) - ticks_to_cross(nav::road), 400 - (7 + 38 * 5 + 14));
}

TEST(Hexagons, AColonyRefusesThem) {
    EXPECT_TRUE(fails_with(Colony::create({.map = {.size = {4, 4}, .neighbours = 6}}),
                           "a colony needs square tiles"));
}

TEST(Links, ARouteHoldsAnyNumberOfLongOnes) {
    PlainMap map{{4000, 1}, std::vector<nav::Tile>(4000, nav::wall)};
    Position last;
    for (int hop = 1; hop <= 12; ++hop) {
        const Position next{hop % 2 == 0 ? 10 * hop : 4000 - 10 * hop, 0};
        map[last] = map[next] = nav::ground;
        map.link({std::exchange(last, next), next});
    }
    TestColony world(map);
    world.add(Workers{.where = at(0, 0), .does = {"dig"}, .ticks_per_tile = 1});
    world.add(Jobs{.where = {last}, .name = "end", .type = "dig", .work = 0});
    world.run_to(20);
    EXPECT_EQ(world.done_at("end"), 12);
    EXPECT_EQ(world.colony.totals().path_searches, 1);
}

TEST(Links, BadCommandsAreRefusedOrWarn) {
    TestColony world({"..."});
    EXPECT_TRUE(fails_with(world.colony.submit(AddLink{{{0, 0}, {3, 0}}}), "off the map"));
    EXPECT_TRUE(fails_with(world.colony.submit(Workers{.mover = Mover{1}}), "'mover' is 1"));
    world.add(RemoveLink{{0, 0}, {2, 0}});
    world.run_to(1);
    EXPECT_EQ(world.warnings, "there is no link between [0, 0] and [2, 0]\n");
}

}  // namespace
}  // namespace throng::colony
