// A colony that publishes, read from another thread.
#include <thread>

#include "busy.hpp"
#include "throng/core/detail/hasher.hpp"

namespace throng::colony {
namespace {

bool same(const Snapshot& a, const Snapshot& b) {
    const auto equal = [&](auto table) { return std::ranges::equal(a.*table, b.*table); };
    const auto but_step = [](Snapshot::Worker worker) {  // Which only publishing gives.
        worker.step = {};
        worker.step_ticks = 0;
        return worker;
    };
    return a.tick == b.tick && equal(&Snapshot::tiles) && equal(&Snapshot::links) &&
           std::ranges::equal(a.workers, b.workers, {}, but_step, but_step) &&
           equal(&Snapshot::stacks) && equal(&Snapshot::deliveries) && equal(&Snapshot::jobs) &&
           equal(&Snapshot::stockpiles) && equal(&Snapshot::kinds) && equal(&Snapshot::job_types);
}

Colony busy_colony(std::uint64_t seed, bool publish) {
    Random random(seed);
    ColonyOptions options = busy_options(seed);
    options.publish = publish;
    options.step_events = false;
    Colony colony = make_colony(map_for(seed, random, 22), options);
    make_busy(colony, random, 1, true);
    return colony;
}

TEST(Publishing, AWorkerIsDrawnMovingEvenlyBetweenTiles) {
    Colony colony = Colony::create({.map = {.size = {12, 1}}, .publish = true}).value();
    colony.submit(Workers{{Position{}}, "", {"dig"}}).value();
    colony.submit(Jobs{{Position{10, 0}}, "", "dig"}, {.tick = 3}).value();
    for (int tenths = 1; tenths < 1800; tenths += 3) {
        const double time = tenths / 10.0;
        while (static_cast<double>(colony.now()) < time) colony.tick();
        ASSERT_NEAR(colony.snapshot().workers[0].place_at(time)[0],
                    std::clamp((time - 3) / 15, 0.0, 10.0), 1e-4)
            << time;
    }
}

TEST(Publishing, GivesWhatReadingTheWholeWorldGivesAndChangesNothing) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        Colony plain = busy_colony(seed, false);
        Colony publishing = busy_colony(seed, true);
        std::array<Snapshot, 2> held;
        while (plain.now() < 300) {
            plain.tick();
            publishing.tick();
            ASSERT_TRUE(same(publishing.snapshot(), plain.snapshot()))
                << seed << " at " << plain.now();
            if (plain.now() == 50) held = {plain.snapshot(), publishing.snapshot()};
        }
        EXPECT_TRUE(same(held[0], held[1]));
        EXPECT_EQ(plain.hash(), publishing.hash());
    }
}

TEST(Publishing, AnotherThreadReadsWholeTicksInOrder) {
    constexpr Tick ticks = 400;
    const auto digest = [](const Snapshot& world) {
        std::uint64_t sum = world.stacks.size();
        for (const Snapshot::Worker& worker : world.workers)
            sum += detail::hash_of(worker.id, worker.at);
        return sum;
    };
    std::vector<std::uint64_t> expected;
    for (Colony plain = busy_colony(1, false); plain.now() <= ticks; plain.tick()) {
        expected.push_back(digest(plain.snapshot()));
    }
    Colony colony = busy_colony(1, true);
    std::thread renderer([&] {
        for (Tick seen = 0; seen < ticks;) {
            const Snapshot world = colony.snapshot();
            EXPECT_GE(world.tick, std::exchange(seen, world.tick));
            EXPECT_EQ(digest(world), expected.at(static_cast<std::size_t>(world.tick)));
        }
    });
    while (colony.now() < ticks) colony.tick();
    renderer.join();
}

}  // namespace
}  // namespace throng::colony
