#include "work/map_edits.hpp"

#include "work/assignments.hpp"
#include "work/cargo.hpp"
#include "work/work_progress.hpp"

namespace throng::colony {
namespace {

void put_aside(World& world, Slot slot, Position aside) {
    Worker& worker = world.workers[slot];
    if (is_on_assignment(worker.activity) && worker.activity != Activity::walking) {
        // It goes on where it left off, once it has found somewhere else to stand.
        stop_work(world, slot);
        recover_cargo(world, slot);
        worker.activity = Activity::walking;
        world.walkers.set_errand(slot, world.now);
    }
    world.walkers.place(slot, aside);
    world.emit.worker(EventKind::moved, slot);
    if (worker.activity == Activity::idle) seek_work(world, slot);
}

/// Runs `edit`, which changes the grid at `at`, and tells those who keep track of its areas.
template <class Edit>
std::span<const Box> reshape(World& world, Position at, Edit edit) {
    const nav::Grid& grid = world.grid;
    std::pmr::vector<AreaSize>& before = world.area_sizes;
    before.clear();
    for_each_mover(grid, [&](Mover mover) {
        Destination{at, Approach::on}.for_each_stand(grid, mover, [&](Position stand) {
            const Area area = grid.area_at(stand, mover);
            before.push_back({mover, area, grid.tiles_in(area, mover)});
        });
    });
    const std::span<const Box> changed = edit();
    for (const Box& box : changed) world.board.map_changed(box);
    std::int64_t lost = 0;
    for (const auto& [mover, area, tiles] : before) {
        lost = std::max(lost, tiles - grid.tiles_in(area, mover));
    }
    world.held_walls.count_lost_tiles(lost);
    return changed;
}

void alert_held_walls(HeldWalls& held_walls, std::span<const Box> changed) {
    for (const Box& box : changed) held_walls.connections_changed(box);
}

void change_tile(World& world, Position at, nav::Tile tile) {
    const auto changed = reshape(world, at, [&] { return world.grid.set(at, tile).value(); });
    if (world.held_walls.empty()) return;
    // A wall that splits nothing can free a held one only by taking its trapped job's stand, or its
    // tile.
    if (tile.is_open() || changed.size() > 1 || world.ground.will_be_reshaped(at)) {
        alert_held_walls(world.held_walls, changed);
        const Box near{at - world.reach, at + world.reach};
        for (const nav::Link& link : world.grid.links()) {
            if (!near.contains(link.from) && !near.contains(link.to)) continue;
            alert_held_walls(world.held_walls,
                             std::array{Box{link.from, link.from}, Box{link.to, link.to}});
        }
    }
    world.ground.for_each_job_around(at, [&](Slot job) { world.held_walls.job_disturbed(job); });
}

/// Fills `world.bystanders`, sorted, with the workers that an edit at `at` has left without
/// footing.
void find_displaced(World& world, Position at) {
    world.nearby_workers.clear();
    const Box near{at - world.reach + Position{1, 1}, at + Position{0, 0, world.reach.z}};
    world.walkers.for_each_in_chunks(near, [&](Slot worker) {
        const Walker& walker = world.walkers[worker];
        if (near.contains(walker.at) && !world.grid.is_open(walker.at, walker.mover)) {
            world.nearby_workers.push_back(worker);
        }
    });
    std::ranges::sort(world.nearby_workers);
}

void move_items(World& world, Position from, Position to) {
    for (Slot worker = 0; (worker = find_deliverer(world, from, std::nullopt)) != no_slot;) {
        drop_assignment(world, worker, Cause::items_changed);
        seek_work(world, worker);
    }
    world.ground.move_all(from, to);
}

}  // namespace

Result<> set_tile(World& world, Position at, nav::Tile tile, std::optional<Position> aside) {
    const nav::Grid& grid = world.grid;
    const nav::Tile old = grid.tile(at);
    if (old == tile) return {};
    change_tile(world, at, tile);

    find_displaced(world, at);
    const bool buries_items =
        !tile.is_open() && (world.ground.has_items(at) || !world.nearby_workers.empty() ||
                            find_deliverer(world, at, std::nullopt) != no_slot);
    if (buries_items) aside = place_for_items(grid, aside.value_or(at));
    const auto is_stranded = [&](Slot w) { return grid.open_tiles(world.walkers[w].mover) == 0; };
    if ((buries_items && !aside) || std::ranges::any_of(world.nearby_workers, is_stranded)) {
        change_tile(world, at, old);
        return Error{ErrorCode::invalid_argument,
                     to_string(at) + " stays as it is: what is on it has nowhere to go"};
    }

    if (Event* event = world.events.add(EventKind::tile, at)) event->tile = tile;
    if (world.changes.is_on) world.changes.tiles.push_back(at);
    for (const Slot slot : world.nearby_workers) {
        const Walker& walker = world.walkers[slot];
        put_aside(world, slot, place_for_worker(grid, walker.at, walker.mover).value_or(at));
    }
    if (buries_items) move_items(world, at, *aside);
    for (const Position p : {at, at + Position{0, 0, 1}}) {
        if (grid.is_voxel() && grid.tile(p).is_open()) world.ground.move_all(p, settle(grid, p));
    }
    return {};
}

void add_link(World& world, const nav::Link& link) {
    world.changes.links = true;
    alert_held_walls(world.held_walls,
                     reshape(world, link.from, [&] { return world.grid.link(link).value(); }));
    if (Event* event = world.events.add(EventKind::link_added, link.to)) {
        event->from = link.from;
        event->quantity = link.cost;
        event->one_way = link.one_way;
        event->movers = link.movers;
    }
}

bool remove_link(World& world, Position a, Position b) {
    world.changes.links = true;
    const auto changed = reshape(world, a, [&] {
        const Result<std::span<const Box>> boxes = world.grid.unlink(a, b);
        return boxes ? *boxes : std::span<const Box>{};
    });
    alert_held_walls(world.held_walls, changed);
    if (changed.empty()) return false;
    if (Event* event = world.events.add(EventKind::link_removed, b)) event->from = a;
    return true;
}

}  // namespace throng::colony
