// The part of JobStore that posts jobs, one at a time or in a batch.

#include "store/job_store.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::jobs {
namespace {

std::string name_of(JobId id) {
    return std::to_string(static_cast<std::uint64_t>(id));
}

Error is_taken(JobId id) {
    return detail::invalid("id", "job " + name_of(id) + " is already on the board");
}

Result<> check_distinct(std::span<const JobCopy> copies, Memory* memory) {
    detail::FlatMap<JobId, bool> seen(memory);
    for (const JobCopy& copy : copies) {
        if (std::exchange(seen.find_or_add(copy.id, false), true)) return is_taken(copy.id);
    }
    return {};
}

}  // namespace

Result<> JobStore::post(JobId id, const Job& job) {
    slots_.prefetch(id);
    index_.prefetch_place(job.at);
    const Result<Slot> recipe = recipes_.intern(job);
    if (!recipe) return recipe.error();
    THRONG_TRY(check_new(id, job));
    post_checked(id, job, job.at, *recipe);
    return {};
}

Result<> JobStore::check_new(JobId id, const Job& job) const {
    const Slot known = find(id);
    if (known != no_slot && jobs_[known].is_posted()) return is_taken(id);
    return job.after.empty() ? Result<>{} : check_for_cycle(id, job.after);
}

void JobStore::post_checked(JobId id, const Job& job, Position at, Slot recipe) {
    drop_dead_references();
    const Slot slot = find_or_add(id);
    JobRecord& record = jobs_[slot];
    record.at = at;
    record.priority = job.priority;
    record.recipe = recipe;
    recipes_.watch_ages(recipe);
    record.type = job.type;
    record.beside = job.beside;
    record.resting = is_in_danger(options_, at);
    for (const JobId leader_id : job.after) {
        JobRecord& leader = jobs_[find_or_add(leader_id)];
        if (leader.finished_once) continue;
        leader.first_follower = followers_.add({{slot, record.generation}, leader.first_follower});
        ++record.leaders;
    }
    if (job.station) set_station(slot, job.station);
    if (job.excluded) set_excluded(slot, job.excluded);
    start_waiting(slot);
    enter(slot);
}

Result<> JobStore::post_all(const Job& job, std::span<const JobCopy> copies, BatchRunner& batch) {
    const Result<Slot> recipe = recipes_.intern(job);
    if (!recipe) return recipe.error();
    drop_dead_references();
    if (!job.after.empty() || job.station || job.keep || job.excluded ||
        !reserve_ids(copies, batch)) {
        THRONG_TRY(check_distinct(copies, new_slots_.get_allocator().resource()));
        for (const JobCopy& copy : copies) THRONG_TRY(check_new(copy.id, job));
        for (const JobCopy& copy : copies) post_checked(copy.id, job, copy.at, *recipe);
        return {};
    }

    recipes_.watch_ages(*recipe);
    if (generations_ > ~std::uint32_t{0} - copies.size()) generations_ = 0;
    const std::uint32_t first_generation = generations_ + 1;
    for (std::size_t i = 0; i < copies.size(); ++i) {
        ++generations_;
        if (ageing_ != 0) young_.push_back({{new_slots_[i], generations_}, clock_});
        batch.add(partition_of(copies[i].at), i);
    }
    const auto post_copy = [&](std::uint32_t i) {
        jobs_[new_slots_[i]] = {.id = copies[i].id,
                                .at = copies[i].at,
                                .priority = job.priority,
                                .posted_at = clock_,
                                .recipe = *recipe,
                                .generation = first_generation + i,
                                .type = job.type,
                                .beside = job.beside,
                                .resting = is_in_danger(options_, copies[i].at)};
        enter(new_slots_[i]);
    };
    const Tag tag =
        Category::of_jobs(list_of(job.type), {0, job.priority}, recipes_[*recipe].condition).tag();
    journals_.open(batch.used_keys());
    batch.run_keyed(
        "post jobs",
        [&](std::size_t i) {
            index_.prefetch_place(copies[i].at);
            jobs_.prefetch(new_slots_[i]);
        },
        [&](std::size_t i) { index_.prefetch_lists(copies[i].at, tag); }, post_copy);
    return {};
}

/// Gives each id a slot in `new_slots_`. Returns false, with nothing changed, if one has a slot.
bool JobStore::reserve_ids(std::span<const JobCopy> copies, BatchRunner& batch) {
    new_slots_.resize(copies.size());
    jobs_.acquire_unset(new_slots_);
    if (slots_.add_all(new_slots_, [&](std::size_t i) { return copies[i].id; }, batch)) return true;
    for (const Slot slot : new_slots_) {
        jobs_[slot] = {};
        jobs_.release(slot);
    }
    return false;
}

Result<> JobStore::check_for_cycle(JobId id, std::span<const JobId> after) const {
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

}  // namespace throng::jobs
