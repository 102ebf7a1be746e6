#include "assign/team_forming.hpp"

#include "search/candidate_filter.hpp"
#include "search/job_search.hpp"

namespace throng::jobs {

namespace {

/// Calls a team off if it has waited too long while its leader has other work. Each time the next
/// waits four times as long, so workers whose jobs are long still meet in the end.
bool gives_up_waiting(BoardData& data, Tickets& tickets, Slot job) {
    constexpr std::uint64_t first_patience = 60;
    constexpr std::uint8_t most_give_ups = 8;
    const JobExtras& team = data.jobs.extras(data.jobs[job]);
    const Slot leader = data.jobs[job].worker;
    const std::uint64_t patience = first_patience << 2 * std::min(team.given_up, most_give_ups);
    if (!data.follows(Rule::leave_waiting_teams) || data.is_forced(leader) ||
        team.forced_on != no_slot || data.backoffs.now() - team.waiting_step < patience ||
        (data.workers[leader].load != 0 && !team.supplied))
        return false;

    data.settle();
    std::pmr::vector<Take> takes(data.memory);
    if (!has_work_alone(data, leader, takes)) return false;
    std::pmr::vector<WorkerId> members(1, data.workers[leader].id, data.memory);
    for (const Slot helper : team.helpers) members.push_back(data.workers[helper].id);
    data.jobs.note_giving_up(job, members, 8 * patience);
    tickets.revoke(leader, ChangeCause::no_partner);
    return true;
}

}  // namespace

bool can_form_team(BoardData& data, Slot slot, Slot leader) {
    const JobStore& jobs = data.jobs;
    const JobRecord& job = jobs[slot];
    const JobExtras& team = jobs.extras(job);
    // An order may send a leader into a danger, but nobody follows of their own accord.
    if (job.resting && team.forced_on == no_slot && is_in_danger(data.options, job.at))
        return false;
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
    if (data.jobs.has_walls()) data.jobs.stir();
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
            if (!gives_up_waiting(data, tickets, job)) ++i;
            continue;
        }
        tickets.revoke(data.jobs[job].worker);
        data.jobs.shelve(job);
        data.jobs.stir();  // Its workers are free now, and so may be those that it lacked.
    }
}

}  // namespace throng::jobs
