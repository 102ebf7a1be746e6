#include "inspect/snapshot_publisher.hpp"

#include "work/cargo.hpp"

namespace throng::colony {
namespace {

/// A row that stays the same keeps its chunk shared.
template <class Row>
void set_row(state::Table<Row>& table, Slot slot, bool exists, const Row& row) {
    if (!exists) return table.erase(slot);
    const Row* old = table.find(slot);
    if (old == nullptr || *old != row) table.edit(slot) = row;
}

/// A worker has no room for where it came from, so that is read off its last row.
void keep_step(const Snapshot::Worker& old, Tick now, Snapshot::Worker& row) {
    const Position step = row.at - old.at;
    if (old.id != row.id || std::abs(step.x) > 1 || std::abs(step.y) > 1) return;
    if (old.arrives != row.arrives) {
        row.step = {static_cast<std::int8_t>(step.x), static_cast<std::int8_t>(step.y)};
        row.step_ticks = static_cast<std::uint32_t>(row.arrives - (now - 1));
    } else if (step == Position{}) {
        row.step = old.step;
        row.step_ticks = old.step_ticks;
    }
}

template <class Row>
void copy_all(state::Table<Row>& table, std::span<const Row> rows) {
    for (auto row = static_cast<Slot>(std::max(rows.size(), table.size())); row-- > 0;)
        set_row(table, row, row < rows.size(), row < rows.size() ? rows[row] : Row{});
}

/// Adds the rows up to `count` that it lacks.
template <class Row, class Make>
void extend(state::Table<Row>& table, std::size_t count, Make make) {
    for (auto row = static_cast<Slot>(table.size()); row < count; ++row)
        table.edit(row) = make(row);
}

}  // namespace

SnapshotPublisher::SnapshotPublisher(const World& world, Memory* memory)
    : tiles_(memory),
      links_(memory),
      movers_(memory),
      workers_(memory),
      stacks_(memory),
      deliveries_(memory),
      jobs_(memory),
      stockpiles_(memory),
      kinds_(memory),
      job_types_(memory) {
    const nav::Grid& grid = world.grid;
    extend(tiles_, static_cast<std::size_t>(grid.size().tiles()),
           [&](Slot row) { return grid.tile(grid.size().position_of(row)); });
    extend(movers_, grid.movers().size(), [&](Slot row) { return grid.movers()[row]; });
    for (Slot slot = 0; slot < world.workers.extent(); ++slot) copy_worker(world, slot);
    for (Slot slot = 0; slot < world.loads.extent(); ++slot) copy_delivery(world, slot);
    for (Slot slot = 0; slot < world.ground.all_stacks().extent(); ++slot) copy_stack(world, slot);
    for (Slot slot = 0; slot < world.ground.all_jobs().extent(); ++slot) copy_job(world, slot);
    copy_all(links_, grid.links());
    copy_additions(world);
}

void SnapshotPublisher::update(World& world, std::span<const Event> events) {
    for (const Event& event : events) {
        if (event.kind == EventKind::tile)
            tiles_.edit(world.grid.size().index_of(event.at)) = event.tile;
    }
    world.workers.take_touched([&](Slot slot) { copy_worker(world, slot); });
    world.loads.take_touched([&](Slot slot) { copy_delivery(world, slot); });
    world.ground.all_stacks().take_touched([&](Slot slot) { copy_stack(world, slot); });
    world.ground.all_jobs().take_touched([&](Slot slot) { copy_job(world, slot); });
    if (std::exchange(world.links_changed, false)) copy_all(links_, world.grid.links());
    if (std::exchange(world.stockpiles_removed, false))
        copy_all(stockpiles_, world.ground.stockpiles());
    copy_additions(world);
}

Snapshot SnapshotPublisher::publish(const World& world) {
    return {world.now,           world.grid.size(),     world.grid.is_voxel(),
            tiles_.publish(),    links_.publish(),      movers_.publish(),
            workers_.publish(),  stacks_.publish(),     deliveries_.publish(),
            jobs_.publish(),     stockpiles_.publish(), kinds_.publish(),
            job_types_.publish()};
}

void SnapshotPublisher::copy_worker(const World& world, Slot slot) {
    const Worker& worker = world.workers[slot];
    Snapshot::Worker row{worker.number, world.walkers[slot].at, worker.activity,
                         world.walkers[slot].mover};
    row.arrives = world.walkers[slot].free_at;
    if (const Snapshot::Worker* old = workers_.find(slot)) keep_step(*old, world.now, row);
    // Hauling is the highest type, and so wraps to row 0.
    if (worker.profession)
        row.profession = static_cast<std::uint16_t>(static_cast<unsigned>(*worker.profession) + 1);
    for_each_load(world, worker,
                  [&](const Load& load) { row.cargo += load.left_at ? 0 : load.quantity; });
    set_row(workers_, slot, worker.number != 0, row);
}

void SnapshotPublisher::copy_stack(const World& world, Slot slot) {
    const Stack& stack = world.ground.all_stacks()[slot];
    set_row(stacks_, slot, stack.quantity != 0,
            {stack.at, static_cast<std::uint16_t>(stack.kind), stack.forbidden, stack.quantity});
}

void SnapshotPublisher::copy_delivery(const World& world, Slot slot) {
    const Load& load = world.loads[slot];
    set_row(deliveries_, slot, load.left_at.has_value(),
            {load.left_at.value_or(Position{}), static_cast<std::uint16_t>(load.kind), false,
             load.quantity});
}

void SnapshotPublisher::copy_job(const World& world, Slot slot) {
    const Job& job = world.ground.job(slot);
    set_row(jobs_, slot, job.order != no_slot, {job.at, job.worker != no_slot, job.reshapes});
}

void SnapshotPublisher::copy_additions(const World& world) {
    const std::span<const Position> stockpiles = world.ground.stockpiles();
    const Names& kinds = world.catalog.kinds();
    const Names& types = world.catalog.types();
    extend(stockpiles_, stockpiles.size(), [&](Slot row) { return stockpiles[row]; });
    extend(kinds_, kinds.size(), [&](Slot row) { return kinds[row]; });
    extend(job_types_, types.size() + 1,
           [&](Slot row) { return row == 0 ? Catalog::haul : types[row - 1]; });
}

}  // namespace throng::colony
