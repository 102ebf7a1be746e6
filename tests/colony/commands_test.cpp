// When commands run, where their copies go, and which are refused.
#include <set>

#include "world.hpp"

namespace throng::colony {
namespace {

TEST(Commands, RunAtTheirTicksAndRepeat) {
    TestColony world({"#."}, {.kinds = {{"log"}}});
    world.add(Edit{at(0, 0), nav::ground}, 10);
    world.add(Items{at(0, 0), "log", 5}, 10, 10);
    world.add(RemoveItems{at(0, 0), "log", 2}, 10);
    world.run_to(10);
    EXPECT_EQ(world.items("log"), 0);
    world.run_to(31);
    EXPECT_EQ(world.items("log"), 13);
    EXPECT_EQ(world.warnings, "");
    world.add(Items{at(1, 0), "ore"}, 3);  // Already past.
    world.run_to(32);
    EXPECT_EQ(world.items("ore"), 1);
}

std::multiset<Position> job_tiles(const TestColony& world) {
    std::multiset<Position> tiles;
    for (const Snapshot::Job& job : world.colony.snapshot().jobs) tiles.insert(job.at);
    return tiles;
}

std::set<Position> stockpile_tiles(const TestColony& world) {
    const std::vector<Position> tiles = rows_of(world.colony.snapshot().stockpiles);
    return {tiles.begin(), tiles.end()};
}

TEST(Scatter, UsesEveryTileOfTheLargestAreaAndNoOther) {
    TestColony world({".#...", "##.#."});
    world.add(Jobs{.where = {.count = 200}, .type = "any"});
    world.run_to(1);
    const std::multiset<Position> tiles = job_tiles(world);
    EXPECT_EQ(tiles.size(), 200U);
    EXPECT_EQ(std::set(tiles.begin(), tiles.end()),
              (std::set<Position>{{2, 0}, {3, 0}, {4, 0}, {2, 1}, {4, 1}}));
}

TEST(Scatter, ARepeatStaysInItsAreaUntilAnotherIsOverTwiceAsLarge) {
    TestColony world({"......#......", "......#......"});
    const auto jobs_in_the_east = [&] {
        return std::ranges::count_if(job_tiles(world), [](Position at) { return at.x > 6; });
    };
    for (int x = 0; x < 4; ++x) {
        for (const int y : {0, 1}) world.add(Edit{at(x, y), nav::wall}, Tick{10} * (x + 1));
    }
    world.add(Jobs{.type = "any"}, 0, 1);
    world.add(Jobs{.type = "any"}, 15);
    world.run_to(40);
    EXPECT_EQ(jobs_in_the_east(), 1);
    world.run_to(45);
    EXPECT_EQ(jobs_in_the_east(), 6);
}

TEST(Scatter, PutsWhatOpensATileOnWallsBesideTheAreaUntilTheyRunOut) {
    TestColony world({"#####", "#..##", "####."});
    world.add(Jobs{.where = {.area = Rectangle{1, 1, 1, 1}, .count = 5},
                   .type = "mine",
                   .becomes = nav::ground},
              0, 1);
    world.run_to(5);
    EXPECT_EQ(job_tiles(world), (std::multiset<Position>{{0, 1}, {1, 0}, {1, 2}}));
    EXPECT_EQ(world.warnings, "walls beside open tiles ran out; skipped 2 of 5\n");
}

TEST(Scatter, KeepsBuildingSitesApartFromStockpilesAndOtherJobs) {
    TestColony world({"....."});
    world.add(Stockpile{at(0, 0)});
    world.add(Jobs{.where = at(1, 0), .type = "any"});
    world.add(Jobs{.where = {.area = Rectangle{0, 0, 4, 1}, .count = 4},
                   .type = "build",
                   .becomes = nav::wall});
    world.add(Jobs{.where = {.area = Rectangle{2, 0, 3, 1}, .count = 3}, .type = "any"});
    world.add(Stockpile{{.area = Rectangle{2, 0, 3, 1}, .count = 3}}, 1);
    world.add(Edit{{.count = 5}, nav::wall}, 2);
    world.run_to(3);
    EXPECT_EQ(job_tiles(world),
              (std::multiset<Position>{{1, 0}, {2, 0}, {3, 0}, {4, 0}, {4, 0}, {4, 0}}));
    EXPECT_EQ(stockpile_tiles(world), (std::set<Position>{{0, 0}, {4, 0}}));
    EXPECT_EQ(world.colony.grid().open_tiles(), 5);
}

TEST(Scatter, AStockpileFillsTheOpenTilesOfItsAreaOnItsLevel) {
    TestColony world({"...", ".#."}, {}, 2);
    world.add(Stockpile{{.area = Rectangle{0, 0, 3, 1}, .level = 1}});
    world.run_to(1);
    EXPECT_EQ(stockpile_tiles(world), (std::set<Position>{{0, 0, 1}, {2, 0, 1}}));
}

TEST(Scatter, ARemovalTakesItsItemsFromWhereTheyLie) {
    TestColony world({"....................#."});
    world.add(Items{at(0, 0), "meal", 3});
    world.add(Items{at(9, 0), "meal", 3});
    world.add(Items{at(21, 0), "meal", 40, true});
    world.add(Items{at(5, 0), "log", 9});
    world.add(RemoveItems{{.area = Rectangle{0, 0, 12, 1}}, "meal", 5}, 1);
    world.add(RemoveItems{{.count = 7}, "meal", 5}, 2);
    world.add(RemoveItems{{.area = Rectangle{1, 0, 2, 1}}, "meal"}, 3);
    world.add(RemoveItems{{}, "meal", 9}, 4);
    world.run_to(2);
    EXPECT_EQ(world.items("meal"), 41);
    world.run_to(4);
    EXPECT_EQ(world.items("meal"), 6);
    world.run_to(5);
    EXPECT_EQ(world.items("log"), 9);
    EXPECT_EQ(world.warnings,
              "only 0 of 1 'meal' lay in its area\nonly 6 of 9 'meal' lay on the map\n");
}

TEST(Commands, ATileThatWouldCostAMoverTooMuchIsRefused) {
    const std::array<nav::MoverClass, 2> movers{{{}, {.costs = {3}}}};
    const std::array<nav::Tile, 1> dear{{{.cost = 86}}};
    const std::string_view why = "costs mover 1 3 times that, which is over the limit of 255";
    EXPECT_TRUE(
        fails_with(nav::Grid::create({.size = {1, 1}, .tiles = dear, .movers = movers}), why));
    nav::Grid grid = nav::Grid::create({.size = {1, 1}, .movers = movers}).value();
    EXPECT_TRUE(fails_with(grid.set({}, dear[0]), why));
    EXPECT_TRUE(succeeds(grid.set({}, {.cost = 85})));
    Colony colony = Colony::create({.map = {.size = {1, 1}, .movers = movers}}).value();
    EXPECT_TRUE(fails_with(colony.submit(Edit{.tile = dear[0]}), why));
    EXPECT_TRUE(fails_with(colony.submit(Jobs{.type = "a", .becomes = dear[0]}), why));
}

TEST(Commands, CancellingAJobCancelsThoseAfterItEvenIfPostedLater) {
    TestColony world({"..."});
    world.add(Jobs{.where = at(0, 0), .name = "a", .type = "t"});
    world.add(Jobs{.where = at(0, 0), .type = "t", .after = {"a"}});
    world.add(Jobs{.where = at(0, 0), .name = "c", .type = "t", .after = {"b"}});
    world.add(Cancel{"a"}, 5);
    world.add(Jobs{.where = at(0, 0), .name = "b", .type = "t", .after = {"a"}}, 10);
    world.run_to(6);
    EXPECT_EQ(world.stuck("c"), Stuck::after);
    EXPECT_EQ(world.colony.totals().jobs_open, 1);
    world.run_to(11);
    EXPECT_EQ(world.colony.totals().jobs_open, 0);
}

TEST(Commands, WarnOnceOfWhatTheyCouldNotDo) {
    TestColony world({"#.."}, {.limits = {.workers = 2}});
    world.add(Workers{.where = {.count = 2}}, 0, 1);
    world.add(Items{at(0, 0), "log"}, 2);
    world.add(RemoveItems{at(1, 0), "log", 4}, 3);
    world.add(Cancel{"ghost"}, 4);
    world.add(Interrupt{"nobody", 5}, 5, 1);
    world.add(Jobs{.where = at(1, 0), .name = "a", .type = "t", .after = {"b"}}, 6);
    world.add(Jobs{.where = at(1, 0), .name = "b", .type = "t", .after = {"a"}}, 6);
    world.run_to(10);
    EXPECT_EQ(world.warnings,
              "the colony has 2 workers, so the rest are skipped; raise limits.workers for more\n"
              "[0, 0] is a wall, so [1, 0] is used instead\n"
              "only 1 of 4 'log' lay at [1, 0]\n"
              "the job 'ghost' has not been posted\n"
              "the worker 'nobody' has not joined\n"
              "it is skipped, because 'after' goes in a cycle: 'b' after 'a' after 'b'\n");
}

TEST(Commands, ARefusalNamesTheFieldAndLeavesNoTrace) {
    TestColony world({"....", "...."}, {.kinds = {{"steel", {"metal"}}}});
    world.add(Workers{at(0, 0), "ada"});
    const std::uint64_t before = world.colony.hash();
    const auto refuses = [&](const Command& command, std::string_view field, std::string_view cause,
                             Schedule schedule = {}) {
        const Result<std::uint64_t> result = world.colony.submit(command, schedule);
        ASSERT_TRUE(fails_with(result, cause));
        EXPECT_EQ(result.error().field, field);
    };
    refuses(Edit{at(4, 0)}, "at", "[4, 0] is off the map, which is 4 by 2");
    refuses(Edit{at(0, 0), {0, true}}, "tile", "ladder");
    refuses(Edit{{.area = Rectangle{4, 0, 2, 1}}}, "area", "is off the map, which is 4 by 2");
    refuses(Edit{{.area = Rectangle{INT32_MIN, 0, INT32_MAX, 1}}}, "area", "is off the map");
    refuses(Edit{{.area = Rectangle{0, 0, 0, 1}}}, "area", "is empty");
    refuses(Edit{{.at = Position{}, .area = Rectangle{0, 0, 1, 1}}}, "area", "not both");
    refuses(Edit{{.at = Position{}, .level = 0}}, "level", "goes with 'area'");
    refuses(Edit{{.level = 1}}, "level", "from 0 to 0");
    refuses(Edit{}, "tick", "'tick' is -1", {.tick = -1});
    refuses(Stockpile{.accepts = {"metl"}}, "accepts", "did you mean 'metal'?");
    refuses(Stockpile{.capacity = 0}, "capacity", "from 1 to");
    refuses(Items{.kind = "metal"}, "kind", "'metal' is a tag");
    refuses(Items{.kind = "new", .quantity = max_quantity + 1}, "quantity", "from 1 to 1000000000");
    refuses(Workers{.where = {.count = 4'000'001}}, "count", "raise limits.workers");
    refuses(Workers{.name = "ada"}, "name", "already taken");
    refuses(Workers{.where = {.count = 2}, .name = "bo"}, "name", "one copy only");
    refuses(Workers{.name = "bo"}, "name", "one copy only", {.every = 5});
    refuses(Workers{.does = {"dig", "dig"}}, "does", "'dig' twice");
    refuses(Workers{.ticks_per_tile = 0}, "ticks_per_tile", "from 1 to 65535");
    refuses(Jobs{}, "type", "needs a name");
    refuses(Jobs{.type = "haul"}, "type", "built in");
    refuses(Jobs{.type = "t", .needs = {{"gem", 1}}}, "needs", "no kind or tag 'gem'");
    refuses(Jobs{.type = "t", .needs = std::vector<Amount>(9, {"metal", 1})}, "needs", "at most 8");
    refuses(Jobs{.type = "t", .keep = 1}, "keep", "needs a product");
    refuses(Jobs{.name = "a", .type = "t", .after = {"a"}}, "after", "after itself");
    refuses(Interrupt{"ada", -1}, "ticks", "from 0 to");
    refuses(RemoveItems{.kind = "stele"}, "kind", "did you mean 'steel'?");
    EXPECT_EQ(world.colony.hash(), before);

    EXPECT_TRUE(fails_with(Colony::create({}), "'width' is 0"));
    EXPECT_TRUE(fails_with(Colony::create({.map = {{1, 1}}, .limits = {.jobs = 1 << 27}}),
                           "'limits.jobs'"));
    EXPECT_TRUE(fails_with(Colony::create({.map = {{1, 1}}, .kinds = {{""}}}), "needs a name"));
}

}  // namespace
}  // namespace throng::colony
