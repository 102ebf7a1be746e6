// One search for the nearest target. It measures a walk to the lead, and then shows that no other
// target is much nearer. It tries the cheapest way of doing each first.
#pragma once

#include <optional>

#include "distances/lead_search.hpp"
#include "distances/outward_search.hpp"
#include "distances/scratch_pool.hpp"

namespace throng::nav {

/// What the searches beyond the quick path work in.
struct DistanceScratch {
    explicit DistanceScratch(Memory* memory)
        : wave(memory), bounds(memory), lead(wave, memory), outward(wave, bounds, memory) {}

    Wave wave;
    WalkBounds bounds;
    LeadSearch lead;
    OutwardSearch outward;
};

/// What must be within the tolerance.
enum class Promise : std::uint8_t {
    choice,  ///< The true score of the best target. The walk that it was offered may be longer.
    walk,    ///< The walk that was offered, too.
};

struct NearestQuery {
    Position from{};                      ///< The tile that straight lines are measured from.
    std::optional<Targets::Lead> lead{};  ///< From `Targets::best_in_line`.
    /// How much less than its score in a straight line a target can score without an exit.
    Distance slack = 0;
    Promise promise = Promise::choice;
    bool has_rival = false;  ///< As in `NearestSearch`.
};

void search_nearest(const Origin& origin, const NearestQuery& query, Targets& targets,
                    ScratchPool<DistanceScratch>& pool);

}  // namespace throng::nav
