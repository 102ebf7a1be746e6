// Measures a long walk over the entrance graph, without visiting its tiles.
#pragma once

#include "distances/stands.hpp"
#include "search/entrance_search.hpp"

namespace throng::nav {

struct Waypoint {
    Position at;
    Distance leg = 0;  ///< From the waypoint before.
};

class CoarseWalk {
public:
    explicit CoarseWalk(Memory* memory)
        : search_(memory), ends_(memory), steps_(memory), waypoints_(memory) {}

    /// Returns at least the length of some walk between the origin and `ends`, which is not empty.
    /// Returns `no_way` if it has found none after so many entrances.
    Distance measure(const Origin& origin, const Stands& ends, std::int64_t expansions);

    /// The tiles that the last walk passes: its ends, and the first in each region.
    [[nodiscard]] std::span<const Waypoint> waypoints() const { return waypoints_; }

private:
    /// Fills `waypoints_` from `steps_`. False if a leg is too long for the tables.
    bool list_waypoints(const MoverLayer& layer, Position from);
    /// Of two tiles in one region.
    Distance walk_in_region(const Terrain& terrain, Position from, Position to);

    EntranceSearch search_;
    ChunkLengths lengths_;
    std::pmr::vector<Position> ends_;
    std::pmr::vector<EntranceStep> steps_;
    std::pmr::vector<Waypoint> waypoints_;
};

}  // namespace throng::nav
