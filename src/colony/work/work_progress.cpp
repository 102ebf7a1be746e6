#include "work/work_progress.hpp"

namespace throng::colony {
namespace {

/// After those at a job have changed: sets its pace, and its leader's alarm for when it is done.
void retime(World& world, Job& job) {
    const Order& order = world.commands[job.order];
    job.done = std::min(job.progress(world.now), order.ticks);
    job.since = world.now;
    job.rate = 0;
    if (job.worker == no_slot || world.workers[job.worker].activity != Activity::working) return;
    if (job.helpers + 1 < order.min_workers) return world.walkers.halt(job.worker);
    job.rate = static_cast<std::uint8_t>(job.helpers + 1);
    world.walkers.set_errand(job.worker,
                             world.now + (order.ticks - job.done + job.rate - 1) / job.rate);
}

}  // namespace

bool start_work(World& world, Slot slot) {
    Worker& worker = world.workers[slot];
    if (worker.action == jobs::Action::use) {
        worker.activity = Activity::using_items;
        worker.until = world.now + std::exchange(worker.use_left, 0);
        world.walkers.set_errand(slot, worker.until);
        return true;
    }
    Job& job = world.ground.job(worker.job);
    const Order& order = world.commands[job.order];
    if (worker.action == jobs::Action::assist) {
        worker.activity = Activity::assisting;
        ++job.helpers;
    } else if (job.done == order.ticks && order.min_workers == 1) {
        return false;
    } else {
        worker.activity = Activity::working;
    }
    retime(world, job);
    return true;
}

void stop_work(World& world, Slot slot) {
    Worker& worker = world.workers[slot];
    const Activity activity = worker.activity;
    if (activity == Activity::using_items) {
        worker.use_left = std::max<Tick>(std::exchange(worker.until, 0) - world.now, 0);
    } else if (activity != Activity::working && activity != Activity::assisting) {
        return;
    }
    worker.activity = Activity::walking;
    if (worker.job == no_slot) return;
    Job& job = world.ground.job(worker.job);
    if (activity == Activity::assisting) --job.helpers;
    retime(world, job);
}

}  // namespace throng::colony
