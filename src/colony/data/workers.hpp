// The workers: their ids, names, assignments and cargo. `Walkers` has where they are.
#pragma once

#include "data/doors.hpp"
#include "data/id_table.hpp"
#include "data/orders.hpp"
#include "data/outcomes.hpp"
#include "data/tracked.hpp"

namespace throng::colony {

/// Items that a worker has fetched for its assignment, or has in its kit.
struct Load {
    jobs::Kind kind{};
    bool tool = false;
    bool is_from_kit = false;  ///< It goes back there if the assignment is cut short.
    Slot worker = no_slot;
    Units quantity = 0;
    std::optional<Position> left_at{};  ///< Empty while they are carried.
    Slot next = no_slot;
    bool is_in_kit = false;
};

/// By the same slot as its Walker.
struct Worker {
    std::uint64_t id = 0;  ///< 0 once it has left.
    std::uint64_t user = 0;
    Slot name = no_slot;
    std::optional<jobs::JobType> profession{};
    Activity activity = Activity::idle;
    Activity reported_activity = Activity::idle;  ///< As the events have it. Not saved.
    bool has_mind = false;

    // Its assignment, while it has a task.
    Task task = Task::none;
    jobs::Ticket ticket{};
    jobs::Action action{};
    bool has_started = false;
    bool on_hold = false;  ///< Its mind has claimed it and is doing something else.
    bool tool = false;
    bool optional = false;
    std::uint8_t declined = 0;
    jobs::SupplyRun supply =
        jobs::SupplyRun::none;  ///< Its task is then a haul, and it has a `job`.
    bool has_orders = false;    ///< It has an `OrderQueue`. Not saved.
    jobs::Kind kind{};
    std::uint16_t rate = 0;  ///< What it adds to its job's, while it works or assists.
    jobs::Owner owner{};
    bool from_kit = false;      ///< Of its step.
    bool is_equipping = false;  ///< Its use is to put all that it fetches into its kit.
    Position target{};
    Units quantity = 0;
    Slot job = no_slot;
    Slot first_load = no_slot;
    Tick use_left = 0;  ///< Until it starts on what it has reserved.
    /// When its use or its absence ends, or it stops waiting to finish a job.
    Tick until = 0;

    /// Whether something other than the board decides what it does next.
    [[nodiscard]] bool is_directed() const { return has_mind || has_orders; }
};

constexpr bool is_at_job(Activity activity) {
    return activity == Activity::working || activity == Activity::assisting ||
           activity == Activity::waiting || activity == Activity::awaiting;
}

constexpr bool is_on_assignment(Activity activity) {
    return activity == Activity::walking || activity == Activity::using_items ||
           is_at_job(activity);
}

/// What became of the last worker with a name.
struct WorkerName {
    bool joined = false;
    Slot worker = no_slot;  ///< While it is in the world.
};

class WorkerStore : public Tracked<Worker> {
public:
    explicit WorkerStore(Memory* memory)
        : Tracked(memory),
          ids(memory),
          names(memory),
          loads(memory),
          orders(memory),
          aptitudes(memory),
          kits(memory) {}

    /// Gives ids to workers with the slots of their walkers, and returns the first. The caller
    /// writes the records.
    WorkerId join_all(std::span<const Slot> slots);
    void leave(Slot slot);

    /// Returns the slot of a worker that is in the world, or an error that says why it is not.
    [[nodiscard]] Result<Slot> look_up(const WorkerRef& worker) const;
    [[nodiscard]] jobs::WorkerId board_id(Slot slot) const {
        return make_board_id<jobs::WorkerId>((*this)[slot].id, slot);
    }
    /// Returns "worker 'ada'" or "worker #3".
    [[nodiscard]] std::string subject_of(Slot slot) const;

    /// Calls `visit(slot, worker)` for each worker in the world.
    template <class Visit>
    void for_each(Visit visit) const {
        for (Slot slot = 0; slot < extent(); ++slot) {
            if ((*this)[slot].id != 0) visit(slot, (*this)[slot]);
        }
    }
    template <class Visit>
    void for_each_load(const Worker& worker, Visit visit) const {
        for (Slot load = worker.first_load; load != no_slot; load = loads[load].next) {
            visit(loads[load]);
        }
    }

    template <class Visit>
    void for_each_in_kit(Slot worker, Visit visit) const {
        if (kits.size() == 0) return;
        for (Slot load = kits.value_or(worker, no_slot); load != no_slot; load = loads[load].next)
            visit(loads[load]);
    }

    IdTable ids;
    NameTable<WorkerName> names;
    Tracked<Load> loads;
    OrderStore orders;
    Aptitudes aptitudes;
    detail::FlatMap<Slot, Slot> kits;  ///< By worker: the first load of a kit that has any.
    Doors doors;
};

}  // namespace throng::colony
