// Areas on maps of many rooms and links, as both are edited.
#include "support/area_checks.hpp"
#include "support/counting_resource.hpp"
#include "support/plain_map.hpp"
#include "throng/nav/pathfinder.hpp"

namespace throng::nav {
namespace {

/// Closed rooms of 2 by 2 tiles, so that areas often tie in size.
PlainMap rooms(Size size) {
    PlainMap map{size, std::vector<Tile>(static_cast<std::size_t>(size.tiles()))};
    map.for_each([&](Position p) { map[p] = p.x % 3 == 2 || p.y % 3 == 2 ? wall : ground; });
    return map;
}

/// Makes one edit of any kind, on the map and on each of `grids`.
void edit(PlainMap& map, Random& random, std::initializer_list<Grid*> grids) {
    if (chance(random, 35)) {
        const Link link = map.any_link(random);
        map.link(link);
        for (Grid* grid : grids) grid->link(link).value();
    } else if (!map.links.empty() && chance(random, 25)) {
        const Link old = any_of(random, map.links);
        map.unlink(old.from, old.to);
        for (Grid* grid : grids) grid->unlink(old.from, old.to).value();
    } else {
        const Position at = map.any_position(random);
        map[at] = chance(random, 55) ? wall : ground;
        for (Grid* grid : grids) grid->set(at, map[at]).value();
    }
}

TEST(LinkEdits, LeaveTheGridAsIfItWereNew) {
    for (std::uint64_t seed = 0; seed < seeds(40) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        PlainMap map = rooms({pick(random, 3, 40), pick(random, 2, 9), pick(random, 1, 3)});
        Grid grid = map.grid();
        Pathfinder finder(grid);
        for (int round = 0; round < 200 && !HasFailure(); ++round) {
            Grid fresh = map.grid();
            ASSERT_EQ(grid.save(), fresh.save());
            Pathfinder fresh_finder(fresh);
            const PathQuery query{.from = map.any_position(random),
                                  .to = map.any_position(random),
                                  .fast = round % 2 == 0};
            EXPECT_TRUE(
                std::ranges::equal(finder.find(query)->tiles, fresh_finder.find(query)->tiles));

            std::vector<Area> before;
            map.for_each([&](Position p) { before.push_back(grid.area_at(p)); });
            edit(map, random, {&grid, &fresh});
            const MapChange change = grid.last_change();
            EXPECT_TRUE(std::ranges::equal(change.tiles, fresh.last_change().tiles));
            EXPECT_TRUE(std::ranges::equal(change.pieces, fresh.last_change().pieces));
            map.for_each([&](Position p) {
                EXPECT_TRUE(grid.area_at(p) == before[map.size.index_of(p)] ||
                            covers(change.tiles, p) || covers(change.pieces, p));
            });
            if (round % 10 == 0) expect_right_areas(grid, map);
        }
    }
}

TEST(LinkEdits, CloseAndBreakALongLoopWithoutAllocatingOnceWarm) {
    constexpr int count = 200;
    PlainMap map = rooms({3 * count, 2});
    for (int i = 1; i < count; ++i) map.link({{3 * i - 2, 0}, {3 * i, 0}, 2, true});
    CountingResource memory;
    Grid grid =
        Grid::create({.size = map.size, .tiles = map.tiles, .links = map.links, .memory = &memory})
            .value();
    Pathfinder finder(grid, &memory);
    const Link back{{3 * count - 2, 0}, {0, 0}, 2, true};
    std::size_t warm = 0;
    for (int round = 0; round < 4; ++round) {
        warm = memory.allocations();
        grid.link(back).value();
        EXPECT_EQ(grid.area_count(), 1);
        grid.unlink(back.from, back.to).value();
        EXPECT_EQ(grid.area_count(), count);
        EXPECT_TRUE(finder.find({back.to, back.from})->reached);
        EXPECT_FALSE(finder.find({back.from, back.to})->reached);
    }
    EXPECT_EQ(memory.allocations(), warm);
}

TEST(LinkEdits, LeaveTheLargerAreaItsId) {
    Grid grid = PlainMap::of({"...#..#..#..."}).grid();
    const Area first = grid.area_at({0, 0});
    grid.link({{2, 0}, {4, 0}}).value();
    EXPECT_EQ(grid.area_at({4, 0}), first);
    grid.link({{5, 0}, {7, 0}}).value();
    grid.link({{8, 0}, {10, 0}}).value();
    EXPECT_EQ(grid.area_at({12, 0}), first);
    grid.unlink({2, 0}, {4, 0}).value();
    EXPECT_EQ(grid.area_at({12, 0}), first);
    EXPECT_NE(grid.area_at({0, 0}), first);
}

}  // namespace
}  // namespace throng::nav
