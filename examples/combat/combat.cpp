// state by itself: a blow whose outcome is known at once, though the enemy has a queue of its own.
#include <chrono>
#include <iostream>
#include <string>

#include "throng/state/agent.hpp"
#include "throng/tasks/scheduler.hpp"

namespace {

using namespace throng;
using namespace std::chrono_literals;

struct Fighter {
    int health = 0;
    int strength = 0;
    int parries = 0;
    bool is_vengeful = false;
};

const char* strike(Fighter& attacker, Fighter& defender) {
    if (defender.parries > 0) {
        --defender.parries;
        return "parried";
    }
    defender.health -= attacker.strength;
    if (defender.health <= 0) return "died";
    if (!defender.is_vengeful) {
        defender.is_vengeful = true;
        return "was hurt";
    }
    attacker.health -= defender.strength;
    return "struck back";
}

}  // namespace

int main() {
    Scheduler scheduler;
    state::Store store({.scheduler = &scheduler});
    const state::Ref<Fighter> hero(store, {.health = 20, .strength = 4});
    const state::Agent<Fighter> troll(store, {.health = 11, .strength = 6, .parries = 1});
    const state::Agent<std::string> ballad(store, "");

    troll.watch([&](const Fighter& before, const Fighter& after) {
        if (before.health > 0 && after.health <= 0) {
            ballad.send([](std::string& song) { song += "The troll is slain."; }).value();
        }
    });
    troll.send([](Fighter& self) { self.health -= 1; }).value();  // Poison, whenever it gets to it.

    for (int round = 0; round < 4; ++round) {
        const Result<const char*> outcome = state::transact(hero, troll, strike);
        std::cout << "the troll " << outcome.value() << '\n';
    }

    troll.await(10s).value();
    ballad.await(10s).value();
    state::Instant now(store);
    std::cout << now(ballad) << ' ' << now(hero).health << " to " << now(troll).health << '\n';
}
