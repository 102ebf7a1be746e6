// What it costs to enter the tiles of a line, four at a time, in the form that a sweep reads.
#pragma once

#include <vector>

#include "map/overlay_state.hpp"
#include "search/lanes.hpp"

namespace throng::nav {

/// A cost in 28 bits, which is enough for 1,000 steps. The ratio of its units is √2 to seven
/// digits.
using SweepCost = std::int32_t;
inline constexpr SweepCost sweep_straight_unit = 2'378;
inline constexpr SweepCost sweep_diagonal_unit = 3'363;
inline constexpr SweepCost sweep_step = even_percent * sweep_straight_unit;
inline constexpr SweepCost unreached = 1 << 28;
/// Is put into the cost of a wall by OR.
inline constexpr SweepCost wall_bit = 1 << 29;

/// The costs of entering four tiles in a line, or `unreached` where there is no such step.
struct QuadCosts {
    Lanes straight;
    Lanes from_lower;   ///< By a diagonal step from the lane before, in either line beside it.
    Lanes from_higher;  ///< Likewise from the lane after.
    Lanes wall;         ///< `wall_bit` on a wall, and else 0.
    // The sums for walking up the line: over two tiles, and from the tile before the first.
    Lanes two_up;
    Lanes all_up;
    // And for walking down it.
    Lanes two_down;
    Lanes all_down;
};

/// A line is a row or a column of one level, and quad q holds its tiles from 4q. Quads of even
/// ground share their costs, by which of their tiles and the two beside them are open.
class SweepGround {
public:
    using Id = std::uint32_t;

    explicit SweepGround(Memory* memory) : costs_(memory), known_(memory) {}

    void start(const CostedMap& map, int level, bool by_column);

    [[nodiscard]] Position position(int line, int lane) const {
        return by_column_ ? Position{line, lane, level_} : Position{lane, line, level_};
    }
    /// Of the map.
    [[nodiscard]] int lines() const { return by_column_ ? size_.width : size_.height; }
    [[nodiscard]] int quads() const { return ((by_column_ ? size_.height : size_.width) + 3) / 4; }

    static constexpr int most_read = 13;

    /// Fills in the ids of up to `most_read` quads, which are on the map.
    void read(int line, int first_quad, std::span<Id> ids) {
        const std::ptrdiff_t offset = line * stride_;
        const int lane = first_quad * Lanes::count;
        std::uint64_t open = BitPlane::ahead(open_ + offset, lane - 1);
        for (Id& id : ids) id = static_cast<Id>(std::exchange(open, open >> 4U) & 63U);
        const std::uint64_t span = (std::uint64_t{1} << (ids.size() * Lanes::count)) - 1;
        const std::uint64_t uneven = BitPlane::ahead(uneven_ + offset, lane) & span;
        if (uneven != 0 || overlay_ != nullptr) read_uneven(line, lane, uneven, ids);
    }
    /// By id. Valid until the next `read`.
    [[nodiscard]] const QuadCosts* costs() const { return costs_.data(); }

private:
    static constexpr Id shared = 64;

    /// The id of a quad with certain tiles. A map has few kinds, so most are built only once.
    struct Known {
        std::array<std::uint64_t, 2> tiles{};
        const Terrain* terrain = nullptr;
        Id id = 0;
    };

    /// Replaces the ids of the quads with an uneven tile, or with one that the overlay may add to.
    void read_uneven(int line, int lane, std::uint64_t uneven, std::span<Id> ids);
    /// For a mover of one tile, with no overlay. `even` is the id that the quad would have as even
    /// ground.
    Id look_up(int line, int lane, Id even);
    Id add(int line, int lane, Id even);
    void share_even_costs();

    const Terrain* terrain_ = nullptr;
    const OverlayState* overlay_ = nullptr;
    const std::uint8_t* open_ = nullptr;  ///< The level's first line, as is `uneven_`.
    const std::uint8_t* uneven_ = nullptr;
    std::ptrdiff_t stride_ = 0;
    Size size_;
    int level_ = 0;
    bool by_column_ = false;
    std::pmr::vector<QuadCosts> costs_;
    std::pmr::vector<Known> known_;  ///< By a hash of the tiles.
};

}  // namespace throng::nav
