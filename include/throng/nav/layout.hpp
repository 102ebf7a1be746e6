// Maps whose rows or columns are staggered, as editors store hexagons and some isometric maps.
//
// In such a map, which cells are neighbours depends on the row. A grid's neighbours are the same
// everywhere, so the map is laid into a larger grid at a slant, with walls around it:
//
//     const nav::Layout layout{{40, 30}, nav::Stagger::odd_rows, /*is_hex=*/true};
//     const std::vector<nav::Tile> tiles = layout.tiles_of(cells).value();
//     auto grid = nav::Grid::create({layout.grid_size(), tiles, layout.neighbours()}).value();
//     const nav::Path path = finder.find({layout.to_grid(from), layout.to_grid(to)}).value();
//     for (const Position tile : path.tiles) highlight(layout.to_cell(tile));
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "throng/nav/map.hpp"

namespace throng::nav {

/// Which lines of cells are moved by half a cell: rows to the right, or columns down.
enum class Stagger : std::uint8_t { none, odd_rows, even_rows, odd_columns, even_columns };

struct Layout {
    Size cells{};
    /// With `none`, cells are the grid's tiles.
    Stagger stagger = Stagger::none;
    /// The cells are hexagons, for a grid with 6 neighbours. Otherwise staggered cells are
    /// diamonds, for one with 4 or 8.
    bool is_hex = false;

    /// Returns 6 for hexagons, and else 8.
    [[nodiscard]] std::int32_t neighbours() const { return is_hex ? 6 : 8; }
    /// Returns the size of the grid that holds every cell.
    [[nodiscard]] Size grid_size() const;
    /// Returns the tile of a cell. Check `cells.contains` first: one that is off the map may give
    /// one of the walls around it.
    [[nodiscard]] Position to_grid(Position cell) const;
    /// Returns the cell of a tile. For one of the walls around the map, that is off the map.
    [[nodiscard]] Position to_cell(Position tile) const;
    /// Returns the grid's tiles, given the cells in the order of `Size::index_of`, or none for even
    /// ground. Fails if their number is wrong, or the grid would be too large.
    [[nodiscard]] Result<std::vector<Tile>> tiles_of(std::span<const Tile> of_cells) const;

    friend constexpr bool operator==(const Layout&, const Layout&) = default;
};

/// Returns how many steps apart two tiles of a grid of hexagons are, walls and levels aside.
[[nodiscard]] std::int32_t hex_distance(Position a, Position b);

}  // namespace throng::nav
