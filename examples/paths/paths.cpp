// nav by itself: a wall goes up, and a unit gets as near to its goal as it can.
#include <iostream>

#include "throng/nav/pathfinder.hpp"

int main() {
    using namespace throng;

    nav::Grid grid = nav::Grid::create({.size = {20, 10}}).value();
    nav::Pathfinder finder(grid);
    const nav::PathQuery trip{.from = {0, 0}, .to = {19, 9}, .closest = true};
    std::cout << "open ground: " << finder.find(trip)->tiles.size() - 1 << " steps\n";

    for (int y = 0; y < 10; ++y) grid.set({12, y}, nav::wall).value();
    if (!grid.connected(trip.from, trip.to)) {
        std::cout << "walled off: stops at " << to_string(finder.find(trip)->tiles.back()) << '\n';
    }
}
