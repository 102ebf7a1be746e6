#include "assign/team_forming.hpp"

#include "search/candidate_filter.hpp"

namespace throng::jobs {

bool can_form_team(BoardData& data, Slot slot, Slot leader) {
    const JobStore& jobs = data.jobs;
    const JobRecord& job = jobs[slot];
    const JobExtras& team = jobs.extras(job);
    const auto could_come = [&](const WorkerRecord& worker) {
        // One that waits in a later team would do so for ever.
        if (team.forming != 0 && worker.job != no_slot &&
            jobs.extras(jobs[worker.job]).forming > team.forming) {
            return false;
        }
        return worker.job != slot && could_go_to(data, worker, job);
    };
    std::int64_t lacking = data.recipes[job.recipe].staffing.least - 1 - std::ssize(team.helpers);
    data.workers.for_each_of_type(job.type, [&](Slot other) {
        const WorkerRecord& worker = data.workers[other];
        const bool is_about = worker.duty != Duty::off || worker.changed;
        if (other != leader && is_about && could_come(worker)) --lacking;
        return lacking > 0;
    });
    if (lacking <= 0) return true;
    data.workers.for_each_of_type(job.type, [&](Slot other) {
        if (data.workers[other].duty == Duty::off) data.workers[other].missed = true;
        return true;
    });
    return false;
}

void unshelve_for(BoardData& data, WorkerRecord& worker) {
    worker.missed = false;
    if (!data.jobs.has_shelved()) return;
    for (const Trade& trade : data.workers.trades(worker)) data.jobs.unshelve(trade.type);
}

void note_arrival(BoardData& data, Slot slot, Position at) {
    if (!data.jobs.has_shelved()) return;
    WorkerRecord& worker = data.workers[slot];
    if (worker.missed) return unshelve_for(data, worker);
    const std::span<const Trade> trades = data.workers.trades(worker);
    if (worker.at == at || trades.empty()) return;
    if (CandidateFilter(data, worker, trades.data()).is_picky() ||
        data.places.reachable_at(at, worker.mover) !=
            data.places.reachable_at(worker.at, worker.mover)) {
        data.jobs.stir();
    }
}

void review_forming_teams(BoardData& data, Tickets& tickets) {
    data.jobs.unshelve_if_stirred();
    for (std::size_t i = 0; i < data.jobs.forming_teams().size();) {
        const Slot job = data.jobs.forming_teams()[i];
        if (can_form_team(data, job, data.jobs[job].worker)) {
            ++i;
            continue;
        }
        tickets.revoke(data.jobs[job].worker);
        data.jobs.shelve(job);
        data.jobs.stir();  // Its workers are free now, and so may be those that it lacked.
    }
}

}  // namespace throng::jobs
