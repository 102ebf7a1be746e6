#include "throng/nav/layout.hpp"

#include "support/plain_map.hpp"
#include "throng/core/distances.hpp"
#include "throng/nav/pathfinder.hpp"

namespace throng::nav {
namespace {

/// Whether two cells share a side, by where an editor draws them.
bool share_a_side(const Layout& layout, Position a, Position b) {
    const bool is_odd =
        layout.stagger == Stagger::odd_rows || layout.stagger == Stagger::odd_columns;
    const auto in_halves = [&](Position p) {
        if (layout.stagger == Stagger::odd_columns || layout.stagger == Stagger::even_columns)
            std::swap(p.x, p.y);
        return Position{2 * p.x + int{(p.y % 2 == 1) == is_odd}, p.y};
    };
    const Position gap = in_halves(a) - in_halves(b);
    return (std::abs(gap.x) == 1 && std::abs(gap.y) == 1) ||
           (layout.is_hex && std::abs(gap.x) == 2 && gap.y == 0);
}

TEST(Layout, CellsThatShareASideAreNeighboursOnTheGrid) {
    for (int i = 0; i < 8 * 5 * 5; ++i) {
        SCOPED_TRACE(i);
        const Layout layout{
            {1 + i / 8 % 5, 1 + i / 40}, static_cast<Stagger>(1 + i % 4), i % 8 < 4};
        const std::vector<Tile> tiles = layout.tiles_of({}).value();
        const Grid grid = Grid::create({layout.grid_size(), tiles, layout.is_hex ? 6 : 4}).value();
        ASSERT_EQ(grid.open_tiles(), layout.cells.tiles());
        for (std::uint32_t tile = 0; tile < tiles.size(); ++tile) {
            const Position a = grid.size().position_of(tile);
            ASSERT_EQ(layout.to_grid(layout.to_cell(a)), a);
            ASSERT_EQ(layout.cells.contains(layout.to_cell(a)), grid.is_open(a));
            for (std::uint32_t cell = 0; cell < layout.cells.tiles() && grid.is_open(a); ++cell) {
                const Position b = layout.cells.position_of(cell);
                ASSERT_EQ(grid.step(a, layout.to_grid(b)).cost != 0,
                          share_a_side(layout, layout.to_cell(a), b));
            }
        }
    }
}

TEST(Layout, RefusesCellsThatDoNotFit) {
    const Layout layout{{max_side, 4}, Stagger::odd_rows, true};
    EXPECT_TRUE(fails_with(layout.tiles_of({}), "laid into a larger grid"));
    EXPECT_TRUE(fails_with(layout.tiles_of(std::array{ground}), "cannot have 1 tiles"));
}

TEST(Hexagons, RefuseVoxelGroundAndLargeMovers) {
    EXPECT_TRUE(fails_with(Grid::create({.size = {4, 4}, .neighbours = 6, .voxel = true}),
                           "hexagons cannot be voxel"));
    const std::array movers{MoverClass{.size = 2}};
    EXPECT_TRUE(fails_with(Grid::create({.size = {4, 4}, .neighbours = 6, .movers = movers}),
                           "size must be 1"));
    EXPECT_NE(Grid::create({.size = {4, 4}, .neighbours = 6})->hash(),
              Grid::create({.size = {4, 4}, .neighbours = 4})->hash());
}

TEST(Roads, AreWorthADetourAndTheirCostsAreExact) {
    const Grid grid = PlainMap::of({"..........", "..........", "=========="}).grid();
    const Path path = Pathfinder(grid).find({{0, 1}, {9, 1}}).value();
    EXPECT_EQ(path.straight_cost * 100 - path.straight_discount, 7 * 50);
    EXPECT_EQ(path.diagonal_cost * 100 - path.diagonal_discount, 50 + 100);
    EXPECT_EQ(grid.step({0, 1}, {0, 2}).percent(), 50);
    EXPECT_TRUE(grid.distances()->has_short_cuts({}));

    EXPECT_EQ(ground_of_percent(150).value(), (Tile{.cost = 2, .discount = 50}));
    EXPECT_EQ(ground_of_percent(0).value(), wall);
    EXPECT_TRUE(fails_with(ground_of_percent(25'501), "25500"));
    EXPECT_TRUE(fails_with(check_tile({.cost = 0, .discount = 1}), "cannot have a discount"));
    EXPECT_TRUE(fails_with(check_tile({.discount = 100}), "'discount' is 100"));
    EXPECT_EQ(cost_text(5) + ' ' + cost_text(150) + ' ' + cost_text(300), "0.05 1.5 3");
}

}  // namespace
}  // namespace throng::nav
