// A modder's script goes wrong, and is mended while the colony runs.
#include <cstdio>

#include "throng/colony/colony.hpp"
#include "throng/lua/scripts.hpp"

using namespace throng;
using namespace throng::colony;

int main() {
    lua::Scripts scripts;
    scripts.load("guard.lua", "walk_to(7)").value();
    const Step patrol{steps::Run{scripts.program("guard.lua").value()}};

    ColonyOptions options{.map = {.size = {16, 16}}};
    options.behaviour.trees = {{.name = "guard", .priority = 10, .steps = {patrol}}};
    Colony colony = Colony::create(options).value();
    colony.submit(Workers{.tree = "guard"}).value();

    while (colony.now() < 600) {
        colony.tick();
        for (const Notice& notice : colony.notices()) std::puts(notice.text.c_str());
        if (colony.now() == 60) scripts.load("guard.lua", "walk_to(7, 3) wait(600)").value();
    }
    std::printf("The guard is at %s\n", to_string(colony.snapshot().workers[0].at).c_str());
}
