// Keeps tables in step with the world, and makes snapshots of them.
#pragma once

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
    state::Table<nav::Tile> tiles_;
    state::Table<nav::Link> links_;
    state::Table<nav::MoverClass> movers_;
    state::Table<Snapshot::Worker> workers_;
    state::Table<Snapshot::Stack> stacks_;
    state::Table<Snapshot::Stack> deliveries_;
    state::Table<Snapshot::Job> jobs_;
    state::Table<Position> stockpiles_;
    state::Table<std::string> kinds_;
    state::Table<std::string> job_types_;
    state::Table<Snapshot::Cargo> cargo_;
    state::Table<Snapshot::StockpileTile> stockpile_tiles_;
    state::Table<Snapshot::Danger> dangers_;
};

}  // namespace throng::colony
