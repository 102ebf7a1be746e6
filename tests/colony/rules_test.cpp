// How workers walk, work and build.
#include "support/counting_resource.hpp"
#include "world.hpp"

namespace throng::colony {
namespace {

Workers worker(int x, int y, std::vector<std::string> does, std::string name = {}) {
    return {.where = at(x, y), .name = std::move(name), .does = std::move(does)};
}

Jobs wall_job(int x, int y, std::string name = {}) {
    return {.where = at(x, y), .name = std::move(name), .type = "build", .becomes = nav::wall};
}

TEST(Walking, AStepTakesItsCostInTicksRoundedDown) {
    // 70 and 985 are the paces at which a diagonal comes nearest to a whole tick, from either side.
    for (const auto& [pace, diagonal] : {std::pair{1, 1}, {15, 21}, {70, 98}, {985, 1393}}) {
        TestColony world({"3.#", "..#", "#H#", "###", "###", "#H4"}, {}, 2);
        world.add(Workers{.where = at(0, 0), .does = {"go"}, .ticks_per_tile = pace});
        world.add(Jobs{.where = at(2, 2, 1), .name = "there", .type = "go", .work = 7});
        world.run_to(8 * pace + 10);
        EXPECT_EQ(world.done_at("there"), diagonal + (1 + 1 + 4) * pace + 7);
    }
}

TEST(Walking, ARouteOfManyTurnsIsSearchedOnce) {
    std::vector<std::string> rows(3, std::string(121, '.'));
    for (std::size_t x = 1; x < 121; x += 2) rows[1][x] = rows[x % 4 == 1 ? 0 : 2][x] = '#';
    TestColony world({rows[0], rows[1], rows[2]});
    world.add(Workers{.where = at(0, 0), .does = {"go"}, .ticks_per_tile = 1});
    world.add(Jobs{.where = at(120, 0), .name = "end", .type = "go", .work = 0});
    world.run_to(300);
    EXPECT_EQ(world.done_at("end"), 240);
    EXPECT_EQ(world.colony.totals().path_searches, 1);
}

TEST(Walking, AWorkerThatIsCutOffDropsItsCargoAndGoesOnWhenTheWayOpens) {
    TestColony world({"........"});
    world.add(worker(0, 0, {"haul"}));
    world.add(Items{at(1, 0), "log"});
    world.add(Stockpile{at(7, 0)});
    world.add(Edit{at(5, 0), nav::wall}, 30);
    world.add(Edit{at(5, 0), nav::ground}, 500);
    world.run_to(500);
    EXPECT_EQ(rows_of(world.colony.snapshot().stacks).at(0).at, (Position{4, 0}));
    EXPECT_EQ(world.colony.totals().path_searches, 3);
    world.run_to(600);
    EXPECT_EQ(world.colony.totals().units_hauled, 1);
}

TEST(Edits, PutAWorkerAndItemsAsideAndKeepTheWorkDone) {
    TestColony world({"#..."});
    world.add(worker(1, 0, {"craft"}));
    world.add(Items{at(1, 0), "log", 3});
    world.add(Jobs{
        .where = at(1, 0), .name = "chair", .type = "craft", .work = 100, .needs = {{"log", 1}}});
    world.add(Edit{at(1, 0), nav::wall}, 40);
    world.run_to(200);
    EXPECT_EQ(world.done_at("chair"), 100);
    EXPECT_EQ(std::ranges::count(world.events, EventKind::moved, &Event::kind), 1);
    EXPECT_EQ(rows_of(world.colony.snapshot().stacks).at(0).at, (Position{2, 0}));
    EXPECT_EQ(world.items("log"), 2);
}

TEST(Edits, LeaveTheLastOpenTileToWhoeverIsOnIt) {
    TestColony world({"#."});
    world.add(worker(1, 0, {}));
    world.add(Edit{at(1, 0), nav::wall}, 1);
    world.run_to(2);
    EXPECT_EQ(world.warnings, "[1, 0] stays as it is: what is on it has nowhere to go\n");
}

TEST(Inputs, AreUsedUpOnlyAtTheEndAndCanBeEatenUntilThen) {
    TestColony world({"......"});
    world.add(Workers{.where = at(0, 0), .does = {"cook"}, .carry = 1});
    world.add(Items{at(0, 0), "egg", 2});
    world.add(Jobs{.where = at(5, 0), .name = "cake", .type = "cook", .needs = {{"egg", 2}}});
    world.add(RemoveItems{at(5, 0), "egg"}, 100);
    world.run_to(100);
    EXPECT_EQ(world.items("egg"), 2);
    world.run_to(1000);
    EXPECT_EQ(world.items("egg"), 1);
    EXPECT_EQ(world.stuck("cake"), Stuck::missing_input);
    EXPECT_EQ(world.warnings, "");
}

TEST(Stockpiles, ATileKeepsItsKindWhileThatIsForbidden) {
    TestColony world({"......"});
    world.add(Workers{.where = at(2, 0), .does = {"haul"}});
    world.add(Stockpile{.where = at(0, 0)});
    world.add(Items{at(0, 0), "log"});
    world.add(Stockpile{.where = at(5, 0), .accepts = {"log"}});
    world.add(Items{at(0, 0), "ore"}, 1);
    world.add(Forbid{at(0, 0), "log"}, 2);
    world.add(Forbid{at(0, 0), "log", false}, 3);
    world.run_to(300);
    EXPECT_EQ(world.colony.totals().units_hauled, 0);
}

TEST(Building, AnIdleWorkerAndItemsMakeWayForAWall) {
    TestColony world({".....", "....."});
    world.add(worker(0, 0, {"build"}));
    world.add(worker(2, 0, {}));
    world.add(Items{at(2, 0), "log"});
    world.add(wall_job(2, 0, "wall"));
    world.run_to(100);
    EXPECT_GT(world.done_at("wall"), 0);
    EXPECT_EQ(std::ranges::count(world.events, EventKind::moved, &Event::kind), 0);
    EXPECT_EQ(world.items("log"), 1);
}

TEST(Building, ABuilderOnTheSmallerSideGoesRoundFirst) {
    TestColony world({"........"});
    world.add(worker(0, 0, {"build"}));
    world.add(wall_job(2, 0, "wall"));
    world.run_to(200);
    EXPECT_GT(world.done_at("wall"), 0);
    EXPECT_EQ(world.worker_at(0), (Position{3, 0}));
}

TEST(Building, AWallThatWouldTrapAJobWaitsForThatOrForAnotherWay) {
    for (const Command& release :
         {Command{Cancel{"prize"}}, Command{Edit{at(1, 1), nav::ground}}}) {
        TestColony world({".......", ".#....."});
        world.add(worker(6, 0, {"build"}));
        world.add(Jobs{.where = at(0, 1), .name = "prize", .type = "fish"});
        world.add(wall_job(1, 0, "wall"));
        world.add(release, 1000);
        world.run_to(1000);
        EXPECT_EQ(world.stuck("wall"), Stuck::would_trap);
        EXPECT_EQ(world.colony.totals().tiles_walked, 0);
        world.run_to(1200);
        EXPECT_GT(world.done_at("wall"), 1000);
    }
}

TEST(Building, AHeldWallGoesUpWhenItsVictimsSideBecomesTheLarger) {
    const std::string corridor(200, '.');
    for (const bool at_once : {true, false}) {
        TestColony world({corridor});
        world.add(worker(79, 0, {"build"}));
        world.add(Jobs{.where = at(5, 0), .type = "fish"});
        world.add(wall_job(80, 0, "wall"));
        for (int x = at_once ? 140 : 199; x >= 140; --x) {
            world.add(Edit{at(x, 0), nav::wall}, 300 - x);
        }
        world.run_to(400);
        EXPECT_GT(world.done_at("wall"), 140);
    }
}

TEST(Building, AWallDoesNotTakeTheOnlyStandOfAMiningJob) {
    TestColony world({"#....", "#...."});
    world.add(worker(4, 0, {"build", "mine"}));
    world.add(wall_job(1, 0, "wall"));
    world.add(Jobs{.where = at(0, 0), .name = "rock", .type = "mine", .becomes = nav::ground});
    world.run_to(600);
    EXPECT_GT(world.done_at("rock"), 0);
    EXPECT_GT(world.done_at("wall"), world.done_at("rock"));
}

TEST(Building, ABuilderDoesOtherWorkWhileSomeoneIsAwayOnItsTile) {
    TestColony world({".....", "....."});
    world.add(worker(0, 0, {"build"}));
    world.add(worker(1, 0, {}, "absent"));
    world.add(Interrupt{"absent", 2000});
    world.add(wall_job(1, 0, "wall"));
    world.add(Jobs{.where = at(4, 1), .name = "other", .type = "build"});
    world.run_to(3000);
    EXPECT_GT(world.done_at("wall"), 2000);
    EXPECT_LT(world.done_at("other"), 500);
}

TEST(Building, ACrowdFillsASolidBlockAndEndsOutsideIt) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        TestColony world(std::vector<std::string_view>(16, "................"), {.seed = seed});
        const Rectangle block{5, 5, 6, 6};
        world.add(Workers{.where = {.area = block, .count = 1 + 4 * seed},
                          .does = {"build"},
                          .ticks_per_tile = 5});
        world.add(Workers{.where = {.area = block, .count = 3}});
        world.add(Jobs{.where = {.area = block, .count = 36},
                       .type = "build",
                       .work = 20,
                       .becomes = nav::wall});
        world.run_to(3000);
        EXPECT_EQ(world.colony.totals().jobs_done, 36);
        EXPECT_EQ(world.colony.grid().area_count(), 1);
    }
}

TEST(Memory, ASteadyColonyAllocatesNothingAndGivesAllBack) {
    CountingResource memory;
    {
        Colony colony = Colony::create({.map = {.size = {24, 8}}, .memory = &memory}).value();
        for (const Command& command :
             {Command{Workers{at(0, 0), "", {"grow"}}}, Command{Workers{at(9, 0), "", {"haul"}}},
              Command{Workers{at(5, 5), "", {"eat"}}}, Command{Stockpile{at(12, 3)}}}) {
            colony.submit(command).value();
        }
        // The period is coprime to the length of the timing wheel, so that all its slots get warm.
        colony
            .submit(Jobs{.where = at(7, 7), .type = "grow", .makes = {{"pea", 1}}}, {.every = 501})
            .value();
        colony.submit(Jobs{.where = at(15, 2), .type = "eat", .needs = {{"pea", 1}}}, {300, 501})
            .value();
        while (colony.now() < Tick{300} * 501) colony.tick();
        const std::size_t warm = memory.allocations();
        const Totals before = colony.totals();
        while (colony.now() < Tick{400} * 501) colony.tick();
        EXPECT_EQ(memory.allocations(), warm);
        EXPECT_EQ(colony.totals().jobs_done - before.jobs_done, 200);
        EXPECT_EQ(colony.totals().units_hauled - before.units_hauled, 100);
    }
    EXPECT_EQ(memory.bytes_in_use(), 0U);
}

}  // namespace
}  // namespace throng::colony
