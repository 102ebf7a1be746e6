// Who waits for what, and who is woken.
#include "game.hpp"

namespace throng::jobs {
namespace {

using Waiting = BoardTest;

TEST_F(Waiting, AJobMovesFromOneMissingInputToTheNextAndBack) {
    post(1, 5, {{ore, 1}, {log, 2}});
    hire(1, 0);
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(explain(1).missing, ore);

    put(1, 1, ore, 1);
    put(2, 2, log, 1);
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(explain(1).missing, log);
    EXPECT_EQ(claimed(1), 0);

    put(2, 2, log, 2);
    const Step first = step().at(1);
    EXPECT_EQ(claimed(1) + claimed(2), 3);

    board.remove_stack(StackId{1}).value();
    EXPECT_EQ(revoked(), WorkerId{1});
    EXPECT_FALSE(board.report(first.ticket).accepted);
    EXPECT_EQ(claimed(2), 0);
    hire(1, 0);
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(explain(1).missing, ore);

    put(3, 9, ore, 1);
    EXPECT_EQ(step().at(1).job, JobId{1});
}

struct CountingAreas final : Areas {
    [[nodiscard]] Area area_at(Position /*at*/, Mover /*mover*/) const override {
        ++questions;
        return Area{1};
    }
    mutable int questions = 0;
};

// Every search and every listing asks for an area, so the questions count the board's work.
TEST(WaitingCost, FollowsWhatChangesAndNotWhatWaits) {
    CountingAreas areas;
    Board board({.areas = &areas});
    for (int i = 0; i < 5000; ++i) {
        const auto id = static_cast<std::uint64_t>(i);
        board.set_worker(WorkerId{id}, {.does = std::array{craft}}).value();
        board.request_work(WorkerId{id}, {i % 70 * 3, i / 70 * 3}).value();
        board
            .post(
                JobId{id},
                {.type = craft, .at = {i % 70 * 3 + 1, i / 70 * 3}, .needs = std::array{Need{ore}}})
            .value();
    }
    EXPECT_TRUE(board.step().empty());

    areas.questions = 0;
    EXPECT_TRUE(board.step().empty());
    EXPECT_EQ(areas.questions, 0);

    board.set_stack(StackId{0}, {.at = {99, 99}, .kind = ore}).value();
    EXPECT_EQ(board.step().size(), 1U);
    board.post(JobId{5000}, {.type = craft, .at = {30, 31}}).value();
    ASSERT_EQ(board.step().size(), 1U);
    EXPECT_EQ(board.explain(JobId{5000})->worker, WorkerId{710});
    EXPECT_LT(areas.questions, 20);
}

TEST(WaitingCost, ACrowdOnOneTileSearchesABoundedNumberOfTimesEach) {
    constexpr int crowd = 5000;
    CountingAreas areas;
    Board board({.areas = &areas});
    for (int i = 0; i < crowd; ++i) {
        const auto id = static_cast<std::uint64_t>(i);
        board.set_worker(WorkerId{id}, {.does = std::array{craft}}).value();
        board.request_work(WorkerId{id}, {}).value();
        board.post(JobId{id}, {.type = craft, .at = {i, 0}}).value();
    }
    areas.questions = 0;
    EXPECT_EQ(std::ssize(board.step()), crowd);
    EXPECT_LT(areas.questions, 15 * crowd);
}

TEST_F(Waiting, ASleeperThatIsNearerBeatsAWorkerThatJustAsked) {
    hire(1, 6);
    hire(2, 9);
    step();
    post(1, 5);
    post(2, 8);
    hire(3, 0);
    const auto assigned = step();
    EXPECT_EQ(assigned.at(1).job, JobId{1});
    EXPECT_EQ(assigned.at(2).job, JobId{2});
    EXPECT_FALSE(assigned.contains(3));
}

TEST_F(Waiting, AWorkerThatLosesOneTypeIsStillNearestForItsNext) {
    hire(1, 0, {dig});
    hire(2, 12, {craft});
    hire(3, 4, {craft, dig});
    post(1, 19);
    board.post(JobId{2}, {.type = dig, .at = {4, 0}, .priority = 1}).value();
    const auto assigned = step();
    EXPECT_EQ(assigned.at(2).job, JobId{1});
    EXPECT_EQ(assigned.at(3).job, JobId{2});
}

TEST_F(Waiting, AScarceInputGoesToTheHigherPriority) {
    hire(1, 0, {craft});
    hire(2, 9, {dig});
    post(1, 0, {{ore}});
    board.post(JobId{2}, {.type = dig, .priority = 1, .needs = std::array{Need{ore}}}).value();
    step();
    put(1, 0, ore, 1);
    const auto assigned = step();
    ASSERT_EQ(assigned.size(), 1U);
    EXPECT_EQ(assigned.at(2).job, JobId{2});
}

TEST_F(Waiting, WorkBehindAWallWaitsForTheWayOrForAFlier) {
    set_fence(true);
    post(1, 15);
    post(2, 16);
    hire(1, 0);
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(explain(1).reason, Reason::unreachable);

    board.set_worker(WorkerId{2}, {.does = std::array{craft}, .mover = Mover{1}}).value();
    board.request_work(WorkerId{2}, {}).value();
    EXPECT_EQ(step().at(2).job, JobId{1});
    set_fence(false);
    EXPECT_EQ(step().at(1).job, JobId{2});
}

TEST_F(Waiting, AJobInAWallIsOfferedOnTheSideThatCanSupplyIt) {
    set_fence(true);
    post(1, 10, {{ore}});
    put(1, 20, ore, 1);
    hire(1, 9);
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(explain(1).reason, Reason::missing_input);
    hire(2, 30);
    EXPECT_EQ(step().at(2).job, JobId{1});
}

TEST_F(Waiting, AHeldJobIsTakenBackAndOfferedAgainOnRelease) {
    post(1, 0);
    EXPECT_EQ(explain(1).reason, Reason::no_worker);
    hire(1, 0);
    EXPECT_EQ(explain(1).reason, Reason::queued);
    step();
    board.hold(JobId{1}, true).value();
    EXPECT_EQ(revoked(), WorkerId{1});
    hire(1, 0);
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(explain(1).reason, Reason::held);
    board.hold(JobId{1}, false).value();
    EXPECT_EQ(step().size(), 1U);
}

TEST_F(Waiting, FollowersWaitForLeadersPostedLaterAndAreCancelledWithThem) {
    board.post(JobId{3}, {.type = craft, .after = std::array{JobId{2}}}).value();
    board.post(JobId{2}, {.type = craft, .after = std::array{JobId{1}}}).value();
    board.post(JobId{4}, {.type = craft, .after = std::array{JobId{2}, JobId{3}}}).value();
    hire(1, 0);
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(explain(2).reason, Reason::after);
    post(1, 9);
    finish(step().at(1));
    hire(1, 0);
    EXPECT_EQ(step().at(1).job, JobId{2});

    const auto cancelled = board.cancel(JobId{2}).value();
    EXPECT_TRUE(std::ranges::is_permutation(cancelled, std::array{JobId{2}, JobId{3}, JobId{4}}));
}

class Bills : public BoardTest {
public:
    void bill(std::uint64_t id, Kind product, Units keep, const std::vector<Need>& needs = {}) {
        board
            .post(JobId{id},
                  {.type = dig, .needs = needs, .makes = std::array{Amount{product}}, .keep = keep})
            .value();
    }
};

TEST_F(Bills, CountWhatIsBeingMade) {
    for (std::uint64_t id = 1; id <= 3; ++id) {
        bill(id, bar, 2);
        hire(id, 0, {dig});
    }
    EXPECT_EQ(step().size(), 2U);
}

TEST_F(Bills, PassAShortageUpAChainAndRestWhenItEnds) {
    bill(1, ore, 0);
    bill(2, bar, 0, {{ore}});
    hire(1, 0, {dig});
    EXPECT_TRUE(step().empty());

    post(9, 0, {{bar}});
    for (const Kind product : {ore, bar}) {
        const Step first = step().at(1);
        EXPECT_EQ(first.job, JobId{product == ore ? 1U : 2U});
        finish(first);
        put(static_cast<std::uint64_t>(product), 0, product, 1);
        hire(1, 0, {dig});
    }
    EXPECT_TRUE(step().empty());
}

TEST_F(Bills, ForSubstitutesDoNotBothAnswerOneShortage) {
    bill(1, ore, 0);
    bill(2, log, 0);
    const std::array logs{log};
    post(9, 0, {{ore, 1, logs}});
    hire(1, 0, {dig});
    hire(2, 0, {dig});
    EXPECT_EQ(step().size(), 1U);
}

TEST_F(Bills, DoNotMakeASubstituteThatWouldNotHelp) {
    bill(1, log, 0);
    const std::array logs{log};
    post(9, 0, {{ore, 3, logs}, {ore, 2}});
    put(1, 0, log, 3);
    hire(1, 0, {dig});
    EXPECT_TRUE(step().empty());
    put(1, 0, log, 2);
    EXPECT_EQ(step().size(), 1U);
}

TEST_F(Bills, AnswerEveryShortageOfAJobAtOnce) {
    bill(1, ore, 0);
    bill(2, log, 0);
    post(9, 0, {{bar}, {ore}, {log}});
    hire(1, 0, {dig});
    hire(2, 0, {dig});
    EXPECT_EQ(step().size(), 2U);
}

TEST_F(Bills, ThatNeedEachOthersProductsWantNothingByThemselves) {
    bill(1, ore, 0, {{log}});
    bill(2, log, 0, {{bar}});
    bill(3, bar, 0, {{ore}});
    hire(1, 0, {dig});
    post(9, 0, {{ore}});
    EXPECT_TRUE(step().empty());
    board.cancel(JobId{9}).value();
    bill(4, ore, 0);
    EXPECT_TRUE(step().empty());
}

}  // namespace
}  // namespace throng::jobs
