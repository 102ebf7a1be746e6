// The posted jobs: their order (`after`), their age, and which of them the index offers.
// job_extras.cpp keeps what few jobs have: a station, an order, helpers, progress.
#pragma once

#include "model/job_lists.hpp"
#include "model/supply_table.hpp"
#include "store/inventory.hpp"

namespace throng::jobs {

struct alignas(detail::cache_line) JobRecord {
    JobId id{};
    Position at{};
    std::int32_t priority = 0;
    std::uint64_t posted_at = 0;
    Slot recipe = no_slot;  ///< `no_slot` until it is posted: another job may name it before that.
    Slot worker = no_slot;
    Listings buckets{};
    Slot first_follower = no_slot;
    std::uint32_t leaders = 0;  ///< Jobs that it still comes after.
    std::uint32_t generation =
        0;  ///< Differs for each job that has had the slot. 0 while none has.
    JobType type{};
    bool beside : 1 = false;
    bool held : 1 = false;
    bool aged : 1 = false;
    bool finished_once : 1 = false;
    bool resting : 1 =
        false;  ///< It has been declined or shelved, or waits out a danger or a supply run.
    bool lacks_station : 1 = false;
    bool has_extras : 1 = false;
    bool is_news : 1 = false;  ///< Picky sleepers have yet to be asked about it.
    Owner maker{};             ///< Its leader's owner, for whom its products are coming.

    [[nodiscard]] bool is_posted() const { return recipe != no_slot; }
    /// For a leader.
    [[nodiscard]] bool is_free() const {
        return is_posted() && worker == no_slot && leaders == 0 && !held && !resting &&
               !lacks_station;
    }
    [[nodiscard]] Rank rank() const { return {aged ? Rank::aged - posted_at : 0, priority}; }
    [[nodiscard]] Spot spot() const {
        return {at, beside ? Access::beside : Access::on_or_else_beside};
    }
};
static_assert(sizeof(JobRecord) == detail::cache_line);

/// The members of `JobExtras` that need no memory.
struct PlainJobExtras {
    Slot job = no_slot;  ///< `no_slot` once they are closed.
    std::optional<StackId> station;
    Owner station_owner{};  ///< As of the last review of the station.
    Slot forced_on = no_slot;
    std::uint64_t order = 0;  ///< If it is forced: lower was forced earlier.
    std::optional<WorkerId> excluded;
    Units progress = 0;
    /// While it has a leader but too few helpers: how many teams had begun to form, with this one.
    std::uint64_t forming = 0;
    bool supplied = false;  ///< Its leader has only the work left to do.

    bool is_wall = false;
    bool is_stocked = false;        ///< Inputs have been brought for it.
    std::uint16_t supply_runs = 0;  ///< How often it has been where those went.
    /// How often its team has given up waiting. The step is that in which it began to form, and
    /// afterwards that until which those who gave up prefer other work.
    std::uint8_t given_up = 0;
    std::uint64_t waiting_step = 0;
    // Its places in JobLists.
    Slot at_station = no_slot;
    Slot in_orders = no_slot;
    Slot on_shelf = no_slot;  ///< While too few workers could come, or its wall would trap.
};

struct JobExtras : PlainJobExtras {
    explicit JobExtras(Memory* memory) : helpers(memory), impatient(memory) {}

    std::pmr::vector<Slot> helpers;
    std::pmr::vector<WorkerId> impatient;  ///< Who last gave up waiting.
};

/// A copy for a save, which does not use the board's memory.
struct SavedExtras : PlainJobExtras {
    SavedExtras() = default;
    explicit SavedExtras(const JobExtras& extras)
        : PlainJobExtras(static_cast<const PlainJobExtras&>(extras)),
          helpers(extras.helpers.begin(), extras.helpers.end()),
          impatient(extras.impatient.begin(), extras.impatient.end()) {}

    std::vector<Slot> helpers;
    std::vector<WorkerId> impatient;
};

/// For a job of which `is_plain` holds, `take` writes only its own partition. So does `finish`, if
/// no job comes after it.
class JobStore {
public:
    JobStore(const BoardOptions& options, Index& index, Journals& journals, Recipes& recipes,
             const Inventory& inventory, BackoffTable& backoffs, Memory* memory);

    /// Also finds jobs that are only named by others.
    [[nodiscard]] Slot find(JobId id) const { return slots_.find(id); }
    const JobRecord& operator[](Slot slot) const { return jobs_[slot]; }
    void prefetch(Slot slot) const { jobs_.prefetch(slot); }
    void prefetch(JobId id) const { slots_.prefetch(id); }
    /// Whether a job may outrank one of a type that a worker likes better.
    [[nodiscard]] bool has_seniority() const { return ageing_ != 0 || !forming_teams_.empty(); }
    /// False if no job has a `waiting_step` that is still to come.
    [[nodiscard]] bool is_any_team_put_off() const { return backoffs_.now() < last_waiting_step_; }
    /// The defaults if it has none.
    [[nodiscard]] const JobExtras& extras(const JobRecord& job) const {
        return job.has_extras ? extras_[*extras_slots_.find(job.id)] : no_extras_;
    }
    /// Whether it has a leader and a place for a helper, and whether that place is on offer.
    [[nodiscard]] bool has_open_place(const JobRecord& job) const;
    [[nodiscard]] bool wants_helper(const JobRecord& job) const;
    /// Visits the products of the jobs that are taken.
    void for_each_coming(Coming::Visit visit) const;
    /// Whether it is for one worker, is no bill, and has no extras.
    [[nodiscard]] bool is_plain(const JobRecord& job) const {
        const Recipe& recipe = recipes_[job.recipe];
        return !job.has_extras && !recipe.keep && recipe.staffing.most == 1;
    }
    [[nodiscard]] bool has_orders(Slot worker) const {
        return !orders_.empty() && orders_.first(worker) != no_slot;
    }
    [[nodiscard]] bool has_any_orders() const { return !orders_.empty(); }
    /// Returns the owner whose workers alone may take it, as it is now: its own, or its station's.
    /// Empty if those two differ.
    [[nodiscard]] std::optional<Owner> owner_of(const JobRecord& job) const {
        const std::optional<StackId> station = extras(job).station;
        return owner_with(job, station ? station_owner(*station) : Owner{});
    }
    [[nodiscard]] bool has_exclusions() const { return exclusions_.size() != 0; }
    /// Whether any job excludes a worker, and whether one job does.
    [[nodiscard]] bool excludes(WorkerId worker) const {
        return exclusions_.size() != 0 && exclusions_.find(worker) != nullptr;
    }
    [[nodiscard]] bool excludes(WorkerId worker, JobId job) const {
        const Slot* more = excludes(worker) ? extras_slots_.find(job) : nullptr;
        return more != nullptr && extras_[*more].excluded == worker;
    }
    [[nodiscard]] bool has_shelved() const { return !shelved_.empty(); }
    /// The jobs that have a leader but too few helpers, the oldest first.
    [[nodiscard]] std::span<const Slot> forming_teams() const { return forming_teams_; }
    [[nodiscard]] std::uint64_t teams_begun() const { return teams_begun_; }
    /// In an order that no result may depend on.
    template <class Visit>
    void for_each_posted(Visit visit) const {
        slots_.for_each([&](JobId, Slot slot) {
            if (jobs_[slot].is_posted()) visit(jobs_[slot]);
        });
    }

    Result<> post(JobId id, const Job& job);
    Result<> post_all(const Job& job, std::span<const JobCopy> copies, BatchRunner& batch);
    /// Removes a job and its followers. `release` must free a job of its workers and its supply
    /// runs.
    std::span<const JobId> cancel(Slot job, FunctionRef<void(Slot job)> release);
    /// Nobody has taken it.
    void hold(Slot job, bool held);
    void set_priority(Slot job, std::int32_t priority);
    void move(Slot job, Position at);
    /// Gives it all of `terms` but `after`. Its workers must fit `recipe`, which is that of
    /// `terms`.
    void update(Slot job, const Job& terms, Slot recipe);
    /// On nobody with `no_slot`.
    void force(Slot job, Slot worker);
    /// Lifts those of its orders for which `test(job)` holds.
    void lift_orders(Slot worker, FunctionRef<bool(const JobRecord&)> test);
    void add_progress(Slot job, Units work);

    void take(Slot job, Slot worker, Owner owner);
    /// Call when its leader's owner has changed.
    void set_maker(Slot job, Owner owner);
    void hand_over(Slot job, Slot worker) { jobs_[job].worker = worker; }
    /// These two forget its helpers.
    void give_back(Slot job);
    void finish(Slot job);
    /// As `finish`, but it stays open and its followers go on waiting.
    void finish_round(Slot job);
    /// As `finish`, for a job that nobody has taken.
    void finish_undone(Slot job);
    void mark_wall(Slot job);
    [[nodiscard]] bool has_walls() const { return walls_ != 0; }
    /// Notes that the workers of a forming team are about to give up waiting.
    void note_giving_up(Slot job, std::span<const WorkerId> workers, std::uint64_t steps);

    /// Has a job wait for a worker's supply run, until `end_supply` or `stop_waiting_for`.
    void await_supply(Slot job, Slot worker);
    void count_supply_run(Slot job) { ++open_extras(job).supply_runs; }
    void end_supply(Slot worker);
    void stop_waiting_for(Slot job, Slot worker);
    [[nodiscard]] const SupplyTable& supplies() const { return supplies_; }

    void mark_supplied(Slot job);
    void join(Slot job, Slot helper);
    /// False if that leaves too few.
    bool leave(Slot job, Slot helper);
    /// Has it rest, because too few workers could come.
    void shelve(Slot job);
    /// These end that, because the workers have changed.
    void unshelve(Slot job);
    void unshelve(JobType type);
    /// Has `unshelve_if_stirred` try them all again, for a change that is too common to act on at
    /// once.
    void stir() { is_stirred_ = has_shelved(); }
    void unshelve_if_stirred();

    /// Whether it is counted where the map now says.
    [[nodiscard]] bool is_current(const JobRecord& job) const;
    /// Lists it anew, after it or the map near it has changed.
    void relist(Slot job);
    void set_news(Slot job, bool is_news) { jobs_[job].is_news = is_news; }
    /// After its backoff or a danger there began or ended.
    void review(Slot job);
    void review_station(StackId id);
    /// Starts a new step, and promotes the jobs that have now aged.
    void advance_clock();

    /// Frees the slot of a job that is gone, and then `end_chores` the ids of all.
    void release(Slot job, JobId id);
    void end_chores(BatchRunner& batch) { slots_.erase_leaving(batch); }

    /// Returns how many workers the jobs have.
    std::size_t audit(detail::Findings& findings, Index::Audit& listings) const;
    [[nodiscard]] std::uint64_t hash(FunctionRef<WorkerId(Slot)> worker_id) const;
    [[nodiscard]] auto by_id() const { return slots_.sorted(); }
    void save(detail::SaveWriter& out, const WorkerStore& workers) const;
    /// Adds to `stations` those that its jobs name, since any may be due for review.
    void load(detail::Reader& in, WorkerStore& workers, std::pmr::vector<StackId>& stations);

private:
    /// Names a job that may have been removed since.
    struct Reference {
        Slot job = no_slot;
        std::uint32_t generation = 0;
    };
    struct Follower {
        Reference job{};
        Slot next = no_slot;
    };
    struct Posting {
        Reference job{};
        std::uint64_t at = 0;
    };

    class Image;  // What a save reads.

    /// Makes a change that may alter where the job is listed.
    template <class Edit>
    void amend(Slot job, Edit edit) {
        edit(jobs_[job]);
        relist(job);
    }
    JobExtras& open_extras(Slot job);
    void close_extras(Slot job);
    [[nodiscard]] Owner station_owner(StackId station) const;
    [[nodiscard]] std::optional<Owner> owner_with(const JobRecord& job, Owner of_station) const {
        const Owner own = recipes_[job.recipe].staffing.owner;
        if (own == Owner{}) return of_station;
        return may_use(own, of_station) ? std::optional(own) : std::nullopt;
    }
    void set_station(Slot job, std::optional<StackId> station);
    [[nodiscard]] bool must_rest(Slot job) const;
    void set_order(Slot job, Slot worker);
    void set_excluded(Slot job, std::optional<WorkerId> worker);
    /// Leaves a taken job without workers or progress.
    void end_round(Slot job);
    void end_forming(Slot job);
    void disband(Slot job);
    [[nodiscard]] std::optional<Offer> offer_of(const JobRecord& job) const;
    [[nodiscard]] Listed listed(Slot slot);
    [[nodiscard]] Result<> check_new(JobId id, const Job& job) const;
    [[nodiscard]] bool reserve_ids(std::span<const JobCopy> copies, BatchRunner& batch);
    void post_checked(JobId id, const Job& job, Position at, Slot recipe);
    std::uint32_t next_generation() { return ++generations_ != 0 ? generations_ : ++generations_; }
    [[nodiscard]] bool is_live(Reference reference) const {
        return jobs_[reference.job].generation == reference.generation;
    }
    [[nodiscard]] Record record_of(Slot slot) const;

    [[nodiscard]] Result<> check_for_cycle(JobId id, std::span<const JobId> after) const;
    template <class Visit>
    void for_each_follower(Slot job, Visit visit) const {
        for (Slot link = jobs_[job].first_follower; link != no_slot; link = followers_[link].next) {
            if (is_live(followers_[link].job)) visit(followers_[link].job);
        }
    }
    void load_supplies(detail::Reader& in, WorkerStore& workers);
    void load_posted(detail::Reader& in, WorkerStore& workers, Slot job);
    Slot find_or_add(JobId id);
    void remove(Slot job);
    void drop_followers(Slot job);
    void drop_aged_postings();
    void drop_dead_references();
    void start_waiting(Slot job);
    void count_products(const JobRecord& job, Units sign);
    void enter(Slot job);
    void note_if_news(Slot job);

    const BoardOptions& options_;
    Index& index_;
    Journals& journals_;
    Recipes& recipes_;
    const Inventory& inventory_;
    BackoffTable& backoffs_;
    std::uint64_t ageing_;
    std::uint64_t clock_ = 0;
    SavedPool<JobRecord> jobs_;
    SavedPool<Follower> followers_;
    IdReader<JobRecord> ids_{jobs_};
    IdMap<JobId> slots_;
    std::uint32_t generations_ = 0;
    std::pmr::vector<Slot> new_slots_;  ///< Of `post_all`.
    std::pmr::vector<Posting> young_;   ///< Oldest first, from `first_young_` on.
    std::size_t first_young_ = 0;
    /// At least as many as `followers_` and `young_` have references to jobs that are gone.
    std::size_t dead_references_ = 0;
    std::pmr::vector<JobId> cancelled_;
    std::pmr::vector<Reference> doomed_;

    JobExtras no_extras_;
    SavedPool<JobExtras, SavedExtras> extras_;
    detail::FlatMap<JobId, Slot> extras_slots_;
    JobLists<StackId> stations_;
    JobLists<Slot> orders_;  ///< By worker.
    std::uint64_t next_order_ = 0;
    detail::FlatMap<WorkerId, std::int64_t> exclusions_;  ///< How many jobs exclude each.
    JobLists<JobType> shelved_;
    SupplyTable supplies_;
    std::int64_t walls_ = 0;
    bool is_stirred_ = false;
    std::pmr::vector<Slot> forming_teams_;
    std::uint64_t teams_begun_ = 0;
    std::uint64_t last_waiting_step_ = 0;
};

}  // namespace throng::jobs
