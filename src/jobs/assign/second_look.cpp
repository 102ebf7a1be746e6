#include "assign/second_look.hpp"

#include "search/candidate_filter.hpp"

namespace throng::jobs {

/// Whether others sleep who do its job's type, while jobs of a type that it does are still on
/// offer.
bool SecondLook::may_have_stand_in(const WorkerRecord& worker) const {
    if (worker.role != Role::leader) return false;
    const JobRecord& job = data_.jobs[worker.job];
    const ReachableSet reachable = data_.workers.reachable_from(worker);
    const auto queue_of = [&](JobType type) {
        return data_.index.buckets.find_queue(reachable, list_of(type));
    };
    bool has_sleepers = false;
    data_.places.for_each_reachable(job.spot(), [&](ReachableSet set) {
        const Queue* queue =
            data_.index.buckets.find_queue(for_owner(set, worker.owner()), list_of(job.type));
        has_sleepers = has_sleepers || (queue != nullptr && !queue->sleepers.empty());
    });
    if (!has_sleepers || data_.recipes[job.recipe].staffing.most > 1 ||
        data_.jobs.extras(job).forced_on != no_slot)
        return false;
    return std::ranges::any_of(data_.workers.trades(worker), [&](const Trade& trade) {
        const Queue* queue = trade.type != JobType::haul ? queue_of(trade.type) : nullptr;
        return queue != nullptr && !queue->ready.empty();
    });
}

bool SecondLook::reaches_claims(ReachableSet reachable, const WorkerRecord& worker) const {
    const Inventory& inventory = data_.inventory;
    for (Slot slot = worker.first_claim; slot != no_slot; slot = inventory.claim(slot).next) {
        const Claim& claim = inventory.claim(slot);
        if (claim.is_on_stack() &&
            !data_.places.has_access(reachable, {inventory.stack(claim.target).at}))
            return false;
    }
    return true;
}

Slot SecondLook::find_stand_in(Slot slot) {
    constexpr Distance longest_detour = 24 * step_distance;
    const WorkerRecord& worker = data_.workers[slot];
    const JobRecord& job = data_.jobs[worker.job];
    data_.settle();
    takes_.clear();
    const Proposal other = choose_target(data_, slot, Guess::always, takes_);
    if (!other.target.found() || other.is_haul()) return no_slot;
    const Bucket& left = data_.index.buckets[other.target.bucket];
    if (!Selection::of_sleepers(data_.index, left, Selection::Sleepers::plain).empty())
        return no_slot;

    Nearest best = Nearest::within(data_.places.line().between(worker.at, job.at) + longest_detour);
    const auto would_come = [&](Slot sleeper) {
        return would_take(data_, data_.workers[sleeper], job) &&
               may_inherit_claims(data_, data_.workers[sleeper], worker);
    };
    data_.places.for_each_reachable(job.spot(), [&](ReachableSet set) {
        if (reaches_claims(set, worker))
            waker_.find_sleeper(for_owner(set, worker.owner()), job.type,
                                data_.recipes[job.recipe].staffing.skill, job.spot(), would_come,
                                best);
    });
    return best.record.slot;
}

void SecondLook::review(std::pmr::vector<Step>& assigned, std::size_t first,
                        std::pmr::vector<Slot>& seekers) {
    const bool spares =
        first == 0 && data_.follows(Rule::spare_specialists) && data_.index.buckets.has_sleepers();
    prospects_.assign(assigned.size() - first, {});
    data_.flush();
    data_.batch.run_each("take a second look", prospects_.size(), [&](std::size_t i) {
        const Step& step = assigned[first + i];
        if (!step.job || !tickets_.is_current(step.ticket)) return;
        prospects_[i] = {spares && may_have_stand_in(data_.workers[step.ticket.index]),
                         step.action == Action::fetch && supply_runs_.may_help(step.ticket.index)};
    });

    for (std::size_t i = 0; i < prospects_.size(); ++i) {
        if (!prospects_[i].has_stand_in && !prospects_[i].may_be_supplied) continue;
        const Slot chooser = assigned[first + i].ticket.index;
        Slot leader = chooser;
        if (const Slot stand_in = prospects_[i].has_stand_in ? find_stand_in(chooser) : no_slot;
            stand_in != no_slot) {
            assigned[first + i] = tickets_.pass_on(chooser, leader = stand_in);
        }
        if (prospects_[i].may_be_supplied &&
            !supply_runs_.replace_fetching(leader, true, assigned)) {
            supply_runs_.supply_next_job(leader, assigned);
        }
        for (const Slot slot : {chooser, leader}) {
            if (data_.workers[slot].duty != Duty::off) continue;
            data_.workers.set_duty(slot, Duty::seeking);
            seekers.push_back(slot);
        }
    }
    data_.flush();
}

Step SecondLook::review_alone(const Step& first) {
    std::pmr::vector<Step> started(data_.memory);
    data_.flush();
    const Slot worker = first.ticket.index;
    return supply_runs_.may_help(worker) && supply_runs_.replace_fetching(worker, false, started)
               ? started.front()
               : first;
}

std::uint64_t SecondLook::hash() const {
    detail::Hasher hasher;
    for (const auto& [worker, generation] : plan_changes_.pending())
        hasher.add(worker, tickets_.is_current({worker, generation}));
    for (const StackId id : far_goods_.overdue()) hasher.add(id);
    return hasher.value();
}

}  // namespace throng::jobs
