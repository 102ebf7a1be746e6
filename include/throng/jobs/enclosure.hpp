// What a new wall would shut in. `Board::guard_wall` is enough for most games. One that wants to
// decide for itself, such as to move workers out of the way first, asks:
//
//     jobs::Enclosure enclosure(grid);
//     enclosure.reset(wall);
//     enclosure.add(walker, finder.cut_off_by(wall, walker).value());
//     if (board.trapped_by(job, enclosure) || enclosure.is_lost(ada.at, walker)) wait();
#pragma once

#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

#include "throng/core/areas.hpp"
#include "throng/core/distances.hpp"
#include "throng/jobs/types.hpp"

namespace throng::jobs {

/// For each mover, the tiles that a wall would cost the largest side of its area: those that it
/// closes, and all that it cuts off. A tile from which a worker would fall to safety is not lost.
class Enclosure {
public:
    /// The map must outlive it, and show no wall yet.
    explicit Enclosure(const Areas& map, std::pmr::memory_resource* memory = nullptr);

    /// Forgets the last wall. Then `add` what the new one does to each mover, the lowest first.
    void reset(Position wall);
    void add(Mover mover, const MapCut& cut);

    [[nodiscard]] Position wall() const { return wall_; }
    /// Returns the lost tiles of all movers, with at most one patch for each mover and corner.
    [[nodiscard]] std::span<const TilePatch> lost() const { return lost_; }
    /// Returns those of one mover, by corner.
    [[nodiscard]] std::span<const TilePatch> lost_by(Mover mover) const;
    /// Returns the areas that lose tiles.
    [[nodiscard]] std::span<const std::pair<Mover, Area>> areas() const { return areas_; }
    /// Returns a box around the wall and the positions that it closes.
    [[nodiscard]] const Box& closed() const { return closed_box_; }

    [[nodiscard]] bool is_lost(Position at, Mover mover) const;
    /// Whether a position is on the largest side, once the wall stands.
    [[nodiscard]] bool is_safe(Position at, Mover mover) const;
    /// Whether a mover on the largest side could no longer work at a spot.
    [[nodiscard]] bool traps(Spot spot, Mover mover) const;

private:
    void merge_patches(std::size_t first);

    const Areas& map_;
    Position wall_{};
    Box closed_box_{};
    std::pmr::vector<TilePatch> lost_;
    std::pmr::vector<std::size_t> ends_;  ///< In `lost_`, by mover.
    std::pmr::vector<std::pair<Mover, Area>> areas_;
    // These two are sorted.
    std::pmr::vector<std::pair<Mover, Position>> closed_;
    std::pmr::vector<std::pair<Mover, Position>> opened_;
};

/// A job that a wall would put an end to.
struct TrappedJob {
    JobId job{};
    bool by_its_inputs = false;  ///< It could still be reached, but they could not.
};

}  // namespace throng::jobs
