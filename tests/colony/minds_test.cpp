// Needs, trees and the calls of scripts.
#include <map>

#include "throng/minds/action.hpp"
#include "world.hpp"

namespace throng::colony {
namespace {

using minds::Action;
using minds::Self;

const std::vector<std::string_view> long_hall{"...................."};

ColonyOptions with_needs(std::vector<Need> needs) {
    ColonyOptions options{.kinds = {{"meal"}, {"ore"}, {"axe"}, {"bed", {}, true}}};
    options.behaviour.needs = std::move(needs);
    return options;
}

ColonyOptions with_script(std::function<Action(Self&)> action) {
    ColonyOptions options = with_needs({{.name = "hunger", .ticks = 1000}});
    const Step step{steps::Run{minds::make_program("script", std::move(action))}};
    options.behaviour.trees = {
        {.name = "tree", .priority = 1, .retry = 9999, .cooldown = 9999, .steps = {step}}};
    return options;
}

Explanation explain_ada(const TestColony& world) {
    return world.colony.explain("ada").value().front();
}

std::int64_t times_met(const TestColony& world) {
    return world.colony.report().needs.front().met;
}

TEST(Needs, AWorkerInterruptedByHungerAtAnyStepLeaksNothing) {
    std::vector<Activity> interrupted;
    for (Tick hungry_at = 1; hungry_at < 150; ++hungry_at) {
        SCOPED_TRACE(hungry_at);
        ColonyOptions options = with_needs({{.name = "hunger",
                                             .ticks = 100 * hungry_at,
                                             .above = 1,
                                             .use = {{"meal", 1}},
                                             .takes = 5}});
        options.rules_off = {jobs::Rule::look_ahead};
        TestColony world(long_hall, options);
        world.add(Workers{.where = at(0, 0),
                          .name = "ada",
                          .does = {"smith", "haul"},
                          .ticks_per_tile = 2,
                          .carry = 2,
                          .needs = {"hunger"}});
        world.add(Items{at(1, 0), "meal"});
        world.add(Items{at(3, 0), "ore", 3});
        world.add(Items{at(5, 0), "axe"});
        world.add(Jobs{.where = at(9, 0),
                       .name = "sword",
                       .type = "smith",
                       .work = 30,
                       .needs = {{"ore", 3}},
                       .makes = {{"sword", 3}},
                       .tools = {{"axe", 1}}});
        world.add(Stockpile{at(15, 0), {"sword"}});
        world.run_to(hungry_at);
        interrupted.push_back(world.colony.snapshot().workers[0].activity);
        world.run_to(hungry_at + 1);
        ASSERT_NE(explain_ada(world).sentence.find("Its mind is on 'hunger'"), std::string::npos);
        EXPECT_EQ(world.colony.snapshot().deliveries.size(), 0U);
        for (int x = 2; x < 20; ++x) {
            for (const Explanation& said : world.colony.explain(Position{x, 0}).value()) {
                EXPECT_TRUE(said.about == Explanation::About::worker || said.workers.empty())
                    << said.sentence;
            }
        }
        world.run_to(400);
        EXPECT_EQ(times_met(world), 1);
        EXPECT_EQ(std::tuple(world.items("meal"), world.items("ore"), world.items("axe"),
                             world.items("sword")),
                  std::tuple(0, 0, 1, 3));
        EXPECT_EQ(world.colony.report().stocks.back().stored, 3);
    }
    for (const Activity activity : {Activity::walking, Activity::working, Activity::idle}) {
        EXPECT_GT(std::ranges::count(interrupted, activity), 5);
    }
}

TEST(Needs, AMindThatOnlyWorksIsAsQuickAsNone) {
    const auto finish = [](const char* tree) {
        ColonyOptions options;
        options.behaviour.trees = {{.name = "work", .priority = 1, .steps = {{steps::Work{}}}}};
        TestColony world(long_hall, options);
        world.add(Workers{.where = at(0, 0), .does = {"dig"}, .tree = tree});
        for (const int x : {3, 9, 12})
            world.add(Jobs{.where = at(x, 0), .name = std::to_string(x), .type = "dig"});
        world.run_to(500);
        return world.done_at("12");
    };
    EXPECT_EQ(finish(""), 12 * 15 + 3 * 60);
    EXPECT_EQ(finish("work"), finish(""));
}

TEST(Needs, OneBedServesOneSleeperAtATime) {
    TestColony world(
        long_hall,
        with_needs(
            {{.name = "rest", .ticks = 1000, .above = 50, .use = {{"bed", 1}}, .takes = 300}}));
    world.add(Workers{.where = {.at = Position{}, .count = 3}, .needs = {"rest"}});
    world.add(Items{at(2, 0), "bed"});
    for (Tick tick = 1; tick <= 1500; ++tick) {
        world.run_to(tick);
        ASSERT_EQ(std::ranges::count(world.colony.snapshot().workers, Activity::using_items,
                                     &Snapshot::Worker::activity) > 1,
                  false);
    }
    EXPECT_GE(times_met(world), 2);
    EXPECT_GE(world.colony.report().needs.front().unmet, 1);
    EXPECT_EQ(world.items("bed"), 1);
}

TEST(Trees, AnIdleMindSleepsUntilTheBoardHasAJobForIt) {
    int thoughts = 0;
    ColonyOptions options;
    const auto count = [&](std::uint64_t) { return ++thoughts < 0 ? 1 : 0; };
    options.behaviour.trees = {
        {.name = "tree",
         .children = {{.name = "spy", .priority = 50, .rate = count, .steps = {{steps::Idle{}}}},
                      {.name = "work", .priority = 20, .steps = {{steps::Work{}}}},
                      {.name = "idle", .priority = 1, .steps = {{steps::Idle{}}}}}}};
    TestColony world(long_hall, options);
    world.add(Workers{.where = {.count = 50}, .does = {"dig"}, .tree = "tree"});
    world.run_to(5);
    thoughts = 0;
    world.run_to(500);
    EXPECT_EQ(thoughts, 0);
    world.add(Jobs{.where = at(4, 0), .name = "hole", .type = "dig"});
    world.run_to(900);
    EXPECT_GT(world.done_at("hole"), 0);
    EXPECT_EQ(thoughts, 3);  // One mind takes it, finds no other, and idles.
}

TEST(Trees, AWorkerFleesAndComesBackWhenTheDangerIsOver) {
    ColonyOptions options = with_needs({{.name = "rest", .ticks = 99'999}});
    options.rules_off = {jobs::Rule::avoid_danger};
    TestColony world(long_hall, options);
    world.add(Workers{
        .where = at(0, 0), .name = "ada", .does = {"dig"}, .ticks_per_tile = 2, .needs = {"rest"}});
    world.add(Jobs{.where = at(12, 0), .name = "hole", .type = "dig", .work = 50});
    world.add(Danger{at(12, 0), 3, 200});      // It walks into this one.
    world.add(Danger{at(7, 0), 1, 100}, 100);  // And is found by this one while it cowers.
    world.run_to(90);
    EXPECT_EQ(world.worker_at(0), (Position{6, 0}));
    EXPECT_EQ(explain_ada(world).tree.at(1).kind, minds::Verdict::Kind::running);
    EXPECT_EQ(explain_ada(world).tree.at(3).sentence,
              "is pruned: its bound is 20, which cannot beat 100");
    world.run_to(190);
    EXPECT_EQ(world.worker_at(0), (Position{3, 0}));
    world.run_to(400);
    EXPECT_EQ(world.done_at("hole"), 200 + 9 * 2 + 50);
}

TEST(Trees, AMindWaitsWhileItsWorkerIsAwayOrSent) {
    TestColony world(long_hall, with_needs({{.name = "rest", .ticks = 10, .takes = 1}}));
    world.add(Workers{.where = at(0, 0), .name = "ada", .needs = {"rest"}});
    world.add(Items{at(0, 0), "meal"});
    world.add(Interrupt{"ada", 100}, 1);
    world.add(Use{"ada", {{"meal", 1}}, 100}, 102);
    world.run_to(100);
    EXPECT_EQ(times_met(world), 0);
    world.run_to(200);
    EXPECT_EQ(times_met(world), 1);
    world.run_to(250);
    EXPECT_GT(times_met(world), 5);
    EXPECT_EQ(world.items("meal"), 0);
    EXPECT_EQ(world.warnings, "");
}

TEST(Scripts, ClaimsAreHeldUntilTheyAreUsedOrTheActionEnds) {
    std::vector<std::int64_t> seen;
    TestColony world(long_hall, with_script([&](Self& self) -> Action {
                         const auto note = [&](const minds::Reply& reply) {
                             seen.push_back(reply.succeeded() ? reply.number() : -1);
                         };
                         note(co_await self.call("claim", "ore", 9));
                         note(co_await self.call("claim", "ore", 2));
                         note(co_await self.call("available", "ore"));
                         note(co_await self.call("walk_to", 10, 0));
                         note(co_await self.call("use", 5));
                         note(co_await self.call("position"));
                         note(co_await self.call("count", "ore"));
                         note(co_await self.call("post", "type", "dig", "x", 8, "makes.axe", 2));
                         note(co_await self.call("claim"));
                         note(co_await self.call("work"));
                         note(co_await self.call("items", "axe", 8, 0));
                         note(co_await self.call("work", 3));
                         note(co_await self.call("distance", 19, 0));
                         note(co_await self.call("claim", "ore"));
                         co_return true;
                     }));
    world.add(Workers{.where = at(0, 0), .does = {"dig"}, .ticks_per_tile = 1, .tree = "tree"});
    world.add(Items{at(4, 0), "ore", 3});
    world.run_to(200);
    EXPECT_EQ(seen, (std::vector<std::int64_t>{-1, 4, 1, 0, 0, 4, 1, 0, 8, 0, 2, -1, 11, 4}));
    EXPECT_EQ(world.colony.explain(Position{4, 0})->front().sentence, "Nobody has claimed it.");
}

TEST(Scripts, WorkFailsForAllAtAJobThatIsCancelled) {
    for (const bool is_cancelled : {false, true}) {
        std::vector<bool> results;
        TestColony world(long_hall, with_script([&](Self& self) -> Action {
                             results.push_back((co_await self.call("work", 50)).succeeded());
                             co_return true;
                         }));
        world.add(
            Workers{.where = {.count = 2}, .does = {"dig"}, .ticks_per_tile = 1, .tree = "tree"});
        world.add(Jobs{.where = at(2, 0),
                       .name = "pit",
                       .type = "dig",
                       .work = 200,
                       .min_workers = 2,
                       .max_workers = 2});
        if (is_cancelled) world.add(Cancel{"pit"}, 60);
        world.run_to(200);
        EXPECT_EQ(results, std::vector<bool>(2, !is_cancelled));
    }
}

TEST(Trees, AWorkerFleesOnFromAHavenThatHasBecomeDangerous) {
    TestColony world(long_hall, with_needs({{.name = "rest"}}));
    world.add(Workers{.where = at(3, 0), .name = "ada", .needs = {"rest"}});
    world.add(Danger{at(1, 0), 3, 1000});
    world.add(Danger{at(7, 0), 3, 1000}, 5);
    world.run_to(400);
    EXPECT_GT(explain_ada(world).at.value_or(Position{}).x, 10);
}

TEST(Trees, ALargeWorkerFleesUntilItsOwnTileIsSafe) {
    ColonyOptions options = with_needs({{.name = "rest"}});
    const std::array movers{nav::MoverClass{.size = 4}};
    options.map = {.size = {24, 4}, .movers = movers};
    Colony colony = Colony::create(options).value();
    const WorkerId giant = colony.add(Workers{.where = at(4, 0), .needs = {"rest"}}).value();
    colony.submit(Danger{at(1, 0), 3, 1000}).value();
    while (colony.now() < 200) colony.tick();
    EXPECT_EQ(colony.worker(giant).value().at, (Position{7, 0}));
}

TEST(Trees, AnOwnNodeForANeedReplacesTheUsualOneAndSatisfiesIt) {
    ColonyOptions options = with_needs({{.name = "rest", .ticks = 100}});
    options.behaviour.trees = {
        {.name = "tree", .need = "rest", .steps = {{steps::WalkTo{{4, 0}}}}}};
    TestColony world(long_hall, options);
    world.add(Workers{
        .where = at(0, 0), .name = "ada", .ticks_per_tile = 1, .tree = "tree", .needs = {"rest"}});
    world.run_to(100);
    EXPECT_EQ(explain_ada(world).at.value_or(Position{}).x, 4);
    EXPECT_EQ(times_met(world), 1);
}

TEST(Trees, RefuseWhatWouldHaveNoEffect) {
    const Node leaf{.name = "leaf", .priority = 5, .steps = {{steps::Idle{}}}};
    const auto create = [](const Node& root) {
        return Colony::create({.map = {.size = {2, 2}}, .behaviour = {.trees = {root}}});
    };
    EXPECT_TRUE(
        fails_with(create({.name = "a", .cooldown = 9, .children = {leaf}}), "not for a branch"));
    EXPECT_TRUE(fails_with(create({.name = "a", .priority = 9, .least = 2, .children = {leaf}}),
                           "'least' is for"));
}

TEST(Scripts, LettersArriveInOrderUntilTheMailboxIsFull) {
    std::vector<std::int64_t> read;
    int sent = 0;
    TestColony world(
        long_hall, with_script([&](Self& self) -> Action {
            if ((co_await self.call("id")).number() == 1) {
                while ((co_await self.call("send", "bob", sent)).succeeded()) ++sent;
                co_return true;
            }
            co_await self.wait(100);
            for (minds::Reply letter; (letter = co_await self.call("receive", 50)).succeeded();) {
                read.push_back(letter.number(0) == 1 ? letter.number(1) : letter.number(2));
            }
            co_return true;
        }));
    world.add(Workers{.name = "ada", .tree = "tree"});
    world.add(Workers{.name = "bob", .tree = "tree"});
    world.add(Message{"bob", "last", {64}}, 190);
    world.run_to(300);
    EXPECT_EQ(sent, 64);
    ASSERT_EQ(read.size(), 65U);
    for (int i = 0; i < 65; ++i) EXPECT_EQ(read[i], i);
}

TEST(Scripts, MemoryKeepsWhatFitsAndForgetsNothingElse) {
    std::map<std::string, std::int64_t> plain;
    int mismatches = 0;
    TestColony world(
        long_hall, with_script([&](Self& self) -> Action {
            for (int i = 0; i < 2000; ++i) {
                const std::string key(pick(self.random(), 0, 30), 'k');
                mismatches += int{(co_await self.call("recall", key)).number() != plain[key]};
                plain[key] = chance(self.random(), 30) ? 0 : pick(self.random(), -99'999, 99'999);
                const minds::Value value =
                    plain[key] != 0 ? minds::Value(plain[key]) : minds::Value();
                co_await self.call("remember", key, value);
            }
            for (int i = 0;; ++i) {
                const std::string key = std::to_string(i);
                co_await self.call("remember", key, i);
            }
        }));
    world.add(Workers{.name = "ada", .tree = "tree"});
    world.run_to(20);
    EXPECT_EQ(mismatches, 0);
    EXPECT_EQ(explain_ada(world).sentence,
              "Its mind has stopped: script: remember: a worker's memory holds at most 4096 bytes");
}

}  // namespace
}  // namespace throng::colony
