// Where workers end up who are ordered to a tile.
#pragma once

#include "data/workers.hpp"
#include "movement/walkers.hpp"

namespace throng::colony {

class SquadPlanner {
public:
    SquadPlanner(const nav::Grid& grid, const WorkerStore& workers, const Walkers& walkers,
                 Memory* memory);

    /// Returns `to` if the worker can get there and back, and else the closest tile where it can.
    Position closest(Slot worker, Position to);

    /// Gives each of the workers, which are sorted, a tile of its own round `to`. The nearest gets
    /// the middle. They share tiles only if they can reach too few. Valid until the next call.
    std::span<const Position> plan(std::span<const Slot> workers, Position to);

    /// Returns a tile close to a worker's on which nobody stands still.
    std::optional<Position> free_tile_near(Slot worker);

    /// Returns the first worker but `except` that is on a tile and in that activity, or `no_slot`.
    [[nodiscard]] Slot find_on(Position at, Activity activity, Slot except) const;

private:
    /// Starts a flood of the tiles that a mover can walk to from `centre`.
    void flood_from(Position centre, Mover mover);
    /// Returns the flood's next tile: of those that it has come to, the nearest to the centre.
    std::optional<Position> next_tile();
    void plan_group(std::span<const Slot> squad, std::span<const std::uint32_t> group, Position to);
    /// Takes the tiles that a mover at `at` covers, unless one is taken already.
    bool take(Position at, Mover mover);

    const nav::Grid& grid_;
    const WorkerStore& workers_;
    const Walkers& walkers_;
    nav::Pathfinder finder_;

    // Scratch.
    Position centre_{};
    Mover mover_{};
    std::pmr::vector<std::pair<std::int64_t, Position>> frontier_;  ///< A heap.
    detail::FlatMap<std::uint32_t, bool> seen_;
    detail::FlatMap<std::uint32_t, bool> taken_;
    std::pmr::vector<std::uint32_t> by_group_;
    std::pmr::vector<Position> tiles_;
};

}  // namespace throng::colony
