// The state of a colony. The files beside this one are the rules that change it.
#pragma once

#include "ai/ai_state.hpp"
#include "commands/command_queue.hpp"
#include "data/ground.hpp"
#include "movement/walkers.hpp"
#include "throng/core/random.hpp"
#include "world/enclosure_check.hpp"
#include "world/held_walls.hpp"
#include "world/judge_adapter.hpp"

namespace throng::colony {

/// The board's ids for workers and jobs hold the slot, below a number that is never reused.
inline constexpr unsigned slot_bits = 26;

template <class Id>
constexpr Id make_id(std::uint64_t number, Slot slot) {
    return Id{number << slot_bits | slot};
}

template <class Id>
constexpr Slot slot_of(Id id) {
    return static_cast<Slot>(static_cast<std::uint64_t>(id) & ((1U << slot_bits) - 1));
}

/// A named job's id holds its name instead, since others may come after it before it has a slot.
inline constexpr std::uint64_t named_job_number = std::uint64_t{1} << (63 - slot_bits);

constexpr bool is_named(jobs::JobId id) {
    return static_cast<std::uint64_t>(id) >> slot_bits == named_job_number;
}

/// Items that a worker has fetched for its assignment.
struct Load {
    jobs::Kind kind{};
    bool tool = false;
    Units quantity = 0;
    std::optional<Position> left_at{};  ///< Empty while they are carried.
    Slot next = no_slot;
};

/// By the same slot as its Walker.
struct Worker {
    std::uint64_t number = 0;  ///< 0 once it has left.
    Slot name = no_slot;
    std::optional<jobs::JobType> profession{};
    Activity activity = Activity::idle;
    bool has_mind = false;

    // Its assignment, while it has a ticket.
    jobs::Ticket ticket{};
    jobs::Action action{};
    bool is_use = false;   ///< To use items, so it takes any detour.
    bool on_hold = false;  ///< Its mind has claimed it and is doing something else.
    bool tool = false;
    bool optional = false;
    std::uint8_t declined = 0;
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

/// The first time that a named job finished.
struct Achievement {
    Slot job_name = no_slot;
    Tick tick = 0;
    std::uint64_t worker = 0;
    Slot worker_name = no_slot;
};

struct AreaSize {
    Mover mover{};
    Area area = Area::none;
    std::int64_t tiles = 0;
};

struct World {
    World(nav::Grid map, const ColonyOptions& options, Memory* memory);

    [[nodiscard]] jobs::WorkerId id_of(Slot worker) const {
        return make_id<jobs::WorkerId>(workers[worker].number, worker);
    }
    [[nodiscard]] Slot find(jobs::JobId id) const {
        return is_named(id) ? job_names[slot_of(id)].job : slot_of(id);
    }
    [[nodiscard]] const Order& order_of(Slot job) const { return commands[ground.job(job).order]; }

    static jobs::JobId named_job(Slot name) { return make_id<jobs::JobId>(named_job_number, name); }

    void emit(EventKind kind, Position at, Slot worker) {
        events.push_back({.tick = now, .worker = workers[worker].number, .at = at, .kind = kind});
    }
    /// As sentences call it.
    [[nodiscard]] std::string subject_of(Slot worker) const;
    void warn(Order& order, const std::string& message);
    /// Warns if it has not. `name` is that of the limit.
    bool has_room(Order& order, std::int64_t count, std::int64_t limit, const char* name);

    /// Items enter and leave the world only through these two, which the audit relies on.
    void create(Order& cause, Position at, jobs::Kind kind, Units quantity);
    void count_destroyed(jobs::Kind kind, Units quantity) {
        units[static_cast<std::size_t>(kind)] -= quantity;
    }

    [[nodiscard]] jobs::BoardOptions board_options() const;

    ColonyOptions rules;
    Limits limits;
    bool has_takeover;
    // Since they were last published.
    bool links_changed = false;
    bool stockpiles_removed = false;

    Tick now = 0;
    Random random;
    std::uint64_t workers_joined = 0;
    std::uint64_t jobs_posted = 0;

    Catalog catalog;
    NameTable<NamedWorker> worker_names;
    NameTable<NamedJob> job_names;
    CommandQueue commands;

    nav::Grid grid;
    Position reach;  ///< See `furthest_reach`.
    JudgeAdapter judge_adapter;
    jobs::Board board;
    Ground ground;
    Walkers walkers;
    Tracked<Worker> workers;
    Tracked<Load> loads;
    HeldWalls held_walls;
    std::pmr::vector<Units> units;  ///< By kind: how many there should be.
    /// By job type: a bit for each mover that has ever had a worker who does it.
    std::pmr::vector<std::uint32_t> movers_who_do;
    detail::Owned<AiState> ai;  ///< Null unless there are needs or trees.

    Totals totals;
    std::pmr::vector<Achievement> achievements;
    std::pmr::vector<Event> events;
    std::pmr::vector<Warning> warnings;
    std::pmr::vector<Notice> notices;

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
