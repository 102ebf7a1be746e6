#include "field.hpp"

namespace hunter_killer {
namespace {

nav::Grid grid_of(const Arena& arena) {
    std::vector<nav::Tile> tiles(arena.cells.size());
    std::ranges::transform(arena.cells, tiles.begin(),
                           [](Cell cell) { return is_solid(cell) ? nav::wall : nav::ground; });
    return nav::Grid::create({.size = arena.size, .tiles = tiles}).value();
}

}  // namespace

Field::Field(const Arena& arena) : grid_(grid_of(arena)), first_body_(arena.cells.size(), nobody) {
    for (std::uint32_t index = 0; const Cell cell : arena.cells) cells_.edit(index++) = cell;
}

void Field::set(Position at, Cell cell) {
    cells_.edit(grid_.size().index_of(at)) = cell;
    if (is_solid(cell) == grid_.is_open(at))
        grid_.set(at, is_solid(cell) ? nav::wall : nav::ground).value();
}

void Field::damage(Position at) {
    if (!grid_.size().contains(at)) return;
    const Cell cell = *cells_.find(grid_.size().index_of(at));
    if (cell == Cell::tree) set(at, Cell::bare_tree);
    if (cell == Cell::bare_tree) set(at, Cell::stump);
}

bool Field::plant(Position at) {
    bool is_free = grid_.is_open(at);
    for_each_near(centre_of(at), [&](std::size_t /*tank*/, Vec tank_at) {
        const Vec gap = tank_at - centre_of(at);
        is_free = is_free && std::max(std::abs(gap.x), std::abs(gap.y)) > 0.51F + half_width;
    });
    if (is_free) set(at, Cell::tree);
    return is_free;
}

void Field::place(std::size_t count, FunctionRef<const Tank&(std::size_t)> tank) {
    const auto first_at = [&](Vec at) -> std::size_t& {
        return first_body_[grid_.size().index_of(tile_at(at))];
    };
    for (const Body& body : bodies_) first_at(body.at) = nobody;
    bodies_.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Tank& placed = tank(i);
        bodies_[i] = {placed.at,
                      placed.is_wreck() ? nobody : std::exchange(first_at(placed.at), i)};
    }
}

void Field::for_each_near(Vec at, FunctionRef<void(std::size_t, Vec)> visit) const {
    for (int i = 0; i < 9; ++i) {
        const Position tile = tile_at(at) + Position{i % 3 - 1, i / 3 - 1};
        if (!grid_.size().contains(tile)) continue;
        for (std::size_t tank = first_body_[grid_.size().index_of(tile)]; tank != nobody;
             tank = bodies_[tank].next) {
            visit(tank, bodies_[tank].at);
        }
    }
}

bool Field::has_room(Vec at) const {
    return std::ranges::all_of(
        std::array<Vec, 4>{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}},
        [&](Vec to) { return grid_.is_open(tile_at(at + to * half_width)); });
}

Vec Field::slide(std::size_t tank, Vec motion) const {
    const Vec from = bodies_[tank].at;
    for_each_near(from, [&](std::size_t other, Vec at) {
        const Vec away = at == from ? heading(static_cast<float>(tank)) * 0.01F : from - at;
        if (other != tank && length(away) < 0.98F)
            motion = motion + away * (0.5F * (0.98F - length(away)) / length(away));
    });
    motion = at_most(motion, top_speed);  // Far less than a tile, so nothing is jumped over.
    if (!has_room(from + Vec{motion.x, 0})) motion.x = 0;
    if (!has_room(from + motion)) motion.y = 0;
    return motion;
}

void Field::trace(Shell& shell) const {
    // One axis at a time, so that it cannot slip between two corners.
    for (const Vec part : {Vec{shell.velocity.x, 0}, Vec{0, shell.velocity.y}}) {
        shell.at = shell.at + part;
        if (grid_.is_open(tile_at(shell.at))) continue;
        shell.tile = tile_at(shell.at);
        return;
    }
    for_each_near(shell.at, [&](std::size_t tank, Vec at) {
        if ((tank == 0) != (shell.owner == 0) && length(at - shell.at) < 0.5F) shell.tank = tank;
    });
}

}  // namespace hunter_killer
