// Traits, filters, spoiling, weight, kits, containers, furniture and owners.
#include "game.hpp"

namespace throng::colony {
namespace {

TEST(Traits, KeepUnlikeUnitsApartOnOneStockpileTile) {
    Game game;
    game.hire({.where = at(0, 0), .does = {"haul"}});
    game.apply(Stockpile{.where = at(0, 1), .capacity = 5});
    game.put({.where = at(3, 0), .kind = "meat", .age = 100});
    game.put({.where = at(3, 0), .kind = "meat", .age = 90});  // Of the same batch.
    game.put({.where = at(3, 0), .kind = "meat"});
    game.put({.where = at(3, 0), .kind = "meat", .quality = 2});
    game.put({.where = at(4, 0), .kind = "meat", .quantity = 2, .material = "elk"});
    EXPECT_EQ(game.stacks("food").size(), 4U);
    game.run(100);
    EXPECT_EQ(game.colony.stock("meat").value(), (StockCount{.total = 6, .stored = 5}));
    EXPECT_EQ(game.colony.tile({0, 1}).value().stacks.size(), 4U);
}

TEST(Filters, ChooseInputsAndStockpiles) {
    Game game;
    game.apply(
        ItemFilter{.name = "good_oak", .kinds = {"log"}, .min_quality = 3, .materials = {"oak"}});
    game.apply(ItemFilter{.name = "poor", .max_quality = 2});
    game.hire({.where = at(0, 0), .does = {"carve", "haul"}});
    game.apply(Stockpile{.where = at(0, 6), .filter = "poor"});
    game.put({.where = at(1, 0), .kind = "log", .quality = 1, .material = "oak"});
    game.put({.where = at(2, 0), .kind = "log", .quality = 5, .material = "elm"});
    const JobId job = game.post({.where = at(0, 0),
                                 .type = "carve",
                                 .work = 1,
                                 .needs = {{"good_oak"}},
                                 .makes = {{"gold"}},
                                 .inherit = true});
    game.run(50);
    EXPECT_EQ(game.colony.job(job).value().reason, jobs::Reason::missing_input);
    EXPECT_EQ(game.colony.stock("log").value().stored, 1);

    game.put({.where = at(15, 0), .kind = "log", .quality = 4, .material = "oak"});
    game.run_until(EventKind::done);
    EXPECT_EQ(std::pair(game.total("good_oak"), game.total("log")), std::pair(Units{0}, Units{2}));
    EXPECT_EQ(std::pair(int{game.stacks("gold").at(0).quality}, game.stacks("gold").at(0).material),
              std::pair(4, std::string("oak")));
}

TEST(Filters, TakeTheOldestFirstIfAsked) {
    for (const bool oldest_first : {false, true}) {
        Game game;
        game.apply(ItemFilter{.name = "for_stew", .kinds = {"meat"}, .oldest_first = oldest_first});
        game.hire({.where = at(0, 0), .does = {"cook"}});
        game.put({.where = at(1, 0), .kind = "meat"});
        game.put({.where = at(12, 0), .kind = "meat", .age = 100});
        game.post({.where = at(0, 0), .type = "cook", .needs = {{"for_stew"}}});
        EXPECT_EQ(game.run_until(EventKind::picked_up).traits.made, oldest_first ? -100 : 0);
    }
}

TEST(Filters, FollowTheAgeOfWhatIsStored) {
    Game game;
    game.apply(ItemFilter{.name = "fresh", .kinds = {"meat"}, .max_age = 100});
    game.hire({.where = at(0, 0), .does = {"haul"}});
    game.apply(Stockpile{.where = at(2, 0), .priority = 1, .filter = "fresh"});
    game.apply(Stockpile{.where = at(8, 0)});
    game.put({.where = at(5, 0), .kind = "meat"});
    game.run(99);
    EXPECT_EQ(game.stacks("meat").at(0).at, (Position{2, 0}));
    game.run(40);
    EXPECT_EQ(game.stacks("meat").at(0).at, (Position{8, 0}));
}

TEST(Spoiling, ComesAtItsTickOnTheGroundInHandAndInAKit) {
    Game game;
    const WorkerId porter = game.hire({.where = at(0, 0), .does = {"haul"}, .ticks_per_tile = 30});
    const WorkerId hiker = game.hire({.where = at(0, 3), .kit = {{"meat", 4}}});
    game.apply(Stockpile{.where = at(23, 0), .accepts = {"meat"}});
    game.put({.where = at(0, 0), .kind = "meat", .quantity = 2});
    game.put({.where = at(5, 5), .kind = "meat", .forbidden = true, .quality = 3});
    game.run(320);
    EXPECT_EQ(std::pair(game.total("meat"), game.worker(porter).cargo.size()),
              std::pair(Units{7}, std::size_t{1}));
    game.tick();
    EXPECT_EQ(std::pair(game.total("meat"), game.total("rot")), std::pair(Units{0}, Units{7}));
    EXPECT_EQ(game.each(EventKind::abandoned, &Event::cause), std::vector{Cause::spoiled});
    EXPECT_EQ(game.worker(hiker).kit.at(0).kind, "rot");
    EXPECT_EQ(game.colony.stock("rot").value().forbidden, 1);
}

TEST(Spoiling, BatchesComeAndGoWithoutTheColonyGrowing) {
    ColonyOptions options = game_options();
    options.kinds.push_back({.name = "milk", .spoils = 8, .batch = 1});
    options.kinds.push_back({.name = "wine", .batch = 1});
    Colony colony = make_colony(PlainMap::of(open_field()), options);
    colony.submit(Items{.where = at(1, 1), .kind = "milk"}, {.every = 1}).value();
    colony.submit(Items{.where = at(2, 2), .kind = "wine"}, {.every = 1}).value();
    colony.submit(RemoveItems{.where = at(2, 2), .kind = "wine"}, {.tick = 3, .every = 1}).value();
    const auto size_at = [&](Tick tick) {
        while (colony.now() < tick) colony.tick();
        return colony.save().size();
    };
    const std::size_t early = size_at(200);
    EXPECT_LT(size_at(2000), early + early / 4);
    EXPECT_EQ(colony.stock("milk").value().total, 8);
    EXPECT_TRUE(succeeds(colony.audit()));
}

TEST(Weight, CountsAgainstCarryButOneUnitIsAlwaysLifted) {
    for (const auto& [carry, load] : {std::pair<Units, Units>{10, 2}, {3, 1}, {24, 6}}) {
        Game game;
        game.hire({.where = at(0, 0), .does = {"haul"}, .carry = carry});
        game.apply(Stockpile{.where = at(9, 0)});
        game.put({.where = at(1, 0), .kind = "stone", .quantity = 9});
        EXPECT_EQ(game.run_until(EventKind::picked_up).quantity, load);
    }
}

TEST(Kits, AnAxeIsKeptBetweenTreesAndThroughAnInterrupt) {
    Game game;
    const WorkerId ada = game.hire({.where = at(0, 0), .does = {"chop"}});
    game.put({.where = at(1, 0), .kind = "axe"});
    for (const int x : {4, 8, 12})
        game.post({.where = at(x, 3), .type = "chop", .work = 20, .tools = {{"axe"}}});
    game.run_until(EventKind::started);
    game.apply(Interrupt{ada, 5});
    game.run(90);
    EXPECT_EQ(game.colony.totals().jobs_done, 3);
    EXPECT_EQ(game.all(EventKind::picked_up).size(), 1U);
    EXPECT_TRUE(game.all(EventKind::put_down).empty());

    game.apply(RemoveWorker{ada});
    game.tick();
    EXPECT_EQ(game.stacks("axe").at(0).at, (Position{12, 3}));
}

TEST(Kits, GiveRationsAndArrowsAndTakeBackWhatIsUnused) {
    Game game;
    const WorkerId ada = game.hire({.where = at(0, 0),
                                    .does = {"hunt"},
                                    .needs = {"hunger"},
                                    .kit = {{"meal", 2}, {"arrow", 3}}});
    const auto in_kit = [&](std::size_t entry) { return game.worker(ada).kit.at(entry).quantity; };
    game.apply(Update{.worker = ada, .levels = {{"hunger", 70}}});
    EXPECT_EQ(game.run_until(EventKind::used).at, (Position{0, 0}));
    EXPECT_EQ(in_kit(1), 1);

    game.post({.where = at(15, 0), .type = "hunt", .work = 5, .needs = {{"arrow", 2}}});
    game.run(8);
    game.apply(Interrupt{ada, 1});
    EXPECT_EQ(in_kit(0), 3);
    game.run_until(EventKind::done);
    EXPECT_EQ(std::pair(in_kit(0), game.total("arrow")), std::pair(Units{1}, Units{1}));

    game.apply(Unequip{.worker = ada, .kind = "arrow", .destroy = true});
    game.apply(Unequip{ada});
    game.tick();
    EXPECT_EQ(
        std::tuple(game.total("arrow"), game.stacks("meal").size(), game.worker(ada).kit.size()),
        std::tuple(0, 1U, 0U));
}

TEST(Kits, RefuseMoreUnitsThanTheyHold) {
    Game game;
    const Items gold{
        .kind = "gold", .quantity = 1'000'000'000, .holder = game.hire({.where = at(0, 0)})};
    for (int i = 0; i < 4; ++i) game.apply(gold);
    EXPECT_TRUE(fails_with(game.colony.apply(gold), "is full"));
    game.run(1);
    EXPECT_EQ(game.total("gold"), 4'000'000'000);
}

TEST(Traits, AtTheLimitOnSortsNothingIsLostAndUnusedOnesComeFree) {
    ColonyOptions options = game_options();
    // Kinds count against the same limit.
    for (int i = 0; i < 65'400; ++i) options.kinds.push_back({.name = "k" + std::to_string(i)});
    Colony colony = make_colony(PlainMap::of(open_field()), options);
    const StackId bed = colony.add(Items{.where = at(5, 5), .kind = "bed", .quality = 5}).value();
    colony.add(Jobs{.type = "pack", .work = 1, .effect = Effect::uninstall, .stack = bed}).value();
    colony.add(Workers{.where = at(5, 5), .does = {"pack"}}).value();
    Items log{.where = at(0, 0), .kind = "log", .quality = 1};
    while (colony.add(log)) ++log.quality;
    EXPECT_GT(log.quality, 100);
    for (int i = 0; i < 10; ++i) colony.tick();
    EXPECT_EQ(colony.stock("flat_bed").value().total, 1);

    colony.apply(RemoveItems{.where = at(0, 0), .kind = "log", .quantity = 1000}).value();
    for (int i = 0; i < 70; ++i) colony.tick();
    for (int i = 0; i < 100; ++i, ++log.quality) ASSERT_TRUE(succeeds(colony.add(log)));
    EXPECT_TRUE(succeeds(colony.audit()));
}

TEST(Furniture, IsCarriedInstalledFilledAndTakenUpAgain) {
    Game game;
    game.hire({.where = at(0, 0), .does = {"build", "haul"}});
    game.put({.where = at(9, 0), .kind = "flat_shelf", .quality = 6});
    for (const char* kind : {"log", "herb", "gold"})
        game.put({.where = at(3, 3), .kind = kind, .quantity = 3});
    game.post({.where = at(5, 5), .type = "build", .work = 5, .install = "flat_shelf"});
    game.run(120);
    const StackView shelf = game.stacks("shelf").at(0);
    EXPECT_EQ(std::pair(shelf.at, int{shelf.quality}), std::pair(Position{5, 5}, 6));
    const StockpileView store =
        game.colony.stockpile(game.colony.tile({5, 5}).value().stockpile).value();
    ASSERT_EQ(store.contents.size(), 2U);
    EXPECT_EQ(store.contents[0].quantity + store.contents[1].quantity, 6);

    game.post({.type = "build", .work = 5, .effect = Effect::uninstall, .stack = shelf.id});
    game.run_until(EventKind::done);
    EXPECT_EQ(std::pair(game.total("shelf"), int{game.stacks("flat_shelf").at(0).quality}),
              std::pair(Units{0}, 6));
    EXPECT_EQ(game.colony.tile({5, 5}).value().stockpile, 0U);
}

TEST(Furniture, OfAnyQualityIsAStation) {
    Game game;
    game.hire({.where = at(0, 0), .does = {"smith"}, .owner = "red"});
    game.post({.where = at(4, 0), .type = "smith", .work = 1, .station = "anvil"});
    game.run(5);
    game.put({.where = at(4, 0), .kind = "anvil", .owner = "red", .quality = 3});
    game.run_until(EventKind::done, 20);
}

TEST(Owners, UseOnlyWhatIsTheirsOrNobodysAndOwnWhatTheyMake) {
    Game game;
    const WorkerId red = game.hire({.where = at(0, 0), .does = {"buy", "haul"}, .owner = "red"});
    game.put({.where = at(1, 0), .kind = "gold", .quantity = 5, .owner = "blue"});
    game.apply(Stockpile{.where = at(2, 2), .owner = "blue"});
    const JobId blues = game.post({.where = at(0, 1), .type = "buy", .owner = "blue"});
    const JobId anyones = game.post(
        {.where = at(3, 0), .type = "buy", .work = 1, .needs = {{"gold"}}, .makes = {{"log"}}});
    game.run(30);
    EXPECT_TRUE(game.all(EventKind::assigned).empty());
    EXPECT_EQ(game.colony.job(anyones).value().reason, jobs::Reason::missing_input);
    EXPECT_TRUE(fails_with(game.colony.apply(Force{blues, red}), "not of the job's owner"));

    game.put({.where = at(9, 0), .kind = "gold", .quantity = 3});
    game.apply(Stockpile{.where = at(12, 2), .accepts = {"gold"}, .owner = "red"});
    game.run(120);
    const auto owned = [&](const char* kind, const char* owner) {
        return game.colony.stock(kind, owner).value().total;
    };
    EXPECT_EQ(std::tuple(owned("gold", "blue"), owned("gold", "red"), owned("gold", ""),
                         owned("log", "red")),
              std::tuple(5, 2, 0, 1));

    game.apply(Update{.worker = red, .owner = "blue"});
    EXPECT_EQ(game.run_until(EventKind::done).job, blues);
}

TEST(Owners, PassOnlyTheirOwnDoors) {
    ColonyOptions options = game_options();
    options.doors = {{1, "red"}};
    Game game({"...#...", "...~...", "...#..."}, options);
    const WorkerId blue = game.hire({.where = at(2, 1), .does = {"mine"}, .owner = "blue"});
    const JobId job = game.post({.where = at(6, 1), .type = "mine", .work = 1});
    game.run(20);
    EXPECT_EQ(game.colony.job(job).value().reason, jobs::Reason::unreachable);
    const WorkerId red = game.hire({.where = at(0, 0), .does = {"mine"}, .owner = "red"});
    EXPECT_EQ(game.run_until(EventKind::done).worker, red);
    EXPECT_EQ(game.worker(red).mover, Mover{});

    game.apply(Update{.worker = blue, .owner = "red"});
    game.apply(Walk{.worker = blue, .to = {5, 2}});
    EXPECT_EQ(game.run_until(EventKind::arrived).at, (Position{5, 2}));
    EXPECT_EQ(Colony::load(game.colony.save()).value().hash(), game.colony.hash());
}

/// Keeps workers from the items and the stockpiles of an area.
ColonyOptions vetoing(Rectangle area) {
    ColonyOptions options = game_options();
    for (const Bias::About about : {Bias::About::items, Bias::About::stockpiles})
        options.biases.push_back({.area = area, .veto = true, .about = about});
    return options;
}

TEST(Judges, AreAskedAboutInputsMealsAndDestinations) {
    struct KeepsOffTheTopRow final : Judge {
        [[nodiscard]] bool allows_items(const ItemCandidate& items) const override {
            return items.at.y != 0;
        }
        [[nodiscard]] bool allows_stockpile(const ItemCandidate& place) const override {
            return place.at.y != 0 && place.stockpile != 0;
        }
    } judge;
    for (const bool by_biases : {false, true}) {
        ColonyOptions options = by_biases ? vetoing({0, 0, 24, 1}) : game_options();
        if (!by_biases) options.judge = &judge;
        Game game(open_field(), options);
        const WorkerId ada =
            game.hire({.where = at(0, 0), .does = {"cook", "haul"}, .needs = {"hunger"}});
        game.apply(Update{.worker = ada, .levels = {{"hunger", 70}}});
        for (const Placement& where : {at(1, 0), at(9, 5)}) {
            game.put({.where = where, .kind = "meal"});
            game.put({.where = where, .kind = "herb"});
            game.apply(Stockpile{
                .where = at(where.at.value_or(Position{}).x + 1, where.at.value_or(Position{}).y),
                .accepts = {"gold"}});
        }
        game.post({.where = at(0, 1),
                   .type = "cook",
                   .work = 1,
                   .needs = {{"herb"}},
                   .makes = {{"gold"}}});
        game.run(150);
        EXPECT_EQ(game.stacks("meal").at(0).at, (Position{1, 0}));
        EXPECT_EQ(game.stacks("herb").at(0).at, (Position{1, 0}));
        EXPECT_EQ(game.stacks("gold").at(0).at, (Position{10, 5}));
        EXPECT_EQ(game.total("meal") + game.total("herb"), 2);
    }
}

TEST(Judges, BiasesThatNameNoWorkerChooseAsAJudgeThatIsAskedAboutEach) {
    struct KeepsOffTheEast final : Judge {
        [[nodiscard]] bool allows_items(const ItemCandidate& items) const override {
            return items.at.x < 12;
        }
        [[nodiscard]] bool allows_stockpile(const ItemCandidate& place) const override {
            return place.at.x < 12;
        }
    } judge;
    const auto play = [&](bool by_biases, std::uint64_t seed) {
        ColonyOptions options = by_biases ? vetoing({12, 0, 12, 7}) : game_options();
        options.seed = seed;
        if (!by_biases) options.judge = &judge;
        Game game(open_field(), options);
        game.apply(Workers{.where = {.count = 6}, .does = {"make", "haul"}});
        game.apply(Workers{.where = {.count = 2}, .does = {"make", "haul"}, .kit = {{"herb", 3}}});
        for (const char* kind : {"herb", "log", "gold"}) {
            game.apply(Stockpile{.where = {.count = 2}, .accepts = {kind}});
            game.colony.submit(Items{.where = {.count = 1}, .kind = kind}, {.every = 40}).value();
            game.colony
                .submit(Jobs{.where = {.count = 1}, .type = "make", .needs = {{kind}}},
                        {.every = 50})
                .value();
        }
        game.run(400);
        EXPECT_GT(game.colony.totals().jobs_done, 0);
        return std::pair(game.each(EventKind::assigned, &Event::worker),
                         game.each(EventKind::put_down, &Event::at));
    };
    for (std::uint64_t seed = 0; seed < 6; ++seed)
        EXPECT_EQ(play(true, seed), play(false, seed)) << seed;
}

}  // namespace
}  // namespace throng::colony
