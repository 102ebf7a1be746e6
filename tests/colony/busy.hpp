// Commands for a colony in which everything happens at once.
#pragma once

#include "world.hpp"

namespace throng::colony {

inline ColonyOptions busy_options(std::uint64_t seed) {
    return {.kinds = {{"ore", {"stuff"}}, {"log", {"stuff"}}, {"bar"}, {"gem"}},
            .seed = seed,
            .ageing = seed % 3 == 0 ? 150 : 0,
            .step_events = true};
}

inline constexpr Tick busy_pace = 3;

/// `crew` is about a tenth of the number of workers. Edits come only if `with_edits`.
inline void make_busy(Colony& colony, Random& random, int crew, bool with_edits) {
    const auto add = [&](const Command& command, Tick tick = 0, Tick every = 0) {
        colony.submit(command, {tick, every}).value();
    };
    const auto some = [&](int times) { return Placement{.count = times * crew}; };
    const auto anywhere = [&] {
        return Placement{colony.grid().size().position_of(
            random.below(static_cast<std::uint32_t>(colony.grid().size().tiles())))};
    };
    add(Workers{some(3), "", {"gather", "haul"}, busy_pace});
    add(Workers{some(2), "", {"haul", "craft"}, busy_pace, 3});
    add(Workers{some(2), "", {"craft", "mine"}, busy_pace, 2});
    add(Workers{some(2), "", {"build", "mine", "haul"}, busy_pace, 1});
    add(Workers{some(1), "", {}, busy_pace});
    add(Stockpile{some(3), {}, 4});
    add(Stockpile{some(1), {"stuff"}, 6, 1}, 100, 250);
    add(Items{some(2), "log", 3}, 0, 40);
    add(RemoveItems{some(2), "log", 2}, 5, 7);
    add(Jobs{.where = some(1), .type = "gather", .work = 10, .makes = {{"ore", 2}}}, 0, 11);
    add(Jobs{.where = some(1),
             .type = "craft",
             .work = 15,
             .needs = {{"stuff", 2}, {"ore", 1}},
             .makes = {{"gem", 1}}},
        0, 37);
    add(Jobs{.where = some(1),
             .type = "craft",
             .work = 0,
             .priority = 1,
             .needs = {{"log", 1}},
             .makes = {{"bar", 1}},
             .keep = 2});
    add(Jobs{.where = some(1),
             .type = "build",
             .work = 8,
             .needs = {{"bar", 2}},
             .becomes = nav::wall},
        0, 61);
    add(Jobs{.where = some(1), .type = "build", .work = 0, .becomes = nav::wall}, 0, 29);
    add(Jobs{.where = some(1),
             .type = "mine",
             .work = 12,
             .makes = {{"ore", 1}},
             .becomes = nav::ground},
        0, 23);
    for (int i = 0; i < 8; ++i) {
        const std::string name = std::to_string(i);
        add(Workers{anywhere(), name, {"chain", "build", "haul"}, busy_pace, 1},
            pick(random, 0, 50));
        add(Interrupt{name, pick(random, 0, 30)}, pick(random, 50, 100), pick(random, 20, 90));
        add(RemoveWorker{name}, pick(random, 200, 900));
        Jobs link{.where = anywhere(),
                  .name = name,
                  .type = "chain",
                  .work = 20,
                  .needs = {{"log", pick(random, 1, 3)}}};
        if (i % 4 != 0) link.after = {std::to_string(i - 1)};
        if (chance(random, 40)) link.becomes = nav::wall;
        add(link, pick(random, 0, 200));
        add(Cancel{name}, pick(random, 100, 1200));
        if (!with_edits) continue;
        const Placement gate = anywhere();
        add(Edit{gate, nav::wall}, pick(random, 1, 50), pick(random, 10, 60));
        add(Edit{gate, chance(random, 50) ? nav::ladder : nav::Tile{3}}, pick(random, 1, 50),
            pick(random, 10, 60));
    }
    if (!with_edits) return;
    add(Edit{some(1), nav::wall}, 3, 9);
    add(Edit{some(1), nav::ground}, 4, 9);
}

}  // namespace throng::colony
