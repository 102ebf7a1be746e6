// Keeps tables in step with the world, and makes snapshots of them.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

class SnapshotPublisher {
public:
    /// Reads the whole world.
    SnapshotPublisher(const World& world, Memory* memory);

    /// Reads what has changed since the last call, which must come before anything has.
    void update(World& world, std::span<const Event> events);
    Snapshot publish(const World& world);

private:
    void copy_worker(const World& world, Slot slot);
    void copy_stack(const World& world, Slot slot);
    void copy_delivery(const World& world, Slot slot);
    void copy_job(const World& world, Slot slot);
    /// To the ends of the lists.
    void copy_additions(const World& world);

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
};

}  // namespace throng::colony
