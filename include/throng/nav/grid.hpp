// A tile map that always knows what is connected to what.
//
//     nav::Grid grid = nav::Grid::create({.size = {256, 256}}).value();
//     grid.set({10, 4}, nav::wall).value();
//     if (grid.connected({0, 0}, {99, 99})) { ... }  // A lookup, not a search.
//
// Movers step in 8 directions and never cut a corner: a diagonal step needs both tiles beside it
// open. They change level from one ladder to another right above or below.
//
// Any number of threads may call const members at once. `set` needs the grid to itself.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>

#include "throng/core/areas.hpp"
#include "throng/core/detail/memory.hpp"
#include "throng/core/position.hpp"
#include "throng/core/result.hpp"

namespace throng::nav {

struct Tile {
    std::uint8_t cost = 1;  ///< How many times as slow as even ground it is to enter. 0 is a wall.
    bool ladder = false;    ///< Not on a wall.

    [[nodiscard]] constexpr bool is_open() const { return cost != 0; }
    friend constexpr bool operator==(Tile, Tile) = default;
};

inline constexpr Tile wall{.cost = 0};
inline constexpr Tile ground{.cost = 1};
inline constexpr Tile ladder{.cost = 1, .ladder = true};

struct Size {
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int32_t levels = 1;

    [[nodiscard]] constexpr std::int64_t tiles() const {
        return std::int64_t{width} * height * levels;
    }
    [[nodiscard]] constexpr bool contains(Position p) const {
        return p.x >= 0 && p.x < width && p.y >= 0 && p.y < height && p.z >= 0 && p.z < levels;
    }
    /// The place of a tile on the map in an array of rows, level after level.
    [[nodiscard]] constexpr std::uint32_t index_of(Position p) const {
        return static_cast<std::uint32_t>((p.z * height + p.y) * width + p.x);
    }
    [[nodiscard]] constexpr Position position_of(std::uint32_t index) const {
        const auto i = static_cast<std::int32_t>(index);
        return {i % width, i / width % height, i / width / height};
    }
    friend constexpr bool operator==(Size, Size) = default;
};

inline constexpr std::int32_t max_side = 32'768;
inline constexpr std::int32_t max_levels = 256;
inline constexpr std::int64_t max_tiles = std::int64_t{16'384} * 16'384;

/// An error that names the limit if no grid can have this size.
Result<> check_size(Size size);
/// An error that gives the map's size if `at` is off it.
Result<> check_position(Size size, Position at);

struct GridOptions {
    Size size{};
    /// Ordered by `Size::index_of`, and copied. Empty for even ground everywhere.
    std::span<const Tile> tiles{};
    /// Null for the default resource.
    std::pmr::memory_resource* memory = nullptr;
};

struct GridState;

class Grid final : public Areas {
public:
    static Result<Grid> create(const GridOptions& options);
    Grid(Grid&&) noexcept;
    Grid& operator=(Grid&&) noexcept;
    ~Grid() override;

    [[nodiscard]] Size size() const;
    /// Off the map, everything is wall.
    [[nodiscard]] Tile tile(Position at) const;
    [[nodiscard]] bool is_open(Position at) const;
    /// Bit i tells whether the tile i to the right of `first` is open.
    [[nodiscard]] std::uint32_t open_bits(Position first) const;
    /// The cost of the entered tile, or 0 if this is not one legal step.
    [[nodiscard]] std::uint8_t step_cost(Position from, Position to) const;
    /// Whether the line between the centres of two tiles of one level touches no wall, not even at
    /// a corner. It is the same both ways.
    [[nodiscard]] bool has_line_of_sight(Position from, Position to) const;

    /// Changes a tile and repairs the areas around it. When areas join or split, the largest keeps
    /// its id. Returns boxes, valid until the next call, that cover `at` and every tile whose area
    /// changed: pass them to `jobs::Board::map_changed`.
    Result<std::span<const Box>> set(Position at, Tile tile);

    /// `Area::none` on a wall. Every mover is a walker.
    [[nodiscard]] Area area_at(Position at, Mover mover = {}) const override;
    [[nodiscard]] bool connected(Position a, Position b) const;
    /// 0 for an area that does not exist.
    [[nodiscard]] std::int64_t tiles_in(Area area) const;
    /// `Area::none` if every tile is a wall. Takes time in proportion to the number of areas.
    [[nodiscard]] Area largest_area() const;
    [[nodiscard]] std::int64_t area_count() const;
    [[nodiscard]] std::int64_t open_tiles() const;

    /// A hint that the tiles around `at` and its area will be asked for soon. Changes nothing.
    void prefetch(Position at) const;

    /// Of the size and every tile.
    [[nodiscard]] std::uint64_t hash() const;

private:
    friend const GridState& state_of(const Grid& grid);
    explicit Grid(detail::Owned<GridState> state);

    detail::Owned<GridState> state_;
};

}  // namespace throng::nav
