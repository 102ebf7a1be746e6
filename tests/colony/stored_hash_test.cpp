// One game on every platform. `./dev test cross` runs this with each compiler and system.
#include "history.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::colony {
namespace {

// If a change alters these on purpose, raise `rules_version` with it.
constexpr std::uint64_t stored_hash = 0xd2077eb74cd245ab;
constexpr std::uint64_t stored_large_hash = 0x11de122614ffbe8b;

TEST(StoredHash, HoldsHereAndThroughASave) {
    Scheduler scheduler({.threads = 3});
    Colony colony = make_crowded_colony(&scheduler);
    while (colony.now() < 200) colony.tick();
    colony = Colony::load(colony.save(), with_whims()).value();
    while (colony.now() < 400) colony.tick();
    EXPECT_GT(colony.totals().jobs_done, 1000);
    EXPECT_EQ(colony.hash(), stored_hash) << std::hex << colony.hash();
    EXPECT_EQ(rules_version, 5U);
}

TEST(StoredHash, HoldsForALargeColony) {
    Scheduler scheduler({.threads = 3});
    Colony colony = busy_large_colony(3, &scheduler);
    while (colony.now() < 150) colony.tick();
    EXPECT_GT(colony.totals().jobs_done, 200);
    EXPECT_EQ(colony.hash(), stored_large_hash) << std::hex << colony.hash();
}

}  // namespace
}  // namespace throng::colony
