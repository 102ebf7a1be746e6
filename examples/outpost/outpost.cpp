// jobs and tasks in a game on EnTT, with its own graph for navigation. game.hpp is the part to
// copy.
//
//     forest -- camp -- mill -- bank ~bridge~ far bank -- orchard
#include <array>
#include <iostream>

#include "game.hpp"
#include "throng/tasks/scheduler.hpp"

namespace {

using namespace throng::jobs;
using throng::Position;

constexpr Position forest{0, 0};
constexpr Position camp{10, 0};
constexpr Position mill{20, 5};
constexpr Position bank{30, 5};
constexpr Position far_bank{34, 5};
constexpr Position orchard{44, 0};

constexpr JobType chop{0};
constexpr JobType saw{1};
constexpr JobType build{2};
constexpr JobType pick{3};

constexpr Kind timber{0};
constexpr Kind plank{1};
constexpr Kind apple{2};
constexpr Kind axe{3};
constexpr Kind sawbench{4};
constexpr Kind table{5};

/// Returns the job of mending the bridge.
entt::entity found_outpost(outpost::Game& game) {
    game.set_road(forest, camp, true);
    game.set_road(camp, mill, true);
    game.set_road(mill, bank, true);
    game.set_road(far_bank, orchard, true);
    for (int i = 0; i < 3; ++i) {
        game.board.set_site(outpost::id_of<SiteId>(game.registry.create()), {.at = camp}).value();
    }
    game.create({.at = camp, .kind = table, .fixed = true});
    const entt::entity bench = game.create({.at = mill, .kind = sawbench, .fixed = true});

    for (int i = 0; i < 4; ++i) {
        game.post({.type = chop,
                   .at = forest,
                   .needs = std::array{Need{.kind = axe, .tool = true}},
                   .makes = std::array{Amount{timber, 2}}},
                  5);
    }
    game.post({.type = saw,
               .at = mill,
               .needs = std::array{Need{timber}},
               .makes = std::array{Amount{plank, 2}},
               .keep = 2,
               .station = outpost::id_of<StackId>(bench)},
              3);
    game.post({.type = pick, .at = orchard, .makes = std::array{Amount{apple, 6}}}, 4);
    return game.post(
        {.type = build, .at = bank, .needs = std::array{Need{plank, 8}}, .min_workers = 2}, 20);
}

}  // namespace

int main() {
    throng::Scheduler scheduler;
    outpost::Game game(scheduler);
    const entt::entity bridge = found_outpost(game);
    const entt::entity the_axe = game.create({mill, axe});
    const std::array does{build, saw, chop, pick, JobType::haul};
    std::array<entt::entity, 4> villagers{};
    for (entt::entity& villager : villagers) villager = game.hire({camp, does, 3});

    bool has_bridge = false;
    bool has_eaten = false;
    for (int tick = 0; tick < 400; ++tick) {
        if (tick == 1) {  // Its claim moves with it.
            game.registry.patch<outpost::Pile>(the_axe,
                                               [](outpost::Pile& pile) { pile.at = bank; });
        }
        if (tick == 8) game.kill(villagers[0]);  // With the axe in its hands.
        if (!has_bridge && !game.registry.valid(bridge)) {
            game.set_road(bank, far_bank, has_bridge = true);
            std::cout << "the bridge is mended\n";
        }
        has_eaten =
            has_eaten || game.send_to_use(villagers[1], std::array{Need{apple}, Need{table}});
        game.tick();
        if (!game.agrees_with_board()) return 1;
    }
    std::cout << game.total(timber) << " timber, " << game.total(plank) << " planks, ";
    std::cout << game.total(apple) << " apples, " << game.total(axe) << " axe\n";
    std::cout << to_string(game.board.explain(outpost::id_of<WorkerId>(villagers[1])).value())
              << '\n';
}
