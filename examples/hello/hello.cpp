#include <iostream>

#include "throng/colony/colony.hpp"
#include "throng/tasks/scheduler.hpp"

int main() {
    using namespace throng::colony;

    throng::Scheduler scheduler;  // One thread a core.
    Colony colony = Colony::create({.map = {.size = {64, 64}}, .executor = &scheduler}).value();

    colony.submit(Workers{.where = {.count = 20}, .does = {"gather", "haul"}}).value();
    colony.submit(Jobs{.where = {.count = 50}, .type = "gather", .makes = {{"berry", 2}}}).value();
    colony.submit(Stockpile{.where = {.area = {{30, 30, 4, 4}}}}).value();

    while (colony.now() < 3600) colony.tick();  // A minute of game time.

    const Report report = colony.report();
    std::cout << report.totals.jobs_done << " jobs done, ";
    std::cout << report.stocks[0].stored << " berries stored\n";
}
