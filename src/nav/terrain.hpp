// The tiles of a grid, in the forms that searches read.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include "bit_plane.hpp"
#include "throng/nav/grid.hpp"

namespace throng::nav {

/// The same bits by row and by column, so that scans in both directions read along a line.
struct BitMap {
    BitMap(Size size, Memory* memory)
        : rows(size.width, size.height, size.levels, memory),
          columns(size.height, size.width, size.levels, memory) {}

    [[nodiscard]] bool test(Position p) const { return rows.test(p.x, p.y, p.z); }
    void set(Position p, bool value) {
        rows.set(p.x, p.y, p.z, value);
        columns.set(p.y, p.x, p.z, value);
    }

    BitPlane rows;
    BitPlane columns;
};

/// Checks no argument. `is_open` takes positions up to one tile beside the map.
class Terrain {
public:
    Terrain(Size size, std::span<const Tile> tiles, Memory* memory);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] bool is_open(Position p) const { return open_.test(p); }
    [[nodiscard]] bool is_ladder(Position p) const { return ladders_.test(p.x, p.y, p.z); }
    /// Of an open tile. The bit is tested first because bits are likelier to be in cache.
    [[nodiscard]] std::uint8_t cost(Position p) const {
        return is_rough(p) ? costs_[size_.index_of(p)] : 1;
    }
    [[nodiscard]] Tile tile(Position p) const { return {costs_[size_.index_of(p)], is_ladder(p)}; }

    /// A ladder, or within one step of a slow tile: where jump point search cannot skip ahead.
    [[nodiscard]] bool is_rough(Position p) const { return has_rough() && rough_.test(p); }
    [[nodiscard]] bool has_rough() const { return special_tiles_ != 0; }

    /// Whether a mover on `from`, which is open, may move by one of `detail::steps`.
    [[nodiscard]] bool can_step(Position from, Position step) const {
        const Position to = from + step;
        if (step.z != 0) {
            return to.z >= 0 && to.z < size_.levels && is_ladder(from) && is_ladder(to);
        }
        return is_open(to) && is_open({to.x, from.y, from.z}) && is_open({from.x, to.y, from.z});
    }

    /// Between two tiles on the map: the cost of the entered one, or 0 if this is not a legal step.
    [[nodiscard]] std::uint8_t step_cost(Position from, Position to) const {
        const Position step = to - from;
        const int sideways = std::max(std::abs(step.x), std::abs(step.y));
        return is_open(from) && sideways + std::abs(step.z) == 1 && can_step(from, step) ? cost(to)
                                                                                         : 0;
    }

    [[nodiscard]] const BitMap& open() const { return open_; }
    [[nodiscard]] const BitMap& rough() const { return rough_; }
    [[nodiscard]] const BitPlane& ladders() const { return ladders_; }
    [[nodiscard]] std::uint64_t hash() const;

    void set(Position p, Tile tile);

private:
    void update_rough(Position centre);

    Size size_;
    std::pmr::vector<std::uint8_t> costs_;
    BitMap open_;
    BitMap rough_;
    BitPlane ladders_;
    std::int64_t special_tiles_ = 0;  ///< Ladders and slow tiles.
};

}  // namespace throng::nav
