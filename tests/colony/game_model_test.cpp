// Disturbs each kind of order and job at each of its steps, and plays random games with all of
// them.
#include "game.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::colony {
namespace {

/// Ada, the other worker and the job of every scene have these ids.
constexpr WorkerId scene_ada{1};
constexpr WorkerId scene_other{2};
constexpr JobId scene_job{1};

struct Scene {
    const char* name = nullptr;
    void (*set_up)(Game&) = nullptr;
    EventKind ending = EventKind::done;
};

void supply(Game& game, const char* kind, Units quantity) {
    game.put({.where = at(3, 4), .kind = kind, .quantity = quantity});
}

constexpr std::array scenes{
    Scene{"hunt",
          [](Game& game) {
              game.apply(Update{.worker = scene_other, .tree = "deer"});
              game.post({.type = "do",
                         .work = 8,
                         .makes = {{"meat"}},
                         .target = scene_other,
                         .effect = Effect::remove});
          }},
    Scene{"shoot",
          [](Game& game) {
              game.apply(Items{.kind = "arrow", .quantity = 5, .holder = scene_ada});
              game.apply(Update{.worker = scene_other, .tree = "deer"});
              game.post({.type = "do",
                         .work = 6,
                         .needs = {{"arrow"}},
                         .target = scene_other,
                         .reach = 4,
                         .effect = Effect::down,
                         .decide_within = 3});
              game.apply(Decide{scene_job, JobResult::again});
          }},
    Scene{"heal",
          [](Game& game) {
              supply(game, "herb", 2);
              game.post({.type = "do",
                         .work = 6,
                         .needs = {{"herb", 2}},
                         .target = scene_other,
                         .restrains = true,
                         .effect = Effect::capture});
          }},
    Scene{"rescue",
          [](Game& game) {
              supply(game, "bed", 1);
              game.apply(Update{.worker = scene_other, .downed = true});
              game.post({.type = "do", .work = 2, .target = scene_other, .carry_to = "bed"});
          }},
    Scene{"butcher",
          [](Game& game) {
              supply(game, "meat", 3);
              game.post({.where = at(6, 1),
                         .type = "do",
                         .work = 4,
                         .makes = {{"meal"}},
                         .effect = Effect::remove,
                         .stack = StackId{1},
                         .quantity = 2});
          }},
    Scene{"mend",
          [](Game& game) {
              supply(game, "stone", 3);
              game.post({.where = at(3, 4), .type = "do", .work = 4, .on = "stone"});
          }},
    Scene{"install",
          [](Game& game) {
              supply(game, "flat_shelf", 1);
              game.post({.where = at(6, 1), .type = "do", .work = 4, .install = "flat_shelf"});
          }},
    Scene{"uninstall",
          [](Game& game) {
              supply(game, "shelf", 1);
              game.post(
                  {.type = "do", .work = 4, .effect = Effect::uninstall, .stack = StackId{1}});
          }},
    Scene{"forced",
          [](Game& game) {
              supply(game, "axe", 1);
              game.post({.where = at(6, 1), .type = "chop", .work = 8, .tools = {{"axe"}}});
              game.apply(Force{scene_job, scene_ada});
          }},
    Scene{"haul",
          [](Game& game) {
              supply(game, "stone", 2);
              game.apply(Stockpile{.where = at(6, 1), .owner = "red"});
              game.apply(Haul{.worker = scene_ada, .stack = StackId{1}});
          },
          EventKind::order_ended},
    Scene{"equip",
          [](Game& game) {
              supply(game, "arrow", 4);
              game.apply(Equip{.worker = scene_ada, .kind = "arrow", .quantity = 3});
          },
          EventKind::order_ended},
    Scene{"march",
          [](Game& game) {
              game.apply(Walk{.workers = {scene_ada, scene_other}, .to = {4, 4}});
              game.apply(Walk{
                  .workers = {scene_ada, scene_other}, .to = {1, 1}, .queue = true, .hold = true});
          },
          EventKind::arrived}};

Game stage(const Scene& scene, bool has_mind, bool collisions) {
    ColonyOptions options = game_options();
    options.collisions = collisions;
    Game game({".........", ".........", "....#....", ".........", "........."}, options);
    game.hire({.where = at(0, 0),
               .does = {"do"},
               .ticks_per_tile = 1,
               .needs = has_mind ? std::vector<std::string>{"hunger"} : std::vector<std::string>{},
               .owner = "red"});
    game.hire({.where = at(7, 3), .ticks_per_tile = 3});
    scene.set_up(game);
    return game;
}

/// What may befall a scene, and whether it must come to its end all the same.
std::vector<std::pair<Command, bool>> disturbances(const Colony& colony) {
    const StackId stack = colony.nearest_stack({{3, 4}});
    return {{Interrupt{scene_ada, 2}, true},
            {Walk{.worker = scene_ada, .to = {8, 0}}, true},
            {Update{.worker = scene_ada, .at = Position{8, 4}, .carry = 3}, true},
            {Update{.worker = scene_other, .at = Position{0, 4}}, true},
            {UpdateJob{.job = scene_job, .work = 9, .priority = 1}, true},
            {MoveItems{.to = {5, 0}, .stack = stack}, true},
            {Edit{{colony.worker(scene_ada).value().at}, nav::wall}, false},
            {RemoveWorker{scene_ada}, false},
            {RemoveWorker{scene_other}, false},
            {Update{.worker = scene_ada, .downed = true}, false},
            {Update{.worker = scene_other, .downed = false}, false},
            {Update{.worker = scene_ada, .owner = "blue"}, false},
            {Release{.worker = scene_ada, .all = true}, false},
            {Unequip{.worker = scene_ada, .destroy = true}, false},
            {Cancel{scene_job}, false},
            {Decide{scene_job, JobResult::failed}, false},
            {RemoveItems{.quantity = 9, .stack = stack}, false}};
}

void expect_no_claims(const Game& game) {
    for (const StackView& stack : game.stacks("")) {
        const bool is_a_patients_bed =
            stack.kind == "bed" && stack.claimed_by == std::vector{scene_other};
        EXPECT_TRUE(stack.claimed == 0 || is_a_patients_bed) << stack.kind;
    }
}

/// Plays a copy of a game on with one disturbance, beside a copy that is saved right after it.
void disturb(const Game& original, const Scene& scene, std::size_t which) {
    const std::vector<Need> needs = game_options().behaviour.needs;
    Game game(Colony::load(original.colony.save()).value(), needs);
    const auto [command, must_end] = disturbances(game.colony).at(which);
    static_cast<void>(game.colony.apply(command));  // Many have nothing to act on.
    ASSERT_TRUE(succeeds(game.colony.audit()));
    Colony twin = Colony::load(game.colony.save()).value();
    for (int tick = 0; tick < 6 || (must_end && tick < 200 && game.all(scene.ending).empty());
         ++tick) {
        game.tick();
        twin.tick();
    }
    EXPECT_EQ(game.colony.hash(), twin.hash());
    EXPECT_TRUE(!must_end || !game.all(scene.ending).empty());

    static_cast<void>(game.colony.apply(Cancel{scene_job}));
    static_cast<void>(game.colony.apply(Release{.worker = scene_ada, .all = true}));
    game.tick();
    expect_no_claims(game);
}

using Disturbed = testing::TestWithParam<std::size_t>;

TEST_P(Disturbed, AtEveryStepItLosesNothingAndSavesWhole) {
    const Scene& scene = scenes.at(GetParam());
    for (const auto& [has_mind, collisions] :
         {std::pair(false, false), std::pair(true, false), std::pair(false, true)}) {
        const bool has_few = seeds(4) == 1 || collisions;
        Game game = stage(scene, has_mind, collisions);
        for (game.tick(); game.all(scene.ending).empty() && !HasFailure(); game.tick()) {
            ASSERT_LT(game.colony.now(), 200);
            for (std::size_t which = 0; which < disturbances(game.colony).size(); ++which) {
                if (has_few && (which + static_cast<std::size_t>(game.colony.now())) % 8 != 0)
                    continue;
                SCOPED_TRACE(testing::Message()
                             << "mind " << has_mind << ", collisions " << collisions << ", tick "
                             << game.colony.now() << ", disturbance " << which);
                disturb(game, scene, which);
                if (HasFailure()) return;
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Scenes, Disturbed, testing::Range(std::size_t{0}, scenes.size()),
                         [](const auto& scene) { return scenes.at(scene.param).name; });

/// Draws what a player or a game's rules might do next. Much of it is refused.
class RandomPlayer {
public:
    RandomPlayer(const Colony& colony, Random& random) : colony_(colony), random_(random) {}

    Command next() {
        switch (pick(random_, 0, 5)) {
            case 0:
                return order();
            case 1:
                return change();
            case 2:
                return job();
            case 3:
                return targeted_job();
            case 4:
                return items();
            default:
                return upheaval();
        }
    }

    Workers hire() {
        Workers workers{.where = {tile()},
                        .does = {"do", "chop", "haul"},
                        .ticks_per_tile = pick(random_, 1, 3),
                        .carry = pick(random_, 1, 9),
                        .owner = owner()};
        if (chance(random_, 20)) workers.tree = "deer";
        if (chance(random_, 50)) workers.needs = {"hunger"};
        if (chance(random_, 30)) workers.kit = {{kind(), 2}};
        return workers;
    }

private:
    Position tile() {
        const nav::Size map = colony_.grid().size();
        return map.position_of(random_.below(static_cast<std::uint32_t>(map.tiles())));
    }
    WorkerId worker() { return colony_.nearest_worker({tile()}); }
    JobId any_job() { return colony_.nearest_job({tile()}); }
    StackId stack() { return colony_.nearest_stack({tile()}); }
    bool flag() { return chance(random_, 50); }
    std::string one_of(std::initializer_list<const char*> names) { return any_of(random_, names); }
    std::string owner() { return one_of({"", "red", "red", "blue"}); }
    std::string kind() {
        return one_of({"meat", "meal", "axe", "log", "stone", "flat_bed", "flat_shelf"});
    }
    std::vector<Amount> needs() {
        return flag() ? std::vector<Amount>{{one_of({"log", "food", "fresh", "stone"}),
                                             pick(random_, 1, 3)}}
                      : std::vector<Amount>{};
    }

    Command order() {
        switch (pick(random_, 0, 6)) {
            case 0:
                return Walk{
                    .worker = worker(), .to = tile(), .queue = flag(), .hold = chance(random_, 20)};
            case 1:
                return Walk{
                    .workers = {worker(), worker(), worker()}, .to = tile(), .queue = flag()};
            case 2:
                return Release{.workers = {worker(), worker()}, .all = chance(random_, 20)};
            case 3:
                return Haul{.worker = worker(), .stack = stack(), .replace = flag()};
            case 4:
                return flag() ? Equip{.worker = worker(), .kind = kind()}
                              : Equip{.worker = worker(), .stack = stack()};
            case 5:
                return Force{any_job(), worker(), flag()};
            default:
                return chance(random_, 30) ? Force{any_job()} : Force{any_job(), worker()};
        }
    }

    Command change() {
        switch (pick(random_, 0, 9)) {
            case 0:
                return Update{.worker = worker(), .at = tile(), .carry = pick(random_, 1, 9)};
            case 1:
                return Update{.worker = worker(),
                              .rates = {{"do", pick(random_, 30, 300)}},
                              .downed = chance(random_, 30)};
            case 2:
                return Update{.worker = worker(), .owner = owner()};
            case 3:
                return Update{.worker = worker(), .levels = {{"hunger", pick(random_, 0, 100)}}};
            case 4:
                return Update{.worker = worker(),
                              .mover = static_cast<Mover>(pick(random_, 0, 1)),
                              .tree = one_of({"", "", "deer"})};
            case 5:
                return UpdateJob{.job = any_job(), .at = tile(), .progress = pick(random_, 0, 9)};
            case 6:
                return UpdateJob{
                    .job = any_job(), .target = worker(), .reach = pick(random_, 0, 3)};
            case 7:
                return UpdateJob{.job = any_job(),
                                 .type = one_of({"do", "chop"}),
                                 .work = pick(random_, 0, 20),
                                 .owner = owner()};
            case 8:
                return UpdateJob{
                    .job = any_job(), .needs = needs(), .max_workers = pick(random_, 1, 2)};
            default:
                return Decide{.job = any_job(),
                              .result = static_cast<JobResult>(pick(random_, 0, 2)),
                              .makes = std::vector<Amount>{{kind()}}};
        }
    }

    Jobs terms() {
        Jobs job{.type = one_of({"do", "chop"}),
                 .work = pick(random_, 0, 12),
                 .needs = needs(),
                 .decide_within = chance(random_, 20) ? 4 : 0,
                 .owner = flag() ? "" : owner(),
                 .inherit = flag()};
        if (chance(random_, 20)) job.tools = {{"axe"}};
        if (chance(random_, 15)) job.max_workers = 2;
        if (chance(random_, 10)) job.after = {any_job()};
        return job;
    }

    Command job() {
        Jobs job = terms();
        const int sort = pick(random_, 0, 5);
        if (sort != 0) job.where.at = tile();
        if (sort <= 1)
            std::tie(job.stack, job.effect) = std::pair(
                stack(),
                std::array{Effect::none, Effect::remove, Effect::uninstall}.at(random_.below(3)));
        if (sort == 2) job.install = one_of({"flat_bed", "flat_shelf"});
        if (sort >= 3) job.makes = {{kind(), 2}};
        if (sort == 4) job.becomes = flag() ? nav::wall : nav::ground;
        if (sort == 5 && chance(random_, 20)) job.keep = 4;
        return job;
    }

    Command targeted_job() {
        Jobs job = terms();
        job.target = worker();
        job.restrains = chance(random_, 30);
        if (chance(random_, 25)) {
            job.carry_to = "bed";
            job.max_workers = 0;
        } else {
            job.reach = pick(random_, 0, 4);
            job.effect = std::array{Effect::none, Effect::none,   Effect::revive, Effect::revive,
                                    Effect::down, Effect::remove, Effect::capture}
                             .at(random_.below(7));
            job.satisfies = flag() ? "hunger" : "";
        }
        return job;
    }

    Command items() {
        switch (pick(random_, 0, 7)) {
            case 0:
                return Items{.where = {tile()}, .kind = one_of({"bed", "shelf"}), .owner = owner()};
            case 1:
                return Items{.where = {tile()},
                             .kind = "meat",
                             .quantity = 3,
                             .age = pick(random_, 200, 319)};
            case 2:
                return Items{.kind = kind(), .quantity = 2, .holder = worker()};
            case 3:
                return Unequip{.worker = worker(), .destroy = flag()};
            case 4:
                return UpdateItems{.stack = stack(),
                                   .quantity = 1,
                                   .owner = owner(),
                                   .quality = pick(random_, 0, 2)};
            case 5:
                return Stockpile{.where = {tile()},
                                 .capacity = 4,
                                 .priority = pick(random_, 0, 2),
                                 .owner = owner(),
                                 .filter = flag() ? "fresh" : "",
                                 .mixed = flag()};
            default:
                return Items{.where = {tile()},
                             .kind = kind(),
                             .quantity = 4,
                             .owner = owner(),
                             .quality = std::uint8_t{flag()}};
        }
    }

    Command upheaval() {
        switch (pick(random_, 0, 10)) {
            case 0:
                return Interrupt{worker(), 3};
            case 1:
                return RemoveWorker{worker()};
            case 2:
                return Cancel{any_job()};
            case 3:
                return RemoveItems{.quantity = 2, .stack = stack()};
            case 4:
                return MoveItems{.to = tile(), .stack = stack()};
            case 5:
                return Forbid{.forbidden = chance(random_, 30), .stack = stack()};
            case 6:
                return Edit{{tile()},
                            flag()   ? nav::ground
                            : flag() ? nav::wall
                                     : nav::Tile{.surface = 1}};
            case 7:
                return Danger{{tile()}, 1, 9};
            case 8:
                return Use{worker(), {{"food"}}, 3};
            default:
                return hire();
        }
    }

    const Colony& colony_;
    Random& random_;
};

/// The twin runs on threads, gets each command as bytes, and is saved and loaded again and again.
void play_random_game(std::uint64_t seed, Executor& threads, EventKinds& seen) {
    Random random(seed);
    const bool is_voxel = seed % 4 == 3;
    PlainMap map{{14, 10, is_voxel ? 3 : 1}};
    for (std::int64_t i = 0; i < map.size.tiles(); ++i)
        map.tiles.push_back(i < 140 && chance(random, 12) ? nav::wall : nav::ground);
    const std::array<nav::MoverClass, 2> movers{
        {{}, {.size = seed % 2 == 0 ? 2 : 1, .flies = seed % 2 != 0}}};
    ColonyOptions options = game_options();
    options.map = {.size = map.size, .tiles = map.tiles, .voxel = is_voxel, .movers = movers};
    options.seed = seed;
    options.collisions = seed % 3 == 2;
    options.skill_bonus = 5;
    options.filters = {{.name = "fresh", .kinds = {"meat"}, .max_age = 260, .oldest_first = true}};
    options.doors = {{1, "red"}};
    Game game(Colony::create(options).value(), options.behaviour.needs);
    RandomPlayer player(game.colony, random);
    for (int i = 0; i < 8; ++i) game.apply(player.hire());
    game.tick();
    const auto reload = [&](const Colony& colony) {
        return Colony::load(colony.save(), {.executor = &threads}).value();
    };
    Colony twin = reload(game.colony);

    while (game.colony.now() < 300 && !testing::Test::HasFailure()) {
        const Command command = player.next();
        if (game.colony.apply(command).has_value() !=
            twin.apply(unpack(pack(command)).value().first).has_value())
            ADD_FAILURE() << "one refused it";
        ASSERT_TRUE(succeeds(game.colony.audit()))
            << "after command " << command.index() << " at tick " << game.colony.now();
        if (chance(random, 15)) twin = reload(twin);
        game.tick();
        twin.tick();
        ASSERT_EQ(game.colony.hashes(), twin.hashes()) << "at tick " << game.colony.now();
    }
    for (const Event& event : game.events) seen = seen | EventKinds{event.kind};
}

TEST(RandomGames, PassTheAuditAndAgreeWithATwin) {
    Scheduler threads({.threads = 3});
    const std::uint64_t games = seeds(24);
    EventKinds seen;
    for (std::uint64_t seed = 0; seed < games && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        play_random_game(seed, threads, seen);
    }
    const EventKinds not_played{EventKind::called,      EventKind::call_ended,
                                EventKind::link_added,  EventKind::link_removed,
                                EventKind::retrained,   EventKind::user_changed,
                                EventKind::script_ended};
    if (games == 24) {
        EXPECT_EQ((all_events - seen - not_played).bits, 0U);
    }
}

}  // namespace
}  // namespace throng::colony
