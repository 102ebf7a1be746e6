// The calls of Board that post, change and end jobs.
#include "board_state.hpp"

namespace throng::jobs {
namespace {

Result<> check_type(JobType type) {
    if (type != JobType::haul) return {};
    return detail::invalid("type", "hauls are not posted: the board finds them itself");
}

/// Has a sleeper that a job now excludes search again, so that it is asked about each job after.
void note_exclusion(BoardData& data, const Job& job) {
    const Slot slot = job.excluded ? data.workers.find(*job.excluded) : no_slot;
    if (slot != no_slot && data.workers[slot].duty == Duty::asleep &&
        !data.workers[slot].sleeps_picky)
        data.workers.seek(slot, data.workers[slot].at);
}

/// Fills `board.team` with a job's helpers, its leader and those who carry its inputs to it.
void list_team(BoardState& board, Slot slot) {
    const BoardData& data = board.data;
    const JobRecord& job = data.jobs[slot];
    board.team.clear();
    if (job.worker != no_slot) {
        if (data.recipes[job.recipe].staffing.most > 1) {
            const std::span<const Slot> helpers = data.jobs.extras(job).helpers;
            board.team.assign(helpers.begin(), helpers.end());
        }
        board.team.push_back(job.worker);
    }
    if (!job.resting) return;
    data.jobs.supplies().for_each_supplier(slot, [&](Slot worker) {
        if (data.workers[worker].job == slot) board.team.push_back(worker);
    });
}

/// Keeps a worker on a job that has changed, if it can still go there.
void follow_job(BoardState& board, Slot slot) {
    const BoardData& data = board.data;
    const WorkerRecord& worker = data.workers[slot];
    if (worker.duty != Duty::busy) return;
    const Spot spot = data.jobs[worker.job].spot();
    const ReachableSet reachable = data.reach_of(slot);
    // Where its last known tile has been built over, it must find out by walking.
    const bool can_go =
        reachable != ReachableSet::none
            ? data.places.has_access(reachable, spot)
            : data.is_forced(slot) || data.places.zones().contains(worker.zone, spot.at);
    if (!can_go) {
        board.tickets.revoke(slot);
    } else if (is_in_danger(data.options, spot.at) && !data.is_forced(slot)) {
        board.tickets.revoke(slot, ChangeCause::danger);
    } else if (worker.exposed) {
        board.tickets.takeovers().renew(board.tickets.current_step(slot));
    }
}

/// Revokes the workers for whom a job's new terms have no place, or other claims.
void fit_team(BoardState& board, Slot slot, const Job& terms, const Recipe& recipe) {
    const JobStore& jobs = board.data.jobs;
    const JobRecord& job = jobs[slot];
    if (recipe.needs != board.data.recipes[job.recipe].needs ||
        terms.station != jobs.extras(job).station)
        return board.tickets.clear_job(slot);
    if (recipe.moves) board.tickets.call_off_supplies(slot);
    while (jobs.extras(job).helpers.size() >= recipe.staffing.most) {
        const Slot latest = jobs.extras(job).helpers.back();
        board.data.jobs.leave(slot, latest);
        board.tickets.release_helper(latest);
    }
    if (job.worker != no_slot && jobs.extras(job).forming == 0 &&
        jobs.extras(job).helpers.size() + 1 < recipe.staffing.least)
        board.tickets.revoke(job.worker);
}

}  // namespace

Result<> Board::post_all(const Job& job, std::span<const JobCopy> copies) {
    const FlushAtEnd flush(*state_);
    for (const JobCopy& copy : copies) THRONG_TRY(check_position(copy.at));
    THRONG_TRY(check_type(job.type));
    THRONG_TRY(state_->data.jobs.post_all(job, copies, state_->data.batch));
    note_exclusion(state_->data, job);
    return {};
}

Result<> Board::post(JobId id, const Job& job) {
    const FlushAtEnd flush(*state_);
    THRONG_TRY(check_position(job.at));
    THRONG_TRY(check_type(job.type));
    THRONG_TRY(state_->data.jobs.post(id, job));
    note_exclusion(state_->data, job);
    return {};
}

Result<> Board::move_job(JobId id, Position at) {
    const FlushAtEnd flush(*state_);
    THRONG_TRY(check_position(at));
    const Result<Slot> job = state_->posted(id);
    if (!job) return job.error();
    if (state_->data.jobs[*job].at == at) return {};
    state_->data.jobs.move(*job, at);
    list_team(*state_, *job);
    for (const Slot worker : state_->team) follow_job(*state_, worker);
    return {};
}

Result<> Board::update(JobId id, const Job& job) {
    const FlushAtEnd flush(*state_);
    BoardData& data = state_->data;
    Tickets& tickets = state_->tickets;
    THRONG_TRY(check_position(job.at));
    THRONG_TRY(check_type(job.type));
    const Result<Slot> slot = state_->posted(id);
    if (!slot) return slot.error();
    const Result<Slot> recipe = data.recipes.intern(job);
    if (!recipe) return recipe.error();

    fit_team(*state_, *slot, job, data.recipes[*recipe]);
    const JobRecord& record = data.jobs[*slot];
    const Step before = record.worker != no_slot ? tickets.current_step(record.worker) : Step{};
    data.jobs.update(*slot, job, *recipe);
    note_exclusion(data, job);
    list_team(*state_, *slot);
    for (const Slot worker : state_->team) {
        if (data.workers[worker].duty == Duty::busy && !tickets.is_qualified(worker))
            tickets.revoke(worker);
        follow_job(*state_, worker);
    }
    const Slot forced_on = data.jobs.extras(record).forced_on;
    if (forced_on != no_slot && data.is_barred(data.workers[forced_on], record))
        data.jobs.force(*slot, no_slot);
    if (record.worker == no_slot) return {};
    // `moves` decides how much a leader fetches at once.
    const Step now = tickets.current_step(record.worker);
    if (now.action != before.action || now.quantity != before.quantity)
        tickets.redirect(record.worker);
    if (now.action == Action::work && job.max_workers > 1) data.jobs.mark_supplied(*slot);
    return {};
}

Result<std::span<const JobId>> Board::cancel(JobId id) {
    const FlushAtEnd flush(*state_);
    const Slot slot = state_->data.jobs.find(id);
    if (slot == no_slot) return unknown("job", id);
    return state_->data.jobs.cancel(slot, [&](Slot job) { state_->tickets.clear_job(job); });
}

Result<> Board::finish(JobId id) {
    const FlushAtEnd flush(*state_);
    BoardData& data = state_->data;
    const Result<Slot> job = state_->posted(id);
    if (!job) return job.error();
    if (data.recipes[data.jobs[*job].recipe].keep)
        return detail::invalid("id",
                               "job " + number_of(id) + " is a bill, and is never over; cancel it");
    state_->tickets.clear_job(*job);
    data.jobs.finish_undone(*job);
    return {};
}

Result<> Board::guard_wall(JobId id) {
    const Result<Slot> job = state_->posted(id);
    if (!job) return job.error();
    state_->data.jobs.mark_wall(*job);
    return {};
}

Result<> Board::hold(JobId id, bool held) {
    const FlushAtEnd flush(*state_);
    JobStore& jobs = state_->data.jobs;
    const Result<Slot> job = state_->posted(id);
    if (!job) return job.error();
    if (held) state_->tickets.clear_job(*job);
    jobs.hold(*job, held);
    return {};
}

Result<> Board::set_priority(JobId id, std::int32_t priority) {
    const FlushAtEnd flush(*state_);
    const Result<Slot> job = state_->posted(id);
    if (!job) return job.error();
    state_->data.jobs.set_priority(*job, priority);
    if (const Slot worker = state_->data.jobs[*job].worker; worker != no_slot)
        state_->tickets.takeovers().rerank(worker);
    return {};
}

Result<> Board::force(JobId id, std::optional<WorkerId> worker) {
    const FlushAtEnd flush(*state_);
    JobStore& jobs = state_->data.jobs;
    WorkerStore& workers = state_->data.workers;
    const Result<Slot> job = state_->posted(id);
    if (!job) return job.error();
    const Slot slot = worker ? workers.find(*worker) : no_slot;
    if (worker && slot == no_slot) return unknown("worker", *worker, "worker");

    if (worker && state_->data.is_barred(workers[slot], jobs[*job]))
        return detail::invalid(
            "worker",
            "job " + number_of(id) +
                (jobs.excludes(*worker, id) ? " excludes" : " belongs to another owner than") +
                " worker " + number_of(*worker));
    const Slot holder = jobs[*job].worker;
    const bool was_forced = jobs.extras(jobs[*job]).forced_on != no_slot;
    if (holder != no_slot && holder != slot && (worker || was_forced))
        state_->tickets.revoke(holder);
    if (worker) state_->tickets.call_off_supplies(*job);
    jobs.force(*job, slot);
    if (!worker) return {};
    const WorkerRecord& record = workers[slot];
    state_->tickets.takeovers().end(slot);
    if (record.duty == Duty::asleep || record.duty == Duty::seeking) workers.seek(slot, record.at);
    if (record.duty == Duty::busy &&
        (record.role == Role::supplier || !state_->data.is_forced(slot))) {
        state_->tickets.revoke(slot);
    }
    return {};
}

Result<> Board::reconsider(JobId id) {
    const FlushAtEnd flush(*state_);
    const Result<Slot> job = state_->posted(id);
    if (!job) return job.error();
    state_->data.jobs.unshelve(*job);
    return {};
}

}  // namespace throng::jobs
