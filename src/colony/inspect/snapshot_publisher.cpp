#include "inspect/snapshot_publisher.hpp"

#include "inspect/entity_views.hpp"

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

/// Makes the table have `count` rows, as `make(row)` gives them.
template <class Row, class Make>
void copy_all(state::Table<Row>& table, std::size_t count, Make make) {
    for (auto row = static_cast<Slot>(std::max(count, table.size())); row-- > 0;)
        set_row(table, row, row < count, row < count ? make(row) : Row{});
}

/// Adds the rows up to `count` that it lacks.
template <class Row, class Make>
void extend(state::Table<Row>& table, std::size_t count, Make make) {
    for (auto row = static_cast<Slot>(table.size()); row < count; ++row)
        table.edit(row) = make(row);
}

}  // namespace

SnapshotPublisher::SnapshotPublisher(const ColonyState& state)
    : state_(state),
      tiles_(state.memory),
      links_(state.memory),
      movers_(state.memory),
      workers_(state.memory),
      stacks_(state.memory),
      deliveries_(state.memory),
      jobs_(state.memory),
      stockpiles_(state.memory),
      kinds_(state.memory),
      job_types_(state.memory),
      cargo_(state.memory),
      stockpile_tiles_(state.memory),
      dangers_(state.memory) {
    const nav::Grid& grid = state.grid;
    const Ground& ground = state.ground;
    extend(tiles_, static_cast<std::size_t>(grid.size().tiles()),
           [&](Slot row) { return grid.tile(grid.size().position_of(row)); });
    extend(movers_, grid.movers().size(), [&](Slot row) { return grid.movers()[row]; });
    for (Slot slot = 0; slot < state.workers.extent(); ++slot) copy_worker(slot);
    for (Slot slot = 0; slot < state.workers.loads.extent(); ++slot) copy_load(slot);
    ground.for_each_stack_in(ground.everywhere(), [&](const Stack& stack) { copy_stack(stack); });
    for (Slot slot = 0; slot < state.jobs.extent(); ++slot) copy_job(slot);
    for (Slot slot = 0; slot < ground.stockpiles.tiles.extent(); ++slot) copy_stockpile_tile(slot);
    copy_links();
    copy_dangers();
    copy_names();
}

void SnapshotPublisher::update() {
    const nav::Grid& grid = state_.grid;
    for (const Position at : state_.changes.tiles)
        tiles_.edit(grid.size().index_of(at)) = grid.tile(at);
    state_.workers.touched().for_each([&](Slot slot) { copy_worker(slot); });
    state_.workers.loads.touched().for_each([&](Slot slot) { copy_load(slot); });
    for (const Stack& stack : state_.ground.changed_stacks) copy_stack(stack);
    state_.jobs.touched().for_each([&](Slot slot) { copy_job(slot); });
    state_.ground.stockpiles.tiles.touched().for_each(
        [&](Slot slot) { copy_stockpile_tile(slot); });
    if (state_.changes.links) copy_links();
    if (state_.changes.dangers) copy_dangers();
    copy_names();
}

Snapshot SnapshotPublisher::publish() {
    return {.tick = state_.now,
            .size = state_.grid.size(),
            .voxel = state_.grid.is_voxel(),
            .tiles = tiles_.publish(),
            .links = links_.publish(),
            .movers = movers_.publish(),
            .workers = workers_.publish(),
            .stacks = stacks_.publish(),
            .deliveries = deliveries_.publish(),
            .jobs = jobs_.publish(),
            .stockpiles = stockpiles_.publish(),
            .kinds = kinds_.publish(),
            .job_types = job_types_.publish(),
            .cargo = cargo_.publish(),
            .stockpile_tiles = stockpile_tiles_.publish(),
            .dangers = dangers_.publish()};
}

void SnapshotPublisher::copy_worker(Slot slot) {
    const Worker& worker = state_.workers[slot];
    const Walker& walker = state_.walkers[slot];
    const Position facing = facing_of(worker, walker);
    Snapshot::Worker row{
        .id = worker.id,
        .at = walker.at,
        .activity = worker.activity,
        .mover = walker.mover,
        .arrives = walker.free_at,
        .user = worker.user,
        .facing = {static_cast<std::int8_t>(facing.x), static_cast<std::int8_t>(facing.y)}};
    if (const Snapshot::Worker* old = workers_.find(slot)) keep_step(*old, state_.now, row);
    if (worker.profession) row.profession = public_number(*worker.profession);
    std::pair<Units, jobs::Kind> largest;
    state_.workers.for_each_load(worker, [&](const Load& load) {
        if (load.left_at) return;
        row.cargo += load.quantity;
        largest = std::max(largest, {load.quantity, load.kind});
    });
    row.cargo_kind = static_cast<std::uint16_t>(largest.second);
    set_row(workers_, slot, worker.id != 0, row);
}

void SnapshotPublisher::copy_load(Slot slot) {
    const Load& load = state_.workers.loads[slot];
    const auto kind = static_cast<std::uint16_t>(load.kind);
    Snapshot::Stack delivery{
        .at = load.left_at.value_or(Position{}), .kind = kind, .quantity = load.quantity};
    Snapshot::Cargo cargo{.kind = kind, .quantity = load.quantity};
    if (load.worker != no_slot) {
        const Worker& worker = state_.workers[load.worker];
        cargo.worker = worker.id;
        if (load.left_at && worker.job != no_slot) delivery.job = state_.jobs[worker.job].id;
    }
    set_row(deliveries_, slot, load.left_at.has_value(), delivery);
    set_row(cargo_, slot, load.worker != no_slot && !load.left_at, cargo);
}

void SnapshotPublisher::copy_stack(const Stack& stack) {
    set_row(stacks_, stack.row, stack.quantity != 0,
            {stack.at, static_cast<std::uint16_t>(stack.kind), stack.forbidden, stack.quantity,
             stack.id, stack.user});
}

void SnapshotPublisher::copy_job(Slot slot) {
    const Job& job = state_.jobs[slot];
    if (job.id == 0) return jobs_.erase(slot);
    const JobTerms& terms = state_.jobs.terms[job.terms];
    const bool is_taken = job.worker != no_slot;
    set_row(jobs_, slot, true,
            {.at = job.at,
             .taken = is_taken,
             .reshapes = job.reshapes,
             .type = public_number(terms.type),
             .rate = job.rate,
             .id = job.id,
             .user = job.user,
             .worker = is_taken ? state_.workers[job.worker].id : 0,
             .work = terms.work,
             .since = job.since,
             .done = job.done});
}

void SnapshotPublisher::copy_stockpile_tile(Slot slot) {
    const StockpileStore& store = state_.ground.stockpiles;
    const StockpileTile& tile = store.tiles[slot];
    const bool exists = tile.stockpile != no_slot;
    const StockpileRecord stockpile = exists ? store[tile.stockpile] : StockpileRecord{};
    set_row(stockpiles_, slot, exists, tile.at);
    set_row(stockpile_tiles_, slot, exists, {tile.at, stockpile.id, stockpile.user});
}

void SnapshotPublisher::copy_links() {
    const std::span<const nav::Link> links = state_.grid.links();
    copy_all(links_, links.size(), [&](Slot row) { return links[row]; });
}

void SnapshotPublisher::copy_dangers() {
    const std::span<const ActiveDanger> all = state_.dangers.all();
    copy_all(dangers_, all.size(), [&](Slot row) {
        return Snapshot::Danger{all[row].at, all[row].radius, all[row].until};
    });
}

void SnapshotPublisher::copy_names() {
    const Names& kinds = state_.catalog.kinds();
    const Names& types = state_.catalog.types();
    extend(kinds_, kinds.size(), [&](Slot row) { return kinds[row]; });
    extend(job_types_, types.size() + 1,
           [&](Slot row) { return row == 0 ? Catalog::haul : types[row - 1]; });
}

}  // namespace throng::colony
