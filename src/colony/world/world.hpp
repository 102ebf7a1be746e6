// The map, and all that is on it. The rules in work/ change it.
#pragma once

#include "throng/core/random.hpp"
#include "world/enclosure_check.hpp"
#include "world/event_writer.hpp"
#include "world/held_walls.hpp"
#include "world/judge_adapter.hpp"

namespace throng::colony {

/// What the rules of work ask of a worker that has a mind. They call these for no other.
class MindHooks {
public:
    /// The board has given it an assignment. Returns false if that goes on hold.
    virtual bool on_assigned(Slot worker) = 0;
    virtual void on_assignment_done(Slot worker) = 0;
    /// It has stopped walking, has been moved, or has lost its assignment.
    virtual void on_free(Slot worker) = 0;
    virtual void on_held_assignment_lost(Slot worker) = 0;
    /// Whether its script has chosen its job, which is then worth any detour.
    [[nodiscard]] virtual bool has_claimed_job(Slot worker) const = 0;

protected:
    MindHooks() = default;
    ~MindHooks() = default;
};

/// What the next snapshot must copy, beside the records that `Tracked` knows of.
struct SnapshotChanges {
    bool is_on = false;
    bool links = false;
    bool dangers = false;
    std::pmr::vector<Position> tiles;
};

struct AreaSize {
    Mover mover{};
    Area area = Area::none;
    std::int64_t tiles = 0;
};

struct World {
    World(nav::Grid map, const ColonyOptions& options, Memory* resource);

    [[nodiscard]] jobs::BoardOptions board_options() const;

    Memory* memory;
    ColonyOptions rules;  ///< Without the map and the functions.
    Tick now = 0;
    Random random;

    Catalog catalog;
    EventLog events;
    std::pmr::vector<Warning> warnings;
    WorkerStore workers;
    JobStore jobs;

    nav::Grid grid;
    Position reach;  ///< See `furthest_reach`.
    JudgeAdapter judge_adapter;
    jobs::Board board;
    Ground ground;
    Walkers walkers;
    Dangers dangers;
    HeldWalls held_walls;
    /// By job type: a bit for each mover that has ever had a worker who does it.
    std::pmr::vector<std::uint32_t> movers_who_do;
    Totals totals;  ///< But for `jobs_open`.

    EventWriter emit;
    MindHooks* minds = nullptr;  ///< Null unless there are needs or trees.
    SnapshotChanges changes;

    // Scratch.
    EnclosureCheck enclosure;
    std::pmr::vector<Slot> nearby_workers;
    std::pmr::vector<AreaSize> area_sizes;
    std::pmr::vector<Slot> due_jobs;
    std::pmr::vector<Alarm> later_errands;
    std::pmr::vector<Position> candidates;
    std::pmr::vector<jobs::JobId> job_ids;
};

}  // namespace throng::colony
