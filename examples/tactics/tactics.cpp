// nav for a battle: a road, an archer, ground to keep off, a retreat, a save, and hexagons.
#include <iostream>

#include "throng/nav/layout.hpp"
#include "throng/nav/pursuit.hpp"

int main() {
    using namespace throng;

    nav::Grid grid = nav::Grid::create({.size = {20, 10}}).value();
    nav::Pathfinder finder(grid);
    for (int x = 0; x < 20; ++x) grid.set({x, 9}, nav::road).value();
    grid.set({0, 0}, {.cost = 2, .discount = 50}).value();  // Sand, at 1.5.
    std::cout << "by the road: " << finder.find({{0, 9}, {19, 9}})->length() << '\n';

    const Position archer{6, 4};
    const Position enemy{10, 4};
    grid.set({9, 4}, nav::wall).value();
    const nav::Path to_shoot = finder.find({.from = archer, .to = enemy, .range = 5}).value();
    std::cout << "the archer shoots from " << to_string(to_shoot.tiles.back()) << '\n';

    nav::CostOverlay danger(grid);
    danger.add({{0, 0}, {5, 4}}, 400).value();  // Each tile counts as four more steps.
    const nav::PathQuery retreat{
        .from = archer, .to = enemy, .range = 7, .away = true, .costs = &danger};
    std::cout << "or flees to " << to_string(finder.find(retreat)->tiles.back()) << '\n';

    const nav::Pursuit pursuit(grid, {.range = 5, .costs = &danger});
    const std::string saved_map = grid.save();
    const std::string saved_danger = danger.save();
    const std::string saved_pursuit = pursuit.save();

    const nav::Grid loaded = nav::Grid::load(saved_map).value();
    const nav::CostOverlay costs = nav::CostOverlay::load(loaded, saved_danger).value();
    nav::Pursuit hunter = nav::Pursuit::load(loaded, saved_pursuit, &costs).value();
    nav::Pathfinder loaded_finder(loaded);
    std::cout << "loaded, it steps to "
              << to_string(hunter.step(loaded_finder, archer, enemy)->next) << '\n';

    const nav::Layout layout{.cells = {12, 8}, .stagger = nav::Stagger::odd_rows, .is_hex = true};
    const std::vector<nav::Tile> tiles = layout.tiles_of({}).value();
    const nav::GridOptions map{layout.grid_size(), tiles, layout.neighbours()};
    const nav::Grid hexagons = nav::Grid::create(map).value();
    nav::Pathfinder scout(hexagons);
    const nav::Path path = scout.find({layout.to_grid({0, 0}), layout.to_grid({11, 7})}).value();
    const Position first_cell = layout.to_cell(path.tiles[1]);
    std::cout << path.length() << " hexagons, by way of " << to_string(first_cell) << '\n';
}
