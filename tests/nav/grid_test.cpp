#include <map>

#include "support/plain_map.hpp"
#include "throng/nav/pathfinder.hpp"

namespace throng::nav {
namespace {

void expect_same_areas(const Grid& grid, const PlainMap& map) {
    const Mover mover = map.mover;
    const PlainMap::Areas fresh = map.flood_fill();
    std::vector<Area> ids(fresh.sizes.size());
    std::int64_t open = 0;
    int wrong_tiles = 0;
    map.for_each([&](Position p) {
        const std::size_t label = fresh.of_tile[map.size.index_of(p)];
        if (label != 0 && ids[label] == Area::none) ids[label] = grid.area_at(p, mover);
        wrong_tiles += int{grid.area_at(p, mover) != ids[label] || grid.tile(p) != map.at(p)};
        open += int{label != 0};
    });
    ASSERT_EQ(wrong_tiles, 0);
    // Equal sizes also rule out one id for two areas.
    for (std::size_t label = 0; label < ids.size(); ++label) {
        ASSERT_EQ(grid.tiles_in(ids[label], mover), fresh.sizes[label]);
    }
    ASSERT_EQ(grid.area_count(mover), std::ssize(ids) - 1);
    ASSERT_EQ(grid.open_tiles(mover), open);
    ASSERT_EQ(grid.tiles_in(grid.largest_area(mover), mover), std::ranges::max(fresh.sizes));
}

TEST(Grid, ARegionEndsAtAWallAndAtItsChunk) {
    Grid grid = Grid::create({.size = {20, 1}}).value();
    grid.set({5, 0}, wall).value();
    EXPECT_EQ(grid.region_at({0, 0}), grid.region_at({4, 0}));
    EXPECT_NE(grid.region_at({4, 0}), grid.region_at({6, 0}));
    EXPECT_EQ(grid.region_at({6, 0}), grid.region_at({15, 0}));
    EXPECT_NE(grid.region_at({15, 0}), grid.region_at({16, 0}));
    EXPECT_NE(grid.region_at({0, 0}), 0U);
    EXPECT_EQ(grid.region_at({5, 0}), 0U);
    EXPECT_EQ(grid.region_at({20, 0}), 0U);
}

void edit_and_check_boxes(Random& random, PlainMap& map, Grid& grid) {
    std::vector<Area> before;
    map.for_each([&](Position p) { before.push_back(grid.area_at(p, map.mover)); });
    const std::span<const Box> changed = map.edit(random, grid);
    map.for_each([&](Position p) {
        if (before[map.size.index_of(p)] == grid.area_at(p, map.mover)) return;
        EXPECT_TRUE(std::ranges::any_of(changed, [&](const Box& box) { return box.contains(p); }))
            << p;
    });
}

TEST(Grid, RepairedAreasEqualAFreshFloodFill) {
    for (std::uint64_t seed = 0; seed < seeds(120) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        PlainMap map = any_map_for(seed, random, 36);
        Grid grid = map.grid();
        for (int edit = 0; edit < 150; ++edit) {
            edit_and_check_boxes(random, map, grid);
            if (edit % 10 == 9) expect_same_areas(grid, map);
        }
        const Grid fresh = map.grid();
        EXPECT_EQ(grid.hash(), fresh.hash());
        const auto is_in_largest = [&](const Grid& of) {
            return [&, largest = of.largest_area(map.mover)](Position p) {
                return of.area_at(p, map.mover) == largest;
            };
        };
        map.for_each([&, a = is_in_largest(grid), b = is_in_largest(fresh)](Position p) {
            EXPECT_EQ(a(p), b(p));
        });
    }
}

TEST(Grid, ASplitOrAJoinTouchesOnlyTheSmallerSide) {
    Grid grid = Grid::create({.size = {500, 3}}).value();
    const Area large = grid.area_at({499, 0});
    grid.set({20, 0}, wall).value();
    grid.set({20, 1}, wall).value();
    for (const Tile gate : {wall, ground}) {
        const std::span<const Box> changed = grid.set({20, 2}, gate).value();
        for (const Box& box : changed) EXPECT_LE(box.max.x, 20);
        EXPECT_EQ(grid.area_at({499, 0}), large);
        EXPECT_EQ(grid.connected({0, 0}, {499, 0}), gate.is_open());
    }
}

/// Of each area, exactly one largest part must be left when the patches are taken away.
void expect_right_cut(const PlainMap& map, const Grid& grid, Position at, Tile tile,
                      const Cut& cut) {
    PlainMap walled = map;
    walled[at] = tile;
    const PlainMap::Areas after = walled.flood_fill();
    std::map<Area, std::map<std::size_t, std::int64_t>> parts;  // Tiles by old and new area.
    const auto count = [&](Position p) -> std::int64_t& {
        return parts[grid.area_at(p, map.mover)][after.of_tile[map.size.index_of(p)]];
    };
    std::vector<Position> closed;
    map.for_each([&](Position p) {
        if (!grid.is_open(p, map.mover)) return;
        if (walled.is_open(p)) {
            ++count(p);
        } else {
            closed.push_back(p);
        }
    });
    EXPECT_TRUE(std::ranges::is_permutation(closed, cut.closed));
    std::map<Area, std::int64_t> largest;
    for (const auto& [area, sizes] : parts) {
        for (const auto& [part, tiles] : sizes) largest[area] = std::max(largest[area], tiles);
    }
    for (const Patch& patch : cut.patches) {
        for (int i = 0; i < 256; ++i) {
            const bool is_cut =
                (patch.rows.at(static_cast<std::size_t>(i / 16)) >> i % 16 & 1) != 0;
            if (is_cut) --count(patch.corner + Position{i % 16, i / 16});
        }
    }
    for (auto& [area, kept] : parts) {
        std::erase_if(kept, [](const auto& part) { return part.second == 0; });
        ASSERT_EQ(kept.size(), 1U) << at;
        ASSERT_EQ(kept.begin()->second, largest[area]) << at;
    }
    for (const Position p : cut.opened) {
        EXPECT_TRUE(!map.is_open(p) && std::ranges::any_of(parts, [&](const auto& area) {
            return area.second.contains(after.of_tile[map.size.index_of(p)]);
        }));
    }
}

TEST(Grid, WhatAWallCutsOffEqualsBuildingIt) {
    int cuts = 0;
    for (std::uint64_t seed = 0; seed < seeds(160) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const PlainMap map = any_map_for(seed, random, seed % 4 < 2 ? 36 : 12);
        const Grid grid = map.grid();
        Pathfinder finder(grid);
        for (int trial = 0; trial < 20; ++trial) {
            const bool at_link = !map.links.empty() && trial % 4 == 0;
            const Position at = at_link ? any_of(random, map.links).from : map.any_position(random);
            const Tile tile = trial % 3 == 0 ? map.at(map.any_position(random)) : wall;
            const Cut cut = finder.cut_off_by(at, map.mover, tile).value();
            expect_right_cut(map, grid, at, tile, cut);
            cuts += int{!cut.patches.empty()};
        }
    }
    EXPECT_GT(cuts, static_cast<int>(seeds(150)));
}

TEST(Grid, StepsAndBitsAgreeWithTheTiles) {
    Random random(3);
    for (std::uint64_t round = 0; round < 80; ++round) {
        const PlainMap map = any_map_for(round, random, 50);
        const Grid grid = map.grid();
        for (int trial = 0; trial < 300; ++trial) {
            const Position from =
                map.any_position(random) + Position{pick(random, -2, 2), pick(random, -2, 2)};
            const Position to =
                from + Position{pick(random, -2, 2), pick(random, -1, 1), pick(random, -2, 2) / 2};
            const Step step = grid.step(from, to, map.mover);
            ASSERT_EQ(step.cost == 0
                          ? no_path
                          : step.percent() / 100.0 * (step.diagonal ? std::numbers::sqrt2 : 1),
                      map.step_length(from, to));
            const int bit = pick(random, 0, 31);
            ASSERT_EQ(grid.open_bits(from - Position{bit, 0}, map.mover) >> bit & 1U,
                      unsigned{map.is_open(from)});
        }
    }
}

TEST(Grid, TheHashSeesEveryPartOfTheMap) {
    const auto hash = [](std::string_view row) { return PlainMap::of({row}).grid().hash(); };
    for (const std::string_view other : {"..#", "..2", "..H", "..~", "....", ".."}) {
        EXPECT_NE(hash("..."), hash(other));
    }
    std::array<PlainMap, 4> others;
    others.fill(PlainMap::of({"..."}));
    others[0].neighbours = 4;
    others[1].voxel = true;
    others[2].movers[0].flies = true;
    others[3].link({{0, 0}, {2, 0}});
    for (const PlainMap& other : others) EXPECT_NE(hash("..."), other.grid().hash());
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
