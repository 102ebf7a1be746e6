// While a group of workers acts, each writes only itself and its own job. All else that must happen
// goes into the group's outbox.
#pragma once

#include "data/jobs.hpp"
#include "data/stacks.hpp"
#include "movement/walkers.hpp"

namespace throng::colony {

/// A tile that a finished job changes.
struct JobEdit {
    nav::TileEdit edit{};
    Position builder{};  ///< Where the items on the tile go.
    Slot terms = no_slot;
};

struct alignas(detail::cache_line) Outbox {
    /// What a worker is left to do.
    enum class Turn : std::uint8_t { errand, set_about };

    /// A step that is done, and has yet to be reported.
    struct Done {
        jobs::StepReport report{};
        Slot worker = no_slot;
        bool is_fetch = false;
        std::uint32_t deposits = 0;  ///< How many of the outbox's are its own.
        Slot spare_load = no_slot;   ///< For what it fetches.
    };
    struct Deposit {
        jobs::Deposit items{};
        Slot product_of = no_slot;  ///< The terms of the job that makes them, if one does.
        Slot result = no_slot;      ///< Its place in the batch, unless it was left out.
        /// Of a product. For what is stored, the owner that it gets if it was nobody's.
        Marks marks{};
    };
    /// A worker that is ready to finish a job which changes a tile.
    struct Reshaper {
        Slot worker = no_slot;
        Position at{};
    };

    Outbox(const Tick& now, Memory* memory)
        : pickups(now, {}, memory),
          events(now, {}, memory),
          assigned(memory),
          done(memory),
          deposits(memory),
          reshapers(memory),
          reported(memory),
          deposited(memory),
          stacks(memory),
          freed_loads(memory),
          ended_jobs(memory),
          edits(memory),
          directed(memory),
          in_turn(memory) {}

    /// One worker has the world to itself, and may touch anything.
    bool is_alone = false;
    /// The tiles are as they were when the pass began, and will be until its batch.
    bool may_reshape = false;
    unsigned group = 0;
    unsigned lane = 0;

    /// Returns where its events go. One that is alone writes straight to the colony's log, except
    /// while it follows up a batch.
    EventLog& log() { return direct_log != nullptr ? *direct_log : events; }
    EventLog* direct_log = nullptr;
    /// A batch's fetches all happen before its deposits, and so do their events.
    EventLog pickups;
    EventLog events;

    std::pmr::vector<Slot> assigned;  ///< Indexes of the new assignments.

    // For the next batch.
    std::pmr::vector<Done> done;
    std::pmr::vector<Deposit> deposits;
    std::pmr::vector<Reshaper> reshapers;

    // The last batch.
    std::pmr::vector<Done> reported;
    std::pmr::vector<Deposit> deposited;
    std::size_t first_result = 0;

    // For one thread to catch up with.
    StackChanges stacks;
    std::pmr::vector<Slot> freed_loads;
    std::pmr::vector<EndedJob> ended_jobs;
    std::pmr::vector<JobEdit> edits;
    std::pmr::vector<Slot>
        directed;  ///< Workers whose minds or orders must hear that they are done.
    std::int64_t jobs_done = 0;
    Units units_hauled = 0;

    /// Workers who must act alone, if their alarms are still these.
    std::pmr::vector<std::pair<Alarm, Turn>> in_turn;
};

}  // namespace throng::colony
