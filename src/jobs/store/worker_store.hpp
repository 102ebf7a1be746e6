// The workers, and which of them want work.
#pragma once

#include "index/index.hpp"
#include "model/type_order.hpp"
#include "model/worker_groups.hpp"
#include "store/id_map.hpp"
#include "store/kits.hpp"
#include "throng/core/detail/findings.hpp"
#include "throng/jobs/batches.hpp"

namespace throng::jobs {

enum class Duty : std::uint8_t {
    off,
    seeking,  ///< Will search in the next step.
    asleep,   ///< Found nothing, and is listed for work to find it.
    busy,
};

/// What a busy worker is to its assignment.
enum class Role : std::uint8_t { leader, helper, user, supplier };

struct alignas(detail::cache_line) WorkerRecord {
    WorkerId id{};
    Position at{};
    Slot profile = no_slot;  ///< Its trades and its owner. `no_slot` once it is removed.
    Units carry = 0;
    Listings queues{};
    Mover mover{};
    Zone zone{};
    Duty duty = Duty::off;
    bool sleeps_picky : 1 = false;
    bool sleeps_with_orders : 1 = false;
    bool missed : 1 = false;  ///< A job had too few workers while it was off duty.

    // Its assignment, which Tickets keeps.
    bool changed : 1 = false;  ///< The game has yet to hear of a change.
    bool exposed : 1 = false;  ///< It may be taken over.
    Role role : 2 = Role::leader;
    bool is_ordered : 1 = false;  ///< The game has named its very job or haul.
    std::uint32_t generation = 0;
    Slot job = no_slot;  ///< `no_slot` in a haul or a reservation.
    Slot first_claim = no_slot;
    Units load = 0;  ///< The weight in its hands.

    [[nodiscard]] Owner owner() const { return owner_in(profile); }

    [[nodiscard]] WorkerGroups::Key group_key() const { return {profile, mover, zone}; }
};
static_assert(sizeof(WorkerRecord) == detail::cache_line);

class WorkerStore {
public:
    WorkerStore(Index& index, const Places& places, SkillCounts& skills, const Kits& kits,
                Memory* memory);

    [[nodiscard]] Slot find(WorkerId id) const { return slots_.find(id); }
    void prefetch(Slot slot) const { workers_.prefetch(slot); }
    void prefetch(WorkerId id) const { slots_.prefetch(id); }
    [[nodiscard]] Slot extent() const { return workers_.extent(); }
    WorkerRecord& operator[](Slot slot) { return workers_[slot]; }
    const WorkerRecord& operator[](Slot slot) const { return workers_[slot]; }
    /// The best rank first.
    [[nodiscard]] std::span<const Trade> trades(const WorkerRecord& worker) const {
        return profiles_[trades_in(worker.profile)];
    }
    /// Null if it does not do the type.
    [[nodiscard]] const Trade* trade(const WorkerRecord& worker, JobType type) const {
        const auto found = std::ranges::find(trades(worker), type, &Trade::type);
        return found != trades(worker).end() ? &*found : nullptr;
    }
    [[nodiscard]] ReachableSet reachable_from(const WorkerRecord& worker) const {
        return reachable_from(worker, worker.at);
    }
    [[nodiscard]] ReachableSet reachable_from(const WorkerRecord& worker, Position at) const {
        return for_owner(in_zone(places_.reachable_at(at, worker.mover), worker.zone),
                         worker.owner());
    }

    /// Visits the workers of a type until `visit` returns false. The first call for a type reads
    /// every worker.
    void for_each_of_type(JobType type, FunctionRef<bool(Slot)> visit);

    [[nodiscard]] const WorkerGroups& groups() const { return groups_; }

    /// Current from `take_seekers` until a worker is next updated or removed.
    [[nodiscard]] const TypeOrder& type_order() const { return type_order_; }

    Slot add(WorkerId id);
    /// Returns their slots, or nothing, having changed nothing, if an id is taken or comes twice.
    std::span<const Slot> add_all(const Worker& worker, std::span<const WorkerCopy> copies,
                                  Duty duty, BatchRunner& batch);
    void update(Slot slot, const Worker& worker);
    void move(Slot slot, Position at);
    /// It is off duty.
    void remove(Slot slot);

    /// Has it search in the next step. It is not busy.
    void seek(Slot slot, Position at);
    /// Does what is left of `seek`, for a worker whose duty a batch has set.
    void enlist(Slot slot) {
        if (!seekers_.contains(slot)) seekers_.insert(slot);
    }
    void prefetch_enlisting(Slot slot) const { seekers_.prefetch(slot); }
    /// Appends, by slot, those that `seek` has named since the last call and that still seek.
    void take_seekers(std::pmr::vector<Slot>& seekers);
    /// Those that the RequestThrottle holds up. Some may no longer seek.
    detail::SlotSet& in_line() { return in_line_; }
    [[nodiscard]] const detail::SlotSet& in_line() const { return in_line_; }
    /// Whether `test(worker)` is true for any whose request has yet to be searched. Reads them all.
    [[nodiscard]] bool has_seeker(FunctionRef<bool(const WorkerRecord&)> test) const;
    /// `picky` if more than its range may keep it from work. `has_orders` if a job is forced on it.
    void sleep(Slot slot, bool picky, bool has_orders);

    /// Call once a kind weighs more than 1. A load then differs from the number of its units.
    void weigh_loads();
    [[nodiscard]] Units extra_weight(Slot slot) const {
        return extra_weights_.empty() ? 0 : extra_weights_[slot];
    }
    /// These two write only that worker.
    void add_to_load(Slot slot, Units units, Units weight);
    void clear_load(Slot slot) {
        workers_[slot].load = 0;
        if (!extra_weights_.empty()) extra_weights_[slot] = 0;
    }

    /// Any change of duty but to `asleep`.
    void set_duty(Slot slot, Duty duty);
    /// Whether a sleeper is counted where the map now says.
    [[nodiscard]] bool is_current(const WorkerRecord& sleeper) const;
    /// Lists a sleeper anew, after the map changed under it.
    void relist(Slot slot);

    void audit(detail::Findings& findings, Index::Audit& listings) const;
    /// Saves all but their jobs and claims, and returns the records.
    detail::Frozen<WorkerRecord> save(detail::SaveWriter& out) const;
    void load(detail::Reader& in);

private:
    struct Roster {
        explicit Roster(Memory* memory) : workers(memory), members(memory) {}

        void add(Slot worker) {
            if (!std::exchange(members.find_or_add(worker, false), true)) workers.push_back(worker);
        }

        std::pmr::vector<Slot> workers;
        detail::FlatMap<Slot, bool> members;
    };

    void count(Owner owner, std::span<const Trade> trades, int change) {
        type_order_.count(trades, change);
        skills_.count(owner, trades, change);
    }
    void add_to_rosters(Slot slot, std::span<const JobType> types);
    [[nodiscard]] LocalSet local_of(const WorkerRecord& worker) const {
        return for_owner(places_.local_at(worker.at, worker.mover), worker.owner());
    }
    [[nodiscard]] Record record_of(Slot slot) const;
    [[nodiscard]] Listed listed(Slot slot);

    Index& index_;
    const Places& places_;
    SkillCounts& skills_;
    const Kits& kits_;
    SavedPool<WorkerRecord> workers_;
    IdReader<WorkerRecord> ids_{workers_};
    IdMap<WorkerId> slots_;
    detail::Interner<Trade> profiles_;
    std::pmr::vector<Trade> draft_;
    /// Of the types that have been asked for. One that has left a type stays until it is next met.
    detail::FlatMap<JobType, Slot> rosters_by_type_;
    Pool<Roster> rosters_;
    WorkerGroups groups_;
    TypeOrder type_order_;
    detail::SlotSet seekers_;
    detail::SlotSet in_line_;
    std::pmr::vector<Slot> new_slots_;  ///< Of `add_all`.
    /// By worker: its load, less the units in that. Empty until `weigh_loads`.
    std::pmr::vector<Units> extra_weights_;
};

}  // namespace throng::jobs
