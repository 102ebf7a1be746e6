// Keeps tables in step with the world, and makes snapshots of them.
#pragma once

#include "inspect/double_table.hpp"
#include "inspect/snapshot_memory.hpp"
#include "state/colony_state.hpp"

namespace throng::colony {

class SnapshotPublisher {
public:
    /// Reads the whole world, which it keeps a reference to.
    explicit SnapshotPublisher(const ColonyState& state);

    /// Reads what the world has tracked as changed. The caller then clears that.
    void update();
    Snapshot publish();

private:
    // Each of these five writes its own tables, so they run side by side.
    void update_workers();
    void update_jobs();
    void update_stacks();
    void update_loads();
    void update_the_rest();

    void copy_step(Slot slot);
    void copy_worker(Slot slot);
    void copy_load(Slot slot);
    void copy_stack(const Stack& stack);
    void copy_job(Slot slot);
    void copy_stockpile_tile(Slot slot);
    void copy_links();
    void copy_dangers();
    /// Adds those that are new.
    void copy_names();

    const ColonyState& state_;
    SnapshotMemory::Handle memory_;
    std::array<std::pmr::vector<Slot>, 3> slots_;  ///< Scratch for workers, jobs and loads.
    state::Table<nav::Tile> tiles_;
    state::Table<nav::Link> links_;
    state::Table<nav::MoverClass> movers_;
    DoubleTable<Snapshot::Worker> workers_;
    DoubleTable<Snapshot::Stack> stacks_;
    DoubleTable<Snapshot::Stack> deliveries_;
    DoubleTable<Snapshot::Job> jobs_;
    state::Table<Position> stockpiles_;
    state::Table<std::string> kinds_;
    state::Table<std::string> job_types_;
    DoubleTable<Snapshot::Cargo> cargo_;
    state::Table<Snapshot::StockpileTile> stockpile_tiles_;
    state::Table<Snapshot::Danger> dangers_;
};

}  // namespace throng::colony
