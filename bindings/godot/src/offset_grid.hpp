// Shows a nav::Grid, which starts at (0, 0), to a job board whose positions are the cells'
// straight places, which stay the same when the region changes.
#pragma once

#include "throng/core/distances.hpp"
#include "throng/nav/grid.hpp"

namespace throng::godot {

/// Shows a board's targets to the grid's search, in the grid's coordinates.
class OffsetTargets final : public Targets {
public:
    OffsetTargets(Targets& targets, Position origin) : targets_(targets), origin_(origin) {}

    [[nodiscard]] std::optional<Lead> best_in_line(StraightLine line) override {
        std::optional<Lead> lead = targets_.best_in_line(line);
        if (lead) lead->spot.at = lead->spot.at - origin_;
        return lead;
    }

    /// A square of the grid's overlaps up to four of the board's.
    void for_each_in(Position corner, FunctionRef<void(Spot)> visit) override {
        const Position first = corner + origin_;
        const Box square{first, first + Position{chunk_side - 1, chunk_side - 1}};
        const auto visit_if_inside = [&](Spot spot) {
            if (square.contains(spot.at)) visit({spot.at - origin_, spot.access});
        };
        for (std::int32_t y = first.y & -chunk_side; y <= square.max.y; y += chunk_side) {
            for (std::int32_t x = first.x & -chunk_side; x <= square.max.x; x += chunk_side) {
                targets_.for_each_in({x, y, first.z}, visit_if_inside);
            }
        }
    }

    bool offer(Spot spot, Distance walk) override {
        return targets_.offer({spot.at + origin_, spot.access}, walk);
    }
    [[nodiscard]] Distance limit() const override { return targets_.limit(); }
    [[nodiscard]] Box bounds() const override {
        const Box box = targets_.bounds();
        return {box.min - origin_, box.max - origin_};
    }

private:
    Targets& targets_;
    Position origin_;
};

class OffsetGrid final : public Areas, public Distances {
public:
    /// Makes one that must be assigned to before it is asked anything.
    OffsetGrid() = default;
    /// `origin` is the straight place of the grid's tile (0, 0).
    OffsetGrid(const nav::Grid& grid, Position origin) : grid_(&grid), origin_(origin) {}

    [[nodiscard]] Area area_at(Position at, Mover mover) const override {
        return grid_->area_at(at - origin_, mover);
    }
    [[nodiscard]] AreaPiece piece_at(Position at, Mover mover) const override {
        return grid_->piece_at(at - origin_, mover);
    }
    [[nodiscard]] Area area_of(AreaPiece piece, Mover mover) const override {
        return grid_->area_of(piece, mover);
    }
    [[nodiscard]] std::span<const Position> stands(Mover mover, bool beside) const override {
        return grid_->stands(mover, beside);
    }
    [[nodiscard]] const Distances* distances() const override { return this; }

    [[nodiscard]] Distance between(Position from, Position to, Mover mover) const override {
        return grid_->distances()->between(from - origin_, to - origin_, mover);
    }
    bool find_nearest(const NearestSearch& search, Targets& targets) const override {
        NearestSearch on_grid = search;
        on_grid.from.at = search.from.at - origin_;
        OffsetTargets moved(targets, origin_);
        return grid_->distances()->find_nearest(on_grid, moved);
    }

    [[nodiscard]] bool has_short_cuts(Mover mover) const override {
        return grid_->distances()->has_short_cuts(mover);
    }

private:
    const nav::Grid* grid_ = nullptr;
    Position origin_{};
};

}  // namespace throng::godot
