// The workers: their ids, names, assignments and cargo. `Walkers` has where they are.
#pragma once

#include "data/id_table.hpp"
#include "data/tracked.hpp"

namespace throng::colony {

/// Items that a worker has fetched for its assignment.
struct Load {
    jobs::Kind kind{};
    bool tool = false;
    Slot worker = no_slot;
    Units quantity = 0;
    std::optional<Position> left_at{};  ///< Empty while they are carried.
    Slot next = no_slot;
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
    jobs::Kind kind{};
    Position target{};
    Units quantity = 0;
    Slot job = no_slot;
    Slot first_load = no_slot;
    Tick use_left = 0;  ///< Until it starts on what it has reserved.
    /// When its use or its absence ends, or it stops waiting to finish a wall.
    Tick until = 0;
};

constexpr bool is_on_assignment(Activity activity) {
    return activity != Activity::idle && activity != Activity::away &&
           activity != Activity::stepping_aside && activity != Activity::roaming;
}

/// What became of the last worker with a name.
struct WorkerName {
    bool joined = false;
    Slot worker = no_slot;  ///< While it is in the world.
};

class WorkerStore : public Tracked<Worker> {
public:
    explicit WorkerStore(Memory* memory)
        : Tracked(memory), ids(memory), names(memory), loads(memory) {}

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

    IdTable ids;
    NameTable<WorkerName> names;
    Tracked<Load> loads;
};

}  // namespace throng::colony
