// On voxel ground, scaffolds come and go by themselves.
#include "building_site.hpp"

namespace throng::colony {
namespace {

/// Two storeys with a door, a floor and a flat roof. The way up is a stair or a ladder.
void order_house(BuildingSite& site, bool has_ladder) {
    std::vector<Position> blocks = hollow({{3, 3, 0}, {8, 7, 5}});
    for (const int z : {2, 5})
        std::ranges::copy(solid({{4, 4, z}, {7, 6, z}}), std::back_inserter(blocks));
    std::erase_if(blocks, [&](Position p) {
        return Box{{5, 7, 0}, {5, 7, 1}}.contains(p) ||
               Box{{has_ladder ? 7 : 5, 4, 2}, {7, 4, 2}}.contains(p);
    });
    std::ranges::reverse(blocks);
    site.order(blocks);
    if (has_ladder) return site.order(solid({{7, 4, 0}, {7, 4, 3}}), nav::ladder);
    site.order({{6, 4, 0}, {7, 4, 0}, {7, 4, 1}});
}

struct Blueprint {
    const char* name;
    int levels;
    void (*prepare)(BuildingSite&);
};

void raise_cliff(BuildingSite& site) {
    for (const Position p : solid({{9, 0, 0}, {11, 10, 5}})) site.edit(p, nav::wall);
}

const std::array<Blueprint, 10> blueprints{{
    {"pillar", 21, [](BuildingSite& site) { site.order(pillar(20)); }},
    {"wall", 8, [](BuildingSite& site) { site.order(solid({{3, 5, 0}, {9, 5, 6}})); }},
    {"tower", 8, [](BuildingSite& site) { site.order(hollow({{3, 3, 0}, {7, 7, 6}})); }},
    {"cube", 6, [](BuildingSite& site) { site.order(solid({{3, 3, 0}, {6, 6, 4}})); }},
    {"house with a stair", 7, [](BuildingSite& site) { order_house(site, false); }},
    {"house with a ladder", 7, [](BuildingSite& site) { order_house(site, true); }},
    {"overhang", 7,
     [](BuildingSite& site) {
         raise_cliff(site);
         site.order(solid({{3, 4, 4}, {8, 5, 4}}));
     }},
    {"arch", 7,
     [](BuildingSite& site) {
         site.order(solid({{4, 4, 5}, {8, 4, 5}}));
         site.order(pillar(5));
         site.order(solid({{8, 4, 0}, {8, 4, 4}}));
     }},
    {"pillar to dig down", 13,
     [](BuildingSite& site) {
         for (const Position p : pillar(12)) site.edit(p, nav::wall);
         site.order(pillar(12), nav::ground);
     }},
    {"cliff to dig back", 7,
     [](BuildingSite& site) {
         raise_cliff(site);
         site.order(solid({{9, 3, 0}, {10, 5, 5}}), nav::ground);
     }},
}};

TEST(Scaffolds, OneBuilderFinishesEachShape) {
    for (const Blueprint& shape : blueprints) {
        if (HasFailure()) return;
        SCOPED_TRACE(shape.name);
        BuildingSite site(open_air({12, 11, shape.levels}));
        site.hire();
        shape.prepare(site);
        site.finish();
    }
}

TEST(Scaffolds, ManyBuildersWithMindsAndStoneFinishEachShape) {
    for (const Blueprint& shape : blueprints) {
        if (HasFailure()) return;
        SCOPED_TRACE(shape.name);
        BuildingSite site(open_air({12, 11, shape.levels}), with_rest());
        site.takes_stone = true;
        site.bring_stone(200);
        site.hire({.where = {.count = 6}, .needs = {"rest"}});
        shape.prepare(site);
        site.finish();
        site.expect_stone_in_reach();
    }
}

TEST(Scaffolds, ALargeBuilderGetsWideOnes) {
    for (const std::size_t index : {0U, 1U, 2U, 6U, 7U, 8U}) {
        if (HasFailure()) return;
        SCOPED_TRACE(blueprints[index].name);
        PlainMap map = open_air({12, 11, blueprints[index].levels});
        map.movers.push_back({.size = 2});
        BuildingSite site(map);
        site.hire({.mover = Mover{1}});
        blueprints[index].prepare(site);
        site.finish();
    }
}

TEST(Scaffolds, AFlierNeedsNone) {
    for (const Blueprint& shape : blueprints) {
        if (HasFailure()) return;
        SCOPED_TRACE(shape.name);
        PlainMap map = open_air({12, 11, shape.levels});
        map.movers.push_back({.flies = true});
        BuildingSite site(map);
        site.hire({.mover = Mover{1}});
        shape.prepare(site);
        site.finish();
        EXPECT_EQ(site.pieces_raised, 0);
    }
}

/// A pillar of eight, of which the scaffold has got to its fourth tile.
class HalfBuiltPillar : public testing::Test {
protected:
    void SetUp() override {
        site.takes_stone = true;
        site.bring_stone(8);
        ada = site.hire();
        site.order(pillar(8));
        site.run_until([&] { return site.scaffold().size() == 4; });
    }

    void cancel_the_rest() {
        for (const JobId id : site.colony.jobs_in(whole_site)) {
            site.wanted[site.colony.job(id)->at] = nav::ground;
            site.colony.apply(Cancel{.job = id}).value();
        }
    }

    BuildingSite site{open_air({8, 8, 9})};
    WorkerId ada{};
};

TEST_F(HalfBuiltPillar, ItsScaffoldComesDownFromTheTopWhenTheJobsAreCancelled) {
    site.run_until([&] {
        return site.colony.worker(ada)->at.z == 3 && !site.colony.worker(ada)->cargo.empty();
    });
    cancel_the_rest();
    while (!site.scaffold().empty() && !HasFailure() && site.colony.now() < 2000) {
        site.tick();
        const std::vector<Position> ladders = site.scaffold();
        ASSERT_TRUE(ladders.empty() || ladders.back().z + 1 == std::ssize(ladders));
    }
    site.finish();
    site.expect_stone_in_reach();
}

TEST_F(HalfBuiltPillar, ALaterBuilderGoesOnWithIt) {
    site.colony.apply(RemoveWorker{ada}).value();
    site.run(2000);
    EXPECT_EQ(site.scaffold().size(), 4U);
    site.hire();
    site.finish();
}

TEST_F(HalfBuiltPillar, ItsScaffoldComesDownOnceWhileStoneIsLacking) {
    site.run_until([&] { return site.colony.worker(ada)->cargo.empty(); });
    site.colony.apply(Forbid{.where = at(0, 0)}).value();
    site.run(5000);
    EXPECT_TRUE(site.scaffold().empty());
    EXPECT_LT(site.last_job_event, 1500);
    EXPECT_LE(site.pieces_raised, 5);
    site.bring_stone(8);
    site.finish();
}

TEST_F(HalfBuiltPillar, ItsScaffoldMakesWayForBlocksAndLadders) {
    const std::vector<Position> ladders = site.scaffold();
    site.bring_stone(1);
    const JobId block = site.order(ladders[0]);
    site.order(ladders[2], nav::ladder);
    EXPECT_EQ(site.why_waiting(block), "It waits for the scaffold on its tile to be taken down.");
    site.finish();
}

TEST_F(HalfBuiltPillar, ATileThatTheGameSetsIsTheGames) {
    const std::vector<Position> ladders = site.scaffold();
    site.edit(ladders[0], nav::ladder);
    site.edit(ladders[1], nav::wall);
    site.finish();
}

TEST_F(HalfBuiltPillar, ABuilderWhoseLadderIsTakenAwayGetsDown) {
    site.run_until([&] { return site.colony.worker(ada)->at.z == 3; });
    cancel_the_rest();
    for (const Position tile : site.scaffold()) {
        if (tile.z < 3) site.edit(tile, nav::ground);
    }
    site.finish();
}

TEST(Scaffolds, TheyLeaveTheTilesAsTheyFoundThem) {
    PlainMap map = open_air({8, 8, 5});
    map.movers[0].costs[1] = 1;
    map.for_each(
        [&](Position p) { map[p] = {.cost = static_cast<std::uint8_t>(1 + p.z), .surface = 1}; });
    BuildingSite site(map);
    site.hire();
    site.order(pillar(5));
    site.finish();
    EXPECT_GT(site.pieces_raised, 0);
    EXPECT_EQ(site.colony.totals().jobs_done, 5);
}

TEST(Scaffolds, OneReplacesALadderThatGoesWhileTheBuilderIsOnItsWay) {
    PlainMap map = open_air({30, 3, 5});
    for (const Position p : solid({{28, 1, 0}, {28, 1, 3}})) map[p] = nav::wall;
    const std::vector<Position> ladder = solid({{27, 1, 0}, {27, 1, 3}});
    for (const Position p : ladder) map[p] = nav::ladder;
    BuildingSite site(map);
    site.hire();
    site.order({28, 1, 4});
    site.run(3);
    for (const Position p : ladder) site.edit(p, nav::ground);
    site.finish();
}

TEST(Scaffolds, NoneIsBuiltInVain) {
    PlainMap map = open_air({14, 8, 7});
    for (const Position p : solid({{8, 0, 0}, {13, 3, 6}})) map[p] = nav::wall;
    for (const Position p : solid({{10, 1, 4}, {11, 2, 4}})) map[p] = nav::ground;
    for (const Position p : solid({{8, 4, 0}, {8, 7, 2}})) map[p] = nav::wall;
    for (const Position p : pillar(4)) map[p] = nav::wall;
    BuildingSite site(map);
    site.hire();
    site.order({10, 1, 4});  // In a cave with no way in.
    site.order({11, 6, 0});  // Behind a wall.
    site.takes_stone = true;
    site.order({4, 4, 4});
    site.run(1000);
    EXPECT_EQ(site.pieces_raised, 0);
}

TEST(Scaffolds, NobodyIsLeftOnAPlateauThatIsLargerThanHome) {
    PlainMap map = open_air({20, 6, 6});
    for (const Position p : solid({{5, 0, 0}, {19, 5, 3}})) map[p] = nav::wall;
    BuildingSite site(map);
    site.takes_stone = true;
    site.hire({.where = {.count = 3}});
    site.order({{12, 3, 3}, {15, 2, 3}}, nav::ground);
    site.finish();
    EXPECT_EQ(site.colony.stock("stone")->total, 2);
    site.expect_stone_in_reach();
}

TEST(Scaffolds, AWallWaitsForWhatMustBeBuiltInsideIt) {
    for (const int builders : {1, 4}) {
        BuildingSite site(open_air({11, 11, 8}));
        site.hire({.where = {.count = builders}});
        site.order(hollow({{2, 2, 0}, {8, 8, 5}}));
        site.order(solid({{2, 2, 6}, {8, 8, 6}}));
        site.order(solid({{5, 5, 0}, {5, 5, 4}}));
        site.finish();
    }
}

}  // namespace
}  // namespace throng::colony
