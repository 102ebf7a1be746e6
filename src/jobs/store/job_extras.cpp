// What few jobs in JobStore have: a station, an order, helpers, progress.
#include "store/job_store.hpp"

namespace throng::jobs {

JobExtras& JobStore::open_extras(Slot slot) {
    JobRecord& job = jobs_[slot];
    Slot& known = extras_slots_.find_or_add(job.id, no_slot);
    if (known == no_slot) {
        known = extras_.acquire();
        extras_[known] = no_extras_;
        extras_[known].job = slot;
        job.has_extras = true;
    }
    return extras_[known];
}

void JobStore::close_extras(Slot job) {
    const Slot slot = *extras_slots_.find(jobs_[job].id);
    JobExtras& closed = extras_[slot];
    set_order(job, no_slot);
    set_excluded(job, std::nullopt);
    shelved_.remove(closed.on_shelf);
    stations_.remove(closed.at_station);
    extras_slots_.erase(jobs_[job].id);
    if (closed.is_wall) --walls_;
    closed.job = no_slot;
    extras_.release(slot);
}

void JobStore::add_progress(Slot job, Units work) {
    Units& progress = open_extras(job).progress;
    progress = std::min(progress + work, max_units);
}

void JobStore::set_station(Slot job, std::optional<StackId> id) {
    JobExtras& more = open_extras(job);
    stations_.remove(more.at_station);
    more.station = id;
    jobs_[job].lacks_station = false;
    more.station_owner = {};
    if (!id) return;
    // All jobs of a station agree, also while a change of it has yet to be reviewed.
    const Slot other = stations_.first(*id);
    jobs_[job].lacks_station =
        other != no_slot ? jobs_[other].lacks_station : !inventory_.is_free_station(*id);
    more.station_owner = other != no_slot ? extras(jobs_[other]).station_owner : station_owner(*id);
    more.at_station = stations_.add(*id, job);
}

Owner JobStore::station_owner(StackId id) const {
    const Slot stack = inventory_.find(id);
    if (stack == no_slot || !inventory_.stack(stack).fixed) return {};
    return recipes_.table().owner_of(inventory_.stack(stack).kind);
}

void JobStore::review_station(StackId id) {
    const Slot first = stations_.first(id);
    if (first == no_slot) return;
    const bool is_free = inventory_.is_free_station(id);
    const Owner owner = station_owner(id);
    if (jobs_[first].lacks_station != is_free && extras(jobs_[first]).station_owner == owner)
        return;
    stations_.for_each(id, [&](Slot slot) {
        open_extras(slot).station_owner = owner;
        amend(slot, [&](JobRecord& job) { job.lacks_station = !is_free; });
    });
}

void JobStore::force(Slot job, Slot worker) {
    amend(job, [&](JobRecord&) { set_order(job, worker); });
    unshelve(job);
}

void JobStore::lift_orders(Slot worker, FunctionRef<bool(const JobRecord&)> test) {
    orders_.for_each(worker, [&](Slot job) {
        if (test(jobs_[job])) force(job, no_slot);
    });
}

void JobStore::set_order(Slot job, Slot worker) {
    JobExtras& more = open_extras(job);
    if (more.forced_on == worker) return;
    orders_.remove(more.in_orders);
    if (orders_.empty()) next_order_ = 0;
    more.forced_on = worker;
    more.order = worker != no_slot ? next_order_++ : 0;
    if (worker != no_slot) more.in_orders = orders_.add(worker, job);
}

void JobStore::set_excluded(Slot job, std::optional<WorkerId> worker) {
    const std::optional<WorkerId> before = std::exchange(open_extras(job).excluded, worker);
    if (worker) ++exclusions_.find_or_add(*worker, 0);
    if (before && --*exclusions_.find(*before) == 0) exclusions_.erase(*before);
}

bool JobStore::wants_helper(const JobRecord& job) const {
    return !job.resting && has_open_place(job);
}

bool JobStore::has_open_place(const JobRecord& job) const {
    if (!job.has_extras || job.worker == no_slot) return false;
    const JobExtras& team = extras(job);
    return team.forming != 0 ||
           (team.supplied && team.helpers.size() + 1 < recipes_[job.recipe].staffing.most);
}

void JobStore::mark_wall(Slot job) {
    if (!std::exchange(open_extras(job).is_wall, true)) ++walls_;
}

void JobStore::note_giving_up(Slot job, std::span<const WorkerId> workers, std::uint64_t steps) {
    JobExtras& team = open_extras(job);
    if (team.given_up < 255) ++team.given_up;
    team.waiting_step = backoffs_.now() + steps;
    last_waiting_step_ = std::max(last_waiting_step_, team.waiting_step);
    team.impatient.assign(workers.begin(), workers.end());
}

void JobStore::await_supply(Slot job, Slot worker) {
    open_extras(job).is_stocked = true;
    supplies_.add(worker, job);
    review(job);
}

void JobStore::end_supply(Slot worker) {
    for (Slot job = 0; (job = supplies_.job_of(worker)) != no_slot;) stop_waiting_for(job, worker);
}

void JobStore::stop_waiting_for(Slot job, Slot worker) {
    supplies_.remove(worker, job);
    review(job);
}

void JobStore::mark_supplied(Slot job) {
    amend(job, [&](JobRecord&) { open_extras(job).supplied = true; });
}

void JobStore::join(Slot slot, Slot helper) {
    amend(slot, [&](const JobRecord& job) {
        JobExtras& team = open_extras(slot);
        team.helpers.push_back(helper);
        if (team.helpers.size() + 1 >= recipes_[job.recipe].staffing.least) end_forming(slot);
    });
}

bool JobStore::leave(Slot slot, Slot helper) {
    JobExtras& team = open_extras(slot);
    amend(slot, [&](JobRecord&) { std::erase(team.helpers, helper); });
    return team.helpers.size() + 1 >= recipes_[jobs_[slot].recipe].staffing.least;
}

void JobStore::end_forming(Slot job) {
    if (std::exchange(open_extras(job).forming, 0) != 0) std::erase(forming_teams_, job);
}

void JobStore::disband(Slot job) {
    JobExtras& team = open_extras(job);
    end_forming(job);
    team.helpers.clear();
    team.supplied = false;
}

void JobStore::shelve(Slot job) {
    open_extras(job).on_shelf = shelved_.add(jobs_[job].type, job);
    review(job);
}

void JobStore::unshelve(Slot job) {
    if (jobs_[job].has_extras) shelved_.remove(open_extras(job).on_shelf);
    review(job);
}

void JobStore::unshelve(JobType type) {
    shelved_.for_each(type, [&](Slot job) { unshelve(job); });
}

void JobStore::unshelve_if_stirred() {
    if (!std::exchange(is_stirred_, false)) return;
    std::pmr::vector<JobType> types(forming_teams_.get_allocator());
    shelved_.for_each_key([&](JobType type) { types.push_back(type); });
    std::ranges::sort(types);
    for (const JobType type : types) unshelve(type);
}

}  // namespace throng::jobs
