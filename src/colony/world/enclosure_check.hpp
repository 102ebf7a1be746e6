// What a new wall would shut in, and who would have to move for it.
#pragma once

#include "data/ground.hpp"
#include "movement/walkers.hpp"
#include "throng/jobs/enclosure.hpp"
#include "throng/nav/pathfinder.hpp"

namespace throng::colony {

/// Adds to the board's view of a wall what only a colony knows: the grid, and where workers are.
class EnclosureCheck : public jobs::Enclosure {
public:
    EnclosureCheck(const nav::Grid& grid, Memory* memory)
        : Enclosure(grid, memory), grid_(grid), finder_(grid, memory), workers_(memory) {}

    /// Before `tile` is put at `wall`. The other members speak of the last call.
    void take(Position wall, nav::Tile tile);

    /// The least by which a largest side has more tiles than are lost.
    [[nodiscard]] std::int64_t lead() const;
    /// A safe tile that a link leads to from a lost one.
    [[nodiscard]] std::optional<Position> way_out(Mover mover) const;
    /// Returns, sorted, the workers on lost tiles. They are valid until the next call.
    std::span<const Slot> trapped_workers(const Walkers& walkers);

private:
    const nav::Grid& grid_;
    nav::Pathfinder finder_;
    std::pmr::vector<Slot> workers_;
};

}  // namespace throng::colony
