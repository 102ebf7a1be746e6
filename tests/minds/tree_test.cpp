#include "random_tree.hpp"

namespace throng::minds {
namespace {

TEST(Tree, ChoosesWhatAFullEvaluationWould) {
    int switches = 0;
    int pruned = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        const RandomTree made(seed);
        const Tree tree = Tree::create(made.root).value();
        for (Who who = 0; who < 40; ++who) {
            const NodeId running =
                who % 4 == 0 ? NodeId::none : made.actions[who % made.actions.size()];
            const Choice plain = made.choose_plainly(who, running, [](NodeId) { return false; });
            const Choice choice = tree.choose(who, running);
            ASSERT_EQ(std::pair(choice.action, choice.priority),
                      std::pair(plain.action, plain.priority))
                << seed << ", " << who;
            const std::vector<Verdict> verdicts = tree.explain(who, running);
            const auto chosen = std::ranges::find(verdicts, Verdict::Kind::chosen, &Verdict::kind);
            ASSERT_EQ(
                chosen != verdicts.end() ? static_cast<NodeId>(chosen - verdicts.begin()) : running,
                plain.action);
            switches += int{choice.action != running};
            pruned += static_cast<int>(
                std::ranges::count(verdicts, Verdict::Kind::pruned, &Verdict::kind));
        }
    }
    EXPECT_GT(switches, 5000);
    EXPECT_GT(pruned, 100'000);
}

TEST(Tree, AsksNothingOfWhatCannotWinAndSaysWhy) {
    std::string asked;
    const auto rating = [&](char name, Priority priority) {
        return [&asked, name, priority](Who) { return asked += name, priority; };
    };
    const auto step = [&](char name, bool is_ready) {
        return Step{{name}, 0, [&asked, name, is_ready](Who) { return asked += name, is_ready; }};
    };
    const Tree tree =
        Tree::create(
            {.name = "root",
             .children =
                 {{.name = "idle",
                   .priority = 30,
                   .rate = rating('i', 30),
                   .children =
                       {{.name = "hum", .priority = 99, .rate = rating('h', 9), .steps = {{}}}}},
                  {.name = "work",
                   .priority = 40,
                   .rate = rating('w', 25),
                   .hysteresis = 5,
                   .steps = {step('0', false)}},
                  {.name = "war",
                   .priority = 99,
                   .rate = rating('a', 0),
                   .children =
                       {{.name = "fight", .priority = 99, .rate = rating('f', 99), .steps = {{}}}}},
                  {.name = "eat",
                   .priority = 80,
                   .steps = {step('1', true), step('2', false), step('3', true)}},
                  {.name = "chat",
                   .priority = 50,
                   .rate = rating('c', 30),
                   .steps = {step('4', true)}}}})
            .value();
    constexpr NodeId work{3};
    EXPECT_EQ(tree.choose(0, work).action, work);
    EXPECT_EQ(asked, "w12ca");
    std::string told;
    for (const Verdict& verdict : tree.explain(0, work))
        told += verdict.name + " " + verdict.sentence + "\n";
    EXPECT_EQ(told,
              "root is looked into\n"
              "idle is pruned: its bound is 30, which cannot beat 30\n"
              "hum is pruned: its bound is 30, which cannot beat 30\n"
              "work runs at 25 + 5\n"
              "war does not apply\n"
              "fight is pruned: 'war' does not apply\n"
              "eat has 80, but the step '2' is not ready\n"
              "chat has 30, which does not beat 30\n");
}

TEST(Tree, RefusesWhatMakesNoSense) {
    const Node leaf{.name = "leaf", .priority = 1, .steps = {{}}};
    EXPECT_TRUE(fails_with(Tree::create({.name = "a"}),
                           "in the node 'a', it needs either steps or children"));
    EXPECT_TRUE(
        fails_with(Tree::create({.steps = {{}}, .children = {leaf}}), "both steps and children"));
    EXPECT_TRUE(fails_with(Tree::create({.steps = {{}}}), "'priority' is 0"));
    EXPECT_TRUE(
        fails_with(Tree::create({.priority = 3, .least = 4, .steps = {{}}}), "'least' is 4"));
    EXPECT_TRUE(
        fails_with(Tree::create({.priority = 3, .steps = std::vector<Step>(256)}), "255 steps"));
    Node deep = leaf;
    for (int i = 0; i < 40; ++i) deep = {.children = {deep}};
    EXPECT_TRUE(fails_with(Tree::create(deep), "40 deep"));
    const Node gate{.priority = 1, .rate = [](Who) { return 0; }, .children = {leaf}};
    EXPECT_EQ(Tree::create({.children = std::vector<Node>(1024, gate)})->choose(0).action,
              NodeId::none);
    EXPECT_TRUE(
        fails_with(Tree::create({.children = std::vector<Node>(1025, gate)}), "1024 branches"));
}

}  // namespace
}  // namespace throng::minds
