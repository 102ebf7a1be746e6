#include "work/job_editor.hpp"

namespace throng::colony {

void JobEditor::add_items(jobs::Job& job, const JobTerms& terms, const jobs::Amount* set_aside,
                          std::pmr::vector<jobs::Need>& needs) const {
    if (terms.station)
        job.station =
            ground.board_id({.at = job.at, .kind = ground.station_at(job.at, *terms.station)});
    if (set_aside == nullptr) return;
    if (ground.catalog().is_fixed(set_aside->kind)) {
        job.station = ground.board_id({.at = job.at, .kind = set_aside->kind});
        return;
    }
    const bool is_used_up = terms.effect == Effect::remove || terms.installs;
    needs.assign(1,
                 {.kind = set_aside->kind, .quantity = set_aside->quantity, .tool = !is_used_up});
    needs.insert(needs.end(), terms.inputs.needs.begin(), terms.inputs.needs.end());
    job.needs = needs;
}

void JobEditor::move(Slot job, Position to) const {
    // The board no longer has a job that is being cancelled.
    if (jobs[job].at == to || !board.move_job(jobs.board_id(job), to)) return;
    const Position from = std::exchange(jobs[job].at, to);
    if (Event* event = emit.job(EventKind::job_moved, job)) event->from = from;
    for_each_bound_for(job, [&](Slot worker) { workers[worker].target = to; });
}

void JobEditor::repost(Slot slot, std::int32_t priority) const {
    const JobTerms& terms = jobs.terms_of(slot);
    jobs::Job job = terms.board_job();
    job.at = jobs[slot].at;
    job.priority = priority;
    if (terms.has_target) job.excluded = workers.board_id(jobs.targets[slot].target);
    std::pmr::vector<jobs::Need> needs(ground.changed_stacks.get_allocator());
    add_items(job, terms, jobs.set_aside.find(slot), needs);
    board.update(jobs.board_id(slot), job).value();
    if (workers.orders.forced_on.size() != 0) assignments.orders->on_reposted(slot);
}

void JobEditor::for_each_bound_for(Slot job, FunctionRef<void(Slot)> visit) const {
    const Slot leader = jobs[job].worker;
    if (leader != no_slot && workers[leader].action != jobs::Action::fetch) visit(leader);
    if (jobs.terms_of(job).max_workers == 1) return;
    std::vector<jobs::WorkerId> helpers = board.status(jobs.board_id(job))->helpers;
    std::ranges::sort(helpers);
    for (const jobs::WorkerId helper : helpers) {
        if (workers[slot_of(helper)].job == job) visit(slot_of(helper));
    }
}

}  // namespace throng::colony
