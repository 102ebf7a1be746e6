#include "crew.hpp"

namespace throng::jobs {

Crew::Crew(Index& index, Places& places, Memory* memory)
    : index_(index),
      places_(places),
      workers_(memory),
      slots_(memory),
      profiles_(memory),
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
    if (record.duty == Duty::asleep) seek(slot, worker.at);
    record.at = worker.at;
    precedence_.count(worker.does, 1);
    if (record.profile != no_slot) precedence_.count(does(record), -1);
    record.profile = profiles_.intern(worker.does);
    record.carry = worker.carry;
    record.mover = worker.mover;
}

void Crew::remove(Slot slot) {
    slots_.erase(workers_[slot].id);
    precedence_.count(does(workers_[slot]), -1);
    workers_[slot].profile = no_slot;
    workers_.release(slot);
}

void Crew::seek(Slot slot, Position at) {
    WorkerRecord& worker = workers_[slot];
    set_duty(slot, Duty::seeking);
    worker.at = at;
    if (!std::exchange(worker.enlisted, true)) seekers_.push_back(slot);
}

void Crew::take_seekers(std::pmr::vector<Slot>& seekers) {
    for (const Slot slot : seekers_) {
        workers_[slot].enlisted = false;
        if (workers_[slot].duty == Duty::seeking) seekers.push_back(slot);
    }
    seekers_.clear();
    precedence_.update();
}

void Crew::sleep(Slot slot) {
    WorkerRecord& worker = workers_[slot];
    worker.duty = Duty::asleep;
    places_.add(Thing::sleeper, record_of(slot));
    const Realm realm = places_.realm_at(worker.at, worker.mover);
    if (realm == Realm::none) return;
    for (const JobType type : does(worker)) {
        places_.push(worker.queues, index_.add_sleeper(realm, type, record_of(slot)));
    }
}

void Crew::set_duty(Slot slot, Duty duty) {
    WorkerRecord& worker = workers_[slot];
    if (std::exchange(worker.duty, duty) != Duty::asleep) return;
    places_.remove(Thing::sleeper, record_of(slot));
    while (!worker.queues.empty()) {
        index_.remove_sleeper(places_.pop(worker.queues), record_of(slot));
    }
}

void Crew::relist(Slot slot) {
    if (!is_listed_right(workers_[slot])) seek(slot, workers_[slot].at);
}

bool Crew::is_listed_right(const WorkerRecord& sleeper) const {
    const Realm listed =
        sleeper.queues.empty() ? Realm::none : index_.queue(sleeper.queues.first).realm;
    return does(sleeper).empty() || listed == places_.realm_at(sleeper.at, sleeper.mover);
}

Record Crew::record_of(Slot slot) const {
    return {static_cast<std::uint64_t>(workers_[slot].id), workers_[slot].at, slot};
}

Crew::Census Crew::audit(detail::Findings& findings) const {
    Census census;
    slots_.for_each([&](WorkerId id, Slot slot) {
        const WorkerRecord& worker = workers_[slot];
        places_.for_each(worker.queues, [&](Slot) { ++census.listings; });
        findings.expect(worker.duty != Duty::seeking || worker.enlisted, "worker", id,
                        "wants work but will never search");
        if (worker.duty != Duty::asleep) return;
        ++census.asleep;
        findings.expect(is_listed_right(worker), "worker", id,
                        "is listed in the wrong area; was map_changed called?");
    });
    return census;
}

}  // namespace throng::jobs
