#include "inspect/snapshot_publisher.hpp"

#include "inspect/entity_views.hpp"
#include "throng/tasks/parallel_for.hpp"

namespace throng::colony {
namespace {

/// A row that stays the same keeps its chunk shared.
template <class Row>
void set_row(state::Table<Row>& table, Slot slot, bool exists, const Row& row) {
    if (!exists) return table.erase(slot);
    const Row* old = table.find(slot);
    if (old == nullptr || *old != row) table.edit(slot) = row;
}

/// Runs stages as `detail::pipeline` does, over a set of slots.
template <class... Stages>
void for_each_changed(const ChangedSlots& changed, std::pmr::vector<Slot>& slots,
                      Stages... stages) {
    slots.clear();
    changed.for_each([&](Slot slot) { slots.push_back(slot); });
    detail::pipeline(slots.size(), [&](std::size_t i) { stages(slots[i]); }...);
}

std::array<std::int8_t, 2> small_step(Position step) {
    return {static_cast<std::int8_t>(step.x), static_cast<std::int8_t>(step.y)};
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
      memory_(SnapshotMemory::make(state.memory)),
      slots_{std::pmr::vector<Slot>(state.memory), std::pmr::vector<Slot>(state.memory),
             std::pmr::vector<Slot>(state.memory)},
      tiles_(memory_.get()),
      links_(memory_.get()),
      movers_(memory_.get()),
      workers_(memory_.get()),
      stacks_(memory_.get()),
      deliveries_(memory_.get()),
      jobs_(memory_.get()),
      stockpiles_(memory_.get()),
      kinds_(memory_.get()),
      job_types_(memory_.get()),
      cargo_(memory_.get()),
      stockpile_tiles_(memory_.get()),
      dangers_(memory_.get()) {
    const nav::Grid& grid = state.grid;
    const Ground& ground = state.ground;
    extend(tiles_, static_cast<std::size_t>(grid.size().tiles()),
           [&](Slot row) { return grid.tile(grid.size().position_of(row)); });
    extend(movers_, grid.movers().size(), [&](Slot row) { return grid.movers()[row]; });
    workers_.update([&] {
        for (Slot slot = 0; slot < state.workers.extent(); ++slot) copy_worker(slot);
    });
    cargo_.update([&] {
        deliveries_.update([&] {
            for (Slot slot = 0; slot < state.workers.loads.extent(); ++slot) copy_load(slot);
        });
    });
    stacks_.update([&] {
        ground.for_each_stack_in(ground.everywhere(),
                                 [&](const Stack& stack) { copy_stack(stack); });
    });
    jobs_.update([&] {
        for (Slot slot = 0; slot < state.jobs.extent(); ++slot) copy_job(slot);
    });
    for (Slot slot = 0; slot < ground.stockpiles.tiles.extent(); ++slot) copy_stockpile_tile(slot);
    copy_links();
    copy_dangers();
    copy_names();
}

void SnapshotPublisher::update() {
    static constexpr std::array parts{
        &SnapshotPublisher::update_workers, &SnapshotPublisher::update_the_rest,
        &SnapshotPublisher::update_loads, &SnapshotPublisher::update_stacks,
        &SnapshotPublisher::update_jobs};
    const auto update_some = [&](Batch batch) {
        for (std::size_t i = batch.begin; i < batch.end; ++i) (this->*parts.at(i))();
    };
    parallel_for(state_.executor, parts.size(), 1, update_some, "update snapshots");
}

void SnapshotPublisher::update_workers() {
    const auto prefetch = [&](Slot slot) {
        workers_.prefetch(slot);
        state_.walkers.prefetch(slot);
    };
    workers_.update([&] {
        std::pmr::vector<Slot>& stepped = slots_[0];
        stepped.clear();
        for (const SnapshotChanges::Steps& group : state_.changes.steps)
            stepped.insert(stepped.end(), group.workers.begin(), group.workers.end());
        detail::pipeline(
            stepped.size(), [&](std::size_t i) { prefetch(stepped[i]); },
            [&](std::size_t i) { copy_step(stepped[i]); });
        for_each_changed(
            state_.workers.touched(), slots_[0],
            [&](Slot slot) {
                prefetch(slot);
                state_.workers.prefetch(slot);
            },
            [&](Slot slot) { copy_worker(slot); });
    });
}

void SnapshotPublisher::update_jobs() {
    const auto prefetch = [&](Slot slot) {
        jobs_.prefetch(slot);
        state_.jobs.prefetch(slot);
    };
    jobs_.update([&] {
        for_each_changed(state_.jobs.touched(), slots_[1], prefetch,
                         [&](Slot slot) { copy_job(slot); });
    });
}

void SnapshotPublisher::update_stacks() {
    const std::span<const Stack> changed = state_.ground.changed_stacks;
    stacks_.update([&] {
        detail::pipeline(
            changed.size(), [&](std::size_t i) { stacks_.prefetch(changed[i].row); },
            [&](std::size_t i) { copy_stack(changed[i]); });
    });
}

void SnapshotPublisher::update_loads() {
    const auto prefetch = [&](Slot slot) {
        cargo_.prefetch(slot);
        deliveries_.prefetch(slot);
        state_.workers.loads.prefetch(slot);
    };
    cargo_.update([&] {
        deliveries_.update([&] {
            for_each_changed(state_.workers.loads.touched(), slots_[2], prefetch,
                             [&](Slot slot) { copy_load(slot); });
        });
    });
}

void SnapshotPublisher::update_the_rest() {
    const nav::Grid& grid = state_.grid;
    for (const Position at : state_.changes.tiles)
        tiles_.edit(grid.size().index_of(at)) = grid.tile(at);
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
            .workers = workers_.latest(),
            .stacks = stacks_.latest(),
            .deliveries = deliveries_.latest(),
            .jobs = jobs_.latest(),
            .stockpiles = stockpiles_.publish(),
            .kinds = kinds_.publish(),
            .job_types = job_types_.publish(),
            .cargo = cargo_.latest(),
            .stockpile_tiles = stockpile_tiles_.publish(),
            .dangers = dangers_.publish()};
}

/// A walker has no room for where it came from, so that is read off its row.
void SnapshotPublisher::copy_step(Slot slot) {
    const Walker& walker = state_.walkers[slot];
    Snapshot::Worker& row = workers_.edit(slot);
    const Position step = walker.at - std::exchange(row.at, walker.at);
    const bool is_next_door = std::abs(step.x) <= 1 && std::abs(step.y) <= 1;
    row.step = small_step(is_next_door ? step : Position{});
    row.step_ticks =
        is_next_door ? static_cast<std::uint32_t>(walker.free_at - (state_.now - 1)) : 0;
    row.arrives = walker.free_at;
    row.facing = small_step(facings.at(walker.facing));
}

void SnapshotPublisher::copy_worker(Slot slot) {
    const Worker& worker = state_.workers[slot];
    if (worker.id == 0) return workers_.set(slot, false, {});
    const Walker& walker = state_.walkers[slot];
    Snapshot::Worker row{.id = worker.id,
                         .at = walker.at,
                         .activity = worker.activity,
                         .mover = state_.workers.doors.given_mover(walker.mover),
                         .arrives = walker.free_at,
                         .user = worker.user,
                         .facing = small_step(facing_of(worker, walker)),
                         .owner = static_cast<std::uint8_t>(worker.owner)};
    if (worker.profession) row.profession = public_number(*worker.profession);
    std::pair<Units, jobs::Kind> largest;
    state_.workers.for_each_load(worker, [&](const Load& load) {
        if (load.left_at) return;
        row.cargo += load.quantity;
        largest = std::max(largest, {load.quantity, load.kind});
    });
    if (row.cargo != 0) row.cargo_kind = state_.catalog[largest.second].name;

    Snapshot::Worker& old = workers_.edit(slot);
    if (old.id == row.id && old.at == row.at) {
        row.step = old.step;
        row.step_ticks = old.step_ticks;
    }
    old = row;
}

void SnapshotPublisher::copy_load(Slot slot) {
    const Load& load = state_.workers.loads[slot];
    const bool exists = load.worker != no_slot;
    const std::uint16_t kind = exists ? state_.catalog[load.kind].name : 0;
    const Traits traits = exists ? state_.catalog.public_traits(load.kind) : Traits{};
    Snapshot::Stack delivery{.at = load.left_at.value_or(Position{}),
                             .kind = kind,
                             .quantity = load.quantity,
                             .traits = traits};
    Snapshot::Cargo cargo{
        .kind = kind, .quantity = load.quantity, .in_kit = load.is_in_kit, .traits = traits};
    if (exists) {
        const Worker& worker = state_.workers[load.worker];
        cargo.worker = worker.id;
        if (load.left_at && worker.job != no_slot) delivery.job = state_.jobs[worker.job].id;
    }
    deliveries_.set(slot, load.left_at.has_value(), delivery);
    cargo_.set(slot, exists && !load.left_at, cargo);
}

void SnapshotPublisher::copy_stack(const Stack& stack) {
    stacks_.set(stack.row, stack.quantity != 0,
                {stack.at,
                 state_.catalog[stack.kind].name,
                 stack.forbidden,
                 stack.quantity,
                 stack.id,
                 stack.user,
                 {},
                 state_.catalog.public_traits(stack.kind)});
}

void SnapshotPublisher::copy_job(Slot slot) {
    const Job& job = state_.jobs[slot];
    if (job.id == 0) return jobs_.set(slot, false, {});
    const JobTerms& terms = state_.jobs.terms[job.terms];
    const bool is_taken = job.worker != no_slot;
    jobs_.set(slot, true,
              {.at = job.at,
               .taken = is_taken,
               .reshapes = job.reshapes,
               .type = public_number(terms.type),
               .rate = static_cast<std::uint16_t>(job.rate),
               .id = job.id,
               .user = job.user,
               .worker = is_taken ? state_.workers[job.worker].id : 0,
               .work = terms.work,
               .since = static_cast<Tick>(job.since),
               .done = static_cast<Tick>(job.done),
               .owner = static_cast<std::uint8_t>(terms.owner)});
}

void SnapshotPublisher::copy_stockpile_tile(Slot slot) {
    const StockpileStore& store = state_.ground.stockpiles;
    const StockpileTile& tile = store.tiles[slot];
    const bool exists = tile.stockpile != no_slot;
    const StockpileRecord stockpile = exists ? store[tile.stockpile] : StockpileRecord{};
    set_row(stockpiles_, slot, exists, tile.at);
    set_row(stockpile_tiles_, slot, exists,
            {tile.at, stockpile.id, stockpile.user, static_cast<std::uint8_t>(stockpile.owner)});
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
