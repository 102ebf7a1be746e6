#include "store/worker_store.hpp"

namespace throng::jobs {

WorkerStore::WorkerStore(Index& index, const Places& places, SkillCounts& skills, const Kits& kits,
                         Memory* memory)
    : index_(index),
      places_(places),
      skills_(skills),
      kits_(kits),
      workers_(memory),
      slots_(memory),
      profiles_(memory),
      draft_(memory),
      rosters_by_type_(memory),
      rosters_(memory),
      groups_(memory),
      type_order_(memory),
      seekers_(memory),
      in_line_(memory),
      new_slots_(memory),
      extra_weights_(memory) {}

Slot WorkerStore::add(WorkerId id) {
    const Slot slot = workers_.acquire();
    slots_.find_or_add(id, slot);
    workers_[slot].id = id;  // The generation lives on, so the last owner's tickets stay stale.
    if (!extra_weights_.empty()) weigh_loads();
    return slot;
}

void WorkerStore::weigh_loads() {
    extra_weights_.resize(std::size_t{extent()} + 1);
}

void WorkerStore::add_to_load(Slot slot, Units units, Units weight) {
    Units& load = workers_[slot].load;
    load = std::min(load + weight, max_units);
    if (weight != units)
        extra_weights_[slot] = std::clamp<Units>(extra_weights_[slot] + weight - units, 0, load);
}

std::span<const Slot> WorkerStore::add_all(const Worker& worker, std::span<const WorkerCopy> copies,
                                           Duty duty, BatchRunner& batch) {
    // Slots name tickets and are saved, so none is taken before the ids are known to be new.
    const std::span<const Slot> free = workers_.free_slots();
    const Slot first_new = extent();
    new_slots_.resize(copies.size());
    for (std::size_t i = 0; i < copies.size(); ++i) {
        new_slots_[i] = i < free.size() ? free[free.size() - 1 - i]
                                        : first_new + static_cast<Slot>(i - free.size());
    }
    if (!slots_.add_all(new_slots_, [&](std::size_t i) { return copies[i].id; }, batch)) return {};
    workers_.acquire_unset(new_slots_);
    if (!extra_weights_.empty()) weigh_loads();

    list_trades(worker, draft_);
    count(worker.owner, draft_, static_cast<int>(copies.size()));
    const WorkerGroups::Key key{make_profile(profiles_.intern(draft_), worker.owner), worker.mover,
                                worker.zone};
    batch.run_each("add workers", copies.size(), [&](std::size_t i) {
        WorkerRecord& record = workers_[new_slots_[i]];
        if (new_slots_[i] >= first_new) record = WorkerRecord{};
        record.id = copies[i].id;
        record.at = copies[i].at;
        record.profile = key.profile;
        record.carry = worker.carry;
        record.mover = key.mover;
        record.zone = key.zone;
        record.duty = duty;
        record.missed = false;
    });
    for (const Slot slot : new_slots_) {
        groups_.add(slot, key, draft_);
        add_to_rosters(slot, worker.does);
        if (duty == Duty::seeking) enlist(slot);
    }
    return new_slots_;
}

void WorkerStore::update(Slot slot, const Worker& worker) {
    WorkerRecord& record = workers_[slot];
    list_trades(worker, draft_);
    if (record.duty == Duty::asleep) seek(slot, worker.at);
    count(worker.owner, draft_, 1);
    if (record.profile != no_slot) count(record.owner(), trades(record), -1);
    move(slot, worker.at);
    const WorkerGroups::Key old_key = record.group_key();
    record.profile = make_profile(profiles_.intern(draft_), worker.owner);
    record.carry = worker.carry;
    record.mover = worker.mover;
    record.zone = worker.zone;
    if (record.group_key() != old_key) {
        if (old_key.profile != no_slot) groups_.remove(slot, old_key);
        groups_.add(slot, record.group_key(), draft_);
    }
    add_to_rosters(slot, worker.does);
}

void WorkerStore::add_to_rosters(Slot slot, std::span<const JobType> types) {
    if (rosters_.size() == 0) return;
    for (const JobType type : types) {
        if (const Slot* roster = rosters_by_type_.find(type)) rosters_[*roster].add(slot);
    }
}

void WorkerStore::for_each_of_type(JobType type, FunctionRef<bool(Slot)> visit) {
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

void WorkerStore::move(Slot slot, Position at) {
    WorkerRecord& worker = workers_[slot];
    if (worker.duty == Duty::asleep && worker.at != at) seek(slot, at);
    // The last step of a reservation may be where the worker is, and must stay what it was told.
    if (worker.role != Role::user) worker.at = at;
}

void WorkerStore::remove(Slot slot) {
    slots_.erase(workers_[slot].id);
    count(workers_[slot].owner(), trades(workers_[slot]), -1);
    groups_.remove(slot, workers_[slot].group_key());
    workers_[slot].profile = no_slot;
    workers_.release(slot);
}

void WorkerStore::seek(Slot slot, Position at) {
    WorkerRecord& worker = workers_[slot];
    set_duty(slot, Duty::seeking);
    worker.at = at;
    worker.changed = false;
    enlist(slot);
}

void WorkerStore::take_seekers(std::pmr::vector<Slot>& seekers) {
    while (seekers_.size() != 0) seekers.push_back(seekers_.take_lowest());
    type_order_.update();
}

bool WorkerStore::has_seeker(FunctionRef<bool(const WorkerRecord&)> test) const {
    const auto is_match = [&](Slot slot) {
        return workers_[slot].duty == Duty::seeking && test(workers_[slot]);
    };
    return seekers_.any_of(is_match) || in_line_.any_of(is_match);
}

void WorkerStore::sleep(Slot slot, bool picky, bool has_orders) {
    WorkerRecord& worker = workers_[slot];
    set_duty(slot, Duty::off);
    worker.duty = Duty::asleep;
    worker.sleeps_picky = picky;
    worker.sleeps_with_orders = has_orders;
    const LocalSet local = local_of(worker);
    const bool has_kit = kits_.has(worker.id);
    if (local == LocalSet::none) return index_.add_sleeper(listed(slot), local, {});

    if (has_orders || trades(worker).empty()) {
        index_.add_sleeper(
            listed(slot), local,
            Category::of_sleepers(orders_for(slot),
                                  {.skill = 255, .picky = has_kit, .has_kit = has_kit}));
    }
    for (const Trade& trade : trades(worker)) {
        const SleeperTerms terms{
            .skill = trade.skill,
            .picky = picky || has_kit || trade.range != Trade::any_range,
            .range = SleeperTerms::any_range >> std::countl_zero(trade.range | 1U),
            .has_kit = has_kit};
        index_.add_sleeper(listed(slot), in_zone(local, worker.zone),
                           Category::of_sleepers(list_of(trade.type), terms));
    }
}

void WorkerStore::set_duty(Slot slot, Duty duty) {
    const Duty before = std::exchange(workers_[slot].duty, duty);
    if (before == Duty::asleep) index_.remove_sleeper(listed(slot));
    if (before == Duty::seeking && seekers_.contains(slot)) seekers_.erase(slot);
}

void WorkerStore::relist(Slot slot) {
    const WorkerRecord& worker = workers_[slot];
    // One that had no footing has never looked at the work around it.
    if (worker.queues.empty()) return seek(slot, worker.at);
    sleep(slot, worker.sleeps_picky, worker.sleeps_with_orders);
}

bool WorkerStore::is_current(const WorkerRecord& sleeper) const {
    const LocalSet local = local_of(sleeper);
    if (sleeper.queues.empty()) return local == LocalSet::none;
    return in_zone(index_.part(sleeper.at, sleeper.queues.first).local, Zone{}) == local &&
           index_.is_in_right_buckets(sleeper.queues, sleeper.at);
}

Record WorkerStore::record_of(Slot slot) const {
    return {ids_(slot), workers_[slot].at, slot};
}

Listed WorkerStore::listed(Slot slot) {
    return {record_of(slot), Thing::sleeper, Access::exactly, workers_[slot].queues, ids_};
}

void WorkerStore::audit(detail::Findings& findings, Index::Audit& listings) const {
    slots_.for_each([&](WorkerId id, Slot slot) {
        const WorkerRecord& worker = workers_[slot];
        const bool seeks = worker.duty == Duty::seeking;
        findings.expect(seekers_.contains(slot) ? seeks : !seeks || in_line_.contains(slot),
                        "worker", id, "wants work but will never search, or the reverse");
        if (worker.duty != Duty::asleep) return;
        listings.check_sleeper(record_of(slot), local_of(worker), worker.queues);
    });
    const std::size_t grouped = groups_.audit(
        findings, [&](Slot slot) { return workers_[slot].group_key(); },
        [&](Slot profile) { return profiles_[trades_in(profile)]; });
    findings.expect(grouped == workers_.size(), "a worker is in no group");
}

}  // namespace throng::jobs
