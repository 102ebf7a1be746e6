// Everything that the board knows, in the order in which its parts depend on each other.
#pragma once

#include "store/job_store.hpp"
#include "store/worker_store.hpp"
#include "throng/core/detail/slab_memory.hpp"
#include "throng/jobs/board.hpp"

namespace throng::jobs {

/// A job or a stack that picky sleepers have yet to be asked about, if its record still says so.
struct News {
    Thing thing = Thing::job;
    Slot slot = no_slot;
};

struct BoardData {
    /// What the index has of a thing.
    struct Placed {
        Record record;
        Listings listings;
    };

    BoardData(const BoardOptions& given, Memory* resource);

    [[nodiscard]] Preference preference(JobType type) const {
        return preferences.size() != 0 ? preferences.value_or(type, {}) : Preference{};
    }
    [[nodiscard]] bool follows(Rule rule) const { return jobs::follows(options, rule); }

    /// All the workers of a smaller board can search in a few milliseconds.
    [[nodiscard]] bool is_large() const { return workers.extent() >= 4096; }
    /// Returns how many tiles a trip must exceed for a rule to improve it. Among thousands of
    /// workers, short trips are so many that looking at each would cost more than it saves.
    [[nodiscard]] std::int64_t least_trip() const { return is_large() ? 48 : 0; }
    /// Returns the walk between two spots, or a step more than `most` tiles if it is longer. It is
    /// never less than the straight line, and on a large board it is just that.
    [[nodiscard]] Distance rough_walk(ReachableSet reachable, Spot from, Spot to,
                                      std::int64_t most) const;
    /// The same in tiles, and never less than the Manhattan distance.
    [[nodiscard]] std::int64_t trip(ReachableSet reachable, Spot from, Spot to,
                                    std::int64_t most) const {
        const std::int64_t tiles = manhattan(from.at, to.at);
        return tiles > most
                   ? tiles
                   : std::max(tiles, rough_walk(reachable, from, to, most) / step_distance);
    }
    /// Whether a worker is on work that the game has chosen for it.
    [[nodiscard]] bool is_forced(Slot worker) const {
        if (workers[worker].is_ordered) return true;
        return jobs.has_any_orders() && workers[worker].job != no_slot &&
               jobs.extras(jobs[workers[worker].job]).forced_on == worker;
    }

    /// Returns the set in which a busy worker's assignment lies. Forced work knows no zone.
    [[nodiscard]] ReachableSet reach_of(Slot worker) const {
        const ReachableSet reachable = workers.reachable_from(workers[worker]);
        return is_forced(worker) ? in_zone(reachable, Zone{}) : reachable;
    }
    /// Whether not even an order could give a job to a worker.
    [[nodiscard]] bool is_barred(const WorkerRecord& worker, const JobRecord& job) const {
        if (jobs.excludes(worker.id, job.id)) return true;
        const std::optional<Owner> owner = jobs.owner_of(job);
        return !owner || !may_use(worker.owner(), *owner);
    }
    /// Whether more than its range may keep a worker from some of the work on offer.
    [[nodiscard]] bool is_picky(const WorkerRecord& worker) const {
        if (options.judge != nullptr) return true;
        return (!backoffs.empty() || jobs.has_exclusions() || !kits.empty()) &&
               has_own_limits(worker.id);
    }
    [[nodiscard]] Placed read(Thing thing, Slot slot) const {
        const auto placed = [&](const auto& record, Listings listings) {
            return Placed{{static_cast<std::uint64_t>(record.id), record.at, slot}, listings};
        };
        if (thing == Thing::job) return placed(jobs[slot], jobs[slot].buckets);
        if (thing == Thing::stack)
            return placed(inventory.stack(slot), inventory.stack(slot).piles);
        if (thing == Thing::site) return placed(inventory.site(slot), inventory.site(slot).shelves);
        return placed(workers[slot], workers[slot].queues);
    }
    [[nodiscard]] Position place_of(Thing thing, Slot slot) const {
        return read(thing, slot).record.at;
    }
    void prefetch(Thing thing, Slot slot) const;
    [[nodiscard]] bool is_news(News item) const {
        return item.thing == Thing::job ? jobs[item.slot].is_news
                                        : inventory.stack(item.slot).is_news;
    }
    /// Marks a thing, and lists it if it is news.
    void set_news(News item, bool is_news);

    void sleep(Slot worker) {
        workers.sleep(worker, is_picky(workers[worker]), jobs.has_orders(worker));
    }
    /// Does what the journals have noted. Each call of the board ends with this.
    void flush() {
        if (index.coming.kinds_kept() != recipes.counted_kinds().size() &&
            index.buckets.asks_for_places())
            keep_places();
        if (!journals.empty()) apply_journals();
    }
    /// Brings the index up to date for a search.
    void settle();
    /// Starts a new step: jobs age, and backoffs end.
    void advance_clock();
    void withdraw_wants(Slot worker) {
        wants.withdraw(worker, [&](Kind kind) { index.buckets.touch(kind); });
    }
    /// Visits all that is being made, hauled or used.
    void for_each_coming(Coming::Visit visit) const;
    void audit_coming(detail::Findings& findings) const;
    /// After its backoff began or ended. It may be gone.
    void review(Subject subject);

    BoardOptions options;
    detail::SlabMemory slabs;
    Memory* memory;
    BatchRunner batch;
    detail::FlatMap<JobType, Preference> preferences;
    KindTable kinds;
    Recipes recipes;
    Places places;
    SkillCounts skills;
    Wants wants;
    Journals journals;
    Index index;
    BackoffTable backoffs;
    Inventory inventory;
    JobStore jobs;
    Kits kits;
    WorkerStore workers;
    std::pmr::vector<News> news;

private:
    [[nodiscard]] bool has_own_limits(WorkerId worker) const;
    void keep_places();
    void apply_journals();
    void do_chore(const Chore& chore);
};

}  // namespace throng::jobs
