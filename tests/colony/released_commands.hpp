// The colony and the commands behind tests/formats/queued-2.colony and commands-1.packed. The first
// is its save at tick 5, and the second each command in hexadecimal on a line. Both stay for good,
// so nothing here may change.
#pragma once

#include "throng/colony/colony.hpp"

namespace throng::colony {

inline Colony make_released_colony() {
    ColonyOptions options{
        .map = {.size = {12, 8, 2}},
        .kinds = {{"ore", {"stuff"}}, {"log", {"stuff"}}, {"axe"}, {"bench", {}, true}},
        .seed = 7};
    options.behaviour.needs = {{.name = "rest", .ticks = 200, .takes = 9}};
    options.behaviour.trees = {
        {.name = "reader",
         .children = {{.name = "read",
                       .priority = 30,
                       .when = When::has_mail,
                       .cooldown = 900,
                       .steps = {{steps::Wait{7}}}},
                      {.name = "work", .priority = 20, .steps = {{steps::Work{}}}}}}};
    return Colony::create(options).value();
}

/// Those of tick 10 are submitted against the order of their tables, in which the release ran them.
inline std::vector<std::pair<Command, Schedule>> released_commands() {
    const auto on = [](int x, int y, int z = 0) { return Placement{.at = Position{x, y, z}}; };
    const Placement west{.area = Rectangle{0, 0, 3, 8}};
    return {
        {Zone{"home", {{0, 0, 12, 4}, {0, 4, 6, 4}}, 0}, {}},
        {Items{on(5, 1), "bench"}, {}},
        {Stockpile{{.area = Rectangle{0, 6, 2, 2}, .level = 1}}, {}},
        {Jobs{.where = on(1, 1, 1), .name = "upstairs", .type = "sweep"}, {}},
        {Jobs{.where = {.count = 3}, .type = "sweep", .work = 4, .needs = {{"stuff", 1}}}, {1, 90}},
        {RemoveStockpiles{west}, {10}},
        {Message{"bo", "hello", {1, -2}}, {10, 50}},
        {Danger{on(9, 6), 2, 30}, {10}},
        {Use{"cy", {{"bench", 1}, {"stuff", 1}}, 6}, {10}},
        {Force{"forge", "ada"}, {10}},
        {SetPriority{"forge", 3}, {10}},
        {Retrain{"cy", {"haul", "sweep"}, {1, 1}, {{"sweep", 2}}, "home", 9}, {10}},
        {Forbid{on(8, 2), "stuff"}, {10}},
        {MoveItems{{7, 2}, {8, 2}, "log", 2}, {10}},
        {MoveItems{{7, 3}, {4, 2}, "axe"}, {10}},
        {RemoveItems{on(7, 2), "log", 1}, {10, 40}},
        {RemoveWorker{"dee"}, {10}},
        {Interrupt{"ada", 3}, {10}},
        {Cancel{.where = west}, {10}},
        {Cancel{"never"}, {10}},
        {Jobs{.where = on(9, 1), .name = "never", .type = "smith"}, {10}},
        {Jobs{.where = on(6, 5),
              .type = "smith",
              .work = 8,
              .becomes = nav::wall,
              .after = {"forge"},
              .min_workers = 1,
              .max_workers = 2},
         {10}},
        {Jobs{.where = on(5, 1),
              .name = "forge",
              .type = "smith",
              .work = 9,
              .needs = {{"stuff", 2}},
              .makes = {{"bar", 1}},
              .keep = 2,
              .tools = {{"axe", 1}},
              .mix = false,
              .skill = 1,
              .station = "bench"},
         {10}},
        {Workers{.where = on(4, 4),
                 .name = "ada",
                 .does = {"smith"},
                 .ticks_per_tile = 2,
                 .carry = 1,
                 .skills = {{"smith", 4}}},
         {10}},
        {Workers{.where = on(9, 6),
                 .name = "bo",
                 .does = {"sweep"},
                 .ticks_per_tile = 3,
                 .tree = "reader",
                 .needs = {"rest"}},
         {10}},
        {Workers{.where = on(3, 3), .name = "cy", .ticks_per_tile = 2}, {10}},
        {Workers{.where = on(3, 4), .name = "dee"}, {10}},
        {Items{on(7, 3), "axe"}, {10}},
        {Items{on(7, 2), "log", 9}, {10, 40}},
        {Items{on(2, 2), "ore", 5, true}, {10}},
        {Stockpile{{.area = Rectangle{2, 0, 3, 1}}, {"stuff", "axe"}, 4, 2}, {10}},
        {Preference{"sweep", jobs::Prefer::furthest, Position{1, 1}}, {10}},
        {Zone{"home", {{0, 0, 9, 8}}}, {10}},
        {AddLink{{{4, 0, 0}, {4, 0, 1}, 2}}, {10}},
        {RemoveLink{{4, 0, 0}, {4, 0, 1}}, {10}},
        {Edit{on(7, 5), nav::Tile{3}}, {10}},
    };
}

}  // namespace throng::colony
