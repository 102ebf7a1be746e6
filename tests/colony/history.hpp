// One busy run, to compare between executors.
#pragma once

#include "busy.hpp"

namespace throng::colony {

inline Colony make_crowded_colony(Executor* executor) {
    Random random(1);
    PlainMap map{{96, 64, 2}};
    for (std::int64_t i = 0; i < map.size.tiles(); ++i) {
        map.tiles.push_back(chance(random, 15)  ? nav::wall
                            : chance(random, 4) ? nav::ladder
                                                : nav::ground);
    }
    ColonyOptions options = busy_options(3);
    options.executor = executor;
    options.behaviour = busy_behaviour(1);
    options.events = all_events;
    Colony colony = make_colony(map, options);
    make_busy(colony, random, 80, true, true);
    return colony;
}

inline Colony busy_large_colony(std::uint64_t seed, Executor* executor) {
    Random random(seed);
    ColonyOptions options = busy_options(seed);
    options.executor = executor;
    options.spread = seed % 2 == 0 ? 240 : 20'000;  // With which paths wait for ticks.
    if (seed % 3 == 1) options.behaviour = busy_behaviour(seed);
    PlainMap map;
    while (map.size.tiles() < 900) map = map_for(seed, random, 60);
    Colony colony = make_colony(map, options);
    make_large(colony);
    make_busy(colony, random, 25, true, seed % 3 == 1);
    colony.submit(Jobs{.where = {.count = 250}, .type = "gather", .work = 5}, {9, 50}).value();
    return colony;
}

/// For each tick, a hash of the state and of the events in their order.
inline std::vector<std::uint64_t> history(Executor* executor) {
    Colony colony = make_crowded_colony(executor);
    std::vector<std::uint64_t> hashes;
    while (colony.now() < 320) {
        colony.tick();
        detail::Hasher hasher;
        for (const Event& event : colony.events()) {
            hasher.add(event.kind, event.worker, event.at, event.job.value, event.stack.value,
                       event.quantity, event.cause);
        }
        hashes.push_back(hasher.add(colony.hash()).value());
    }
    EXPECT_TRUE(succeeds(colony.audit()));
    EXPECT_GT(colony.totals().jobs_done, 1000);
    return hashes;
}

}  // namespace throng::colony
