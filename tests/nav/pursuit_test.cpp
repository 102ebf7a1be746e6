#include "throng/nav/pursuit.hpp"

#include "support/plain_map.hpp"

namespace throng::nav {
namespace {

struct Hunt {
    explicit Hunt(const PlainMap& map, const PursuitOptions& options = {})
        : grid(map.grid()), finder(grid), pursuit(grid, options), mover(options.mover) {}

    ChaseState step(Position target) {
        const Chase chase = pursuit.step(finder, hunter, target).value();
        const bool stays = chase.state == ChaseState::arrived || chase.state == ChaseState::waiting;
        EXPECT_TRUE(stays ? chase.next == hunter : grid.step(hunter, chase.next, mover).cost != 0);
        hunter = chase.next;
        searches += chase.has_searched ? 1 : 0;
        return chase.state;
    }

    Grid grid;
    Pathfinder finder;
    Pursuit pursuit;
    Mover mover;
    Position hunter;
    int searches = 0;
};

PlainMap open_map(Size size) {
    return {size, std::vector<Tile>(static_cast<std::size_t>(size.tiles()))};
}

TEST(Pursuit, CatchesASlowerTargetWithFewSearches) {
    Hunt hunt(open_map({300, 300}), {.beside = true});
    Position target{200, 0};
    int steps = 0;
    while (hunt.step(target) != ChaseState::arrived) {
        if (++steps % 3 == 0) ++target.y;
        ASSERT_LT(steps, 260);
    }
    EXPECT_EQ(manhattan(hunt.hunter, target), 1);
    EXPECT_LE(hunt.searches, 10);
}

TEST(Pursuit, KeepsItsPathUntilAnEditTouchesWhatIsLeft) {
    Hunt hunt(open_map({20, 3}));
    for (int i = 0; i < 5; ++i) hunt.step({19, 0});
    hunt.grid.set({2, 0}, wall).value();
    hunt.grid.set({10, 2}, wall).value();
    hunt.step({19, 0});
    EXPECT_EQ(hunt.searches, 1);
    hunt.grid.set({15, 0}, {.cost = 5}).value();
    hunt.step({19, 0});
    EXPECT_EQ(hunt.searches, 2);
    hunt.hunter = {0, 2};
    hunt.step({19, 0});
    EXPECT_EQ(hunt.searches, 3);
}

TEST(Pursuit, WaitsWithoutJitterOrSearchingAndSetsOffWhenAWayOpens) {
    Hunt hunt(PlainMap::of({".......",  //
                            "..###..",  //
                            "..#.#..",  //
                            "..###..",  //
                            "......."}));
    const Position target{3, 2};
    EXPECT_EQ(hunt.step(target), ChaseState::cut_off);
    while (hunt.step(target) != ChaseState::waiting) {
    }
    EXPECT_EQ(hunt.hunter, (Position{1, 2}));
    for (int i = 0; i < 20; ++i) {
        hunt.grid.set({6, 4}, i % 2 == 0 ? wall : ground).value();
        EXPECT_EQ(hunt.step(target), ChaseState::waiting);
    }
    EXPECT_EQ(hunt.searches, 1);
    hunt.grid.set({4, 2}, ground).value();
    EXPECT_EQ(hunt.step(target), ChaseState::closing);
}

TEST(Pursuit, TakesNoOldPathDownAChute) {
    PlainMap map = PlainMap::of({"....................",  //
                                 "###################.",  //
                                 "...................."});
    map[{18, 2}] = wall;
    map.link({{2, 0}, {2, 2}, 2, true});
    map.link({{17, 2}, {19, 2}, 2, true});
    Hunt hunt(map);
    hunt.step({17, 2});
    hunt.grid.unlink({17, 2}, {19, 2}).value();
    for (int i = 0; i < 30; ++i) hunt.step({19, 2});
    EXPECT_EQ(hunt.hunter, (Position{19, 2}));
}

// Whatever happened before, once the world stands still it ends where a fresh query would.
TEST(Pursuit, SettlesAtTheTargetOrAClosestTile) {
    for (std::uint64_t seed = 0; seed < seeds(150); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        PlainMap map = any_map_for(seed, random, 30);
        const int range = pick(random, 0, 3);
        Hunt hunt(map, {.range = range, .fast = seed % 3 == 0, .mover = map.mover});
        hunt.hunter = map.any_position(random);
        Position target = map.any_position(random);
        for (int i = 0; i < 60; ++i) {
            const Position next = target + Position{pick(random, -1, 1), pick(random, -1, 1)};
            if (map.size.contains(next)) target = next;
            map.edit(random, hunt.grid);
            hunt.step(target);
        }
        for (int i = 0; i < 3000; ++i) hunt.step(target);
        const Path rest = hunt.finder
                              .find({.from = hunt.hunter,
                                     .to = target,
                                     .closest = true,
                                     .range = range,
                                     .mover = map.mover})
                              .value();
        ASSERT_EQ(rest.tiles.size(), 1U);
        ASSERT_EQ(hunt.step(target), rest.reached ? ChaseState::arrived : ChaseState::waiting);
    }
}

TEST(Pursuit, APositionOffTheMapIsAnError) {
    Hunt hunt(open_map({2, 2}));
    EXPECT_TRUE(fails_with(hunt.pursuit.step(hunt.finder, {}, {2, 0}), "off the map"));
}

}  // namespace
}  // namespace throng::nav
