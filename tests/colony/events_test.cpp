// What a colony tells a game that listens.
#include "busy.hpp"
#include "mirror.hpp"

namespace throng::colony {
namespace {

/// What a player might do to things that are, or have just been, on the screen.
Command random_command(const Colony& colony, Random& random) {
    const nav::Size map = colony.grid().size();
    const Position tile = map.position_of(random.below(static_cast<std::uint32_t>(map.tiles())));
    const WorkerId worker = colony.nearest_worker({tile});
    const JobId job = colony.nearest_job({tile});
    const StackId stack = colony.nearest_stack({tile});
    const StockpileId stockpile = colony.nearest_stockpile({tile});
    const Placement around{.area = Rectangle{tile.x - 1, tile.y - 1, 3, 3}, .level = tile.z};
    const std::uint64_t user = random.state();
    const std::array<Command, 21> commands{
        Interrupt{worker, 3},
        RemoveWorker{worker},
        Workers{.where = {tile},
                .does = {"craft", "haul", "build"},
                .ticks_per_tile = busy_pace,
                .carry = 1,
                .user = user},
        Retrain{worker, {"haul", "mine", "craft"}},
        Use{worker, {{"stuff", 2}}, 4},
        Force{job, worker},
        SetPriority{job, 2},
        Cancel{job},
        Cancel{.where = around},
        Jobs{.where = {tile},
             .type = "craft",
             .work = 6,
             .needs = {{"log", 3}},
             .after = {job},
             .tools = {{"ore", 1}},
             .max_workers = 2,
             .user = user},
        Items{.where = {tile}, .kind = "log", .quantity = 2, .user = user},
        RemoveItems{.quantity = 2, .stack = stack},
        MoveItems{.to = tile, .stack = stack},
        Forbid{.forbidden = user % 2 == 0, .stack = stack},
        Stockpile{.where = around, .capacity = 3, .priority = 1, .user = user},
        RemoveStockpiles{.stockpile = stockpile},
        Danger{{tile}, 1, 5},
        SetUserValue{.worker = worker, .user = user},
        SetUserValue{.job = job, .user = user},
        SetUserValue{.stack = stack, .user = user},
        SetUserValue{.stockpile = stockpile, .user = user}};
    return any_of(random, commands);
}

/// One game, played in a colony that tells everything and is often saved and loaded, and in one
/// that tells nothing and never applies a command before its tick.
class MirroredGame {
public:
    explicit MirroredGame(std::uint64_t seed)
        : random_(seed),
          options_(options_for(seed)),
          colony_(create(seed, all_events)),
          silent_(create(seed, {})),
          mirror_(colony_.grid()) {}

    void play(std::set<EventKind>& kinds, std::set<Cause>& causes) {
        while (colony_.now() < 300 && !testing::Test::HasFailure()) {
            SCOPED_TRACE(colony_.now());
            const bool pauses = chance(random_, 15);
            pauses ? pause() : tick();
            for (const Event& event : colony_.events()) {
                kinds.insert(event.kind);
                causes.insert(event.cause);
            }
            mirror_.follow(colony_.events());
            mirror_.compare(colony_, options_.behaviour.needs,
                            pauses ? std::nullopt : std::optional(colony_.now() - 1));
            if (chance(random_, 3)) reload();
        }
    }

private:
    static ColonyOptions options_for(std::uint64_t seed) {
        ColonyOptions options = busy_options(seed);
        options.step_events = false;
        if (seed % 2 == 0) options.behaviour = busy_behaviour(seed);
        return options;
    }

    [[nodiscard]] Colony create(std::uint64_t seed, EventKinds events) const {
        Random random(seed);
        ColonyOptions options = options_;
        options.events = events;
        options.publish = events == all_events && seed % 4 < 2;
        Colony colony = make_colony(map_for(seed / 2, random, 22), options);
        if (seed % 12 == 7) make_large(colony);
        make_busy(colony, random, 2, seed % 3 != 0, seed % 2 == 0);
        return colony;
    }

    void pause() {
        colony_.apply_commands();
        mirror_.follow(colony_.events());
        for (int left = pick(random_, 1, 3); left > 0; --left) {
            const Command command = random_command(colony_, random_);
            if (colony_.submit(command, {.at_once = chance(random_, 50)}))
                silent_.submit(command).value();
        }
        colony_.apply_commands();
        ASSERT_TRUE(succeeds(colony_.audit()));
    }

    void tick() {
        colony_.tick();
        silent_.tick();
        ASSERT_TRUE(succeeds(colony_.audit()));
        ASSERT_EQ(colony_.hash(), silent_.hash());
        EXPECT_TRUE(silent_.events().empty());
    }

    /// The old mirror goes on, and one that starts from the loaded colony must be the same.
    void reload() {
        LoadOptions options = with_whims();
        options.events = all_events;
        options.publish = chance(random_, 50);
        Result<Colony> loaded = Colony::load(colony_.save(), options);
        ASSERT_TRUE(succeeds(loaded));
        EXPECT_EQ(loaded->save(), colony_.save());
        colony_ = *std::move(loaded);
        Mirror fresh(colony_.grid());
        fresh.follow(colony_.state_as_events());
        fresh.compare(colony_, options_.behaviour.needs, std::nullopt);
    }

    Random random_;
    ColonyOptions options_;
    Colony colony_;
    Colony silent_;
    Mirror mirror_;
};

TEST(Events, KeepAnExactCopyOfTheWorldAndChangeNothing) {
    std::set<EventKind> kinds;
    std::set<Cause> causes;
    for (std::uint64_t seed = 0; seed < seeds(48) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        MirroredGame(seed).play(kinds, causes);
    }
    // The random games in game_model_test.cpp have the later kinds.
    EXPECT_EQ(std::distance(kinds.begin(), kinds.lower_bound(EventKind::arrived)),
              static_cast<int>(EventKind::arrived));
    EXPECT_GE(causes.size(), 18U);
}

/// Runs to a tick, and returns the kinds of its events, each with any cause.
std::string story_of(TestColony& world, Tick end) {
    world.events.clear();
    world.run_to(end);
    std::string story;
    for (const Event& event : world.events) {
        story.append(story.empty() ? "" : " ").append(to_string(event.kind));
        if (event.cause != Cause::none) story.append(":").append(to_string(event.cause));
    }
    return story;
}

constexpr EventKinds task_events{EventKind::assigned,   EventKind::started, EventKind::abandoned,
                                 EventKind::done,       EventKind::hauled,  EventKind::used,
                                 EventKind::use_failed, EventKind::left};

TEST(Events, TellAWorkersWholeDay) {
    const EventKinds units{EventKind::picked_up, EventKind::put_down, EventKind::created,
                           EventKind::destroyed};
    TestColony world({"......"}, {.events = task_events | units});
    Colony& colony = world.colony;
    const WorkerId ada =
        colony.add(Workers{.where = at(0, 0), .does = {"bake", "haul"}, .ticks_per_tile = 1})
            .value();
    world.add(Items{at(1, 0), "flour"});
    world.add(Jobs{.where = at(3, 0),
                   .type = "bake",
                   .work = 5,
                   .needs = {{"flour", 1}},
                   .makes = {{"bread", 2}}});
    world.add(Stockpile{at(5, 0), {"bread"}});
    EXPECT_EQ(story_of(world, 30),
              "created assigned picked_up put_down started destroyed created done assigned started "
              "picked_up put_down hauled");
    world.add(Use{ada, {{"bread", 1}}, 3});
    EXPECT_EQ(story_of(world, 40), "assigned picked_up started destroyed used");
    world.add(Use{ada, {{"bread", 5}}});
    world.add(Use{ada, {{"bread", 1}}});
    world.add(Use{ada, {{"bread", 1}}}, 42);
    world.add(RemoveWorker{ada}, 45);
    EXPECT_EQ(story_of(world, 50),
              "use_failed:missing_items assigned picked_up started use_failed:busy put_down "
              "abandoned:removed use_failed:removed left");
}

TEST(Events, SayWhyWorkWasGivenUp) {
    const std::vector<std::pair<Command, std::string>> cases{
        {Cancel{"far"}, "job_cancelled"},
        {Interrupt{"ada", 99}, "interrupted"},
        {Force{"far", "bo"}, "ordered"},
        {Retrain{"ada", {}}, "retrained"},
        {Zone{"home", {{0, 0, 2, 1}}}, "zone_changed"},
        {Forbid{at(6, 0)}, "items_changed"},
        {Edit{at(4, 0), nav::wall}, "unreachable"}};
    for (const auto& [command, cause] : cases) {
        TestColony world({"........"}, {.events = {EventKind::abandoned}});
        world.add(Zone{"home", {{0, 0, 8, 1}}});
        world.add(Workers{.where = at(0, 0), .name = "ada", .does = {"dig"}, .zone = "home"});
        world.add(Workers{.where = at(0, 0), .name = "bo"});
        world.add(Items{at(6, 0), "pick"});
        world.add(Jobs{.where = at(7, 0), .name = "far", .type = "dig", .tools = {{"pick", 1}}});
        world.add(command, 5);
        EXPECT_EQ(story_of(world, 90), "abandoned:" + cause);
    }
}

TEST(Events, OfNeedsComeAtEachThresholdFromWhenTheyAreSubscribed) {
    TestColony world(
        {".."},
        {.kinds = {{"meal"}},
         .behaviour =
             {.needs = {{.name = "hunger", .ticks = 100, .use = {{"meal", 1}}, .takes = 5}}},
         .events = {}});
    world.add(Workers{.where = at(0, 0), .needs = {"hunger"}});
    world.run_to(10);
    world.colony.subscribe({EventKind::need_changed});
    world.add(Items{at(0, 0), "meal"}, 110);
    EXPECT_EQ(story_of(world, 170), "need_changed:wanted need_changed:full need_changed:satisfied");
    EXPECT_EQ(world.events.at(0).tick, 60);
    EXPECT_EQ(world.events.at(1).tick, 100);
    EXPECT_EQ(world.events.at(2).until, world.events.at(2).tick + 100);
    world.colony.subscribe({});
    EXPECT_EQ(story_of(world, 400), "");
}

TEST(Events, AreTheReleasedKindsByDefault) {
    TestColony world({"..#"});
    world.add(Workers{.where = at(0, 0), .does = {"dig"}});
    world.add(
        Jobs{.where = at(2, 0), .type = "dig", .makes = {{"ore", 1}}, .becomes = nav::ground});
    EXPECT_EQ(story_of(world, 200), "join done tile");
}

TEST(Events, OfAddComeOnceAndLeaveThoseBeingReadAlone) {
    Colony colony = make_colony(PlainMap::of({"...."}));
    colony.add(Workers{.where = {.count = 2}}).value();
    EXPECT_TRUE(colony.events().empty());
    colony.apply_commands();
    for (const Event& event : colony.events())
        colony.add(Workers{.where = {event.at, {}, {}, 50}}).value();
    EXPECT_EQ(colony.events().size(), 2U);
    colony.tick();
    EXPECT_EQ(colony.events().size(), 100U);
    colony.apply_commands();
    EXPECT_TRUE(colony.events().empty());
}

}  // namespace
}  // namespace throng::colony
