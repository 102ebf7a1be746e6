// Three kinds of mover at one river, and a ferry that only walkers take.
#include <array>
#include <iostream>

#include "throng/nav/pathfinder.hpp"

int main() {
    using namespace throng;

    constexpr nav::Tile water{.surface = 1};
    constexpr Mover walker{0};
    constexpr Mover swimmer{1};
    constexpr Mover dragon{2};
    const std::array<nav::MoverClass, 3> movers{{
        {.costs = {1}},
        {.costs = {1, 4}},
        {.costs = {1, 1}, .size = 3, .flies = true},
    }};
    nav::Grid grid = nav::Grid::create({.size = {20, 10}, .movers = movers}).value();
    for (int y = 0; y < 10; ++y) grid.set({10, y}, water).value();
    grid.link({.from = {9, 9}, .to = {11, 9}, .cost = 2, .movers = 1U << 0U}).value();

    nav::Pathfinder finder(grid);
    for (const Mover mover : {walker, swimmer, dragon}) {
        std::cout << finder.find({.from = {0, 0}, .to = {17, 0}, .mover = mover})->length() << '\n';
    }
}
