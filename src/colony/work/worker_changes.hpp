// What can befall a worker: being downed, getting up, changing hands, and leaving the world.
#pragma once

#include "work/orders.hpp"
#include "work/targets.hpp"

namespace throng::colony {

/// All of it runs on one thread. Follow each call with `handle_changes`.
struct WorkerChanges {
    // Each of these two does nothing to a worker that is so already.
    void down(Slot worker) const;
    void revive(Slot worker) const;

    void remove(Slot worker) const;

    /// Gives a worker and its kit to an owner. Its orders end.
    void set_owner(Slot worker, jobs::Owner owner) const;
    /// Gives a worker one of the game's movers, as its owner has that. It goes to the nearest open
    /// tile if it must, and the board must then be told with `train`.
    void set_mover(Slot worker, Mover given) const;

    /// Tells the board of a worker's training, and of its place, mover, owner and kit as they are
    /// now.
    void train(Slot worker, jobs::Worker training) const;
    /// Notes the skills of a worker that has none noted, if they give a bonus.
    void note_skills(Slot worker, const jobs::Worker& training) const;

    const nav::Grid& grid;
    Catalog& catalog;
    Variants& variants;
    Totals& totals;
    const Assignments& assignments;
    Orders& orders;
    Targets& targets;
};

/// Returns the job type that a worker likes best.
std::optional<jobs::JobType> profession_of(const jobs::Worker& training);

/// Returns a worker for the board, which points into `training`.
jobs::Worker worker_with(const jobs::Training& training);

}  // namespace throng::colony
