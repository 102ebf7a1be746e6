#include "store/job_store.hpp"

namespace throng::jobs {
JobStore::JobStore(const BoardOptions& options, Index& index, Journals& journals, Recipes& recipes,
                   const Inventory& inventory, BackoffTable& backoffs, Memory* memory)
    : options_(options),
      index_(index),
      journals_(journals),
      recipes_(recipes),
      inventory_(inventory),
      backoffs_(backoffs),
      ageing_(options.ageing),
      jobs_(memory),
      followers_(memory),
      slots_(memory),
      new_slots_(memory),
      young_(memory),
      cancelled_(memory),
      doomed_(memory),
      no_extras_(memory),
      extras_(memory),
      extras_slots_(memory),
      stations_(memory),
      orders_(memory),
      exclusions_(memory),
      shelved_(memory),
      supplies_(memory),
      forming_teams_(memory) {}

std::span<const JobId> JobStore::cancel(Slot first, FunctionRef<void(Slot)> release) {
    cancelled_.clear();
    doomed_.assign(1, {first, jobs_[first].generation});
    while (!doomed_.empty()) {
        const Reference next = doomed_.back();
        doomed_.pop_back();
        if (!is_live(next)) continue;
        const JobRecord& job = jobs_[next.job];
        release(next.job);
        if (job.is_posted()) cancelled_.push_back(job.id);
        for_each_follower(next.job, [&](Reference follower) { doomed_.push_back(follower); });
        drop_followers(next.job);
        remove(next.job);
    }
    return cancelled_;
}

void JobStore::hold(Slot slot, bool held) {
    amend(slot, [&](JobRecord& job) { job.held = held; });
}

void JobStore::set_priority(Slot slot, std::int32_t priority) {
    amend(slot, [&](JobRecord& job) { job.priority = priority; });
}

void JobStore::move(Slot slot, Position at) {
    JobRecord& job = jobs_[slot];
    index_.leave(listed(slot));
    if (job.worker != no_slot) count_products(job, -1);
    job.at = at;
    if (job.worker != no_slot) count_products(job, 1);
    if (job.resting || options_.dangers != nullptr) job.resting = must_rest(slot);
    if (job.resting && extras(job).on_shelf != no_slot) stir();
    index_.enter(listed(slot), offer_of(job));
    note_if_news(slot);
}

void JobStore::update(Slot slot, const Job& terms, Slot recipe) {
    JobRecord& job = jobs_[slot];
    index_.leave(listed(slot));
    if (recipes_[job.recipe].keep) index_.buckets.count_bill(job.recipe, -1);
    if (job.worker != no_slot) count_products(job, -1);
    job.at = terms.at;
    job.priority = terms.priority;
    job.recipe = recipe;
    recipes_.watch_ages(recipe);
    job.type = terms.type;
    job.beside = terms.beside;
    if (job.has_extras) shelved_.remove(open_extras(slot).on_shelf);
    if (terms.station != extras(job).station) set_station(slot, terms.station);
    if (terms.excluded != extras(job).excluded) set_excluded(slot, terms.excluded);
    if (job.worker != no_slot) {
        count_products(job, 1);
        if (extras(job).forming != 0 && extras(job).helpers.size() + 1 >= terms.min_workers)
            end_forming(slot);
    }
    job.resting = must_rest(slot);
    enter(slot);
}

void JobStore::set_maker(Slot slot, Owner owner) {
    count_products(jobs_[slot], -1);
    jobs_[slot].maker = owner;
    count_products(jobs_[slot], 1);
}

void JobStore::take(Slot slot, Slot worker, Owner owner) {
    JobRecord& job = jobs_[slot];
    job.worker = worker;
    job.maker = owner;
    count_products(job, 1);
    const Staffing staffing = recipes_[job.recipe].staffing;
    if (staffing.most > 1) open_extras(slot);
    if (staffing.least > 1) {
        open_extras(slot).forming = ++teams_begun_;
        open_extras(slot).waiting_step = backoffs_.now();
        open_extras(slot).impatient.clear();
        forming_teams_.push_back(slot);
    }
    relist(slot);
}

void JobStore::give_back(Slot slot) {
    if (jobs_[slot].has_extras) disband(slot);
    jobs_[slot].worker = no_slot;
    count_products(jobs_[slot], -1);
    relist(slot);
}

void JobStore::end_round(Slot slot) {
    JobRecord& job = jobs_[slot];
    if (job.has_extras) {
        disband(slot);
        JobExtras& more = open_extras(slot);
        more.progress = 0;
        more.is_stocked = false;
        more.supply_runs = more.given_up = 0;
    }
    job.worker = no_slot;
    count_products(job, -1);
}

void JobStore::finish_round(Slot slot) {
    end_round(slot);
    start_waiting(slot);
    review(slot);
}

void JobStore::finish(Slot slot) {
    JobRecord& job = jobs_[slot];
    end_round(slot);
    if (job.has_extras) set_order(slot, no_slot);
    job.finished_once = true;
    for_each_follower(slot, [&](Reference follower) {
        --jobs_[follower.job].leaders;
        relist(follower.job);
    });
    drop_followers(slot);
    if (recipes_[job.recipe].keep) {
        start_waiting(slot);
        review(slot);
    } else {
        remove(slot);
    }
}

void JobStore::finish_undone(Slot job) {
    count_products(jobs_[job], 1);
    finish(job);
}

void JobStore::relist(Slot slot) {
    index_.relist(listed(slot), offer_of(jobs_[slot]));
    note_if_news(slot);
}

void JobStore::enter(Slot slot) {
    if (recipes_[jobs_[slot].recipe].keep) index_.buckets.count_bill(jobs_[slot].recipe, 1);
    index_.enter(listed(slot), offer_of(jobs_[slot]));
    note_if_news(slot);
}

void JobStore::note_if_news(Slot slot) {
    JobRecord& job = jobs_[slot];
    if (job.is_news || !index_.is_news(job.buckets, job.at)) return;
    job.is_news = true;
    journals_.note(job.at, Chore::Type::job_is_news, slot);
}

bool JobStore::must_rest(Slot slot) const {
    const JobRecord& job = jobs_[slot];
    const JobExtras& more = extras(job);
    return backoffs_.rests(subject_of(job.id)) || more.on_shelf != no_slot ||
           supplies_.supplier_of(slot) != no_slot ||
           (more.forced_on == no_slot && is_in_danger(options_, job.at));
}

void JobStore::review(Slot slot) {
    amend(slot, [&](JobRecord& job) { job.resting = must_rest(slot); });
}

void JobStore::advance_clock() {
    for (; first_young_ < young_.size() && clock_ - young_[first_young_].at >= ageing_;
         ++first_young_) {
        const auto [reference, at] = young_[first_young_];
        if (!is_live(reference) || jobs_[reference.job].posted_at != at) continue;
        amend(reference.job, [](JobRecord& job) { job.aged = true; });
    }
    if (first_young_ > young_.size() / 2) drop_aged_postings();
    ++clock_;
}

void JobStore::drop_aged_postings() {
    young_.erase(young_.begin(), young_.begin() + static_cast<std::ptrdiff_t>(first_young_));
    first_young_ = 0;
}

Slot JobStore::find_or_add(JobId id) {
    Slot& slot = slots_.find_or_add(id, no_slot);
    if (slot == no_slot) {
        slot = jobs_.acquire();
        jobs_[slot] = {.id = id, .generation = next_generation()};
    }
    return slot;
}

void JobStore::remove(Slot slot) {
    JobRecord& job = jobs_[slot];
    if (job.is_posted()) index_.leave(listed(slot));
    if (job.is_posted() && recipes_[job.recipe].keep) index_.buckets.count_bill(job.recipe, -1);
    if (job.has_extras) close_extras(slot);
    if (walls_ != 0) stir();
    if (job.leaders != 0) dead_references_ += job.leaders;
    job.generation = 0;
    job.is_news = false;
    journals_.note(job.at, Chore::Type::job_freed, slot, static_cast<std::uint64_t>(job.id));
}

void JobStore::release(Slot slot, JobId id) {
    backoffs_.forget(subject_of(id));
    slots_.erase_later(id);
    jobs_.release(slot);
    if (ageing_ != 0) ++dead_references_;
}

/// It reads every job, and so waits until that is no dearer than making the references was.
void JobStore::drop_dead_references() {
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

void JobStore::drop_followers(Slot slot) {
    for (Slot& link = jobs_[slot].first_follower; link != no_slot; link = followers_[link].next) {
        followers_.release(link);
    }
}

void JobStore::start_waiting(Slot slot) {
    JobRecord& job = jobs_[slot];
    job.posted_at = clock_;
    job.aged = false;
    if (ageing_ != 0) young_.push_back({{slot, job.generation}, clock_});
}

void JobStore::count_products(const JobRecord& job, Units sign) {
    for (const Amount& product : recipes_[job.recipe].makes) {
        index_.coming.add(job.spot(), product.kind, job.maker, sign * product.quantity);
    }
}

void JobStore::for_each_coming(Coming::Visit visit) const {
    slots_.for_each([&](JobId, Slot slot) {
        const JobRecord& job = jobs_[slot];
        if (job.worker == no_slot) return;
        for (const Amount& product : recipes_[job.recipe].makes)
            visit(job.spot(), product.kind, job.maker, product.quantity);
    });
}

std::optional<Offer> JobStore::offer_of(const JobRecord& job) const {
    const bool is_free = job.is_free();
    if (!is_free && !wants_helper(job)) return std::nullopt;
    const Recipe& recipe = recipes_[job.recipe];
    const JobExtras& more = extras(job);
    const std::optional<Owner> owner = owner_with(job, more.station_owner);
    if (!owner) return std::nullopt;
    Rank rank = job.rank();
    if (is_free && more.forced_on != no_slot) {
        rank.seniority = Rank::forced - more.order;
        return Offer{Category::of_jobs(orders_for(more.forced_on), rank, recipe.condition),
                     InZones::no, 0, *owner};
    }
    if (more.forming != 0) rank.seniority = Rank::forming - more.forming;
    const Slot condition = is_free ? recipe.condition : recipe.helpers_condition;
    return Offer{Category::of_jobs(list_of(job.type), rank, condition), InZones::yes, 0, *owner};
}

Record JobStore::record_of(Slot slot) const {
    return {ids_(slot), jobs_[slot].at, slot};
}

Listed JobStore::listed(Slot slot) {
    return {record_of(slot), Thing::job, jobs_[slot].spot().access, jobs_[slot].buckets, ids_};
}

bool JobStore::is_current(const JobRecord& job) const {
    const std::optional<Offer> offer = offer_of(job);
    return !offer || index_.is_current(job.buckets, job.spot(), *offer);
}

std::size_t JobStore::audit(detail::Findings& findings, Index::Audit& listings) const {
    std::size_t workers = 0;
    std::size_t jobs = 0;
    std::int64_t unmatched_leaders = 0;
    std::int64_t unmatched_exclusions = 0;
    exclusions_.for_each([&](WorkerId, std::int64_t count) { unmatched_exclusions += count; });
    slots_.for_each([&](JobId id, Slot slot) {
        const JobRecord& job = jobs_[slot];
        const JobExtras& more = extras(job);
        ++jobs;
        workers += std::size_t{job.worker != no_slot} + more.helpers.size();
        if (job.worker != no_slot) {
            const Staffing staffing = recipes_[job.recipe].staffing;
            findings.expect(more.helpers.size() < staffing.most &&
                                (more.forming != 0) == (more.helpers.size() + 1 < staffing.least),
                            "job", id, "has too many or too few workers");
        }
        if (job.is_posted()) {
            listings.check("job", record_of(slot), Thing::job, job.spot().access, job.buckets,
                           offer_of(job));
        }
        unmatched_leaders += job.leaders;
        unmatched_exclusions -= more.excluded ? 1 : 0;
        findings.expect(more.forced_on == no_slot || more.order < next_order_, "job", id,
                        "has an order that was never given");
        for_each_follower(slot, [&](Reference) { --unmatched_leaders; });
    });
    for (const auto& [worker, job] : supplies_.pairs()) {
        findings.expect(jobs_[job].generation != 0 && jobs_[job].resting,
                        "a supply run serves a job that does not wait for it");
    }
    findings.expect(jobs == jobs_.size(), "a job has no id");
    findings.expect(unmatched_exclusions == 0, "the excluded workers are miscounted");
    findings.expect(unmatched_leaders == 0, "a job waits for another that is gone");
    return workers;
}

std::uint64_t JobStore::hash(FunctionRef<WorkerId(Slot)> worker_id) const {
    std::uint64_t sum = detail::hash_of(ageing_, clock_, teams_begun_, is_stirred_);
    slots_.for_each([&](JobId id, Slot slot) {
        const JobRecord& job = jobs_[slot];
        detail::Hasher hasher;
        hasher.add(id, job.at, job.priority, job.posted_at, job.type);
        hasher.add(bool{job.beside}, bool{job.held}, bool{job.aged}, bool{job.finished_once});
        if (job.is_posted()) hasher.add(recipes_[job.recipe].hash);
        const JobExtras& more = extras(job);
        hasher.add(more.station.has_value(), more.station.value_or(StackId{}), more.progress,
                   more.forming, more.on_shelf != no_slot);
        hasher
            .add(more.is_wall, more.is_stocked, more.supply_runs, more.given_up, more.waiting_step)
            .add_all(more.impatient);
        supplies_.for_each_supplier(slot, [&](Slot worker) { hasher.add(worker_id(worker)); });
        if (more.forced_on != no_slot) hasher.add(worker_id(more.forced_on));
        if (more.order != 0) hasher.add(more.order);
        if (more.excluded) hasher.add(*more.excluded);
        for_each_follower(slot, [&](Reference follower) { hasher.add(jobs_[follower.job].id); });
        sum += hasher.value();
    });
    return sum;
}

}  // namespace throng::jobs
