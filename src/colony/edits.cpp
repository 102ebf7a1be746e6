#include "edits.hpp"

#include "cargo.hpp"
#include "labour.hpp"

namespace throng::colony {
namespace {

std::optional<Position> nearest_on_level(const nav::Grid& grid, Position centre, Position except) {
    const nav::Size size = grid.size();
    std::optional<std::tuple<std::int64_t, std::int64_t, Position>> best;
    const auto consider = [&](int dx, int dy) {
        const Position tile = centre + Position{dx, dy};
        if (tile == except || !grid.is_open(tile)) return;
        const std::tuple candidate(std::int64_t{dx} * dx + std::int64_t{dy} * dy,
                                   -grid.tiles_in(grid.area_at(tile)), tile);
        if (!best || candidate < *best) best = candidate;
    };
    consider(0, 0);
    for (int ring = 1; ring < std::max(size.width, size.height); ++ring) {
        if (best && std::int64_t{ring} * ring > std::get<0>(*best)) break;
        for (int dx = std::max(-ring, -centre.x); dx <= std::min(ring, size.width - 1 - centre.x);
             ++dx) {
            if (ring >= size.height) break;
            consider(dx, -ring);
            consider(dx, ring);
        }
        for (int dy = std::max(-ring, -centre.y); dy <= std::min(ring, size.height - 1 - centre.y);
             ++dy) {
            if (ring >= size.width) break;
            consider(-ring, dy);
            consider(ring, dy);
        }
    }
    return best ? std::optional(std::get<2>(*best)) : std::nullopt;
}

void put_aside(World& world, Slot slot, Position aside) {
    Worker& worker = world.workers[slot];
    if (worker.activity == Activity::working || worker.activity == Activity::waiting) {
        // It goes on where it left off, once it has found somewhere else to stand.
        if (worker.activity == Activity::working) {
            worker.work_left = std::exchange(worker.until, 0) - world.now;
        }
        recover_cargo(world, slot);
        worker.activity = Activity::walking;
        world.walkers.set_errand(slot, world.now);
    }
    world.walkers.place(slot, aside);
    world.emit(EventKind::moved, aside, slot);
    if (worker.activity == Activity::idle) seek_work(world, slot);
}

void clear_tile(World& world, Position at, Position aside) {
    world.bystanders.clear();
    world.walkers.for_each_in_chunk(at, [&](Slot worker) {
        if (world.walkers[worker].at == at) world.bystanders.push_back(worker);
    });
    std::ranges::sort(world.bystanders);
    for (const Slot worker : world.bystanders) put_aside(world, worker, aside);
    for (Slot worker = 0; (worker = find_deliverer(world, at, std::nullopt)) != no_slot;) {
        stand_down(world, worker);
        seek_work(world, worker);
    }
    world.ground.move_items(at, aside);
}

}  // namespace

std::optional<Position> nearest_open_tile(const nav::Grid& grid, Position at) {
    for (int levels_away = 0; levels_away < grid.size().levels; ++levels_away) {
        for (const int z : {at.z - levels_away, at.z + levels_away}) {
            if (z < 0 || z >= grid.size().levels) continue;
            if (const auto tile = nearest_on_level(grid, {at.x, at.y, z}, at)) return tile;
        }
    }
    return std::nullopt;
}

bool is_occupied(const World& world, Position at) {
    bool occupied =
        world.ground.has_items(at) || find_deliverer(world, at, std::nullopt) != no_slot;
    world.walkers.for_each_in_chunk(
        at, [&](Slot worker) { occupied = occupied || world.walkers[worker].at == at; });
    return occupied;
}

void set_tile(World& world, Position at, nav::Tile tile, Position aside) {
    if (world.grid.tile(at) == tile) return;
    const Area area = world.grid.area_at(at);
    const std::int64_t size = world.grid.tiles_in(area);
    const std::span<const Box> changed = world.grid.set(at, tile).value();
    for (const Box& box : changed) world.board.map_changed(box);

    // A wall that splits nothing can free a held one only by taking its victim's stand, or its
    // tile.
    world.held_walls.count_lost_tiles(std::max<std::int64_t>(size - world.grid.tiles_in(area), 0));
    if (tile.is_open() || changed.size() > 1 || world.ground.will_be_reshaped(at)) {
        for (const Box& box : changed) world.held_walls.connections_changed(box);
    }
    world.ground.for_each_job_around(at, [&](Slot job) { world.held_walls.job_disturbed(job); });
    world.events.push_back({.tick = world.now, .at = at, .kind = EventKind::tile, .tile = tile});
    if (!tile.is_open()) clear_tile(world, at, aside);
}

}  // namespace throng::colony
