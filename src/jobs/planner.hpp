// Picks the stacks that meet a recipe's needs.
#pragma once

#include "ledger.hpp"

namespace throng::jobs {

struct Take {
    Slot stack = no_slot;
    bool tool = false;
    Units quantity = 0;
};

/// Takes those nearest to `anchor`, and appends them to `takes`. The realm has enough.
class Planner {
public:
    Planner(const Ledger& ledger, Realm realm, const Recipe& recipe, Position anchor,
            std::pmr::vector<Take>& takes)
        : ledger_(ledger),
          realm_(realm),
          recipe_(recipe),
          anchor_(anchor),
          takes_(takes),
          first_(takes.size()) {}

    /// Asks for one stack after another. That is quadratic, so it gives up after a few.
    bool plan_if_few();
    void plan_all(std::pmr::vector<Nearest>& scratch);
    /// Adds a unit of the job's station, unless a need has taken one.
    void add_station(const JobRecord& job);
    /// Puts the fixed stacks last, and orders the first few fetches so that each is the nearest to
    /// the one before.
    void order(Position from);

private:
    [[nodiscard]] std::span<const Kind> kinds_for(std::size_t need) const;
    template <class Visit>
    void for_each_pile(std::span<const Kind> kinds, Visit visit) const;
    Units take(std::size_t need, Slot stack, Units wanted);
    [[nodiscard]] Units spare_for(std::size_t need, Slot slot) const;

    const Ledger& ledger_;
    Realm realm_;
    const Recipe& recipe_;
    Position anchor_;
    std::pmr::vector<Take>& takes_;
    std::size_t first_;
};

}  // namespace throng::jobs
