// What a colony shows of itself.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "throng/colony/commands.hpp"

namespace throng::colony {

enum class EventKind : std::uint8_t {
    join,   ///< The worker entered the world.
    moved,  ///< It was put aside by an edit.
    step,   ///< It starts a step, and from now on counts as on that tile.
    tile,   ///< The map changed.
    done,   ///< It finished the job there. Hauls are not jobs.
};

struct Event {
    Tick tick = 0;
    std::uint64_t worker = 0;  ///< Counts from 1 in order of joining. 0 for `tile`.
    Position at{};
    EventKind kind = EventKind::join;
    nav::Tile tile{};  ///< For `tile`.
};

/// A command could not do all that it said. Each command warns at most once.
struct Warning {
    std::uint64_t command = 0;  ///< As `Colony::submit` returned it.
    std::string message{};
};

enum class Activity : std::uint8_t {
    idle,
    walking,
    working,
    waiting,         ///< For others to get out of the way of its wall.
    stepping_aside,  ///< Out of the way of another's wall.
    away,            ///< Interrupted.
};

/// A copy of the world at the end of a tick, for drawing. Any thread may keep it.
struct Snapshot {
    struct Worker {
        std::uint64_t id = 0;
        Position at{};
        Activity activity = Activity::idle;
        std::uint32_t profession = 0;  ///< Indexes `professions`.
        Units cargo = 0;
    };
    struct Stack {
        Position at{};
        std::uint32_t kind = 0;  ///< Indexes `kinds`.
        Units quantity = 0;
    };
    struct Job {
        Position at{};
        bool taken = false;
        bool reshapes = false;  ///< It changes its tile.
    };

    Tick tick = 0;
    nav::Size size{};
    std::vector<nav::Tile> tiles{};  ///< Ordered by `Size::index_of`.
    std::vector<Worker> workers{};   ///< By id.
    // These three by position.
    std::vector<Stack> stacks{};
    std::vector<Job> jobs{};
    std::vector<Position> stockpiles{};
    std::vector<std::string> kinds{};
    std::vector<std::string> professions{};  ///< A worker's is the job type that it likes best.
};

struct Totals {
    std::int64_t workers = 0;
    std::int64_t jobs_open = 0;  ///< Bills are jobs, and hauls are not.
    std::int64_t jobs_done = 0;
    Units units_hauled = 0;
    std::int64_t tiles_walked = 0;
    std::int64_t path_searches = 0;
};

/// Why an open job has no worker: the first of these that applies.
enum class Stuck : std::uint8_t {
    after,
    missing_input,
    no_worker,
    unreachable,
    would_trap,
    queued
};

struct Report {
    struct Stock {
        std::string kind{};
        Units items = 0;   ///< Everywhere, carried included.
        Units stored = 0;  ///< In stockpiles that accept them.
    };
    struct Done {
        std::string job{};
        Tick tick = 0;
        std::string worker{};  ///< Its name, or "#" and its id.
    };
    struct Waiting {
        std::string job{};
        Stuck reason = Stuck::queued;
    };

    Tick tick = 0;
    std::uint64_t hash = 0;
    Totals totals{};
    std::vector<Stock> stocks{};   ///< Of every kind, in order of first mention.
    std::vector<Done> done{};      ///< Named jobs, in the order in which they first finished.
    std::vector<Waiting> stuck{};  ///< Named open jobs that have no worker.
};

}  // namespace throng::colony
