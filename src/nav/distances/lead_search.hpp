// Finds a walk to one spot, when there is no direct one. Its length is never less than the truth.
#pragma once

#include "../entrance_search.hpp"
#include "wave.hpp"

namespace throng::nav {

/// Both searches return `no_way` if they find nothing.
class LeadSearch {
public:
    LeadSearch(Wave& wave, Memory* memory);

    /// Sends a wave through the ellipse in which a walk of about `longest` must lie.
    Distance within(const Origin& origin, const Stands& ends, Distance longest);
    /// Finds a coarse path over the entrances, and sends a wave through its chunks. It gives up
    /// after so many entrances.
    Distance by_entrances(const Origin& origin, const Stands& ends, std::int64_t expansions);

private:
    Wave& wave_;
    EntranceSearch entrances_;
    std::pmr::vector<Position> coarse_ends_;
    std::pmr::vector<EntranceStep> coarse_path_;
    PlaceTable<bool> corridor_;
};

}  // namespace throng::nav
