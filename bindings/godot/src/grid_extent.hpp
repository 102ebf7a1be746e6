// Which cells a grid has, and what it keeps of each.
#pragma once

#include "cell_layout.hpp"
#include "throng/nav/map.hpp"

namespace throng::godot {

/// As in AStarGrid2D, a cell keeps its weight while it is solid.
struct GridCell {
    [[nodiscard]] nav::Tile tile() const { return is_solid ? nav::wall : ground; }

    nav::Tile ground = nav::ground;
    bool is_solid = false;
};

struct GridExtent {
    [[nodiscard]] bool contains(Vector2i cell, std::int64_t level) const {
        const auto is_within = [](std::int64_t at, std::int64_t first, std::int64_t count) {
            return at >= first && at < first + count;
        };
        return is_within(cell.x, region.position.x, region.size.x) &&
               is_within(cell.y, region.position.y, region.size.y) &&
               is_within(level, lowest_level, level_count);
    }
    void check_contains(Vector2i cell, std::int64_t level) const;
    [[nodiscard]] nav::Size size() const { return {region.size.x, region.size.y, level_count}; }
    /// Returns a cell's place in rows, level after level. Refuses one that is outside.
    [[nodiscard]] std::size_t index_of(Vector2i cell, std::int64_t level) const;

    /// Refuses an extent that is too large or too far out for a grid of such tiles.
    void check_limits(Tiling tiling) const;
    /// Returns the box of straight places and levels that holds all the cells.
    [[nodiscard]] Box straight_box(Tiling tiling) const;
    [[nodiscard]] nav::Size straight_size(Tiling tiling) const;

    friend bool operator==(const GridExtent&, const GridExtent&) = default;

    Rect2i region{};
    std::int32_t lowest_level = 0;
    std::int32_t level_count = 1;
};

}  // namespace throng::godot
