// The lengths of the shortest paths between some tiles of a chunk, without leaving it.
#pragma once

#include <array>
#include <span>

#include "map/terrain.hpp"

namespace throng::nav {

/// In twelfths of a step.
using Length = std::uint16_t;
inline constexpr int straight_length = 12;
inline constexpr int diagonal_length = 17;
inline constexpr Cost cost_of_length = straight_step / straight_length;

/// Rounds up.
constexpr int length_of_step(int percent, bool diagonal) {
    return (percent * (diagonal ? diagonal_length : straight_length) + even_percent - 1) /
           even_percent;
}

struct Endpoint {
    std::uint8_t tile = 0;
    std::uint8_t region = 0;
    std::uint8_t column = 0;  ///< Counts the endpoints of its region.
    std::uint16_t row = 0;
};

/// Sweeps the chunk forwards and backwards until no length shrinks, for eight endpoints of each
/// region at once. That needs no queue and hardly a branch, and compilers do the eight as one
/// vector.
class ChunkLengths {
public:
    static constexpr std::int16_t far = 16'000;  ///< No length is more. Twice this still fits.

    /// Sets `lengths[from.row + to.column]` for each two endpoints of a region. They stop growing
    /// at about 1,300 steps. `open` holds the open tiles of the chunk.
    void measure(const Terrain& terrain, Position corner, const ChunkMask& open,
                 std::span<const Endpoint> endpoints, std::span<Length> lengths);

    /// Works out the lengths from one open tile, for `length_to`.
    void spread(const Terrain& terrain, Position from);
    /// Of a tile in the same region.
    [[nodiscard]] Length length_to(Position to) const {
        return static_cast<Length>(lengths_[cell_of(to - corner_of(to))][0]);
    }

private:
    static constexpr std::size_t lanes = 8;
    // The chunk has a closed border, so that sweeps need no bounds checks.
    static constexpr std::ptrdiff_t stride = chunk_side + 2;
    static constexpr std::size_t cells = stride * stride;

    using Rows = unsigned;  ///< A bit for each.
    struct alignas(2 * lanes) Lanes : std::array<std::int16_t, lanes> {};
    static constexpr Lanes all(int value) {
        Lanes same{};
        same.fill(static_cast<std::int16_t>(value));
        return same;
    }
    /// What it costs to enter a tile, the same in every lane.
    struct Cell {
        Lanes side = all(far);
        Lanes corner = all(far);
        Lanes wall = all(far);  ///< 0 if the tile is open.
    };

    static std::size_t cell_of(Position offset) {
        return static_cast<std::size_t>((offset.y + 1) * stride + offset.x + 1);
    }
    void fill_cells(const Terrain& terrain, Position corner, const ChunkMask& open);
    void clear();
    /// Sets a length to 0, and returns its row.
    Rows start_at(Position offset, std::size_t lane);
    void sweep_until_settled(Rows starts, bool is_hex);
    /// Returns the rows in which a length shrank. It skips those that `changed` cannot affect.
    template <int Sign, bool IsHex>
    Rows sweep(Rows changed);
    /// Returns whether a length shrank.
    template <int Sign, bool IsHex>
    bool sweep_row(int y);

    std::array<Cell, cells> cells_{};
    std::array<Lanes, cells> lengths_{};
};

}  // namespace throng::nav
