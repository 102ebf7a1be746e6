#include "work/work_progress.hpp"

namespace throng::colony {
namespace {

/// After those at a job have changed: sets its pace, and its leader's alarm for when it is done.
void retime(World& world, Slot slot) {
    Job& job = world.jobs[slot];
    const JobTerms& terms = world.jobs.terms[job.terms];
    job.done = std::min(job.progress(world.now), terms.work);
    job.since = world.now;
    const std::uint8_t old_rate = std::exchange(job.rate, 0);
    if (job.worker != no_slot && world.workers[job.worker].activity == Activity::working) {
        if (job.helpers + 1 < terms.min_workers) {
            world.walkers.halt(job.worker);
        } else {
            job.rate = static_cast<std::uint8_t>(job.helpers + 1);
            world.walkers.set_errand(job.worker, job.finishes_at(terms.work));
        }
    }
    if (job.rate != old_rate) world.emit.progressed(slot);
}

}  // namespace

bool start_work(World& world, Slot slot) {
    Worker& worker = world.workers[slot];
    note_start(world.workers, world.emit, slot);
    if (worker.action == jobs::Action::use) {
        worker.activity = Activity::using_items;
        worker.until = world.now + std::exchange(worker.use_left, 0);
        world.walkers.set_errand(slot, worker.until);
        return true;
    }
    Job& job = world.jobs[worker.job];
    const JobTerms& terms = world.jobs.terms[job.terms];
    if (worker.action == jobs::Action::assist) {
        worker.activity = Activity::assisting;
        ++job.helpers;
    } else if (job.done == terms.work && terms.min_workers == 1) {
        return false;
    } else {
        worker.activity = Activity::working;
    }
    retime(world, worker.job);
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
    if (activity == Activity::assisting) --world.jobs[worker.job].helpers;
    retime(world, worker.job);
}

}  // namespace throng::colony
