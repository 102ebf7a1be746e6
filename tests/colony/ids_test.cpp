// Ids, names, and the order and results of commands.
#include "support/counting_resource.hpp"
#include "world.hpp"

namespace throng::colony {
namespace {

template <class Id>
std::vector<std::uint64_t> numbers_of(const Ids<Id>& ids) {
    std::vector<std::uint64_t> numbers;
    for (const Id id : ids) numbers.push_back(id);
    return numbers;
}

using Numbers = std::vector<std::uint64_t>;

TEST(Ids, AreKnownWhenThingsAreAddedAndNeverComeAgain) {
    Colony colony = make_colony(PlainMap::of({"....", "...."}));
    EXPECT_EQ(numbers_of(colony.add(Workers{.where = {.count = 3}, .user = 7}).value()),
              (Numbers{1, 2, 3}));
    EXPECT_EQ(colony.worker(WorkerId{2}).value().user, 7U);
    colony.apply(RemoveWorker{WorkerId{3}}).value();
    EXPECT_EQ(numbers_of(colony.add(Workers{}).value()), Numbers{4});
    EXPECT_EQ(numbers_of(colony.add(Jobs{.where = {.count = 2}, .type = "t"}).value()),
              (Numbers{1, 2}));
    EXPECT_EQ(numbers_of(colony.add(Jobs{.name = "named", .type = "t"}).value()), Numbers{3});
    EXPECT_EQ(numbers_of(colony.add(Stockpile{{.area = Rectangle{0, 0, 4, 1}}}).value()),
              Numbers{1});
    EXPECT_EQ(numbers_of(colony.add(Stockpile{{.count = 2}}).value()), (Numbers{2, 3}));
    EXPECT_TRUE(colony.add(Jobs{.where = {.count = 0}, .type = "t"}).value().empty());
    EXPECT_EQ(colony.now(), 0);

    colony = Colony::load(colony.save()).value();
    EXPECT_EQ(colony.job("named").value().id, 3U);
    EXPECT_EQ(colony.add(Workers{}).value()[0], 5U);
    EXPECT_EQ(colony.add(Jobs{.type = "t"}).value()[0], 4U);
}

TEST(Ids, OfAStackLastWhileItHasItems) {
    Colony colony = make_colony(PlainMap::of({"..."}));
    const StackId logs = colony.add(Items{at(1, 0), "log", 4, false, 9}).value();
    EXPECT_EQ(colony.add(Items{at(1, 0), "log", 1, false, 8}).value()[0], logs);
    colony.apply(Forbid{.stack = logs}).value();
    colony.apply(MoveItems{.to = {2, 0}, .stack = logs}).value();
    colony.apply(Forbid{.forbidden = false}).value();
    colony.apply(MoveItems{.to = {0, 0}, .quantity = 2, .stack = logs}).value();
    const StackView view = colony.stack(logs).value();
    EXPECT_EQ(std::tuple(view.at, view.quantity, view.user, view.forbidden),
              std::tuple(Position{2, 0}, 3, 9U, false));
    Numbers scattered = numbers_of(colony.add(Items{{.count = 60}, "log"}).value());
    std::ranges::sort(scattered);
    EXPECT_EQ(scattered, (Numbers{1, 2, 3}));
    colony.apply(MoveItems{.to = {0, 0}, .stack = logs}).value();
    EXPECT_TRUE(fails_with(colony.stack(logs), "the stack #1 is gone"));
}

TEST(UserValues, OfItemsGoToAStackThatHasNone) {
    Colony colony = make_colony(PlainMap::of({"."}), {.events = {EventKind::user_changed}});
    const StackId stack = colony.add(Items{.kind = "log"}).value();
    EXPECT_TRUE(colony.apply(Items{.kind = "log", .user = 11})->warnings.empty());
    EXPECT_EQ(colony.apply(Items{.kind = "log", .user = 22})->warnings.size(), 1U);
    colony.apply_commands();
    ASSERT_EQ(colony.events().size(), 1U);
    EXPECT_EQ(colony.events()[0].user, 11U);
    EXPECT_EQ(colony.stack(stack)->user, 11U);
}

TEST(Ids, ThatAreStaleOrUnknownAreClearErrors) {
    Colony colony = make_colony(PlainMap::of({"..."}));
    const WorkerId worker = colony.add(Workers{}).value();
    const JobId job = colony.add(Jobs{.type = "t"}).value();
    const StackId stack = colony.add(Items{.kind = "log"}).value();
    const StockpileId stockpile = colony.add(Stockpile{}).value();
    for (const Command& command :
         std::vector<Command>{RemoveWorker{worker}, Cancel{job}, RemoveItems{.stack = stack},
                              RemoveStockpiles{.stockpile = stockpile}}) {
        colony.submit(command).value();
    }
    const std::uint64_t too_late = colony.submit(Interrupt{worker, 1}).value();
    colony.tick();
    EXPECT_TRUE(fails_with(colony.result(too_late), "the worker #1 has left"));
    EXPECT_EQ(colony.warnings().size(), 1U);

    const std::uint64_t before = colony.hash();
    EXPECT_TRUE(fails_with(colony.submit(Use{worker, {{"log", 1}}}), "the worker #1 has left"));
    EXPECT_TRUE(fails_with(colony.submit(SetPriority{job}), "the job #1 is over"));
    EXPECT_EQ(colony.submit(Jobs{.type = "t", .after = {job}}).error().field, "after");
    EXPECT_TRUE(fails_with(colony.submit(Forbid{.stack = stack}), "the stack #1 is gone"));
    EXPECT_TRUE(fails_with(colony.submit(SetUserValue{.stockpile = stockpile}),
                           "the stockpile #1 is gone"));
    EXPECT_TRUE(fails_with(colony.submit(Interrupt{}), "'worker' needs a name or an id"));
    EXPECT_TRUE(fails_with(colony.submit(SetUserValue{}), "exactly one of"));
    EXPECT_TRUE(fails_with(colony.submit(Forbid{at(0, 0), "", true, StackId{5}}), "give neither"));
    EXPECT_EQ(colony.hash(), before);
    EXPECT_TRUE(fails_with(colony.apply(RemoveWorker{WorkerId{9}}), "there is no worker #9"));
    EXPECT_TRUE(
        fails_with(colony.add(Jobs{.type = "t", .after = {JobId{9}}}), "there is no job #9"));
    EXPECT_TRUE(fails_with(colony.worker(worker), "has left"));
    EXPECT_TRUE(fails_with(colony.explain(job), "is over"));
    EXPECT_TRUE(fails_with(colony.explain("#1"), "the worker #1 has left, and the job #1 is over"));
    EXPECT_TRUE(fails_with(colony.stockpile({}), "there is no stockpile #0"));
}

TEST(Ids, OfNothingAreRefusedWhereLeavingThemOutWouldMeanSomethingElse) {
    Colony colony = make_colony(PlainMap::of({"..."}));
    const JobId job = colony.add(Jobs{.type = "t"}).value();
    colony.add(Items{.kind = "log"}).value();
    const StackId no_stack = colony.nearest_stack({.matching = "ore"});
    for (const Command& command : std::vector<Command>{
             Forbid{.stack = no_stack}, RemoveItems{.kind = "log", .stack = no_stack},
             MoveItems{.kind = "log", .stack = no_stack}, Force{job, colony.nearest_worker({})},
             Cancel{JobId{}, at(0, 0)}, RemoveStockpiles{at(0, 0), colony.nearest_stockpile({})},
             Jobs{.type = "t", .after = {JobId{}}}}) {
        EXPECT_TRUE(fails_with(colony.submit(command), "is 0, which is the id of nothing"));
    }
}

TEST(Ids, OfARangeAllCountInAfter) {
    static_assert(!std::convertible_to<Ids<JobId>, JobRef>);
    static_assert(!std::equality_comparable_with<JobId, WorkerId>);
    Colony colony = make_colony(PlainMap::of({"..."}));
    const Ids<JobId> three = colony.add(Jobs{.where = {.count = 3}, .type = "t"}).value();
    const JobId last = colony.add(Jobs{.type = "t", .after = {three}}).value();
    colony.apply(Cancel{three[2]}).value();
    EXPECT_TRUE(fails_with(colony.job(last), "is over"));
}

TEST(Ids, InAfterHoldAlsoForACommandThatRunsWhenTheJobIsOver) {
    TestColony world({"..."});
    Colony& colony = world.colony;
    const JobId first = colony.add(Jobs{.where = at(2, 0), .type = "t", .work = 5}).value();
    const JobId never = colony.add(Jobs{.type = "other"}).value();
    const JobId second =
        colony.add(Jobs{.where = at(0, 0), .name = "second", .type = "t", .after = {first}})
            .value();
    EXPECT_EQ(colony.job(second).value().sentence, "It waits for the 't' job at [2, 0].");
    world.add(Workers{.where = at(0, 0), .does = {"t"}, .ticks_per_tile = 1});
    world.add(Jobs{.name = "late", .type = "t", .after = {first, "second"}}, 200);
    world.add(Jobs{.name = "doomed", .type = "t", .after = {never}}, 200);
    world.add(Cancel{never}, 50);
    world.run_to(100);
    EXPECT_GT(world.done_at("second"), 65);
    colony = Colony::load(colony.save()).value();
    world.run_to(300);
    EXPECT_GT(world.done_at("late"), 200);
    EXPECT_EQ(colony.explain("doomed").value()[0].sentence, "It was cancelled.");
}

TEST(Ids, InACycleOfAfterAreNamed) {
    Colony colony = make_colony(PlainMap::of({"."}));
    const JobId job = colony.add(Jobs{.type = "t", .after = {"a"}}).value();
    EXPECT_TRUE(fails_with(colony.add(Jobs{.name = "a", .type = "t", .after = {job}}),
                           "'a' after #1 after 'a'"));
    EXPECT_EQ(colony.add(Jobs{.name = "a", .type = "t"}).value()[0], 2U);
}

TEST(Ids, LeaveNothingBehindWhenUnnamedThingsAreGone) {
    CountingResource memory;
    Colony colony = make_colony(PlainMap::of({"........", "........"}),
                                {.memory = &memory, .events = all_events});
    const auto churn = [&](int rounds) {
        for (int i = 0; i < rounds; ++i) {
            const WorkerId worker = colony.add(Workers{.where = at(0, 0), .does = {"t"}}).value();
            const JobId job =
                colony.add(Jobs{.where = at(0, 0), .type = "t", .work = 0, .makes = {{"log", 1}}})
                    .value();
            colony
                .submit(Jobs{.where = {.count = 9}, .type = "u", .after = {job}},
                        {colony.now() + 1})
                .value();
            const StockpileId stockpile =
                colony.add(Stockpile{{.area = Rectangle{2, 0, 2, 2}}}).value();
            colony.tick();
            colony.tick();
            colony.apply(RemoveWorker{worker}).value();
            colony.apply(Cancel{.where = {.area = Rectangle{0, 0, 8, 2}}}).value();
            colony.apply(RemoveItems{at(0, 0), "log"}).value();
            colony.apply(RemoveStockpiles{.stockpile = stockpile}).value();
        }
        return std::pair(memory.bytes_in_use(), colony.save().size());
    };
    const auto [bytes, saved] = churn(1000);
    const auto [later_bytes, later_saved] = churn(4000);
    EXPECT_EQ(colony.totals().jobs_done, 5000);
    EXPECT_EQ(later_bytes, bytes);
    EXPECT_LT(later_saved, saved + 32);  // Counters take more digits.
}

TEST(Ids, ThatWereManyAtOnceLeaveNothingInASaveOrAHash) {
    Colony colony =
        make_colony(PlainMap::of(std::vector<std::string_view>(20, "....................")));
    const auto burst = [&](std::int64_t count) {
        colony.add(Jobs{.where = {.count = count}, .type = "t"}).value();
        colony.add(Items{.where = {.count = count}, .kind = "log"}).value();
        colony.apply(Cancel{.where = {.area = Rectangle{0, 0, 20, 20}}}).value();
        colony.apply(RemoveItems{.kind = "log", .quantity = count}).value();
        return colony.save().size();
    };
    const std::size_t small = burst(1);
    EXPECT_LT(burst(20'000), small + 32);
    Colony loaded = Colony::load(colony.save()).value();
    for (Colony* each : {&colony, &loaded})
        each->add(Jobs{.where = {.count = 9}, .type = "t"}).value();
    EXPECT_EQ(loaded.hash(), colony.hash());
}

TEST(Ids, OfCancelledJobsAreNotKeptByWhatTheyWaitedForOrByAgeing) {
    CountingResource memory;
    Colony colony = make_colony(PlainMap::of({"."}), {.ageing = 99'999, .memory = &memory});
    const JobId first = colony.add(Jobs{.type = "t"}).value();
    const JobId second = colony.add(Jobs{.type = "t", .after = {first}}).value();
    const auto churn = [&] {
        for (int i = 0; i < 3000; ++i) {
            const JobId job = colony.add(Jobs{.type = "t", .after = {first}}).value();
            colony.submit(Cancel{job}).value();
            colony.tick();
        }
        return memory.bytes_in_use();
    };
    const auto bytes = churn();
    EXPECT_EQ(churn(), bytes);
    EXPECT_TRUE(succeeds(colony.audit()));
    colony.apply(Cancel{first}).value();
    EXPECT_TRUE(fails_with(colony.job(second), "is over"));
}

TEST(Ids, ThatAreGoneEndARepeatingCommand) {
    Colony colony = make_colony(PlainMap::of({"."}));
    const WorkerId worker = colony.add(Workers{}).value();
    const JobId job = colony.add(Jobs{.type = "t"}).value();
    colony.submit(Interrupt{worker}, {.every = 1}).value();
    colony.submit(Jobs{.type = "t", .after = {job}}, {.every = 1}).value();
    colony.submit(Interrupt{WorkerId{2}}, {.every = 1}).value();  // It may yet come.
    colony.submit(RemoveWorker{worker}).value();
    colony.submit(Cancel{job}).value();
    for (const std::size_t runs : {7U, 3U, 1U, 1U}) {
        colony.tick();
        EXPECT_EQ(colony.results().size(), runs);
    }
}

TEST(Ids, OfABillThatHasFinishedOnceHoldNothingUpWhenItIsCancelled) {
    Colony colony = make_colony(PlainMap::of({"."}));
    colony.add(Workers{.does = {"t"}}).value();
    const JobId bill =
        colony.add(Jobs{.type = "t", .work = 1, .makes = {{"log"}}, .keep = 1}).value();
    while (colony.totals().jobs_done == 0) colony.tick();
    colony.submit(Jobs{.type = "u", .after = {bill}}, {colony.now() + 1}).value();
    colony.apply(Cancel{bill}).value();
    colony.tick();
    colony.tick();
    EXPECT_EQ(colony.totals().jobs_open, 1);
}

TEST(Names, AreStillWrittenAsStringsAndVectors) {
    const std::vector<std::string> names{"a", "b"};
    Jobs jobs{.after = {"a", "b"}};
    EXPECT_EQ(jobs.after.names(), names);
    jobs.after = {names.begin(), names.end()};
    EXPECT_EQ(jobs.after.names(), names);
    jobs.after.push_back(JobId{1});
    jobs.after.clear();
    EXPECT_TRUE(jobs.after.empty());
    Force force{{"wall of stone", 4}, WorkerId{1}};
    force.worker.clear();
    EXPECT_EQ(force.job, "wall");
    EXPECT_TRUE(force.worker.empty());
}

TEST(Names, KeepTheirOutcomeUntilTheyAreUsedAgain) {
    TestColony world({"..."});
    Colony& colony = world.colony;
    const Workers ada{.where = at(0, 0), .name = "ada", .does = {"t"}};
    const Jobs dig{.where = at(0, 0), .name = "dig", .type = "t", .work = 5};
    colony.add(ada).value();
    colony.add(dig).value();
    const JobId waiting = colony.add(Jobs{.type = "t", .after = {"dig", "other"}}).value();
    EXPECT_TRUE(fails_with(colony.add(ada), "already taken"));
    EXPECT_TRUE(fails_with(colony.submit(dig), "already taken"));
    world.run_to(20);
    EXPECT_EQ(world.done_at("dig"), 5);

    world.add(RemoveWorker{"ada"});
    world.add(ada);
    world.add(ada);
    world.add(dig);
    colony.apply_commands();
    EXPECT_EQ(colony.warnings()[0].message,
              "it is skipped, because the name 'ada' is already taken");
    EXPECT_EQ(colony.worker("ada").value().id, 2U);
    EXPECT_EQ(world.done_at("dig"), -1);
    EXPECT_EQ(colony.job(waiting).value().sentence, "It waits for job 'other'.");
    const JobId next = colony.add(Jobs{.type = "u", .after = {"dig"}}).value();
    EXPECT_EQ(colony.job(next).value().sentence, "It waits for job 'dig'.");
    world.run_to(40);
    EXPECT_EQ(world.done_at("dig"), 25);
    EXPECT_EQ(colony.report().done.size(), 1U);
}

TEST(Commands, RunInTheOrderSubmitted) {
    TestColony world({"..#"});
    const Jobs mine{.where = at(2, 0), .type = "mine", .becomes = nav::ground};
    world.add(mine);
    world.run_to(1);
    world.add(Cancel{.where = at(2, 0)});
    world.add(mine);
    world.run_to(2);
    EXPECT_EQ(world.colony.tile({2, 0}).value().jobs, std::vector{JobId{2}});
}

TEST(Commands, ReportTheResultOfEachRun) {
    Colony colony = make_colony(PlainMap::of({"#.."}), {.limits = {.workers = 3}});
    const std::uint64_t number =
        colony.submit(Workers{.where = {Position{}, {}, {}, 2}}, {1, 1}).value();
    colony.tick();
    EXPECT_TRUE(fails_with(colony.result(number), "has not run"));
    colony.tick();
    EXPECT_EQ(numbers_of(colony.result(number).value().workers), (Numbers{1, 2}));
    colony.tick();
    ASSERT_EQ(colony.results().size(), 1U);
    EXPECT_EQ(numbers_of(colony.results()[0].workers), Numbers{3});
    EXPECT_EQ(
        colony.results()[0].warnings,
        (std::vector<std::string>{
            "[0, 0] is a wall, so [1, 0] is used instead",
            "the colony has 3 workers, so the rest are skipped; raise limits.workers for more"}));
    EXPECT_TRUE(colony.warnings().empty());
    EXPECT_TRUE(fails_with(colony.add(Workers{}), "raise limits.workers"));
    EXPECT_TRUE(fails_with(colony.submit(Workers{}, {.tick = 9, .at_once = true}), "at once"));
}

TEST(Commands, ClipAnAreaThatHangsOverTheEdge) {
    Colony colony = make_colony(PlainMap::of({"...", "..."}));
    const Placement over{.area = Rectangle{-5, 1, 7, INT32_MAX}};
    const StockpileId stockpile = colony.add(Stockpile{over}).value();
    EXPECT_EQ(colony.stockpile(stockpile).value().tiles, (std::vector<Position>{{0, 1}, {1, 1}}));
    colony.add(Jobs{.where = {.area = over.area, .count = 30}, .type = "t"}).value();
    EXPECT_EQ(colony.jobs_in(Box{{0, 1}, {1, 1}}).size(), 30U);
    colony.apply(Zone{"z", {*over.area}}).value();
    colony.apply(Cancel{.where = over}).value();
    colony.apply(RemoveStockpiles{over}).value();
    EXPECT_EQ(colony.totals().jobs_open, 0);
    EXPECT_FALSE(colony.stockpile(stockpile));
}

TEST(Commands, ThatCoverAnAreaWithNoLevelMeanLevelZero) {
    Colony colony = make_colony(PlainMap::of({".", "."}, 2));
    for (const int level : {0, 1}) {
        colony.add(Jobs{.where = at(0, 0, level), .type = "t"}).value();
        colony.add(Items{at(0, 0, level), "log"}).value();
        colony.add(Stockpile{at(0, 0, level)}).value();
    }
    const auto clear = [&](const Placement& where) {
        colony.apply(Cancel{.where = where}).value();
        colony.apply(Forbid{where}).value();
        colony.apply(RemoveStockpiles{where}).value();
        const TileView upstairs = colony.tile({0, 0, 1}).value();
        return std::tuple(colony.totals().jobs_open, colony.stock("log").value().forbidden,
                          upstairs.stockpile.value);
    };
    EXPECT_EQ(clear({.area = Rectangle{0, 0, 1, 1}}), std::tuple(1, 1, 2U));
    EXPECT_EQ(clear({.area = Rectangle{0, 0, 1, 1}, .level = all_levels}), std::tuple(0, 2, 0U));
}

}  // namespace
}  // namespace throng::colony
