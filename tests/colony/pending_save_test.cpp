#include <future>

#include "history.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::colony {
namespace {

Colony colony_with_everything(std::uint64_t seed, Executor* executor) {
    Random random(seed);
    ColonyOptions options = busy_options(seed);
    options.executor = executor;
    if (seed % 3 != 0) options.behaviour = busy_behaviour(seed);
    Colony colony = make_colony(map_for(seed, random, 22), options);
    make_busy(colony, random, 2, seed % 2 == 0, seed % 3 != 0);
    return colony;
}

void run_for(Colony& colony, Tick ticks) {
    for (Tick tick = 0; tick < ticks; ++tick) colony.tick();
}

TEST(PendingSave, HoldsTheColonyAsItWasHoweverLongItWaits) {
    for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
        Colony colony = colony_with_everything(seed, nullptr);
        Colony unsaved = colony_with_everything(seed, nullptr);
        for (const Tick wait : {0, 1, 7, 30, 120}) {
            const std::string expected = colony.save();
            PendingSave save = colony.begin_save();
            run_for(colony, wait);
            ASSERT_TRUE(save.finish() == expected) << "seed " << seed << ", after " << wait;
        }
        run_for(unsaved, colony.now());
        EXPECT_EQ(colony.hash(), unsaved.hash());
    }
}

TEST(PendingSave, IsFinishedOnAnotherThreadWhileALargeColonyRuns) {
    Scheduler scheduler({.threads = 2});
    for (std::uint64_t seed = 0; seed < seeds(3); ++seed) {
        Colony colony = busy_large_colony(seed, &scheduler);
        for (int round = 0; round < 3; ++round) {
            run_for(colony, 10);
            const std::string expected = colony.save();
            auto bytes = std::async(std::launch::async, [save = colony.begin_save()]() mutable {
                return save.finish();
            });
            run_for(colony, 15);
            ASSERT_TRUE(bytes.get() == expected) << "seed " << seed << ", round " << round;
        }
    }
}

TEST(PendingSave, OutlivesItsColonyAndOtherSaves) {
    std::optional<Colony> colony = colony_with_everything(1, nullptr);
    std::vector<std::pair<std::string, PendingSave>> saves;
    for (int i = 0; i < 3; ++i) {
        run_for(*colony, 20);
        static_cast<void>(colony->begin_save());  // One that is dropped.
        run_for(*colony, 5);
        saves.emplace_back(colony->save(), colony->begin_save());
    }
    run_for(*colony, 20);
    colony.reset();
    for (auto& [expected, save] : saves) EXPECT_TRUE(save.finish() == expected);
}

}  // namespace
}  // namespace throng::colony
