// Budgets, fairness, and saves.
#include <thread>

#include "stage.hpp"
#include "throng/minds/action.hpp"
#include "throng/minds/script.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::minds {
namespace {

using namespace std::chrono_literals;

Action spin(Self& self) {
    for (;;) {
        co_await self.call("say");
        co_await self.call("say", 1);
        co_await self.spend(96);
    }
}

std::size_t spread_of(const Stage& stage, std::size_t minds) {
    const auto [least, most] =
        std::ranges::minmax(std::span(stage.said).first(minds), {}, &std::string::size);
    return most.size() - least.size();
}

TEST(Runner, SpendsItsBudgetAndSharesItFairly) {
    const auto program = make_program("spin", spin);
    Stage stage({.budget = {5050}, .slice = 100});
    for (Who who = 0; who < 200; ++who) stage.runner.start(who, *program).value();
    for (int run = 0; run < 40; ++run) {
        stage.run();
        EXPECT_GE(stage.runner.usage().work, 5050);
        EXPECT_LT(stage.runner.usage().work, 5050 + 96);
        EXPECT_EQ(stage.runner.usage().left_over, 200U);
        EXPECT_LE(spread_of(stage, 200), 2U);
    }
    EXPECT_GE(stage.said[199].size(), 2 * 10U);
    stage.runner.set_budget({0});
    stage.run();
    EXPECT_EQ(stage.runner.usage().turns, 0U);
}

TEST(Runner, ABudgetOfTimeStarvesNobody) {
    const auto slow = make_program("slow", [](Self& self) -> Action {
        for (;;) {
            const auto end = std::chrono::steady_clock::now() + 300us;  // MinGW sleeps whole ms.
            while (std::chrono::steady_clock::now() < end) std::this_thread::yield();
            co_await self.call("say", 1);
        }
    });
    Stage stage({.budget = {.time = 200us}, .slice = 1, .overrun = {.time = 200us}});
    for (Who who = 0; who < 70; ++who) stage.runner.start(who, *slow).value();
    for (std::size_t turns = 0; turns < 210; turns += stage.runner.usage().turns) {
        stage.run();
        ASSERT_LE(stage.runner.usage().turns, 1U);
        ASSERT_GE(stage.runner.overruns().size(), stage.runner.usage().turns);
        ASSERT_LE(spread_of(stage, 70), 2U);
    }
}

TEST(Runner, NamesTheBlockThatOverruns) {
    const auto script = Script::create("plan", {"all",
                                                {{"all", Block::Sequence{{"glance", "survey"}}},
                                                 {"glance", Block::Call{"cost", {500}}},
                                                 {"survey", Block::Call{"cost", {501}}}}})
                            .value();
    Stage stage({.overrun = {500}});
    stage.runner.start(3, *script).value();
    stage.run();
    ASSERT_EQ(stage.runner.overruns().size(), 1U);
    const auto& [who, program, piece, cost] = stage.runner.overruns().front();
    EXPECT_EQ(std::tie(who, program, piece, cost.work), std::tuple(3U, "plan", "survey", 501));
    EXPECT_EQ(stage.said[3], "succeeded");
}

TEST(Runner, EndsWhatNeverWaitsAndWhatNeverEnds) {
    const auto endless = make_program("spin", spin);
    const auto eternal = make_program("nap", [](Self& self) -> Action {
        for (;;) co_await self.wait(1);
    });
    Stage stage({.patience = 2000, .journal = 100});
    stage.runner.start(0, *endless).value();
    stage.runner.start(1, *eternal).value();
    stage.run(102);
    EXPECT_TRUE(has_part(stage.said[0], "faulted: spin: it seems to be in an endless loop"));
    EXPECT_TRUE(has_part(stage.said[1], "expired: nap: it has run for too long to be saved"));
}

TEST(Runner, EndsACrowdOfEndlessLoopsTogetherAndSparesAScriptThatWaits) {
    const auto endless = make_program("spin", spin);
    const auto patient = make_program("nap", [](Self& self) -> Action {
        for (int i = 0; i < 3; ++i) co_await self.wait(1);
        co_return true;
    });
    // Alone, each would run out of patience only after 2,000 runs.
    Stage stage({.budget = {10'000}, .slice = 100, .patience = 100'000});
    for (Who who = 0; who < 200; ++who) stage.runner.start(who, *endless).value();
    stage.runner.start(200, *patient).value();
    stage.run(200);
    for (Who who = 0; who < 200; ++who) EXPECT_TRUE(has_part(stage.said[who], "endless loop"));
    EXPECT_EQ(stage.said[200], "succeeded");
}

Action dither(Self& self) {
    while (!chance(self.random(), 2)) {
        co_await self.spend(pick(self.random(), 1, 300));
        if (chance(self.random(), 10)) co_await self.wait(pick(self.random(), 1, 5));
        co_await self.call(chance(self.random(), 20) ? "ask" : "say",
                           (co_await self.call("now")).number());
    }
    co_return true;
}

TEST(Runner, GivesTheSameOutcomesOnAnyNumberOfThreads) {
    const auto program = make_program("dither", dither);
    const auto history = [&](Executor* executor) {
        Random random(1);
        Stage stage({.budget = {60'000}, .slice = 200}, executor);
        for (int run = 0; run < 60; ++run) {
            for (int i = 0; i < 30; ++i)
                stage.runner.start(random.below(255), *program, run).value();
            stage.runner.stop(random.below(255));
            stage.run();
            stage.said[255] += std::to_string(stage.runner.hash());
        }
        return stage.said;
    };
    const std::vector<std::string> serial = history(nullptr);
    for (const unsigned threads : {2U, 5U}) {
        Scheduler scheduler({.threads = threads});
        EXPECT_TRUE(history(&scheduler) == serial);
    }
}

TEST(Runner, LoadsOnlyWhatFollowsItsJournal) {
    int outside = 0;
    const auto cheat = [&](Self& self) -> Action {
        for (;;) co_await self.call("ask", outside++);
    };
    const auto first = make_program("cheat", cheat);
    const auto second = make_program("cheat", cheat, 2);
    for (const auto& [program, message] :
         {std::pair{first.get(), "faulted: cheat: it took another course"},
          {second.get(), "expired: cheat: it has changed since it was saved"}}) {
        Stage stage;
        stage.runner.start(0, *first).value();
        stage.run(3);
        const Program* found = program;
        ASSERT_TRUE(succeeds(
            stage.runner.load(stage.runner.save(), [&](Who, std::string_view) { return found; })));
        stage.run();
        EXPECT_TRUE(has_part(stage.said[0], message));
    }
}

TEST(Runner, RefusesADamagedSaveAndKeepsItsScripts) {
    const auto program = make_program("dither", dither);
    const auto find = [&](Who, std::string_view name) {
        return name == "dither" ? program.get() : nullptr;
    };
    Stage stage;
    for (Who who = 0; who < 4; ++who) stage.runner.start(who, *program).value();
    stage.run(2);
    const std::string saved = stage.runner.save();
    for (std::size_t size = 0; size < saved.size(); ++size) {
        ASSERT_FALSE(stage.runner.load(saved.substr(0, size), find));
        ASSERT_EQ(stage.runner.save(), saved);
    }
    EXPECT_TRUE(fails_with(stage.runner.load("\x06runner\x02 checksum", find), "a later release"));
    EXPECT_TRUE(
        fails_with(Runner::create({.functions = {{"a"}, {"a"}}}), "two functions are named 'a'"));
}

}  // namespace
}  // namespace throng::minds
