#include "work/work_progress.hpp"

namespace throng::colony {

void WorkProgress::retime(Slot slot, const EventWriter& emit) const {
    Job& job = jobs[slot];
    const JobTerms& terms = jobs.terms[job.terms];
    job.done = std::min(job.progress(now), terms.work);
    job.since = now;
    const std::uint8_t old_rate = std::exchange(job.rate, 0);
    if (job.worker != no_slot && workers[job.worker].activity == Activity::working) {
        if (job.helpers + 1 < terms.min_workers) {
            walkers.halt(job.worker);
        } else {
            job.rate = static_cast<std::uint8_t>(job.helpers + 1);
            walkers.set_errand(job.worker, job.finishes_at(terms.work));
        }
    }
    if (job.rate != old_rate) emit.progressed(slot);
}

bool WorkProgress::start(Slot slot, const EventWriter& emit) const {
    Worker& worker = workers[slot];
    note_start(slot, emit);
    if (worker.action == jobs::Action::use) {
        worker.activity = Activity::using_items;
        worker.until = now + std::exchange(worker.use_left, 0);
        walkers.set_errand(slot, worker.until);
        return true;
    }
    Job& job = jobs[worker.job];
    const JobTerms& terms = jobs.terms[job.terms];
    if (worker.action == jobs::Action::assist) {
        worker.activity = Activity::assisting;
        ++job.helpers;
    } else if (job.done == terms.work && terms.min_workers == 1) {
        return false;
    } else {
        worker.activity = Activity::working;
    }
    retime(worker.job, emit);
    return true;
}

void WorkProgress::stop(Slot slot, const EventWriter& emit) const {
    Worker& worker = workers[slot];
    const Activity activity = worker.activity;
    if (activity == Activity::using_items) {
        worker.use_left = std::max<Tick>(std::exchange(worker.until, 0) - now, 0);
    } else if (activity != Activity::working && activity != Activity::assisting) {
        return;
    }
    worker.activity = Activity::walking;
    if (worker.job == no_slot) return;
    if (activity == Activity::assisting) --jobs[worker.job].helpers;
    retime(worker.job, emit);
}

}  // namespace throng::colony
