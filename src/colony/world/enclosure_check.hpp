// What a new wall would shut in, and who would have to move for it.
#pragma once

#include "data/ground.hpp"
#include "movement/walkers.hpp"
#include "throng/jobs/enclosure.hpp"
#include "throng/nav/pathfinder.hpp"
#include "world/scaffolds.hpp"

namespace throng::colony {

/// Returns the square of tiles that a patch has some of.
constexpr Box tiles_of(const nav::Patch& patch) {
    return {patch.corner, patch.corner + Position{chunk_side - 1, chunk_side - 1}};
}

/// Adds to the board's view of a wall what only a colony knows: the grid, and where workers are.
class EnclosureCheck : public jobs::Enclosure {
public:
    EnclosureCheck(const nav::Grid& grid, Memory* memory)
        : Enclosure(grid, memory),
          grid_(grid),
          finder_(grid, memory),
          workers_(memory),
          patches_(memory),
          closed_places_(memory) {}

    /// Before `tile` is put at `wall`. The other members speak of the last call. If there is a
    /// `home`, its side is the safe one even if it is the smaller.
    void take(Position wall, nav::Tile tile, const HomeGround* home = nullptr);

    /// Whether a mover could no longer be at a position: it is lost, or one would fall from it.
    [[nodiscard]] bool is_gone(Position at, Mover mover) const;
    /// The least by which a largest side has more tiles than are lost.
    [[nodiscard]] std::int64_t lead() const;
    /// A safe tile that a link leads to from a lost one.
    [[nodiscard]] std::optional<Position> way_out(Mover mover) const;
    /// Returns, sorted, the workers on lost tiles that `counts` accepts. They are valid until the
    /// next call.
    std::span<const Slot> trapped_workers(const Walkers& walkers, FunctionRef<bool(Slot)> counts);

private:
    /// Returns the cut that loses what `cut` keeps of an area. It reads the whole map.
    MapCut other_side_of(const MapCut& cut, Area area, Mover mover);

    const nav::Grid& grid_;
    nav::Pathfinder finder_;
    std::pmr::vector<Slot> workers_;
    std::pmr::vector<nav::Patch> patches_;
    std::pmr::vector<std::pair<Mover, Position>> closed_places_;
};

}  // namespace throng::colony
