// On voxel ground, no job builds a block in mid air.
#include "building_site.hpp"

namespace throng::colony {
namespace {

TEST(Support, ABlockWaitsForItAndStopsWhenItGoes) {
    BuildingSite site(open_air({8, 8, 3}));
    const WorkerId ada = site.hire();
    site.wanted[{4, 4, 1}] = nav::wall;
    const JobId job =
        site.colony
            .add(Jobs{.where = at(4, 4, 1), .type = "build", .work = 50, .becomes = nav::wall})
            .value();
    EXPECT_EQ(site.why_waiting(job), "It lacks support: its block would hang in the air.");
    site.run(100);
    EXPECT_EQ(site.colony.totals().tiles_walked, 0);

    site.edit({5, 4, 1}, nav::wall);
    site.run(30);
    ASSERT_EQ(site.colony.worker(ada)->activity, Activity::working);
    site.edit({5, 4, 1}, nav::ground);
    site.tick();
    EXPECT_EQ(std::ranges::count(site.colony.events(), Cause::no_support, &Event::cause), 1);
    const Tick progress = site.colony.job(job)->progress;
    site.run(100);
    EXPECT_EQ(site.colony.job(job)->progress, progress);

    site.order({4, 4, 0});
    site.finish();
}

/// The site checks the support of each block as it is built.
TEST(Support, ABlockIsNotFinishedInTheTickInWhichItGoes) {
    std::set<std::int64_t> outcomes;
    for (Tick when = 1; when < 12; ++when) {
        BuildingSite site(open_air({8, 8, 3}));
        site.hire();
        site.edit({4, 4, 0}, nav::wall);
        site.order({4, 4, 1});
        site.run(when);
        site.edit({4, 4, 0}, nav::ground);
        site.run(20);
        outcomes.insert(site.colony.totals().jobs_done);
    }
    EXPECT_EQ(outcomes, (std::set<std::int64_t>{0, 1}));
}

TEST(Support, NeitherTheEdgeOfTheMapNorAScaffoldGivesIt) {
    BuildingSite site(open_air({8, 8, 6}));
    site.hire();
    site.order(pillar(6));
    site.run_until([&] { return site.scaffold().size() == 3; });
    const Position ladder = site.scaffold().back();
    const Position outside = ladder + (ladder - Position{4, 4, ladder.z});
    for (const Position tile : {Position{7, 7, 1}, outside}) {
        site.order(tile);
        site.wanted[tile] = nav::ground;
    }
    site.finish(2);
}

TEST(Support, AGameCanDoWithoutItOrWithoutScaffolds) {
    Colony floating = make_colony(open_air({8, 8, 3}), {.support = false});
    floating.add(Workers{.where = at(0, 0), .does = {"build"}}).value();
    floating.add(Jobs{.where = at(4, 4, 1), .type = "build", .becomes = nav::wall}).value();
    floating = Colony::load(floating.save()).value();
    while (floating.now() < 200) floating.tick();
    EXPECT_EQ(floating.grid().tile({4, 4, 1}), nav::wall);

    BuildingSite site(open_air({8, 8, 6}), {.scaffolds = false});
    site.colony = Colony::load(site.colony.save(), {.events = all_events}).value();
    site.hire();
    site.order(pillar(5));
    site.run(300);
    EXPECT_EQ(site.pieces_raised, 0);
    EXPECT_EQ(site.colony.totals().jobs_open, 3);

    EXPECT_EQ(Colony::create({.map = {.size = {4, 4}}, .scaffold_work = -1}).error().field,
              "scaffold_work");
}

}  // namespace
}  // namespace throng::colony
