// Everything that the board knows, in the order in which its parts depend on each other.
#pragma once

#include "backlog.hpp"
#include "crew.hpp"
#include "throng/jobs/board.hpp"

namespace throng::jobs {

struct Ledger {
    Ledger(const BoardOptions& given, Memory* resource);

    [[nodiscard]] Preference preference(JobType type) const {
        return preferences.size() != 0 ? preferences.value_or(type, {}) : Preference{};
    }
    /// Whether more than its range may keep a worker from some of the work on offer.
    [[nodiscard]] bool is_picky(const WorkerRecord& worker) const {
        return options.judge != nullptr || setbacks.names(worker.id);
    }

    void sleep(Slot worker) {
        crew.sleep(worker, is_picky(crew[worker]), backlog.has_orders(worker));
    }
    /// Brings the index up to date for a search.
    void settle();
    /// Starts a new step: jobs age, and setbacks end.
    void advance_clock();
    /// After its setback began or ended. It may be gone.
    void review(Subject subject);

    BoardOptions options;
    Memory* memory;
    detail::FlatMap<JobType, Preference> preferences;
    Forest forest;
    Recipes recipes;
    Places places;
    Index index;
    Setbacks setbacks;
    Inventory inventory;
    Backlog backlog;
    Crew crew;
};

}  // namespace throng::jobs
