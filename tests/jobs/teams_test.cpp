// Jobs for several workers, and their progress.
#include <functional>

#include "game.hpp"

namespace throng::jobs {
namespace {

using Teams = BoardTest;

TEST_F(Teams, PlacesOpenWhenTheLeaderHasEverythingAndCloseWhenItFinishes) {
    put(1, 1, ore, 1);
    post(1, {.at = {5, 0}, .needs = std::array{Need{ore}}, .max_workers = 3});
    for (std::uint64_t id = 1; id <= 4; ++id) hire(id, 5 - static_cast<int>(id));
    const auto first = step();
    ASSERT_EQ(first.size(), 1U);
    EXPECT_EQ(board.advance(first.at(1).ticket, 5), 0);
    const Step work = board.report(first.at(1).ticket).next.value_or(Step{});
    const auto helpers = step();
    ASSERT_EQ(helpers.size(), 2U);
    EXPECT_EQ(helpers.at(2).action, Action::assist);
    EXPECT_EQ(board.advance(helpers.at(2).ticket, 5), 5);
    EXPECT_EQ(board.advance(work.ticket, 2), 7);

    board.report(helpers.at(3).ticket);
    EXPECT_EQ(step().at(4).progress, 7);
    board.report(work.ticket);
    EXPECT_EQ(revoked(), WorkerId{2});
    EXPECT_EQ(revoked(), WorkerId{4});
}

TEST_F(Teams, ProgressOutlivesItsWorkerButNotARoundOfABill) {
    post(1, {.makes = std::array{Amount{bar}}, .keep = 5});
    hire(1, 0);
    const Step first = step().at(1);
    board.advance(first.ticket, 40);
    board.remove_worker(WorkerId{1}).value();
    EXPECT_EQ(board.advance(first.ticket, 1), std::nullopt);
    hire(2, 0);
    const Step second = step().at(2);
    EXPECT_EQ(second.progress, 40);
    finish(second);
    hire(2, 0);
    EXPECT_EQ(step().at(2).progress, 0);
}

TEST_F(Teams, TwoJobsDoNotEachHoldAWorkerThatTheOtherNeeds) {
    post(1, {.type = craft, .at = {0, 0}, .min_workers = 2});
    post(2, {.type = dig, .at = {9, 0}, .min_workers = 2});
    hire(1, 0, {craft, dig});
    hire(2, 9, {dig, craft});
    const Jobs jobs = step_jobs();
    ASSERT_EQ(jobs.size(), 2U);
    EXPECT_EQ(jobs.at(1), jobs.at(2));
}

TEST_F(Teams, EachTakesTheNearestOfThoseWhoSeekOrSleep) {
    hire(1, 2);
    step();
    post(1, {.at = {1, 0}, .min_workers = 3});
    post(2, {.at = {98, 0}, .min_workers = 2});
    hire(2, 0);
    hire(3, 6);
    hire(4, 95);
    hire(5, 97);
    EXPECT_EQ(step_jobs(), (Jobs{{1, 1}, {2, 1}, {3, 1}, {4, 2}, {5, 2}}));
}

TEST_F(Teams, AMusterWaitsForABusyWorkerAndThenOutranksItsOtherWork) {
    post(1, {.type = dig});
    post(2, {.type = dig, .at = {1, 0}});
    post(3, {.min_workers = 2});
    hire(1, 0, {dig, craft});
    hire(2, 0);
    const auto assigned = step();
    EXPECT_EQ(board.advance(assigned.at(2).ticket, 1), 0);
    EXPECT_FALSE(board.report(assigned.at(2).ticket).accepted);
    finish(assigned.at(1));
    board.request_work(WorkerId{1}, {}).value();
    EXPECT_EQ(step_jobs(), (Jobs{{1, 3}}));
    EXPECT_EQ(board.advance(assigned.at(2).ticket, 1), 1);
    board.interrupt(WorkerId{1}).value();
    EXPECT_EQ(revoked(), WorkerId{2});
}

TEST_F(Teams, NobodyWaitsForWorkersThatCannotCome) {
    set_fence(true);
    post(1, {.min_workers = 2});
    post(2, 5);
    hire(1, 0);
    hire(2, 20);
    const auto assigned = step();
    EXPECT_EQ(assigned.at(1).job, JobId{2});
    EXPECT_EQ(explain(1).reason, Reason::too_few);

    hire(3, 0);
    EXPECT_EQ(step_jobs(), (Jobs{{3, 1}}));
    board.remove_worker(WorkerId{1}).value();
    for (int i = 0; i < 30; ++i) step();
    EXPECT_EQ(revoked(), WorkerId{3});
    EXPECT_EQ(explain(1).reason, Reason::too_few);
}

TEST_F(Teams, AJobWithTooFewStartsSoonAfterWhateverBringsTheRest) {
    const std::array<std::function<void()>, 4> remedies{
        [&] { set_fence(false); },
        [&] { board.request_work(WorkerId{2}, {}).value(); },
        [&] { board.request_work(WorkerId{3}, {}).value(); },
        [&] { board.force(JobId{1}, WorkerId{4}).value(); },
    };
    for (const auto& remedy : remedies) {
        board = Board({.areas = &fence});
        set_fence(true);
        post(1, {.min_workers = 2});
        hire(1, 0);
        hire(2, 20);
        board.set_worker(WorkerId{3}, {.does = std::array{craft}}).value();  // It does not ask.
        hire(4, 0, {dig});
        for (int i = 0; i < 1000; ++i) ASSERT_TRUE(board.step().empty());
        remedy();
        std::map<std::uint64_t, Step> team;
        for (int i = 0; i < 30; ++i) team.merge(step());
        ASSERT_EQ(team.size(), 2U);
        EXPECT_EQ(team.begin()->second.declined, 0);
    }
}

}  // namespace
}  // namespace throng::jobs
