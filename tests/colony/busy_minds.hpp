// Minds for the busy colony, which do all that minds can, in any order.
#pragma once

#include "throng/minds/action.hpp"
#include "world.hpp"

namespace throng::colony {

inline minds::Action act_on_whim(minds::Self& self) {
    constexpr std::array<const char*, 5> plain_calls{"claim", "work", "release", "wander", "flee"};
    for (int left = pick(self.random(), 1, 6); left > 0; --left) {
        const int number = pick(self.random(), 0, 20);
        switch (pick(self.random(), 0, 9)) {
            case 0:
                co_await self.call("claim", "stuff", 1 + number % 3);
                break;
            case 1:
                co_await self.call("use", number);
                break;
            case 2:
                co_await self.call("work", number);
                break;
            case 3:
                co_await self.call("send", number, "hello");
                break;
            case 4:
                co_await self.call("receive", number);
                break;
            case 5:
                co_await self.call("remember", "urge", 3 * number);
                break;
            case 6:
                co_await self.call("distance", number, 2);
                break;
            default:
                co_await self.call(any_of(self.random(), plain_calls));
        }
    }
    co_return chance(self.random(), 70);
}

inline Behaviour busy_behaviour(std::uint64_t seed) {
    const Step whim{steps::Run{minds::make_program("whim", act_on_whim)}};
    const Step work{steps::Work{}};
    const Node player{
        .name = "player",
        .children = {
            {.name = "urge", .priority = 60, .memory = "urge", .cooldown = 40, .steps = {whim}},
            {.name = "read",
             .priority = 30,
             .when = When::has_mail,
             .cooldown = 50,
             .steps = {whim}},
            {.name = "work", .priority = 20, .steps = {work}},
            {.name = "play", .priority = 1, .retry = 5, .steps = {whim, {steps::Wander{3}}}}}};
    const Node rover{.name = "rover",
                     .children = {{.name = "commute",
                                   .priority = 9,
                                   .retry = 9,
                                   .steps = {{steps::Wander{2}}, work, {steps::Wait{2}}, work}},
                                  {.name = "play", .priority = 5, .retry = 5, .steps = {whim}}}};
    return {
        .needs = {{.name = "hunger", .ticks = 300, .start = 100, .use = {{"log", 1}}, .takes = 5},
                  {.name = "rest", .ticks = 500, .start = 100, .use = {{"bench", 1}}, .takes = 9}},
        .trees = {player, rover},
        .thoughts = seed % 3 == 0 ? 3U : 0U,
        .scripts = {.budget = {seed % 5 == 0 ? 10 : 5000}, .slice = 20}};
}

inline LoadOptions with_whims() {
    return {
        .programs = [](std::string_view name) { return minds::make_program(name, act_on_whim); },
        .step_events = true};
}

inline void give_mind(Workers& workers, Random& random) {
    constexpr std::array<const char*, 4> trees{"", "", "player", "rover"};
    workers.tree = any_of(random, trees);
    if (chance(random, 60)) workers.needs = {"hunger", "rest"};
}

inline void add_alarms(Colony& colony, Random& random, int crew) {
    const Schedule often{pick(random, 1, 50), 45};  // Compilers differ in the order of arguments.
    colony.submit(Danger{{.count = crew}, pick(random, 0, 4), 20}, often).value();
    colony.submit(Message{"3", "hello", {1}}, {60, 17}).value();
}

}  // namespace throng::colony
