#include "busy.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::colony {
namespace {

/// A host whose lanes run in the least natural order.
struct Backwards final : Executor {
    [[nodiscard]] unsigned concurrency() const override { return 5; }
    void run(unsigned lanes, FunctionRef<void(unsigned)> work) override {
        ++parallel_loops;
        while (lanes > 0) work(--lanes);
    }
    int parallel_loops = 0;
};

/// For each tick, a hash of the state and of the events in their order.
std::vector<std::uint64_t> history(Executor* executor) {
    Random random(1);
    PlainMap map{{96, 64, 2}};
    for (std::int64_t i = 0; i < map.size.tiles(); ++i) {
        map.tiles.push_back(chance(random, 15)  ? nav::wall
                            : chance(random, 4) ? nav::ladder
                                                : nav::ground);
    }
    ColonyOptions options = busy_options(3);
    options.executor = executor;
    Colony colony = make_colony(map, options);
    make_busy(colony, random, 80, true);
    std::vector<std::uint64_t> hashes;
    while (colony.now() < 250) {
        colony.tick();
        detail::Hasher hasher;
        for (const Event& event : colony.events()) hasher.add(event.kind, event.worker, event.at);
        hashes.push_back(hasher.add(colony.hash()).value());
    }
    EXPECT_TRUE(succeeds(colony.audit()));
    EXPECT_GT(colony.totals().jobs_done, 1000);
    return hashes;
}

TEST(Colony, HasTheSameHashAtEveryTickOnAnyExecutor) {
    const std::vector<std::uint64_t> serial = history(nullptr);
    for (const unsigned threads : {1U, 2U, 7U, 32U}) {
        Scheduler scheduler({.threads = threads});
        EXPECT_TRUE(history(&scheduler) == serial) << threads << " threads";
    }
    Backwards host;
    EXPECT_TRUE(history(&host) == serial);
    EXPECT_GT(host.parallel_loops, 250);
}

}  // namespace
}  // namespace throng::colony
