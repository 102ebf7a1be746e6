// Keeps a search's estimate from being too high where roads beat even ground.
#pragma once

#include <limits>

#include "map/terrain.hpp"

namespace throng::nav {

/// Any step may be on the cheapest road, but for those near the goal if no road is. So a trip that
/// is far from every road is searched as on a map without any.
class RoadHeuristic {
public:
    RoadHeuristic() = default;
    /// `trip` is the estimate without roads where the search starts.
    RoadHeuristic(const Terrain& terrain, const Box& goal, Cost trip) {
        if (!terrain.has_roads()) return;
        const Discounts& discounts = terrain.tiles().discounts();
        const auto enough = static_cast<int>(2 * trip / straight_step) + chunk_side;
        // A short cut may lead from a road to the goal in a single step.
        const int steps = terrain.short_cuts().empty() ? discounts.clearance(goal, enough) : 0;
        even_ = static_cast<Cost>(steps) * straight_step;
        percent_ = static_cast<Cost>(discounts.cheapest());
    }

    [[nodiscard]] bool is_idle() const { return percent_ == even_percent; }
    /// The least cost to the goal, given what it is without roads.
    [[nodiscard]] Cost lower(Cost plain) const {
        return plain <= even_ ? plain : even_ + (plain - even_) * percent_ / even_percent;
    }
    /// No way to the goal that costs at most this is beaten by one over a road.
    [[nodiscard]] Cost even_within() const { return even_; }

    friend void fields(auto& archive, RoadHeuristic& roads) {
        archive(roads.even_, roads.percent_);
    }

private:
    Cost even_ = std::numeric_limits<Cost>::max();
    Cost percent_ = even_percent;
};

}  // namespace throng::nav
