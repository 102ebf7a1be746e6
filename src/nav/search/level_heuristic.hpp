// Raises a search's estimate for a goal on another level, where the ways between levels are few.
#pragma once

#include <vector>

#include "layer/mover_layer.hpp"
#include "search/open_list.hpp"

namespace throng::nav {

/// Runs Dijkstra's search from the goal over the entrances that change level, as if the levels
/// between them were empty. Without it, a search fills each level around the spot above its goal.
/// On a map of many levels it reads only those near the trip, and takes the rest to be open air.
class LevelHeuristic {
public:
    explicit LevelHeuristic(Memory* memory)
        : climbs_(memory), first_on_level_(memory), open_(memory) {}

    /// It knows nothing if `from` is on a level of the goal, or a level has many such entrances.
    void prepare(const MoverLayer& layer, Position from, const Box& goal);

    /// The least cost from `p`, given what it is in a straight line.
    [[nodiscard]] Cost raise(Position p, Cost plain) const {
        return climbs_.empty() || is_on_goal_level(p) ? plain : std::max(plain, by_a_climb(p));
    }

    /// Only what `raise` reads.
    void save(detail::Writer& out) const;
    void load(detail::Reader& in, Size map);

private:
    struct Climb {
        Position here;
        Position there;
        Cost step;
        Cost left;  ///< From `here`.
        bool is_settled = false;
    };

    [[nodiscard]] bool is_on_goal_level(Position p) const {
        return p.z >= goal_.min.z && p.z <= goal_.max.z;
    }
    [[nodiscard]] Cost by_a_climb(Position p) const;
    /// Sets `lowest_` and `highest_`, and returns the chunks with climbs on those levels.
    std::span<const std::uint32_t> choose_levels(const MoverLayer& layer, Position from);
    bool list_climbs(const MoverLayer& layer, std::span<const std::uint32_t> chunks);
    void settle(Position from);

    Metric metric_;
    Box goal_;
    int lowest_ = 0;  ///< With `highest_`, the levels whose climbs are listed.
    int highest_ = 0;
    std::pmr::vector<Climb> climbs_;  ///< By the level of `here`.
    std::pmr::vector<std::size_t> first_on_level_;
    int longest_climb_ = 0;  ///< In levels.
    OpenList open_;
};

}  // namespace throng::nav
