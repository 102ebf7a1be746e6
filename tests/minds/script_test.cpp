// Blocks and coroutines.
#include "throng/minds/script.hpp"

#include "stage.hpp"
#include "support/counting_resource.hpp"
#include "throng/minds/action.hpp"

namespace throng::minds {
namespace {

std::shared_ptr<Script> script_of(const decltype(Block::what)& start) {
    return Script::create("script", {"start",
                                     {{"start", start},
                                      {"yes", Block::Call{"say", {true}}},
                                      {"no", Block::Call{"ask", {false}}},
                                      {"early", Block::Call{"now", {}, {}, 5}},
                                      {"refuse", Block::Call{"refuse"}},
                                      {"rest", Block::Wait{3}},
                                      {"yes, rest", Block::Sequence{{"yes", "rest"}}},
                                      {"if no", Block::Branch{"no", "refuse", "yes, rest"}},
                                      {"thrice", Block::Loop{"if no", 3}}}})
        .value();
}

std::string outcome_of(const Program& program) {
    Stage stage;
    stage.runner.start(0, program).value();
    stage.run(30);
    return stage.said[0];
}

TEST(Script, EachBlockDoesWhatItsNameSays) {
    const std::vector<std::pair<decltype(Block::what), std::string>> cases{
        {Block::Sequence{}, "succeeded"},
        {Block::Sequence{{"yes", "no", "yes"}}, "true false failed"},
        {Block::Branch{"yes", "no", "refuse"}, "true false failed"},
        {Block::Branch{"no", "refuse", "yes"}, "false true succeeded"},
        {Block::Branch{"no", "refuse"}, "false succeeded"},
        {Block::Loop{"yes", 2}, "true true succeeded"},
        {Block::Loop{"no"}, "false failed"},
        {Block::Loop{"yes, rest", 0, "early"}, "true true succeeded"},
        {Block::Call{"say", {4, "a"}, 4, 4}, "4 a succeeded"},
        {Block::Call{"say", {4}, 5}, "4 failed"},
        {Block::Call{"sya"},
         "faulted: script, block 'start': there is no function 'sya'; did you mean 'say'?\n  in "
         "the block 'start'"},
        {Block::Sequence{{"refuse"}},
         "faulted: script, block 'refuse': refuse: no\n  in the block 'refuse'\n  in the block "
         "'start'"},
    };
    for (const auto& [start, expected] : cases) EXPECT_EQ(outcome_of(*script_of(start)), expected);
}

TEST(Script, RefusesAGraphThatMakesNoSense) {
    const auto create = [](const std::vector<Block>& blocks) {
        return Script::create("s", {"a", blocks});
    };
    EXPECT_TRUE(fails_with(create({}), "s: there is no block named 'a'"));
    EXPECT_TRUE(fails_with(create({{"a", Block::Wait{}}, {"a", Block::Wait{}}}),
                           "two blocks are named 'a'"));
    EXPECT_TRUE(fails_with(create({{"a", Block::Wait{0}}}), "in the block 'a', 'ticks' is 0"));
    EXPECT_TRUE(fails_with(create({{"a", Block::Loop{}}}), "'body' needs the name of a block"));
    EXPECT_TRUE(fails_with(create({{"a", Block::Loop{"b"}}, {"b", Block::Branch{"a"}}}),
                           "from 'a' to 'b' to 'a'"));
    std::vector<Block> chain{{"a", Block::Wait{}}};
    while (chain.size() <= 256)
        chain.push_back({std::to_string(chain.size()), Block::Loop{chain.back().name}});
    EXPECT_TRUE(fails_with(create(chain), "at most 256 deep"));
}

TEST(Script, ALoopWithoutEndKeepsAShortJournal) {
    const auto script = script_of(Block::Loop{"if no"});
    Stage stage({.journal = 100});
    stage.runner.start(0, *script).value();
    stage.run(2000);
    EXPECT_EQ(stage.said[0].size(), 500 * std::string("false true ").size());
    EXPECT_LT(stage.runner.save().size(), 100U);
}

Action count_to(Self& self, int last) {
    for (int i = 1; i <= last; ++i) {
        co_await self.spend(pick(self.random(), 1, 9));
        co_await self.call(i % 2 == 0 ? "ask" : "say", (co_await self.call("now")).number(),
                           "text");
    }
    co_return last > 2;
}

Action count_twice(Self& self) {
    const bool is_many = co_await count_to(self, 2);
    if (is_many) co_return false;
    co_await self.wait(4);
    co_return co_await count_to(self, 5);
}

TEST(Script, GoesOnAlikeWhenLoadedAtAnyPoint) {
    for (const Work slice : {1, 3, 1000}) {
        expect_same_when_loaded(*script_of(Block::Loop{"thrice", 2}), slice, 120);
        expect_same_when_loaded(*make_program("count", count_twice), slice, 80);
    }
}

TEST(Action, AwaitsOthersAndReportsWhatGoesWrong) {
    EXPECT_EQ(outcome_of(*make_program("a", count_twice)),
              "0 text 0 text 5 text 5 text 6 text 6 text 7 text succeeded");
    const auto refused = [](Self& self) -> Action {
        co_return (co_await self.call("refuse")).succeeded();
    };
    EXPECT_EQ(outcome_of(*make_program("a", refused)), "faulted: a: refuse: no");
    const auto throws = [](Self& self) -> Action {
        co_await self.wait(1);
        throw std::runtime_error("oops");
    };
    EXPECT_EQ(outcome_of(*make_program(
                  "a", [&](Self& self) -> Action { co_return co_await throws(self); })),
              "faulted: a: oops");
}

TEST(Action, IsDestroyedWhereItWaitsAndUsesTheRunnersMemory) {
    const auto token = std::make_shared<int>();
    const auto program = make_program("a", [&](Self& self) -> Action {
        // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
        const std::shared_ptr<int> held = token;
        co_return co_await count_to(self, 99);
    });
    CountingResource memory;
    {
        Stage stage({}, nullptr, &memory);
        stage.runner.start(0, *program).value();
        stage.run(2);
        EXPECT_EQ(token.use_count(), 2);
        stage.runner.stop(0);
        EXPECT_EQ(token.use_count(), 1);
    }
    EXPECT_EQ(memory.bytes_in_use(), 0U);
}

}  // namespace
}  // namespace throng::minds
