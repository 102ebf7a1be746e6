// Commands with many copies, which run in batches.
#include "throng/tasks/scheduler.hpp"
#include "world.hpp"

namespace throng::colony {
namespace {

std::int64_t count_walls(const Colony& colony) {
    return colony.grid().size().tiles() - colony.grid().open_tiles({});
}

TEST(Bulk, EveryCopyOfAnEditChangesATileAndBuriesNothing) {
    Scheduler scheduler({.threads = 3});
    std::vector<std::uint64_t> hashes;
    for (Executor* executor :
         {static_cast<Executor*>(nullptr), static_cast<Executor*>(&scheduler)}) {
        Colony colony = Colony::create({.map = {.size = {300, 300}}, .executor = executor}).value();
        colony.add(Workers{.where = {.count = 2000}, .does = {"haul"}}).value();
        colony.add(Items{.where = {.count = 2000}, .kind = "log"}).value();
        colony.apply(Edit{.where = {.count = 3000}, .tile = nav::wall}).value();
        EXPECT_EQ(count_walls(colony), 3000);
        ASSERT_TRUE(succeeds(colony.audit()));
        colony.apply(Edit{.where = {.count = 2500}, .tile = nav::ground}).value();
        EXPECT_EQ(count_walls(colony), 500);
        ASSERT_TRUE(succeeds(colony.audit()));
        EXPECT_EQ(colony.stock("log").value().total, 2000);
        hashes.push_back(colony.hash());
    }
    EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(Bulk, DiggingGoesOnIntoTheRockThatItUncovers) {
    PlainMap map{{40, 40}};
    map.tiles.assign(static_cast<std::size_t>(map.size.tiles()), nav::wall);
    map[{20, 20}] = nav::ground;
    Colony colony = make_colony(map, {});
    colony.apply(Edit{.where = {.count = 3}, .tile = nav::ground}).value();
    EXPECT_EQ(colony.grid().open_tiles({}), 4);
}

TEST(Bulk, WorkersTakeTheSlotsOfThoseWhoLeftAndStopAtTheLimit) {
    Colony colony =
        Colony::create({.map = {.size = {200, 200}}, .limits = {.workers = 5000}}).value();
    const Ids<WorkerId> first =
        colony.add(Workers{.where = {.count = 3000}, .does = {"dig"}}).value();
    colony.add(Jobs{.where = {.count = 9000}, .type = "dig", .work = 1000}).value();
    colony.tick();
    for (std::uint64_t id = first.first; id < first.first + 3000; id += 3)
        colony.apply(RemoveWorker{WorkerId{id}}).value();

    const CommandResult second =
        colony.apply(Workers{.where = {.count = 3500}, .does = {"dig"}}).value();
    EXPECT_EQ(second.workers.count, 3000U);
    EXPECT_EQ(second.warnings.size(), 1U);
    while (colony.now() < 20) colony.tick();
    ASSERT_TRUE(succeeds(colony.audit()));
    EXPECT_EQ(std::ranges::count(colony.snapshot().jobs, true, &Snapshot::Job::taken), 5000);
}

TEST(Bulk, ATileIsInDangerExactlyIfADangerCoversIt) {
    Colony colony = Colony::create({.map = {.size = {150, 150}}}).value();
    for (const std::int32_t radius : {0, 1, 2, 5, 6, 13, 14, 30}) {
        colony
            .apply(Danger{.where = {.count = 60 / (radius + 2) + 1},
                          .radius = radius,
                          .ticks = radius % 3 + 1})
            .value();
    }
    for (; colony.now() < 4; colony.tick()) {
        const Snapshot world = colony.snapshot();
        for (std::uint32_t index = 0; index < world.size.tiles(); index += 3) {
            const Position at = world.size.position_of(index);
            const auto covers = [&](const Snapshot::Danger& danger) {
                const Position way = at - danger.at;
                return way.x * way.x + way.y * way.y <= danger.radius * danger.radius;
            };
            ASSERT_EQ(colony.tile(at).value().in_danger, std::ranges::any_of(world.dangers, covers))
                << to_string(at);
        }
    }
}

}  // namespace
}  // namespace throng::colony
