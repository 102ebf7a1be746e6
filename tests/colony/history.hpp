// One busy run, to compare between executors.
#pragma once

#include "busy.hpp"

namespace throng::colony {

/// For each tick, a hash of the state and of the events in their order.
inline std::vector<std::uint64_t> history(Executor* executor) {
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

}  // namespace throng::colony
