// The sums are those for staggered rows. Columns are the same with x and y exchanged.
#include "throng/nav/layout.hpp"

#include <utility>

#include "map/checks.hpp"
#include "map/goal.hpp"

namespace throng::nav {
namespace {

Position as_rows(Stagger stagger, Position p) {
    if (stagger == Stagger::odd_columns || stagger == Stagger::even_columns) std::swap(p.x, p.y);
    return p;
}

Position extent_of(const Layout& layout) {
    return as_rows(layout.stagger, {layout.cells.width, layout.cells.height});
}

/// Returns how many whole cells a line that slants to the right has moved over, from row 0 to row
/// `y`, in the map's own numbering.
int slant_at(Stagger stagger, int y) {
    return (y + int{stagger == Stagger::even_rows || stagger == Stagger::even_columns}) >> 1;
}

}  // namespace

std::int32_t hex_distance(Position a, Position b) {
    return hex_steps(a.x - b.x, a.y - b.y);
}

Size Layout::grid_size() const {
    if (stagger == Stagger::none) return cells;
    const auto [width, height, level] = extent_of(*this);
    const int slant = slant_at(stagger, height - 1);
    const Position size =
        as_rows(stagger, is_hex ? Position{width + slant, height}
                                : Position{width + height - 1 - slant, width + slant});
    return {size.x, size.y, cells.levels};
}

Position Layout::to_grid(Position cell) const {
    if (stagger == Stagger::none) return cell;
    const auto [x, y, z] = as_rows(stagger, cell);
    const Position extent = extent_of(*this);
    const int slant = slant_at(stagger, y);
    return as_rows(stagger, is_hex ? Position{x - slant + slant_at(stagger, extent.y - 1), y, z}
                                   : Position{x + y - slant, slant - x + extent.x - 1, z});
}

Position Layout::to_cell(Position tile) const {
    if (stagger == Stagger::none) return tile;
    const auto [u, v, z] = as_rows(stagger, tile);
    const Position extent = extent_of(*this);
    const int y = is_hex ? v : u + v - extent.x + 1;
    const int slant = slant_at(stagger, y);
    return as_rows(stagger,
                   {is_hex ? u + slant - slant_at(stagger, extent.y - 1) : u - y + slant, y, z});
}

Result<std::vector<Tile>> Layout::tiles_of(std::span<const Tile> of_cells) const {
    THRONG_TRY(check_size(cells));
    THRONG_TRY(check_tiles(cells, of_cells, {}));
    const Size size = grid_size();
    if (const Result<> fits = check_size(size); !fits) {
        return Error{
            ErrorCode::limit,
            "staggered cells are laid into a larger grid, and there " + fits.error().message,
            "cells"};
    }
    std::vector<Tile> tiles(static_cast<std::size_t>(size.tiles()), wall);
    for (std::uint32_t i = 0; i < cells.tiles(); ++i) {
        tiles[size.index_of(to_grid(cells.position_of(i)))] =
            of_cells.empty() ? ground : of_cells[i];
    }
    return tiles;
}

}  // namespace throng::nav
