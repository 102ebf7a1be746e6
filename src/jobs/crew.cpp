#include "crew.hpp"

namespace throng::jobs {

Crew::Crew(Index& index, Places& places, Memory* memory)
    : index_(index),
      places_(places),
      workers_(memory),
      slots_(memory),
      profiles_(memory),
      draft_(memory),
      rosters_by_type_(memory),
      rosters_(memory),
      groups_(memory),
      precedence_(memory),
      seekers_(memory) {}

Slot Crew::add(WorkerId id) {
    const Slot slot = workers_.acquire();
    slots_.find_or_add(id, slot);
    workers_[slot].id = id;  // The generation lives on, so the last owner's tickets stay stale.
    return slot;
}

void Crew::update(Slot slot, const Worker& worker) {
    WorkerRecord& record = workers_[slot];
    list_trades(worker, draft_);
    if (record.duty == Duty::asleep) seek(slot, worker.at);
    precedence_.count(draft_, 1);
    if (record.profile != no_slot) precedence_.count(trades(record), -1);
    move(slot, worker.at);
    const WorkerGroups::Key old_key = record.group_key();
    record.profile = profiles_.intern(draft_);
    record.carry = worker.carry;
    record.mover = worker.mover;
    record.zone = worker.zone;
    if (record.group_key() != old_key) {
        if (old_key.profile != no_slot) groups_.remove(slot, old_key);
        groups_.add(slot, record.group_key(), draft_);
    }
    for (const JobType type : worker.does.first(rosters_.size() != 0 ? worker.does.size() : 0)) {
        if (const Slot* roster = rosters_by_type_.find(type)) rosters_[*roster].add(slot);
    }
}

void Crew::for_each_of_type(JobType type, FunctionRef<bool(Slot)> visit) {
    const auto does_it = [&](Slot slot) {
        return workers_[slot].profile != no_slot && trade(workers_[slot], type) != nullptr;
    };
    Slot& known = rosters_by_type_.find_or_add(type, no_slot);
    if (known == no_slot) {
        known = rosters_.acquire();
        for (Slot slot = 0; slot < extent(); ++slot) {
            if (does_it(slot)) rosters_[known].add(slot);
        }
    }
    auto& [workers, members] = rosters_[known];
    for (std::size_t i = 0; i < workers.size();) {
        if (!does_it(workers[i])) {
            members.erase(std::exchange(workers[i], workers.back()));
            workers.pop_back();
        } else if (!visit(workers[i++])) {
            return;
        }
    }
}

void Crew::move(Slot slot, Position at) {
    WorkerRecord& worker = workers_[slot];
    if (worker.duty == Duty::asleep && worker.at != at) seek(slot, at);
    // The last step of a reservation may be where the worker is, and must stay what it was told.
    if (worker.role != Role::user) worker.at = at;
}

void Crew::remove(Slot slot) {
    slots_.erase(workers_[slot].id);
    precedence_.count(trades(workers_[slot]), -1);
    groups_.remove(slot, workers_[slot].group_key());
    workers_[slot].profile = no_slot;
    workers_.release(slot);
}

void Crew::seek(Slot slot, Position at) {
    WorkerRecord& worker = workers_[slot];
    set_duty(slot, Duty::seeking);
    worker.at = at;
    worker.changed = false;
    if (!worker.enlisted) seekers_.push_back(slot);
    worker.enlisted = true;
}

void Crew::take_seekers(std::pmr::vector<Slot>& seekers) {
    for (const Slot slot : seekers_) {
        workers_[slot].enlisted = false;
        if (workers_[slot].duty == Duty::seeking) seekers.push_back(slot);
    }
    seekers_.clear();
    precedence_.update();
}

void Crew::sleep(Slot slot, bool picky, bool has_orders) {
    WorkerRecord& worker = workers_[slot];
    worker.duty = Duty::asleep;
    places_.everything().add(Thing::sleeper, slot, worker.at);
    const Realm realm = realm_of(worker);
    if (realm == Realm::none) return;
    const auto sit = [&](Realm where, List list, const Bench& bench) {
        places_.push(worker.queues, index_.add_sleeper(where, list, bench, record_of(slot)));
    };
    // Every sleeper is listed somewhere, so that a change of its area shows.
    if (has_orders || trades(worker).empty())
        sit(in_zone(realm, Zone{}), orders_for(slot), {.skill = 255});
    for (const Trade& trade : trades(worker)) {
        // Rounded up to all ones, so that many ranges make few benches.
        const std::uint32_t reach = Bench::unlimited >> std::countl_zero(trade.range | 1U);
        sit(realm, list_of(trade.type),
            {.skill = trade.skill,
             .picky = picky || trade.range != Trade::any_range,
             .reach = reach});
    }
}

void Crew::set_duty(Slot slot, Duty duty) {
    WorkerRecord& worker = workers_[slot];
    if (std::exchange(worker.duty, duty) != Duty::asleep) return;
    places_.everything().remove(Thing::sleeper, slot);
    while (!worker.queues.empty()) {
        index_.remove_sleeper(places_.pop(worker.queues), record_of(slot));
    }
}

void Crew::relist(Slot slot) {
    if (!is_listed_right(workers_[slot])) seek(slot, workers_[slot].at);
}

bool Crew::is_listed_right(const WorkerRecord& sleeper) const {
    const Realm realm = places_.realm_at(sleeper.at, sleeper.mover);
    if (sleeper.queues.empty()) return realm == Realm::none;
    return in_zone(index_.queue(index_.bench(sleeper.queues.first).queue).realm, Zone{}) == realm;
}

Record Crew::record_of(Slot slot) const {
    return {static_cast<std::uint64_t>(workers_[slot].id), workers_[slot].at, slot};
}

Crew::Census Crew::audit(detail::Findings& findings) const {
    Census census;
    slots_.for_each([&](WorkerId id, Slot slot) {
        const WorkerRecord& worker = workers_[slot];
        places_.for_each(worker.queues, [&](Slot) { ++census.listings; });
        findings.expect(worker.duty != Duty::seeking || worker.enlisted || worker.in_line, "worker",
                        id, "wants work but will never search");
        if (worker.duty != Duty::asleep) return;
        ++census.asleep;
        findings.expect(is_listed_right(worker), "worker", id,
                        "is listed in the wrong area; was map_changed called?");
    });
    const std::size_t grouped = groups_.audit(
        findings, [&](Slot slot) { return workers_[slot].group_key(); },
        [&](Slot profile) { return profiles_[profile]; });
    findings.expect(grouped == slots_.size(), "a worker is in no group");
    return census;
}

}  // namespace throng::jobs
