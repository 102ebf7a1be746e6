// What a colony says of itself, and what a game's judge says to it.
#include "world.hpp"

namespace throng::colony {
namespace {

std::string sentences(const Result<std::vector<Explanation>>& all) {
    std::string text;
    for (const Explanation& said : all.value())
        text.append(said.subject).append(": ").append(said.sentence).append("\n");
    return text;
}

TEST(ColonyExplain, GivesAWorkersWayAndClaimsAndEachJobsReason) {
    TestColony test({"........"}, {.kinds = {{"coal"}}});
    test.add(Workers{at(0, 0), "ada", {"smith"}});
    test.add(Items{at(3, 0), "bar", 3});
    test.add(Jobs{.where = at(5, 0), .type = "smith", .needs = {{"bar", 2}}});
    test.add(Jobs{.where = at(7, 0), .type = "smith", .needs = {{"coal", 1}}});
    test.run_to(5);
    const Explanation ada = test.colony.explain("ada")->front();
    EXPECT_EQ(ada.at, (Position{1, 0}));
    EXPECT_EQ(test.colony.snapshot().workers[0].arrives, 15);
    EXPECT_EQ(ada.path, (std::vector<Position>{{2, 0}, {3, 0}}));
    std::string claims;
    for (const auto& [action, at, kind, quantity] : ada.claims)
        claims += to_string(at) + kind + std::to_string(quantity);
    EXPECT_EQ(claims, "[3, 0]bar2[5, 0]0");
    const std::vector<JobReason> reasons = test.colony.job_reasons();
    ASSERT_EQ(reasons.size(), 2U);
    for (const auto& [at, reason] : reasons)
        EXPECT_EQ(reason, at.x == 5 ? jobs::Reason::taken : jobs::Reason::missing_input);
}

TEST(ColonyCancel, TakesANameOrTilesButNotBoth) {
    Colony colony = Colony::create({.map = {.size = {4, 4}}}).value();
    EXPECT_TRUE(fails_with(colony.submit(Cancel{}), "either the name or id of a 'job', or 'at'"));
    EXPECT_TRUE(fails_with(colony.submit(Cancel{"j", at(0, 0)}), "either"));
    EXPECT_TRUE(fails_with(colony.submit(Cancel{.where = at(4, 0)}), "off the map"));
    EXPECT_TRUE(fails_with(colony.submit(RemoveStockpiles{}), "give 'at' or an 'area'"));
    EXPECT_TRUE(fails_with(colony.submit(RemoveStockpiles{{.at = Position{}, .count = 2}}),
                           "all stockpiles there are meant"));
}

TEST(ColonyExplain, NamesWorkersJobsAndKindsAndChangesNothing) {
    TestColony test({"........"}, {.kinds = {{"bar"}, {"coal"}}});
    test.add(Workers{at(0, 0), "ada", {"smith"}});
    test.add(Workers{at(0, 0), "bo", {"cook"}});
    test.add(Items{at(5, 0), "bar", 3});
    test.add(Jobs{.where = at(5, 0), .name = "sword", .type = "smith", .needs = {{"bar", 2}}});
    test.add(Jobs{.where = at(7, 0), .type = "cook", .needs = {{"coal", 1}}});
    test.add(Jobs{.where = at(6, 0), .name = "polish", .type = "smith", .after = {"sword"}});
    const Colony& colony = test.colony;
    EXPECT_EQ(sentences(colony.explain("ada")), "worker 'ada': It has not joined.\n");
    test.run_to(5);
    const std::uint64_t before = colony.hash();

    EXPECT_EQ(sentences(colony.explain("bo")),
              "worker 'bo': It is idle because the 'cook' job at [7, 0] needs more of 'coal'.\n");
    EXPECT_EQ(sentences(colony.explain("polish")), "job 'polish': It waits for job 'sword'.\n");
    EXPECT_EQ(sentences(colony.explain(Position{5, 0})),
              "job 'sword': It is being done by worker 'ada'.\n"
              "3 'bar' at [5, 0]: A claim on 2 is held by worker 'ada', for job 'sword'.\n");
    const Explanation idle = colony.explain("bo")->front();
    EXPECT_EQ(idle.state, jobs::WorkerState::blocked);
    EXPECT_EQ(idle.reason, jobs::Reason::missing_input);
    EXPECT_EQ(idle.kind, "coal");
    EXPECT_TRUE(fails_with(colony.explain("sord"), "did you mean 'sword'?"));
    EXPECT_TRUE(fails_with(colony.explain(Position{9, 0}), "off the map"));
    EXPECT_EQ(colony.hash(), before);

    test.run_to(100);
    EXPECT_EQ(colony.explain("sword")->front().quantity, 25);
    test.run_to(200);
    EXPECT_EQ(sentences(colony.explain("sword")), "job 'sword': It is done.\n");
}

TEST(ColonyExplain, NamesACycle) {
    TestColony test({".."});
    test.add(Jobs{.where = at(0, 0), .name = "a", .type = "t", .after = {"b"}});
    test.add(Jobs{.where = at(0, 0), .name = "b", .type = "t", .after = {"c"}});
    test.add(Jobs{.where = at(0, 0), .name = "c", .type = "t", .after = {"a"}});
    test.run_to(1);
    EXPECT_EQ(
        test.warnings,
        "it is skipped, because 'after' goes in a cycle: 'c' after 'a' after 'b' after 'c'\n");
}

TEST(ColonyJudge, IsAskedByNameAndAgainOnRequest) {
    struct Curfew final : Judge {
        [[nodiscard]] bool allows(const Candidate& c) const override {
            return !is_night || c.job_name != "hunt";
        }
        [[nodiscard]] std::uint32_t penalty(const Candidate& c) const override {
            return c.worker_name == "ada" && c.type == "work" ? 50 : 0;
        }
        bool is_night = true;
    } curfew;
    TestColony test({"........"}, {.judge = &curfew});
    test.add(Workers{at(0, 0), "ada", {"work"}});
    test.add(Workers{at(7, 0), "bo", {"work"}});
    test.add(Jobs{.where = at(1, 0), .name = "hunt", .type = "work"});
    test.run_to(200);
    EXPECT_EQ(test.colony.explain("hunt")->front().reason, jobs::Reason::not_allowed);
    curfew.is_night = false;
    test.colony.reconsider();
    test.run_to(400);
    EXPECT_EQ(test.colony.report().done.at(0).worker, "bo");
}

}  // namespace
}  // namespace throng::colony
