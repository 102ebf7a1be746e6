// Picks the stacks that meet a recipe's needs.
#pragma once

#include "search/input_stock.hpp"

namespace throng::jobs {

struct Take {
    Slot stack = no_slot;
    bool tool = false;
    Units quantity = 0;
};

/// Takes those that `near` finds first, and appends them to `takes`. The set has enough.
class InputPlanner {
public:
    /// It leaves out what the worker's kit meets and what the judge refuses, and passes over the
    /// stacks that the worker shuns if the others are enough.
    InputPlanner(const BoardData& data, const Fetcher& fetcher, const Recipe& recipe,
                 const NearestQuery& near, std::pmr::vector<Take>& takes);

    /// Asks for one stack after another. That is quadratic, so it gives up after a few.
    bool plan_if_few();
    void plan_all(std::pmr::vector<Nearest>& scratch);
    /// Does whichever of those two is needed.
    void plan(std::pmr::vector<Nearest>& scratch);
    /// Adds a unit of the job's station, unless a need has taken one.
    void add_station(const JobRecord& job);
    /// Puts the fixed stacks last, and orders the first few fetches so that each is the nearest to
    /// the one before.
    void order(Position from);

private:
    /// Returns the kinds to take for a need, the oldest first if it asks for that.
    std::span<const Kind> kinds_for(std::size_t need);
    std::span<const Kind> unmixed_kinds_for(std::size_t need);
    void sort_by_age(std::size_t need);
    /// Takes those off the front of `kinds` that are as good as the first.
    std::span<const Kind> take_best(std::size_t need, std::span<const Kind>& kinds) const;
    [[nodiscard]] Selection stock_of(std::span<const Kind> kinds) const {
        return Selection::of_stock(data_.index, stock_.reachable(), kinds);
    }

    Units take(std::size_t need, Slot stack, Units wanted);
    [[nodiscard]] Units spare_for(std::size_t need, Slot slot) const;

    const BoardData& data_;
    InputStock stock_;
    const Recipe& recipe_;
    NearestQuery near_;
    std::pmr::vector<Take>& takes_;
    std::size_t first_;
    std::pmr::vector<Kind> kinds_;  ///< Scratch, used only where there are variants or filters.
};

/// Appends a job's inputs and station to `takes`, in the order of fetching for a worker.
/// They are the nearest to `anchor`, or else to the job. Returns false if they lie in many stacks.
bool plan_if_few(const BoardData& data, const Fetcher& fetcher, const JobRecord& job,
                 std::optional<Position> anchor, std::pmr::vector<Take>& takes);

}  // namespace throng::jobs
