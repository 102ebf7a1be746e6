// A priority tree, a block script and a coroutine, in a game that has its own world.
#include "throng/minds/minds.hpp"

#include <cstdio>

#include "throng/minds/action.hpp"
#include "throng/minds/runner.hpp"
#include "throng/minds/script.hpp"

using namespace throng::minds;

namespace {

enum Key : std::uint32_t { eat, work };

void choose() {
    Tick now = 0;
    Tick fed_at = 0;
    const auto hunger = [&](Who) -> Rating {
        const Tick until_hungry = fed_at + 25 - now;
        return until_hungry > 0 ? Rating(0, until_hungry) : Rating(80);  // It sleeps until then.
    };
    const Node villager{
        .children = {{.name = "eat", .priority = 80, .rate = hunger, .steps = {{"chew", eat}}},
                     {.name = "work", .priority = 20, .steps = {{"toil", work}}}}};
    Minds minds;
    minds.set(0, Tree::create(villager).value()).value();

    for (; now < 40; ++now) {
        if (now == 30) {
            fed_at = now;
            minds.end_step(0, Ending::done);
        }
        for (const Change& change : minds.step()) {
            std::printf("at %d: %s%s\n", static_cast<int>(now), change.step == eat ? "eat" : "work",
                        change.preempted ? ", after cleaning up" : "");
        }
    }
}

Action look_out(Self& self) {
    co_await self.wait(3);
    co_return (co_await self.call("look")).succeeded();
}

void run_scripts() {
    int rounds = 0;
    int looks = 0;
    const Graph graph{.start = "twice",
                      .blocks = {{"twice", Block::Loop{.body = "round", .times = 2}},
                                 {"round", Block::Call{"walk_to", {12, 3}}}}};
    const auto patrol = Script::create("patrol", graph).value();
    const auto sentry = make_program("sentry", look_out);

    Runner runner = Runner::create({.functions = {{"walk_to"}, {"look"}}}).value();
    runner.start(0, *patrol).value();
    runner.start(1, *sentry).value();
    for (int frame = 0; frame < 10; ++frame) {
        for (const Outcome& outcome : runner.run()) {
            if (outcome.kind != Outcome::Kind::asks) continue;
            ++(outcome.function == 0 ? rounds : looks);
            runner.answer(outcome.who, {true});  // Or frames later, when it is done.
        }
    }
    std::printf("%d rounds, %d look\n", rounds, looks);
}

}  // namespace

int main() {
    choose();
    run_scripts();
}
