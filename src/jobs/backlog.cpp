#include "backlog.hpp"

#include "throng/core/detail/messages.hpp"

namespace throng::jobs {
namespace {

std::string name_of(JobId id) {
    return std::to_string(static_cast<std::uint64_t>(id));
}

}  // namespace

Backlog::Backlog(Index& index, Places& places, Recipes& recipes, const Inventory& inventory,
                 Setbacks& setbacks, std::uint64_t ageing, Memory* memory)
    : index_(index),
      places_(places),
      recipes_(recipes),
      inventory_(inventory),
      setbacks_(setbacks),
      ageing_(ageing),
      jobs_(memory),
      followers_(memory),
      slots_(memory),
      young_(memory),
      cancelled_(memory),
      doomed_(memory),
      no_extras_(memory),
      extras_(memory),
      extras_slots_(memory),
      stations_(memory),
      orders_(memory),
      shelved_(memory),
      musters_(memory) {}

Result<> Backlog::post(JobId id, const Job& job) {
    slots_.prefetch(id);
    const Result<Slot> recipe = recipes_.intern(job);
    if (!recipe) return recipe.error();
    if (const Slot known = find(id); known != no_slot && jobs_[known].is_posted()) {
        return detail::invalid("id", "job " + name_of(id) + " is already on the board");
    }
    if (!job.after.empty()) THRONG_TRY(check_for_cycle(id, job.after));

    drop_dead_references();
    const Slot slot = find_or_add(id);
    JobRecord& record = jobs_[slot];
    record.at = job.at;
    record.priority = job.priority;
    record.recipe = *recipe;
    record.type = job.type;
    record.beside = job.beside;
    for (const JobId leader_id : job.after) {
        JobRecord& leader = jobs_[find_or_add(leader_id)];
        if (leader.finished_once) continue;
        leader.first_follower = followers_.add({{slot, record.generation}, leader.first_follower});
        ++record.leaders;
    }
    if (job.station) add_to_station(slot, *job.station);
    places_.everything().add(Thing::job, slot, job.at);
    start_waiting(slot);
    return {};
}

Result<> Backlog::check_for_cycle(JobId id, std::span<const JobId> after) const {
    const auto is_leader = [&](JobId other) { return std::ranges::count(after, other) != 0; };
    const auto cycle = [&](const std::string& path) {
        return detail::invalid("after", "job " + name_of(id) + " would come after " + path);
    };
    if (is_leader(id)) return cycle("itself");
    const Slot self = find(id);
    if (self == no_slot ||
        std::ranges::all_of(after, [&](JobId j) { return find(j) == no_slot; })) {
        return {};
    }
    // Search the jobs that already wait for this one, noting through which leader each was reached.
    Memory* memory = doomed_.get_allocator().resource();
    detail::FlatMap<Slot, Slot> reached_from(memory);
    std::pmr::vector<Slot> frontier({self}, memory);
    while (!frontier.empty()) {
        const Slot job = frontier.back();
        frontier.pop_back();
        if (is_leader(jobs_[job].id)) {
            std::string path;
            for (Slot s = job; s != self; s = reached_from.value_or(s, self)) {
                path += name_of(jobs_[s].id) + ", which comes after ";
            }
            return cycle(path + name_of(id));
        }
        for_each_follower(job, [&](Reference follower) {
            if (reached_from.find(follower.job) != nullptr) return;
            reached_from.find_or_add(follower.job, job);
            frontier.push_back(follower.job);
        });
    }
    return {};
}

std::span<const JobId> Backlog::cancel(Slot first, FunctionRef<void(Slot)> revoke) {
    cancelled_.clear();
    doomed_.assign(1, {first, jobs_[first].generation});
    while (!doomed_.empty()) {
        const Reference next = doomed_.back();
        doomed_.pop_back();
        if (!is_live(next)) continue;
        const JobRecord& job = jobs_[next.job];
        if (job.worker != no_slot) revoke(job.worker);
        if (job.is_posted()) cancelled_.push_back(job.id);
        for_each_follower(next.job, [&](Reference follower) { doomed_.push_back(follower); });
        drop_followers(next.job);
        remove(next.job);
    }
    return cancelled_;
}

void Backlog::hold(Slot slot, bool held) {
    amend(slot, [&](JobRecord& job) { job.held = held; });
}

void Backlog::set_priority(Slot slot, std::int32_t priority) {
    amend(slot, [&](JobRecord& job) { job.priority = priority; });
}

void Backlog::take(Slot slot, Slot worker) {
    JobRecord& job = jobs_[slot];
    unlist(slot);
    job.worker = worker;
    count_products(job, 1);
    const Staffing staffing = recipes_[job.recipe].staffing;
    if (staffing.most == 1) return;
    JobExtras& team = open_extras(slot);
    if (staffing.least == 1) return;
    team.muster = ++musters_begun_;
    musters_.push_back(slot);
    list(slot);
}

void Backlog::give_back(Slot slot) {
    if (jobs_[slot].has_extras) disband(slot);
    jobs_[slot].worker = no_slot;
    count_products(jobs_[slot], -1);
    list(slot);
}

void Backlog::finish(Slot slot) {
    JobRecord& job = jobs_[slot];
    if (job.has_extras) {
        disband(slot);
        open_extras(slot).progress = 0;
        set_order(slot, no_slot);
    }
    job.worker = no_slot;
    job.finished_once = true;
    count_products(job, -1);
    for_each_follower(slot, [&](Reference follower) {
        --jobs_[follower.job].leaders;
        list(follower.job);
    });
    drop_followers(slot);
    if (recipes_[job.recipe].keep) {
        start_waiting(slot);
    } else {
        remove(slot);
    }
}

void Backlog::relist(Slot slot) {
    if (is_listed_right(jobs_[slot])) return;
    unlist(slot);
    list(slot);
}

void Backlog::review(Slot slot) {
    amend(slot, [&](JobRecord& job) {
        job.resting = setbacks_.rests(subject_of(job.id)) || extras(job).on_shelf != no_slot;
    });
}

void Backlog::advance_clock() {
    for (; first_young_ < young_.size() && clock_ - young_[first_young_].at >= ageing_;
         ++first_young_) {
        const auto [reference, at] = young_[first_young_];
        if (!is_live(reference) || jobs_[reference.job].posted_at != at) continue;
        amend(reference.job, [](JobRecord& job) { job.aged = true; });
    }
    if (first_young_ > young_.size() / 2) drop_aged_postings();
    ++clock_;
}

void Backlog::drop_aged_postings() {
    young_.erase(young_.begin(), young_.begin() + static_cast<std::ptrdiff_t>(first_young_));
    first_young_ = 0;
}

Slot Backlog::find_or_add(JobId id) {
    Slot& slot = slots_.find_or_add(id, no_slot);
    if (slot == no_slot) {
        slot = jobs_.acquire();
        jobs_[slot] = {.id = id, .generation = jobs_[slot].generation};
    }
    return slot;
}

void Backlog::remove(Slot slot) {
    JobRecord& job = jobs_[slot];
    slots_.prefetch(job.id);
    unlist(slot);
    if (job.is_posted()) places_.everything().remove(Thing::job, slot);
    if (job.has_extras) close_extras(slot);
    setbacks_.forget(subject_of(job.id));
    slots_.erase(job.id);
    ++job.generation;
    jobs_.release(slot);
    dead_references_ += job.leaders + std::size_t{ageing_ != 0};
}

/// It reads every job, and so waits until that is no dearer than making the references was.
void Backlog::drop_dead_references() {
    if (dead_references_ <= jobs_.extent() + followers_.size() / 2) return;
    dead_references_ = 0;
    for (Slot slot = 0; slot < jobs_.extent(); ++slot) {
        for (Slot* link = &jobs_[slot].first_follower; *link != no_slot;) {
            Follower& follower = followers_[*link];
            if (is_live(follower.job)) {
                link = &follower.next;
            } else {
                followers_.release(std::exchange(*link, follower.next));
            }
        }
    }
    drop_aged_postings();
    std::erase_if(young_, [&](const Posting& posting) { return !is_live(posting.job); });
}

void Backlog::drop_followers(Slot slot) {
    for (Slot& link = jobs_[slot].first_follower; link != no_slot; link = followers_[link].next) {
        followers_.release(link);
    }
}

void Backlog::start_waiting(Slot slot) {
    JobRecord& job = jobs_[slot];
    job.posted_at = clock_;
    job.aged = false;
    if (ageing_ != 0) young_.push_back({{slot, job.generation}, clock_});
    list(slot);
}

void Backlog::count_products(const JobRecord& job, Units sign) {
    for (const Amount& product : recipes_[job.recipe].makes) {
        index_.count_coming(product.kind, sign * product.quantity);
    }
}

void Backlog::list(Slot slot) {
    JobRecord& job = jobs_[slot];
    const bool is_free = job.is_free();
    if (!is_free && !wants_helper(job)) return;
    const Recipe& recipe = recipes_[job.recipe];
    const JobExtras& more = extras(job);
    List list = list_of(job.type);
    Rank rank = job.rank();
    if (is_free && more.forced_on != no_slot) {
        list = orders_for(more.forced_on);
        rank.seniority = Rank::forced;
    }
    if (more.muster != 0) rank.seniority = Rank::mustering - more.muster;
    const Slot gate = is_free ? recipe.gate : recipe.helpers_gate;
    places_.for_each_realm(listed_spot(job), [&](Realm realm) {
        places_.push(job.buckets, index_.add_job(realm, list, rank, gate, record_of(slot)));
    });
}

Spot Backlog::listed_spot(const JobRecord& job) const {
    Spot spot = job.spot();
    spot.in_zones = job.worker != no_slot || extras(job).forced_on == no_slot;
    return spot;
}

void Backlog::unlist(Slot slot) {
    Listings& buckets = jobs_[slot].buckets;
    while (!buckets.empty()) index_.remove_job(places_.pop(buckets), record_of(slot));
}

Record Backlog::record_of(Slot slot) const {
    return {static_cast<std::uint64_t>(jobs_[slot].id), jobs_[slot].at, slot};
}

bool Backlog::is_listed_right(const JobRecord& job) const {
    const auto realm_of = [&](Slot bucket) { return index_.realm_of(index_.bucket(bucket)); };
    if (!job.is_free() && !wants_helper(job)) return job.buckets.empty();
    return places_.agree(job.buckets, realm_of, listed_spot(job));
}

Backlog::Census Backlog::audit(detail::Findings& findings) const {
    Census census;
    std::int64_t unmatched_leaders = 0;
    slots_.for_each([&](JobId id, Slot slot) {
        const JobRecord& job = jobs_[slot];
        census.posted += std::size_t{job.is_posted()};
        const JobExtras& more = extras(job);
        census.workers += std::size_t{job.worker != no_slot} + more.helpers.size();
        if (job.worker != no_slot) {
            const Staffing staffing = recipes_[job.recipe].staffing;
            findings.expect(more.helpers.size() < staffing.most &&
                                (more.muster != 0) == (more.helpers.size() + 1 < staffing.least),
                            "job", id, "has too many or too few workers");
        }
        places_.for_each(job.buckets, [&](Slot) { ++census.listings; });
        findings.expect(is_listed_right(job), "job", id,
                        "is listed in the wrong area; was map_changed called?");
        unmatched_leaders += job.leaders;
        for_each_follower(slot, [&](Reference) { --unmatched_leaders; });
    });
    findings.expect(unmatched_leaders == 0, "a job waits for another that is gone");
    return census;
}

std::uint64_t Backlog::hash(FunctionRef<WorkerId(Slot)> worker_id) const {
    std::uint64_t sum = detail::hash_of(ageing_, clock_, musters_begun_, is_stirred_);
    slots_.for_each([&](JobId id, Slot slot) {
        const JobRecord& job = jobs_[slot];
        detail::Hasher hasher;
        hasher.add(id, job.at, job.priority, job.posted_at, job.type);
        hasher.add(bool{job.beside}, bool{job.held}, bool{job.aged}, bool{job.finished_once});
        if (job.is_posted()) hasher.add(recipes_[job.recipe].hash);
        const JobExtras& more = extras(job);
        hasher.add(more.station.has_value(), more.station.value_or(StackId{}), more.progress,
                   more.muster, more.on_shelf != no_slot);
        if (more.forced_on != no_slot) hasher.add(worker_id(more.forced_on));
        for_each_follower(slot, [&](Reference follower) { hasher.add(jobs_[follower.job].id); });
        sum += hasher.value();
    });
    return sum;
}

}  // namespace throng::jobs
