// All the tiles in range from which one tile can be seen.
#pragma once

#include <vector>

#include "map/line_of_sight.hpp"

namespace throng::nav {

/// Casts shadows outwards from the centre, one sector and one row at a time. Slopes are exact
/// fractions, so it agrees with `can_see` on every tile.
class FieldOfView {
public:
    explicit FieldOfView(Memory* memory)
        : marks_(memory), tiles_(memory), lit_(memory), next_(memory) {}

    /// `sight` is not `ignored`. The time follows the tiles that are in view.
    void find(const Terrain& terrain, Sight sight, Position centre, int range);

    /// Each once. Some may be walls.
    [[nodiscard]] std::span<const Position> tiles() const { return tiles_; }
    /// Whether all eight tiles around one of those are in view too.
    [[nodiscard]] bool is_surrounded(Position p) const;

private:
    /// Columns over rows. The rows are over 0.
    struct Slope {
        std::int64_t columns;
        std::int64_t rows;

        friend bool operator<(Slope a, Slope b) { return a.columns * b.rows < b.columns * a.rows; }
    };
    /// The slopes between two, without them.
    struct Wedge {
        Slope low;
        Slope high;
    };
    /// Row r holds the tiles r times `out` from the centre, and from 0 to r times `aside`.
    struct Sector {
        Position out;
        Position aside;
    };

    void cast(Sector sector);
    /// Lights the tiles of a row within `wedge`, and adds what walls leave of that to `next_`.
    void light_row(Sector sector, int row, Wedge wedge, int last_column);
    [[nodiscard]] Wedge shadow_of(int column, int row) const;
    [[nodiscard]] Position tile_at(Sector sector, int column, int row) const;
    [[nodiscard]] std::size_t mark_of(Position p) const;
    void add(Position p);

    const Terrain* terrain_ = nullptr;
    Sight sight_{};
    Position centre_;
    int range_ = 0;
    Box bounds_;                    ///< Of the marks, with a clear border.
    std::pmr::vector<bool> marks_;  ///< Set for `tiles_` alone.
    std::pmr::vector<Position> tiles_;
    std::pmr::vector<Wedge> lit_;
    std::pmr::vector<Wedge> next_;
};

}  // namespace throng::nav
