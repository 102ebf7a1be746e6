#include "throng/minds/minds.hpp"

#include <map>

#include "random_tree.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::minds {
namespace {

/// A mind that thinks in every tick.
struct RestlessMind {
    NodeId action = NodeId::none;
    std::uint32_t step = 0;
    bool has_done_step = false;
    std::map<NodeId, Tick> rests{};

    bool end_step(const RandomTree& made, Ending ending) {
        if (action == NodeId::none) return false;
        const Node& node = made.bare_nodes[static_cast<std::size_t>(action)];
        has_done_step = ending == Ending::done && step + 1 < node.steps.size();
        if (has_done_step) return false;
        if (ending != Ending::dropped)
            rests[action] = made.now + (ending == Ending::done ? node.cooldown : node.retry);
        action = NodeId::none;
        return true;
    }

    void think(const RandomTree& made, Who who, std::vector<Change>& changes) {
        const NodeId best =
            made.choose_plainly(who, action, [&](NodeId id) { return rests[id] > made.now; })
                .action;
        if (best != action) {
            changes.push_back(
                {who, best, 0, action != NodeId::none ? std::optional(step) : std::nullopt});
            action = best;
            step = 0;
        } else if (has_done_step) {
            changes.push_back({who, best, ++step});
        }
        has_done_step = false;
    }
};

TEST(Minds, SleepersDoWhatMindsThatNeverSleepWould) {
    Scheduler scheduler({.threads = 3});
    std::size_t thoughts = 0;
    std::size_t chances = 0;
    for (std::uint64_t seed = 0; seed < 25; ++seed) {
        RandomTree made(seed);
        Random random(seed);
        const Tree tree = Tree::create(made.root).value();
        Minds minds({.executor = &scheduler});
        std::vector<RestlessMind> plain(seed == 0 ? 400 : 8);
        for (Who who = 0; who < plain.size(); ++who) minds.set(who, tree).value();
        for (; made.now < 200; ++made.now) {
            std::vector<Change> expected;
            for (Who who = 0; who < plain.size(); ++who) {
                if (chance(random, 5)) {
                    const auto ending = static_cast<Ending>(random.below(3));
                    ASSERT_EQ(minds.end_step(who, ending), plain[who].end_step(made, ending));
                }
                plain[who].think(made, who, expected);
            }
            const std::span<const Change> given = minds.step();
            std::vector<Change> changes(given.begin(), given.end());
            std::ranges::sort(changes, {}, &Change::who);
            ASSERT_TRUE(changes == expected) << "seed " << seed << ", tick " << made.now;
            thoughts += minds.thoughts();
            chances += plain.size();
        }
    }
    EXPECT_LT(thoughts, chances / 2);
}

TEST(Minds, ThoseBeyondTheBudgetThinkFirstInTheNextStep) {
    const Tree tree = Tree::create({.priority = 1, .steps = {{}}}).value();
    Minds minds({.thoughts = 2});
    for (Who who = 0; who < 5; ++who) minds.set(who, tree).value();
    minds.remove(3);
    std::string order;
    for (int tick = 0; tick < 4; ++tick, order += ' ') {
        for (const Change& change : minds.step()) {
            order += std::to_string(change.who);
            minds.end_step(change.who, Ending::done);
        }
    }
    EXPECT_EQ(order, "01 2 40 12 ");
    EXPECT_TRUE(fails_with(minds.set(max_minds, tree), "'who' is 67108864"));
}

TEST(Minds, AnActionThatTakesNoTimeGivesWayUntilAnotherIsOver) {
    const Tree tree = Tree::create({.children = {{.name = "come", .priority = 9, .steps = {{}}},
                                                 {.name = "work", .priority = 1, .steps = {{}}}}})
                          .value();
    Minds minds;
    minds.set(0, tree).value();
    const NodeId come = minds.step().front().action;
    minds.end_step(0, Ending::at_once);
    EXPECT_NE(minds.step().front().action, come);
    for (int tick = 0; tick < 200; ++tick) EXPECT_TRUE(minds.step().empty());

    minds.end_step(0, Ending::done);
    EXPECT_EQ(minds.step().front().action, come);
}

}  // namespace
}  // namespace throng::minds
