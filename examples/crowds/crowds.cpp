// nav for many movers: paths within a budget, a hunter, and a field that leads to the exits.
#include <array>
#include <iostream>

#include "throng/nav/flow_field.hpp"
#include "throng/nav/path_service.hpp"
#include "throng/nav/pursuit.hpp"
#include "throng/tasks/scheduler.hpp"

int main() {
    using namespace throng;

    Scheduler scheduler;
    nav::Grid grid = nav::Grid::create({.size = {20, 10}}).value();

    nav::PathService service(grid, {.executor = &scheduler, .expansions_a_step = 20'000});
    const nav::PathTicket ticket = service.request({.from = {0, 0}, .to = {19, 0}}).value();
    while (service.pending() > 0) service.step();
    std::cout << service.path(ticket)->tiles.size() << " tiles";
    grid.set({10, 0}, nav::wall).value();
    service.map_changed({10, 0});
    for (const nav::PathEvent& event : service.step()) {
        if (event.kind == nav::PathEventKind::invalidated) std::cout << ", until a wall went up\n";
    }

    const Position hunter{5, 5};
    const Position prey{15, 5};
    nav::Pathfinder finder(grid);
    nav::Pursuit pursuit(grid, {.beside = true});
    const nav::Chase chase = pursuit.step(finder, hunter, prey).value();
    std::cout << "the hunter steps to " << to_string(chase.next) << '\n';

    const std::array<Position, 2> exits{{{0, 5}, {19, 5}}};
    nav::FlowField field(grid);
    field.build({.goals = exits}).value();
    grid.set({2, 5}, nav::wall).value();
    field.repair();
    const Position next = field.next(hunter).value_or(hunter);
    std::cout << "or flees to " << to_string(next) << '\n';
}
