// The ways in which a game changes who does what. full_scan_test.cpp has most of the plain cases.
#include "game.hpp"

namespace throng::jobs {
namespace {

using Choosing = BoardTest;

struct Ban final : Judge {
    [[nodiscard]] bool allows(const Candidate& /*candidate*/) const override {
        ++asked;
        return !is_on;
    }
    bool is_on = true;
    mutable int asked = 0;
};

TEST_F(Choosing, RanksNeedNotBeInOrderAndEqualOnesGoByDistance) {
    post(1, {.type = craft, .at = {9, 0}});
    post(2, {.type = dig, .at = {3, 0}});
    post(3, {.type = JobType{7}, .at = {1, 0}});
    hire(1, {.does = std::array{JobType{7}, craft, dig},
             .ranks = std::array<std::uint16_t, 3>{4, 2, 2}});
    EXPECT_EQ(step_jobs(), (Jobs{{1, 2}}));
}

TEST_F(Choosing, ALevelGainedWakesAWorkerAndOnlyALevelLostEndsItsJob) {
    const auto set_skill = [&](std::uint8_t level) {
        board.set_worker(WorkerId{1}, {.does = std::array{craft}, .skills = {&level, 1}}).value();
    };
    hire(1, 0);
    post(1, {.skill = 5});
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(explain(1).reason, Reason::no_skill);
    set_skill(5);
    EXPECT_EQ(step_jobs(), (Jobs{{1, 1}}));
    set_skill(6);
    EXPECT_EQ(revoked(), std::nullopt);
    set_skill(4);
    EXPECT_EQ(revoked(), WorkerId{1});
}

TEST_F(Choosing, AZoneThatShrinksEndsWhatNowLiesOutside) {
    board.set_zone(Zone{1}, std::array{Box{{0, 0}, {5, 0}}}).value();
    hire(1, {.at = {30, 0}, .zone = Zone{1}});
    put(1, 8, ore, 1);
    post(1, 2, {{ore}});
    post(2, 29);
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(explain(1).reason, Reason::missing_input);
    EXPECT_EQ(explain(2).reason, Reason::not_allowed);
    board.set_zone(Zone{1}, std::array{Box{{0, 0}, {5, 0}}, Box{{8, 0}, {8, 0}}}).value();
    EXPECT_EQ(step_jobs(), (Jobs{{1, 1}}));
    board.set_zone(Zone{1}, std::array{Box{{0, 0}, {5, 0}}}).value();
    EXPECT_EQ(revoked(), WorkerId{1});
    EXPECT_EQ(claimed(1), 0);
}

TEST_F(Choosing, AVetoedJobCostsNothingUntilItIsReconsidered) {
    Ban ban;
    board = Board({.judge = &ban});
    hire(1, 0);
    post(1, 3);
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(explain(1).reason, Reason::not_allowed);
    ban.is_on = false;
    ban.asked = 0;
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(ban.asked, 0);
    board.reconsider(JobId{1}).value();
    EXPECT_EQ(step_jobs(), (Jobs{{1, 1}}));
}

TEST_F(Choosing, OneJobOrItemForACrowdAsksTheJudgeAFewTimes) {
    Ban ban;
    ban.is_on = false;
    board = Board({.judge = &ban});
    for (int i = 0; i < 2000; ++i) {
        hire(static_cast<std::uint64_t>(i), i);
        post(static_cast<std::uint64_t>(i), i, {{ore}});
    }
    step();
    ban.asked = 0;
    put(1, 700, ore, 1);
    post(5000, 300);
    EXPECT_EQ(step().size(), 2U);
    EXPECT_LT(ban.asked, 200);
}

TEST_F(Choosing, AForcedJobBeatsEveryRuleButReachAndSupply) {
    board.set_zone(Zone{1}, std::array{Box{{0, 0}, {5, 0}}}).value();
    hire(1, {.does = std::array{dig}, .zone = Zone{1}, .range = 3});
    hire(2, {.at = {8, 0}, .skills = std::array<std::uint8_t, 1>{9}});
    post(1, {.type = dig, .at = {1, 0}});
    post(2, {.at = {20, 0}, .needs = std::array{Need{ore}}, .skill = 9});
    put(1, 9, ore, 1);
    EXPECT_EQ(step_jobs(), (Jobs{{1, 1}, {2, 2}}));

    board.force(JobId{2}, WorkerId{1}).value();
    EXPECT_EQ(revoked(), WorkerId{2});
    EXPECT_EQ(revoked(), WorkerId{1});
    set_fence(true);
    board.cancel(JobId{1}).value();
    for (const WorkerId id : {WorkerId{1}, WorkerId{2}}) board.request_work(id, {}).value();
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(to_string(board.explain(WorkerId{1}).value()),
              "It is idle because job 2 is out of its reach.");
    set_fence(false);
    EXPECT_EQ(step_jobs(), (Jobs{{1, 2}}));

    board.interrupt(WorkerId{1}).value();
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(to_string(explain(2)), "It is kept for worker 1.");
    board.remove_worker(WorkerId{1}).value();
    EXPECT_EQ(step_jobs(), (Jobs{{2, 2}}));
}

TEST_F(Choosing, TheWholeTripCountsTheWayToTheInputs) {
    post(1, -2, {{ore}});
    post(2, 31, {{ore}});
    for (int i = 0; i < 20; ++i) post(static_cast<std::uint64_t>(i) + 10, -3 - i, {{ore}});
    put(1, 30, ore, 1);
    board.set_preference(craft, {Prefer::shortest_trip}).value();
    hire(1, 0);
    EXPECT_EQ(step_jobs(), (Jobs{{1, 2}}));
}

TEST_F(Choosing, TheWholeTripTakesInputsOnTheWayAndHaulsWhatIsNearItsSite) {
    post(1, 10, {{ore}});
    put(1, 1, ore, 1);
    put(2, 12, ore, 1);
    put(3, -1, log, 1);
    put(4, 5, log, 1);
    board.set_site(SiteId{1}, {.at = {6, 0}, .accepts = std::array{log}}).value();
    for (const JobType type : {craft, JobType::haul}) {
        board.set_preference(type, {Prefer::shortest_trip}).value();
    }
    hire(1, 0);
    hire(2, 0, {JobType::haul});
    const auto assigned = step();
    EXPECT_EQ(assigned.at(1).stack, StackId{1});
    EXPECT_EQ(assigned.at(2).stack, StackId{4});
}

TEST_F(Choosing, ADeclinedJobGoesToAnotherWorkerAndThenBacksOffForLonger) {
    board = Board({.back_off = 4});
    const auto steps_until_work = [&](Step& first) {
        int steps = 1;
        for (auto assigned = step(); steps < 100; assigned = step(), ++steps) {
            if (assigned.empty()) continue;
            first = assigned.begin()->second;
            break;
        }
        return steps;
    };
    hire(1, 0);
    hire(2, 9);
    post(1, 1);
    Step first = step().at(1);
    post(2, -5);
    EXPECT_TRUE(board.decline(first.ticket));
    EXPECT_FALSE(board.decline(first.ticket));
    const std::optional<Step> next = board.claim(WorkerId{1}, {}).value();
    EXPECT_EQ(next.value_or(Step{}).job, JobId{2});
    finish(next.value_or(Step{}));
    board.request_work(WorkerId{1}, {}).value();
    EXPECT_EQ(explain(1).reason, Reason::backed_off);

    EXPECT_EQ(steps_until_work(first), 4);
    EXPECT_EQ(std::pair(first.worker, int{first.declined}), std::pair(WorkerId{2}, 1));
    board.decline(first.ticket);
    EXPECT_EQ(steps_until_work(first), 16);
    EXPECT_EQ(std::pair(first.worker, int{first.declined}), std::pair(WorkerId{1}, 2));
}

TEST_F(Choosing, AnInputThatCannotBeReachedIsNotTriedForEveryJob) {
    for (std::uint64_t id = 1; id < 5; ++id) post(id, 5, {{ore}});
    put(1, 5, ore, 9);
    put(2, 9, ore, 9);
    hire(1, 0);
    board.decline(step().at(1).ticket);
    EXPECT_EQ(board.claim(WorkerId{1}, {})->value_or(Step{}).stack, StackId{2});
}

TEST_F(Choosing, OnlyAMuchNearerWorkerTakesOverAndOnlyBeforeTheFirstStep) {
    board = Board({.takeover = 10});
    put(1, 40, ore, 2);
    post(1, 41, {{ore, 2}});
    hire(1, 0);
    const Step first = step().at(1);
    hire(2, 29);
    EXPECT_TRUE(step().empty());
    board.move_worker(WorkerId{1}, {22, 0}).value();
    hire(3, 31);
    EXPECT_TRUE(step().empty());

    post(2, 60);
    hire(4, 38);
    const auto assigned = step();
    EXPECT_EQ(assigned.at(4).job, JobId{1});
    EXPECT_EQ(revoked(), WorkerId{1});
    EXPECT_FALSE(board.report(first.ticket).accepted);
    EXPECT_EQ(board.explain(StackId{1})->at(0).worker, WorkerId{4});
    hire(5, 40);
    EXPECT_FALSE(step().contains(5));
}

TEST_F(Choosing, NonsenseIsRefusedWithItsCause) {
    post(1, 0);
    const std::array does{craft, dig};
    const std::array<std::uint8_t, 1> one{};
    EXPECT_TRUE(fails_with(board.set_worker({}, {.does = does, .skills = one}),
                           "'skills' has 1 entries, but 'does' has 2"));
    EXPECT_TRUE(fails_with(board.set_worker({}, {.zone = Zone{3}}), "zone 3 is not on the board"));
    EXPECT_TRUE(fails_with(board.set_zone(Zone{}, {}), "zone 0 is everywhere"));
    EXPECT_TRUE(fails_with(board.set_zone(Zone{1}, std::array{Box{{1, 0}, {}}}), "is empty"));
    EXPECT_TRUE(fails_with(board.set_preference(craft, {Prefer::shortest_trip, Position{}}),
                           "has no 'centre'"));
    EXPECT_TRUE(fails_with(board.force(JobId{1}, WorkerId{4}), "worker 4 is not on the board"));
    EXPECT_TRUE(fails_with(board.force(JobId{2}, std::nullopt), "job 2 is not on the board"));
    EXPECT_TRUE(
        fails_with(board.post(JobId{2}, {.min_workers = 3, .max_workers = 2}), "'max_workers'"));
    EXPECT_TRUE(fails_with(board.post(JobId{2}, {.min_workers = 0}), "'min_workers'"));
    const std::array logs{log};
    EXPECT_TRUE(fails_with(
        board.post(JobId{2}, {.needs = std::array{Need{ore, 1, logs, false}, Need{log}}}),
        "may not be mixed"));
    hire(1, 0);
    step();
    EXPECT_TRUE(fails_with(board.claim(WorkerId{1}, {}), "has an assignment"));
}

}  // namespace
}  // namespace throng::jobs
