#include <map>

#include "support/plain_map.hpp"
#include "throng/nav/pathfinder.hpp"

namespace throng::nav {
namespace {

void expect_same_areas(const Grid& grid, const PlainMap& map) {
    const PlainMap::Areas fresh = map.flood_fill();
    std::vector<Area> ids(fresh.sizes.size());
    std::int64_t open = 0;
    int wrong_tiles = 0;
    map.for_each([&](Position p) {
        const std::size_t label = fresh.of_tile[map.size.index_of(p)];
        if (label != 0 && ids[label] == Area::none) ids[label] = grid.area_at(p);
        wrong_tiles += int{grid.area_at(p) != ids[label] || grid.tile(p) != map.at(p)};
        open += int{label != 0};
    });
    ASSERT_EQ(wrong_tiles, 0);
    // Equal sizes also rule out one id for two areas.
    for (std::size_t label = 0; label < ids.size(); ++label) {
        ASSERT_EQ(grid.tiles_in(ids[label]), fresh.sizes[label]);
    }
    ASSERT_EQ(grid.area_count(), std::ssize(ids) - 1);
    ASSERT_EQ(grid.open_tiles(), open);
    ASSERT_EQ(grid.tiles_in(grid.largest_area()), std::ranges::max(fresh.sizes));
}

TEST(Grid, RepairedAreasEqualAFreshFloodFill) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        PlainMap map = PlainMap::random(random, 44);
        Grid grid = map.grid();
        const int walls = pick(random, 30, 70);
        for (int edit = 0; edit < 120; ++edit) {
            std::vector<Area> before;
            map.for_each([&](Position p) { before.push_back(grid.area_at(p)); });
            const Position at = map.any_position(random);
            map[at] = chance(random, walls)
                          ? wall
                          : Tile{static_cast<std::uint8_t>(pick(random, 1, 2)), chance(random, 30)};
            const std::span<const Box> changed = grid.set(at, map[at]).value();
            ASSERT_NO_FATAL_FAILURE(expect_same_areas(grid, map));
            map.for_each([&](Position p) {
                if (before[map.size.index_of(p)] == grid.area_at(p)) return;
                EXPECT_TRUE(std::ranges::any_of(changed, [&](const Box& box) {
                    return box.contains(p);
                })) << p;
            });
        }
        const Grid fresh = map.grid();
        EXPECT_EQ(grid.hash(), fresh.hash());
        map.for_each([&](Position p) {
            EXPECT_EQ(grid.area_at(p) == grid.largest_area(),
                      fresh.area_at(p) == fresh.largest_area());
        });
    }
}

TEST(Grid, ASplitOrAJoinTouchesOnlyTheSmallerSide) {
    Grid grid = Grid::create({.size = {500, 3}}).value();
    const Area large = grid.area_at({499, 0});
    grid.set({20, 0}, wall).value();
    grid.set({20, 1}, wall).value();
    for (const Tile gate : {wall, ground}) {
        for (const Box& box : grid.set({20, 2}, gate).value()) EXPECT_LE(box.max.x, 20);
        EXPECT_EQ(grid.area_at({499, 0}), large);
        EXPECT_EQ(grid.connected({0, 0}, {499, 0}), gate.is_open());
    }
}

TEST(Grid, WhatAWallCutsOffEqualsBuildingIt) {
    for (std::uint64_t seed = 0; seed < 80; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const PlainMap map = PlainMap::random(random, 40);
        const Grid grid = map.grid();
        Pathfinder finder(grid);
        for (int trial = 0; trial < 30; ++trial) {
            const Position at = map.any_position(random);
            PlainMap walled = map;
            walled[at] = wall;
            const PlainMap::Areas after = walled.flood_fill();
            std::map<std::size_t, std::int64_t> kept;  // Tiles by new area.
            map.for_each([&](Position p) {
                if (p != at && grid.connected(p, at)) ++kept[after.of_tile[map.size.index_of(p)]];
            });
            std::int64_t largest = 0;
            for (const auto& [area, tiles] : kept) largest = std::max(largest, tiles);
            for (const Patch& patch : finder.cut_off_by(at).value()) {
                for (int i = 0; i < 256; ++i) {
                    if ((patch.rows.at(static_cast<std::size_t>(i / 16)) >> i % 16 & 1) == 0) {
                        continue;
                    }
                    --kept[after.of_tile[map.size.index_of(patch.corner +
                                                           Position{i % 16, i / 16})]];
                }
            }
            std::erase_if(kept, [](const auto& area) { return area.second == 0; });
            ASSERT_EQ(kept.size(), largest > 0 ? 1U : 0U);
            ASSERT_EQ(kept.empty() ? 0 : kept.begin()->second, largest);
        }
    }
}

TEST(Grid, StepsAndBitsAgreeWithTheTiles) {
    Random random(3);
    for (int round = 0; round < 40; ++round) {
        const PlainMap map = PlainMap::random(random, 70);
        const Grid grid = map.grid();
        for (int trial = 0; trial < 300; ++trial) {
            const Position from =
                map.any_position(random) + Position{pick(random, -2, 2), pick(random, -2, 2)};
            const Position to =
                from + Position{pick(random, -2, 2), pick(random, -1, 1), pick(random, -2, 2) / 2};
            ASSERT_EQ(grid.step_cost(from, to),
                      map.step_length(from, to) != no_way ? map.at(to).cost : 0);
            const int bit = pick(random, 0, 31);
            ASSERT_EQ(grid.open_bits(from - Position{bit, 0}) >> bit & 1U,
                      unsigned{map.at(from).is_open()});
        }
    }
}

TEST(Grid, TheHashSeesEveryPartOfATile) {
    const auto hash = [](std::string_view row) { return PlainMap::of({row}).grid().hash(); };
    for (const std::string_view other : {"..#", "..2", "..H", "....", ".."}) {
        EXPECT_NE(hash("..."), hash(other));
    }
}

TEST(Grid, RefusesWhatItCannotBe) {
    EXPECT_TRUE(fails_with(Grid::create({.size = {0, 4}}), "'width' is 0"));
    EXPECT_TRUE(fails_with(Grid::create({.size = {4, 40'000}}), "from 1 to 32768"));
    EXPECT_TRUE(fails_with(Grid::create({.size = {4, 4, 257}}), "'levels' is 257"));
    EXPECT_TRUE(fails_with(Grid::create({.size = {32'768, 32'768}}), "limit of 268435456 tiles"));
    EXPECT_TRUE(fails_with(Grid::create({{2, 2}, std::vector<Tile>(3)}), "cannot have 3 tiles"));
    EXPECT_TRUE(fails_with(Grid::create({{1, 1}, std::vector<Tile>{{0, true}}}), "ladder"));
    Grid grid = Grid::create({.size = {4, 3}}).value();
    EXPECT_TRUE(fails_with(grid.set({4, 0}, wall), "[4, 0] is off the map, which is 4 by 3"));
    EXPECT_TRUE(fails_with(grid.set({0, 0}, {0, true}), "ladder"));
    EXPECT_EQ(grid.open_tiles(), 12);
    EXPECT_EQ(grid.area_at({-1, 0}), Area::none);
}

}  // namespace
}  // namespace throng::nav
