// Finds a walk to one spot, when there is no direct one. Its length is never less than the truth.
#pragma once

#include "distances/coarse_walk.hpp"
#include "distances/walk_bounds.hpp"
#include "distances/wave.hpp"

namespace throng::nav {

/// Each search returns `no_way` if it finds nothing. `enough` is a length that need not be beaten.
class LeadSearch {
public:
    LeadSearch(Wave& wave, Memory* memory) : wave_(wave), coarse_(memory), corridor_(memory) {}

    /// Follows the entrances. It gives up when a wave would have covered `radius` as soon.
    Distance by_entrances(const Origin& origin, const Stands& ends, Distance radius,
                          Distance enough);
    /// Takes the exits that `bounds` finds best for the spot, and the entrances between them.
    /// Finds nothing if no exit helps.
    Distance by_exits(const Origin& origin, Spot spot, const WalkBounds& bounds);

private:
    Wave& wave_;
    CoarseWalk coarse_;
    PlaceTable<bool> corridor_;
};

}  // namespace throng::nav
