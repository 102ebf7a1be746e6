// What a game adds to a colony that already runs: kinds, needs, trees and memories.
#include "game.hpp"
#include "throng/minds/script.hpp"

namespace throng::colony {
namespace {

Node stroll(std::string name, Position to) {
    return {
        .name = std::move(name), .priority = 30, .steps = {{steps::WalkTo{to}}, {steps::Idle{}}}};
}

void run_audited(Colony& colony, Tick ticks) {
    for (; ticks > 0; --ticks) {
        colony.tick();
        ASSERT_TRUE(succeeds(colony.audit())) << "at tick " << colony.now();
    }
}

/// Runs a colony and a load of it side by side.
void run_beside_its_save(Colony& colony, Tick ticks, const LoadOptions& options = {}) {
    Result<Colony> copy = Colony::load(colony.save(), options);
    ASSERT_TRUE(succeeds(copy));
    for (; ticks >= 0; --ticks) {
        ASSERT_EQ(copy->hash(), colony.hash()) << "at tick " << colony.now();
        run_audited(colony, 1);
        copy->tick();
    }
}

Colony open_colony(const ColonyOptions& options = {}) {
    return make_colony(PlainMap::of(open_field()), options);
}

TEST(Definitions, GiveMindsToAColonyThatHadNone) {
    Colony colony = open_colony();
    colony.add(Workers{.does = {"haul"}}).value();
    run_audited(colony, 5000);
    const Workers raider{
        .where = at(0, 0), .ticks_per_tile = 2, .tree = "raid", .needs = {"hunger"}};
    EXPECT_TRUE(fails_with(colony.add(raider), "no tree"));
    Node raid = stroll("raid", {9, 3});
    raid.steps.insert(raid.steps.begin(), {steps::Wait{10}});
    colony
        .define({.kinds = {{"meal"}},
                 .needs = {{.name = "hunger", .ticks = 200, .use = {{"meal"}}, .takes = 5}},
                 .trees = {raid}})
        .value();
    const WorkerId id = colony.add(raider).value();
    colony.add(Items{.where = at(2, 2), .kind = "meal", .quantity = 3}).value();
    run_beside_its_save(colony, 60);
    EXPECT_EQ(colony.worker(id)->at, (Position{9, 3}));
    run_beside_its_save(colony, 120);
    EXPECT_EQ(colony.stock("meal")->total, 2);
    EXPECT_EQ(colony.need_name(0), "hunger");
}

TEST(Definitions, LeaveTheWorkersWhoLiveAsTheyWere) {
    Colony plain = open_colony(game_options());
    Colony extended = open_colony(game_options());
    for (Colony* colony : {&plain, &extended}) {
        colony->subscribe(all_events);
        colony->add(Items{.where = {.count = 9}, .kind = "meal"}).value();
        colony->add(Workers{.where = {.count = 3}, .tree = "deer", .needs = {"rest", "hunger"}})
            .value();
        run_audited(*colony, 700);
    }
    const Node nap{.name = "nap", .need = "rest", .steps = {{steps::Use{{{"bed"}}}}}};
    extended
        .define({.kinds = {{.name = "ale", .weight = 2}}, .needs = {{"thirst"}}, .trees = {nap}})
        .value();
    run_beside_its_save(extended, 0);
    plain.tick();
    for (int tick = 0; tick < 2500; ++tick) {
        plain.tick();
        extended.tick();
        ASSERT_TRUE(std::ranges::equal(plain.events(), extended.events())) << plain.now();
    }
    EXPECT_LT(extended.stock("meal")->total, 9);
}

TEST(Definitions, GiveALaterKindAllItsProperties) {
    Colony colony = open_colony(game_options());
    colony.add(Items{.where = at(0, 0), .kind = "meat", .owner = "red"}).value();  // A variant.
    colony
        .define({.kinds = {{.name = "fish", .weight = 5, .spoils = 400, .spoils_into = "slime"},
                           {.name = "rack", .fixed = true, .holds = 9}}})
        .value();
    colony.add(Items{.where = at(1, 1), .kind = "fish", .quantity = 4}).value();
    colony.add(Items{.where = at(9, 1), .kind = "rack"}).value();
    const WorkerId ada = colony.add(Workers{.where = at(1, 1), .does = {"haul"}}).value();
    run_beside_its_save(colony, 30);
    EXPECT_EQ(colony.worker(ada)->cargo.at(0).quantity, 2);
    run_beside_its_save(colony, 400);
    EXPECT_EQ(colony.stock("slime")->total, 4);
}

TEST(Definitions, LetNeedsFiltersBiasesAndRepeatingJobsTakeANewKindWithTheirTag) {
    ColonyOptions options = game_options();
    options.filters = {{.name = "edible", .kinds = {"food"}}};
    options.biases = {{.area = Rectangle{20, 0, 4, 7},
                       .veto = true,
                       .about = Bias::About::items,
                       .kind = "food"}};
    options.behaviour.needs = {{.name = "hunger", .ticks = 300, .use = {{"food"}}, .takes = 5}};
    Colony colony = open_colony(options);
    colony.add(Workers{.where = at(0, 0), .ticks_per_tile = 1, .needs = {"hunger"}}).value();
    colony.add(Workers{.where = at(0, 0), .does = {"cook"}, .ticks_per_tile = 1}).value();
    colony
        .submit(Jobs{.where = at(3, 3), .type = "cook", .work = 1, .needs = {{"edible"}}},
                {.every = 200})
        .value();
    run_audited(colony, 10);
    colony.define({.kinds = {{.name = "pie", .tags = {"food"}}}}).value();
    colony.add(Items{.where = at(5, 5), .kind = "pie", .quantity = 2}).value();
    colony.add(Items{.where = at(21, 5), .kind = "pie", .quantity = 7}).value();
    EXPECT_EQ(colony.stock("edible")->total, 9);
    run_beside_its_save(colony, 700);
    EXPECT_EQ(colony.totals().jobs_done, 1);
    EXPECT_EQ(colony.report().needs.at(0).met, 1);
    EXPECT_EQ(colony.stock("pie")->total, 7);
}

TEST(Definitions, LetStockpilesAndOpenJobsTakeAKindThatJoinsTheirTag) {
    Game game;
    game.apply(ItemFilter{.name = "edible", .kinds = {"food"}});
    game.apply(Stockpile{.where = at(0, 0), .accepts = {"food"}});
    game.apply(Stockpile{.where = at(1, 0), .filter = "edible"});
    game.apply(Stockpile{.where = at(2, 0), .accepts = {"meal", "meat"}});
    for (int x = 0; x < 3; ++x) game.put({.where = at(x, 0), .kind = "herb"});
    game.hire({.does = {"cook"}});
    game.post({.where = at(5, 5), .type = "cook", .needs = {{"food", 3}}});
    game.run(5);
    Colony loaded = Colony::load(game.colony.save()).value();
    EXPECT_EQ(game.colony.stock("herb")->stored, 0);
    for (Colony* colony : {&game.colony, &loaded})
        colony->define({.kinds = {{.name = "herb", .tags = {"food"}}}}).value();
    EXPECT_EQ(game.colony.stock("herb")->stored, 2);
    EXPECT_EQ(loaded.hash(), game.colony.hash());
    game.run_until(EventKind::done);
    run_beside_its_save(loaded, 50);
}

TEST(Definitions, ComeAtAnyMomentOfABusyColony) {
    for (std::uint64_t seed = 0; seed < 4 && !HasFailure(); ++seed) {
        ColonyOptions options = game_options();
        options.seed = seed;
        options.collisions = seed % 2 == 1;
        options.behaviour.needs[0] = {
            .name = "hunger", .ticks = 200, .use = {{"food"}}, .takes = 5};
        Game game(open_field(), options);
        game.hire({.where = {.count = 9}, .does = {"cook", "haul"}, .needs = {"hunger"}});
        game.hire({.where = {.count = 3}, .does = {"haul", "cook"}});
        game.apply(Stockpile{.where = {.area = Rectangle{0, 0, 3, 3}}, .accepts = {"food"}});
        game.post({.where = {.count = 90},
                   .type = "cook",
                   .work = 9,
                   .needs = {{"food", 2}},
                   .max_workers = 2,
                   .decide_within = static_cast<Tick>(seed)});
        for (int round = 0; round < 20 && !HasFailure(); ++round) {
            const std::string kind = "dish " + std::to_string(round);
            game.colony
                .define({.kinds = {{kind, {"food"}, false, 1 + round % 3, round % 2 * Tick{80}}},
                         .needs = {{kind}}})
                .value();
            game.put({.where = {.count = 5}, .kind = kind, .quantity = 2});
            Colony copy = Colony::load(game.colony.save()).value();
            game.run(23);
            run_audited(copy, 23);
            ASSERT_EQ(copy.hash(), game.colony.hash()) << seed << " " << round;
        }
        EXPECT_GT(game.colony.totals().jobs_done, 10);
    }
}

TEST(Definitions, LetAKindThatHasOnlyANameGetPropertiesWhileItIsUnused) {
    Colony colony = open_colony(game_options());
    colony.submit(Items{.where = at(0, 0), .kind = "egg"}, {.tick = 5}).value();
    colony.define({.kinds = {{.name = "egg", .spoils = 50}, {.name = "log", .weight = 3}}}).value();
    run_beside_its_save(colony, 10);
    EXPECT_EQ(colony.stock("egg")->total, 1);
    run_beside_its_save(colony, 60);
    EXPECT_EQ(colony.stock("egg")->total, 0);

    colony.add(Items{.where = at(0, 0), .kind = "gold"}).value();
    colony.add(Jobs{.type = "pick", .makes = {{"herb"}}}).value();
    for (const char* used : {"gold", "herb"}) {
        EXPECT_TRUE(
            fails_with(colony.define({.kinds = {{.name = used, .weight = 2}}}), "only get 'tags'"));
        colony.define({.kinds = {{.name = used, .tags = {"loot"}}}}).value();
    }
    EXPECT_EQ(colony.stock("loot")->total, 1);
    run_beside_its_save(colony, 1);
}

TEST(Definitions, ChangeNothingIfTheyAreKnownOrRefused) {
    const ColonyOptions options = game_options();
    Colony colony = open_colony(options);
    const Definitions first{.kinds = {{.name = "oak", .tags = {"wood"}}},
                            .trees = {stroll("a", {1, 1})}};
    colony.define(first).value();
    colony.apply(ItemFilter{.name = "fine"}).value();
    colony.add(Jobs{.type = "burn", .needs = {{"wood"}}}).value();
    const WorkerId ada = colony.add(Workers{}).value();
    colony.apply(Walk{.worker = ada, .to = {23, 6}}).value();
    colony.apply(Equip{ada, "arrow"}).value();
    const std::string before = colony.save();

    colony.define(first).value();
    colony.define({options.kinds, options.behaviour.needs, options.behaviour.trees}).value();
    const Kind good{.name = "good", .weight = 2};
    const std::vector<std::tuple<Definitions, std::string, std::string>> refusals{
        {{.kinds = {good, {.name = "oak"}}}, "kinds.1", "'oak' is already defined otherwise"},
        {{.kinds = {good, {.name = "good", .weight = 3}}}, "kinds.1", "already defined"},
        {{.kinds = {good}, .needs = {{"hunger"}}}, "needs.0", "already defined"},
        {{.kinds = {good}, .trees = {stroll("a", {2, 1})}}, "trees.0", "already defined"},
        {{.kinds = {first.kinds[0], good, {.name = "x", .weight = 0}}},
         "kinds.2.weight",
         "kind 'x'"},
        {{.kinds = {{"wood"}}}, "kinds.0.name", "is a tag"},
        {{.kinds = {{"x", {"fine"}}}}, "kinds.0.tags", "is a filter"},
        {{.kinds = {{"stump", {"wood"}, true}}}, "kinds", "cannot be fetched"},
        {{.kinds = {{"arrow", {}, true}}}, "kinds", "order to equip"},
        {{.kinds = {good}, .needs = {{"n"}, {.name = "m", .use = {{"ael"}}}}},
         "needs.1.use",
         "need 'm'"},
        {{.needs = {{"n"}}, .trees = {first.trees[0], stroll("b", {99, 0})}},
         "trees.1.0",
         "tree 'b'"},
        {{.trees = {{.name = "c", .priority = 1, .steps = {{steps::Run{}}}}}},
         "trees.0.0",
         "no program"}};
    for (const auto& [definitions, field, message] : refusals) {
        const Result<> refused = colony.define(definitions);
        ASSERT_TRUE(fails_with(refused, message));
        EXPECT_EQ(refused.error().field, field);
    }
    EXPECT_EQ(colony.save(), before);
    EXPECT_EQ(colony.definitions().size(), 1U);

    Colony mindless = open_colony();
    EXPECT_FALSE(mindless.define({.needs = {{"n"}, {""}}}));
    EXPECT_EQ(mindless.save(), open_colony().save());
}

TEST(Definitions, GoToOtherPlayersAndIntoSavesWithTheirProgramsByName) {
    std::shared_ptr<const minds::Program> rove =
        minds::Script::create("rove", {"go", {{"go", minds::Block::Call{"wander"}}}}).value();
    const LoadOptions host{.programs = [&](std::string_view) { return rove; }};
    const Definitions sent{.trees = {{.name = "t", .priority = 1, .steps = {{steps::Run{rove}}}}}};
    const std::string packed = pack_definitions(sent);
    EXPECT_TRUE(fails_with(unpack_definitions(packed), "'rove'"));
    EXPECT_FALSE(unpack_definitions(packed.substr(1), host));
    Colony ours = open_colony();
    Colony theirs = open_colony();
    ours.define(sent).value();
    EXPECT_NE(ours.hash(), theirs.hash());
    theirs.define(unpack_definitions(packed, host).value()).value();
    EXPECT_EQ(ours.hash(), theirs.hash());
    ours.add(Workers{.tree = "t"}).value();
    run_audited(ours, 20);
    EXPECT_TRUE(fails_with(Colony::load(ours.save()), "'rove'"));
    run_beside_its_save(ours, 100, host);
}

TEST(Memories, SteerAPriorityFromOutside) {
    Node charge = stroll("charge", {9, 0});
    charge.memory = "alarm";
    Colony colony = open_colony(
        {.behaviour = {
             .trees = {
                 {.name = "guard",
                  .children = {charge,
                               {.name = "stand", .priority = 5, .steps = {{steps::Idle{}}}}}}}}});
    const WorkerId ada = colony.add(Workers{.where = at(0, 0), .tree = "guard"}).value();
    const auto action_after = [&](const ScriptValue& value) {
        colony.submit(Remember{ada, "alarm", value}).value();
        run_beside_its_save(colony, 0);
        EXPECT_EQ(colony.recall(ada, "alarm").value(), value);
        return colony.worker(ada)->action;
    };
    EXPECT_EQ(action_after(std::int64_t{4}), "stand");
    EXPECT_EQ(action_after(true), "charge");
    EXPECT_EQ(action_after({}), "stand");

    const std::string text(256, 'x');
    EXPECT_TRUE(fails_with(colony.apply(Remember{ada, "k", text + "x"}), "256 bytes"));
    for (char key = 'a'; key < 'p'; ++key) colony.apply(Remember{ada, {key}, text}).value();
    EXPECT_TRUE(fails_with(colony.apply(Remember{ada, "z", text}), "4096 bytes"));
    const WorkerId bob = colony.add(Workers{}).value();
    EXPECT_TRUE(fails_with(colony.apply(Remember{bob, "k", true}), "has no mind"));
    EXPECT_EQ(colony.recall(bob, "k").value(), ScriptValue{});
}

TEST(Stockpiles, OneCoversSeveralAreas) {
    Colony colony = make_colony(PlainMap::of({"..#.", "..#."}));
    const Stockpile patches{.areas = {{0, 0, 1, 1}, {0, 0, 2, 1}, {2, 0, 1, 2}, {3, 1, 5, 5}}};
    const CommandResult result = colony.apply(patches).value();
    EXPECT_TRUE(result.warnings.empty());
    ASSERT_EQ(result.stockpiles.count, 1U);
    EXPECT_EQ(colony.stockpile(result.stockpiles.first)->tiles,
              (std::vector<Position>{{0, 0}, {1, 0}, {3, 1}}));
    EXPECT_TRUE(fails_with(colony.add(Stockpile{.areas = {{2, 0, 1, 2}}}), "no open tile"));
    EXPECT_TRUE(
        fails_with(colony.add(Stockpile{.where = at(0, 0), .areas = patches.areas}), "'at'"));
    run_beside_its_save(colony, 1);
}

}  // namespace
}  // namespace throng::colony
