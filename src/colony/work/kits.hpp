// What workers keep between jobs: equipment and a personal inventory.
#pragma once

#include "data/ground.hpp"
#include "world/event_writer.hpp"

namespace throng::colony {

/// All of it runs on one thread. Units go into a kit from the worker's hands, and out of it to
/// them. Follow a call that takes any out with `handle_changes`.
struct Kits {
    /// Whether a worker's kit can take so many more units of a kind.
    [[nodiscard]] bool has_room(Slot worker, jobs::Kind kind, Units quantity) const;
    /// For units that have been counted and are no load. The kit has room.
    void put_in(Slot worker, jobs::Kind kind, Units quantity) const;
    /// Puts new units into a kit, or else fails and says why.
    [[nodiscard]] Result<> create(Slot worker, jobs::Kind kind, Units quantity) const;

    /// Takes out units that the kit has. They are the caller's to account for.
    void take_out(Slot worker, jobs::Kind kind, Units quantity) const;
    /// Puts down or destroys units of the kinds that `is_meant` picks, the oldest first. Returns
    /// how many there were, up to `most`.
    Units unequip(Slot worker, FunctionRef<bool(jobs::Kind)> is_meant, Units most,
                  bool destroy) const;

    void tell_board(Slot worker) const;
    /// Returns the kinds in a kit, the oldest first.
    [[nodiscard]] std::pmr::vector<jobs::Amount> contents(Slot worker) const;

    const nav::Grid& grid;
    const Walkers& walkers;
    WorkerStore& workers;
    Ground& ground;
    jobs::Board& board;
    const EventWriter& emit;
};

}  // namespace throng::colony
