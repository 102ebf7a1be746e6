// What a new wall would cut off. `nav::Pathfinder::cut_off_by` and `Areas::try_wall` give it, and
// `jobs::Enclosure` reads it.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "throng/core/position.hpp"

namespace throng {

/// Some of the tiles in a square of 16 by 16.
struct TilePatch {
    static constexpr std::int32_t side = 16;

    Position corner{};  ///< Its x and y are multiples of `side`.
    /// Bit x of `rows[y]` stands for the tile at `corner + {x, y}`.
    std::array<std::uint16_t, side> rows{};

    friend constexpr bool operator==(const TilePatch&, const TilePatch&) = default;
};

/// What an edit would do to the areas of one mover.
struct MapCut {
    /// The tiles that it would part from the largest side of their area: none if nothing splits.
    std::span<const TilePatch> patches{};
    /// Where the mover could no longer stand. These are in no patch.
    std::span<const Position> closed{};
    /// Where it could newly stand, on the largest side of an area that loses a tile or a step.
    std::span<const Position> opened{};
};

}  // namespace throng
