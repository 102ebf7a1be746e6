#include "distances/coarse_walk.hpp"

#include "distances/detour_sweep.hpp"

namespace throng::nav {
namespace {

/// A sweep over this many legs cuts most of the corners that the entrances make.
constexpr std::size_t legs_in_a_sweep = 6;

/// Rounds up. The tables of a chunk stop counting at `ChunkLengths::far`.
Distance distance_of(Length length) {
    return length < ChunkLengths::far
               ? (length * step_distance + straight_length - 1) / straight_length
               : no_way;
}

/// Returns the side of an entrance that lies in the chunk of `here`.
const Entrance& entrance_at(const MoverLayer& layer, Position here, Position there) {
    const auto& all = layer.entrances()[layer.regions().layout().chunk_of(here)].entrances;
    return *std::ranges::find_if(all, [&](const Entrance& entrance) {
        return entrance.tile == index_in_chunk(here) && entrance.there() == there;
    });
}

/// Returns at least the length of some walk from the first waypoint to the last.
Distance cut_corners(const Terrain& terrain, std::span<const Waypoint> waypoints) {
    Distance walk = 0;
    for (std::size_t first = 0, last = 0; last + 1 < waypoints.size(); first = last) {
        Distance legs = 0;
        while (last + 1 < waypoints.size() && last < first + legs_in_a_sweep)
            legs += waypoints[++last].leg;
        const Position a = waypoints[first].at;
        const Position b = waypoints[last].at;
        const Distance detour =
            std::min(legs - straight_line(terrain).between(a, b), 32 * step_distance);
        walk += std::min(legs, sweep_for_walk(terrain, a, b, detour));
    }
    return walk;
}

}  // namespace

Distance CoarseWalk::measure(const Origin& origin, const Stands& ends, std::int64_t expansions) {
    const auto [start, end] = closest_pair(origin.starts, ends, origin.line());
    const Position from = origin.inwards ? end : start;
    ends_.clear();
    (origin.inwards ? origin.starts : ends).for_each([&](Position p) { ends_.push_back(p); });
    search_.begin(origin.layer, from, ends_);
    if (search_.resume(expansions, steps_) != SearchStatus::found ||
        !list_waypoints(origin.layer, from)) {
        return no_way;
    }

    return cut_corners(origin.terrain(), waypoints_);
}

bool CoarseWalk::list_waypoints(const MoverLayer& layer, Position from) {
    const Terrain& terrain = layer.terrain();
    const Regions& regions = layer.regions();
    waypoints_.assign(1, {from});
    const Entrance* entry = nullptr;
    for (const auto& [here, there] : steps_) {
        const ChunkEntrances& chunk = layer.entrances()[regions.layout().chunk_of(here)];
        const Distance across =
            entry != nullptr ? distance_of(chunk.length(*entry, entrance_at(layer, here, there)))
                             : walk_in_region(terrain, from, here);
        waypoints_.push_back({there, across + length_of(cost_of(terrain.step(here, there)))});
        entry = &entrance_at(layer, there, here);
    }

    const Position last = waypoints_.back().at;
    Waypoint end{last, no_way};
    for (const Position p : ends_) {
        if (regions.region_at(p) != regions.region_at(last)) continue;
        if (straight_line(terrain).between(last, p) >= end.leg) continue;
        const Distance leg = walk_in_region(terrain, last, p);
        if (leg < end.leg) end = {p, leg};
    }
    waypoints_.push_back(end);
    return std::ranges::max(waypoints_, {}, &Waypoint::leg).leg < no_way;
}

Distance CoarseWalk::walk_in_region(const Terrain& terrain, Position from, Position to) {
    const Distance swept = sweep_for_walk(terrain, from, to, 2 * step_distance);
    if (swept != no_way) return swept;
    lengths_.spread(terrain, from);
    return distance_of(lengths_.length_to(to));
}

}  // namespace throng::nav
