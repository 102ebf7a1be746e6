// Commands for a colony in which everything happens at once.
#pragma once

#include "busy_minds.hpp"
#include "world.hpp"

namespace throng::colony {

inline ColonyOptions busy_options(std::uint64_t seed) {
    ColonyOptions options{
        .kinds = {{"ore", {"stuff"}}, {"log", {"stuff"}}, {"bar"}, {"gem"}, {"bench", {}, true}},
        .seed = seed,
        .ageing = seed % 3 == 0 ? 150 : 0,
        .takeover = seed % 5 < 2 ? 3 : 0,
        .back_off = 5,
        .detour = seed % 7 < 3 ? 1 : 0,
        .step_events = true};
    if (seed % 4 == 1)
        options.biases = {{.type = "haul", .area = Rectangle{0, 0, 1, 1}, .veto = true}};
    return options;
}

inline constexpr Tick busy_pace = 3;

/// A colony that has once had 4,096 workers ticks as a large one, and is quick to test without
/// them. They leave in an order that deals their slots out to later workers from four groups in
/// turn, so that even a few run their errands on several threads.
inline void make_large(Colony& colony) {
    const auto guest = [](int i) { return "guest" + std::to_string(i); };
    for (int i = 0; i < 4096; ++i) {
        colony.submit(Workers{.name = guest(i), .does = {"nothing"}}).value();
    }
    for (int i = 0; i < 4096; ++i) {
        colony.submit(RemoveWorker{guest(i % 4 * 1024 + i / 4)}, {1}).value();
    }
    while (colony.now() < 2) colony.tick();
}

/// Teams, tools, stations, zones, and orders for the workers and jobs named "0" to "7".
inline void add_directions(Colony& colony, Random& random, int crew) {
    const auto add = [&](const Command& command, Tick every = 0) {
        colony.submit(command, {every == 0 ? 0 : pick(random, 1, 60), every}).value();
    };
    const nav::Size map = colony.grid().size();
    const auto anywhere = [&] {
        return map.position_of(random.below(static_cast<std::uint32_t>(map.tiles())));
    };
    const Placement some{.count = crew};
    const Rectangle west{0, 0, (map.width + 1) / 2, map.height};
    add(Zone{"home", {west}}, 90);
    add(Zone{"home", {{0, 0, map.width, (map.height + 1) / 2}}}, 70);
    add(Workers{.where = some,
                .does = {"build", "haul"},
                .ticks_per_tile = busy_pace,
                .ranks = {0, 0},
                .zone = "home",
                .range = 12});
    add(Preference{"craft", static_cast<jobs::Prefer>(random.below(3))});
    add(Jobs{.where = some,
             .type = "build",
             .work = 30,
             .needs = {{"stuff", 2}},
             .becomes = nav::wall,
             .mix = false,
             .max_workers = 3},
        97);
    add(Jobs{.where = some,
             .type = "mine",
             .work = Tick{20} * pick(random, 0, 1),
             .tools = {{"log", 1}},
             .min_workers = 2},
        83);
    add(Forbid{{.area = west}, "log"}, 111);
    add(Forbid{{}, "", false}, 23);
    add(Cancel{.where = {.area = Rectangle{0, 0, map.width, (map.height + 7) / 8}}}, 131);
    add(RemoveStockpiles{{.area = Rectangle{0, 0, (map.width + 3) / 4, map.height}}}, 173);
    for (int i = 0; i < 8; ++i) {
        const std::string name = std::to_string(i);
        const Position bench = anywhere();
        add(Items{{bench}, "bench"});
        add(Jobs{.where = {bench}, .type = "craft", .work = 10, .station = "bench"}, 150);
        add(Items{{bench}, "log", 3}, 60);
        add(MoveItems{bench, anywhere(), i == 0 ? "bench" : "log", 2}, 13);
        add(Use{name, {{"bench", 1}, {"stuff", 1}}, 10}, pick(random, 60, 200));
        const Force order{name, std::to_string(pick(random, 0, 7))};
        add(order, pick(random, 60, 200));
        add(Retrain{name, {"haul", "build", "chain"}}, 300);
    }
}

/// `crew` is about a tenth of the number of workers. Edits come only if `with_edits`. `with_minds`
/// needs `busy_behaviour`.
inline void make_busy(Colony& colony, Random& random, int crew, bool with_edits,
                      bool with_minds = false) {
    if (with_minds) add_alarms(colony, random, crew);
    const auto add = [&](Command command, Tick tick = 0, Tick every = 0) {
        if (auto* workers = std::get_if<Workers>(&command); workers != nullptr && with_minds)
            give_mind(*workers, random);
        colony.submit(command, {tick, every}).value();
    };
    // Compilers differ on the order of arguments, so no call has two that draw numbers.
    const auto repeat = [&](const Command& command) {
        colony.submit(command, {pick(random, 1, 50), pick(random, 10, 60)}).value();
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
    for (std::uint8_t mover = 1; mover < colony.grid().movers().size(); ++mover) {
        add(Workers{some(2), "", {"haul", "build", "craft"}, busy_pace, 2, Mover{mover}});
        add(Workers{some(1), "", {"mine", "gather"}, busy_pace, 2, Mover{mover}});
    }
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
        const Workers worker{anywhere(), name, {"chain", "build", "haul"}, busy_pace, 1};
        add(worker, pick(random, 0, 50));
        const Schedule breaks{pick(random, 50, 100), pick(random, 20, 90)};
        add(Interrupt{name, pick(random, 0, 30)}, breaks.tick, breaks.every);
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
        repeat(Edit{gate, nav::wall});
        repeat(Edit{gate, chance(random, 50) ? nav::ladder : nav::Tile{3}});
    }
    if (chance(random, 70)) add_directions(colony, random, crew);
    if (!with_edits) return;
    for (const nav::Link& link : colony.grid().links().first(colony.grid().links().size() / 2)) {
        repeat(RemoveLink{link.from, link.to});
        repeat(AddLink{link});
    }
    if (colony.grid().movers().size() > 1) add(Edit{anywhere(), {.surface = 1}}, 2, 31);
    add(Edit{some(1), nav::wall}, 3, 9);
    add(Edit{some(1), nav::ground}, 4, 9);
}

}  // namespace throng::colony
