#include "busy.hpp"
#include "throng/core/detail/archive.hpp"
#include "throng/jobs/board.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::colony {
namespace {

struct BusyGame {
    explicit BusyGame(std::uint64_t seed) : random(seed), colony(create(seed)) {
        make_busy(colony, random, pick(random, 1, 2), seed % 2 == 0, seed % 3 != 0);
    }

    Colony create(std::uint64_t seed) {
        ColonyOptions options = busy_options(seed);
        options.collisions = seed % 5 == 4;
        if (seed % 3 != 0) options.behaviour = busy_behaviour(seed);
        return make_colony(map_for(seed / 2, random, 22), options);
    }

    Random random;
    Colony colony;
};

auto parts_of(const Colony& colony) {
    const auto [map, board, workers, jobs, minds, commands, rest] = colony.hashes();
    detail::Hasher events;
    for (const Event& event : colony.events()) events.add(event.kind, event.worker, event.at);
    return std::array{map, board, workers, jobs, minds, commands, rest, events.value()};
}

TEST(Save, ALoadedColonyGoesOnAsOneThatWasNeverSaved) {
    Scheduler scheduler({.threads = 2});
    LoadOptions options = with_whims();
    options.executor = &scheduler;
    for (std::uint64_t seed = 0; seed < seeds(30); ++seed) {
        BusyGame straight(seed);
        Colony loaded = Colony::load(straight.colony.save(), options).value();
        for (Tick tick = 0; tick < 400; ++tick) {
            straight.colony.tick();
            loaded.tick();
            ASSERT_EQ(parts_of(loaded), parts_of(straight.colony))
                << "seed " << seed << ", tick " << tick;
            if (!chance(straight.random, 8)) continue;
            Result<Colony> again = Colony::load(loaded.save(), options);
            ASSERT_TRUE(succeeds(again)) << "seed " << seed << ", tick " << tick;
            loaded = *std::move(again);
            ASSERT_EQ(loaded.hash(), straight.colony.hash())
                << "seed " << seed << ", tick " << tick;
            EXPECT_EQ(loaded.totals().jobs_open, straight.colony.totals().jobs_open);
        }
    }
}

TEST(Save, SaysWhatIsWrongOrLacking) {
    BusyGame game(1);
    while (game.colony.now() < 60) game.colony.tick();
    const std::string saved = game.colony.save();
    EXPECT_TRUE(fails_with(Colony::load(saved), "the save needs the program 'whim'"));
    EXPECT_TRUE(fails_with(Colony::load(""), "this is not a saved colony"));
    EXPECT_TRUE(fails_with(Colony::load(game.colony.grid().save()), "this is not a saved colony"));
    EXPECT_TRUE(fails_with(Colony::load("\x06"
                                        "colony\x04" +
                                        saved.substr(8)),
                           "by a later release, in format 4"));
    const auto sealed = [](std::string_view what) {
        return detail::Writer(what, 1, std::pmr::new_delete_resource()).seal();
    };
    EXPECT_TRUE(fails_with(Colony::load(sealed("colony")), "in format 1, which no release wrote"));
    EXPECT_TRUE(
        fails_with(jobs::Board::load(sealed("board"), {}), "in format 1, which no release wrote"));
    for (std::size_t i = 8; i < saved.size(); i += 97) {
        std::string damaged = saved;
        damaged[i] ^= 4;
        EXPECT_TRUE(fails_with(Colony::load(damaged, with_whims()), "its checksum is wrong"));
        EXPECT_FALSE(Colony::load(saved.substr(0, i), with_whims()));
    }
}

TEST(Save, AGridGivesTheSameAnswers) {
    for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
        Random random(seed);
        const nav::Grid grid = map_for(seed, random, 22).grid();
        const nav::Grid loaded = nav::Grid::load(grid.save()).value();
        EXPECT_EQ(loaded.hash(), grid.hash());
        EXPECT_EQ(loaded.area_count(), grid.area_count());
    }
}

TEST(Save, APackedCommandDoesWhatItDid) {
    const Placement some{.area = Rectangle{0, 0, 3, 1}, .level = 0, .count = 2};
    const std::vector<Command> commands{
        Edit{some, nav::ladder},
        AddLink{{{0, 0}, {2, 0}, 3, true, 1}},
        RemoveLink{{0, 0}, {2, 0}},
        Zone{"z", {{1, 0, 2, 1}}, 0},
        Preference{"t", jobs::Prefer::furthest, Position{1, 0}},
        Items{some, "k", 2, true},
        Stockpile{some, {"k"}, 7, -1},
        Workers{at(1, 0), "w", {"t", "u"}, 3, 4, {}, {1, 0}, {{"t", 2}}, "z", 9, "", {"n"}},
        Jobs{at(1, 0),
             "j",
             "t",
             5,
             6,
             {{"k", 1}},
             {{"m", 2}},
             nav::wall,
             {"i"},
             3,
             {{"m", 1}},
             false,
             1,
             "bed",
             2,
             3},
        Cancel{.where = at(1, 0)},
        Interrupt{"w", 4},
        RemoveWorker{"w"},
        RemoveItems{some, "k", 3},
        MoveItems{{1, 0}, {2, 0}, "k", 2},
        Forbid{at(1, 0), "k", false},
        Retrain{"w", {"u"}, {2}, {{"u", 1}}, "z", 5},
        SetPriority{"j", 8},
        Force{"j", "w"},
        Use{"w", {{"k", 2}}, 7},
        Danger{some, 2, 9},
        Message{"w", "hi", {1, -2}},
        RemoveStockpiles{at(2, 0)},
        SetUserValue{.stack = StackId{4}, .user = ~0ULL},
        Update{.worker = "w",
               .at = Position{1, 0},
               .does = std::vector<std::string>{"v"},
               .zone = "",
               .levels = {{"n", 3}},
               .downed = false},
        Walk{.workers = {"w", 2}, .to = {2, 0}, .hold = true},
        Release{"w"},
        Haul{.worker = "w", .stack = StackId{4}},
        UpdateJob{.job = "j", .needs = std::vector<Amount>{}, .owner = "red"},
        Decide{"j", JobResult::again},
        Answer{"w", 2, {{}, true, std::int64_t{-3}, "yes"}},
        Equip{"w", "k", 2},
        Unequip{"w"},
        UpdateItems{.stack = StackId{4}, .material = "oak"},
        ItemFilter{.name = "f", .materials = {"oak"}, .max_age = 9},
        Remember{"w", "mood", "calm"}};
    EXPECT_EQ(commands.size(), std::variant_size_v<Command>);
    const ColonyOptions options{.kinds = {{"bed", {}, true}}, .behaviour = {.needs = {{"n"}}}};
    TestColony direct({"..."}, options);
    TestColony remote({"..."}, options);
    for (const Command& command : commands) {
        direct.add(command, 5, 0);
        const auto [copy, schedule] = unpack(pack(command, {5})).value();
        remote.add(copy, schedule.tick, schedule.every);
        EXPECT_EQ(remote.colony.hash(), direct.colony.hash()) << command.index();
    }
    EXPECT_TRUE(fails_with(unpack("junk"), "this is not a saved command"));
}

}  // namespace
}  // namespace throng::colony
