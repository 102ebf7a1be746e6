// Orders for the very job or stack, and jobs that move or change.
#include "game.hpp"

namespace throng::jobs {
namespace {

constexpr WorkerId ada{1};
constexpr WorkerId bob{2};

class Orders : public BoardTest {
public:
    template <class... Work>
    Step order(WorkerId worker, Work... work) {
        const std::optional<Step> first = board.claim(worker, {0, 0}, work...).value();
        EXPECT_TRUE(first.has_value());
        EXPECT_TRUE(succeeds(board.audit()));
        return first.value_or(Step{});
    }
    /// Whether an order fails, and leaves the board as it was.
    template <class... Work>
    bool is_refused(WorkerId worker, Work... work) {
        const std::uint64_t before = board.hash();
        return !board.claim(worker, {0, 0}, work...).value() && board.hash() == before;
    }
    Step current(const Step& step) {
        Step now;
        EXPECT_EQ(board.steps(step.ticket, {&now, 1}), 1U);
        return now;
    }
    void shelf(std::uint64_t id, int x, Units capacity, std::int32_t priority = 0) {
        board.set_site(SiteId{id}, {.at = {x, 0}, .capacity = capacity, .priority = priority})
            .value();
    }
};

TEST_F(Orders, ForcedJobsRunInTheOrderGivenAlsoAfterALoad) {
    hire(1, 0);
    for (const auto& [id, x] : {std::pair(4U, 9), {3U, 1}, {2U, 30}, {1U, 2}}) {
        post(id, x);
        board.force(JobId{id}, ada).value();
    }
    board.force(JobId{4}, ada).value();
    board = Board::load(board.save(), {.areas = &fence}).value();
    for (const std::uint64_t id : {4U, 3U, 2U, 1U}) {
        const Step first = step().at(1);
        EXPECT_EQ(first.job, JobId{id});
        finish(first);
        board.request_work(ada, first.at).value();
    }
}

TEST_F(Orders, AJobIsHadWhateverTheTradeAndTakesInputsFromAHaul) {
    hire(1, 0, {dig});
    hire(2, 5, {JobType::haul});
    put(1, 6, ore, 3);
    shelf(1, 40, 10);
    EXPECT_EQ(step().at(2).stack, StackId{1});
    post(1, 8, {{ore, 4}});
    EXPECT_TRUE(is_refused(ada, JobId{1}));
    post(2, 8, {{ore, 3}});
    const Step first = order(ada, JobId{2});
    EXPECT_EQ(first.quantity, 3);
    EXPECT_EQ(revoked(), bob);
    EXPECT_EQ(revoked(), std::nullopt);
    EXPECT_TRUE(board.is_forced(ada));
    EXPECT_FALSE(board.put_off(first.ticket, 5));
    EXPECT_TRUE(is_refused(bob, JobId{2}));
    EXPECT_EQ(finish(first).size(), 2U);
    EXPECT_FALSE(board.is_forced(ada));
}

TEST_F(Orders, AJobThatCannotBeHadIsRefused) {
    hire(1, 0);
    hire(2, 0);
    post(1, 20);
    post(2, 2);
    post(3, {.at = {3, 0}, .after = std::array{JobId{2}}});
    post(4, {.at = {4, 0}, .excluded = ada});
    post(5, 5);
    post(6, {.at = {4, 0}, .station = StackId{9}});
    set_fence(true);
    board.hold(JobId{2}, true).value();
    board.force(JobId{5}, bob).value();
    for (std::uint64_t id = 1; id <= 6; ++id) EXPECT_TRUE(is_refused(ada, JobId{id})) << id;
    EXPECT_EQ(board.claim(ada, {}, JobId{7}).error().field, "job");
    EXPECT_EQ(board.claim(ada, {}, StackId{7}).error().field, "stack");
    EXPECT_EQ(board.force(JobId{4}, ada).error().message, "job 4 excludes worker 1");
}

TEST_F(Orders, TheWorkersOwnClaimsAndAHelpersPlaceCanBeHad) {
    hire(1, 0);
    hire(2, 0, {dig});
    put(1, 6, ore, 1);
    post(1, 1, {{ore, 1}});
    step();
    post(2, {.at = {2, 0}, .needs = std::array{Need{ore}}, .min_workers = 2});
    EXPECT_EQ(order(ada, JobId{2}).stack, StackId{1});
    EXPECT_EQ(order(bob, JobId{2}).action, Action::assist);
    EXPECT_EQ(revoked(), std::nullopt);
}

TEST_F(Orders, AStackIsTakenFromItsHaulerWithTheRoomThatItHad) {
    hire(1, 0);
    hire(2, 5, {JobType::haul});
    put(1, 6, ore, 4);
    put(2, 7, ore, 1);
    shelf(1, 30, 4, 1);
    shelf(2, 8, 10);
    step();
    const Step first = order(ada, StackId{1});
    EXPECT_EQ(revoked(), bob);
    EXPECT_TRUE(board.is_forced(ada));
    EXPECT_TRUE(is_refused(bob, StackId{1}));
    EXPECT_FALSE(board.reserve(bob, {6, 0}, std::array{Need{ore, 2}}).value());
    const std::vector<Step> steps = finish(first);
    ASSERT_EQ(steps.size(), 2U);
    EXPECT_EQ(steps[1].site, SiteId{1});
    EXPECT_EQ(steps[1].quantity, 4);

    put(3, 30, ore, 4, SiteId{1});
    EXPECT_TRUE(is_refused(ada, StackId{3}));
    EXPECT_EQ(finish(order(ada, StackId{3}, SiteId{2})).back().site, SiteId{2});
}

TEST_F(Orders, AJobThatMovesKeepsItsWorkerUntilItIsOutOfReach) {
    hire(1, 0, {craft}, 2);
    hire(2, 15, {craft});
    put(1, 1, ore, 5);
    set_fence(true);
    post(1, {.at = {5, 0}, .needs = std::array{Need{ore, 5}}, .moves = true});
    const Step fetch = step().at(1);
    EXPECT_EQ(fetch.quantity, 5);
    const Step work = board.report(fetch.ticket).next.value_or(Step{});
    board.advance(work.ticket, 3);
    board.move_job(JobId{1}, {7, 200}).value();
    EXPECT_EQ(revoked(), std::nullopt);
    EXPECT_EQ(current(work).at, (Position{7, 200}));

    put(2, 16, ore, 5);
    board.move_job(JobId{1}, {14, 0}).value();
    EXPECT_EQ(revoked(), ada);
    EXPECT_EQ(step().at(2).progress, 3);
    EXPECT_FALSE(board.move_job(JobId{2}, {}));
    EXPECT_FALSE(board.move_job(JobId{1}, {max_coordinate + 1, 0}));
}

TEST_F(Orders, AnExcludedSleeperLeavesTheJobToAnother) {
    hire(1, 0);
    step();
    post(1, {.excluded = ada});
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(explain(1).reason, Reason::not_allowed);
    EXPECT_EQ(board.explain(ada).value().state, WorkerState::no_work);
    board.cancel(JobId{1}).value();
    hire(2, 30);
    step();
    post(2, {.excluded = ada});
    EXPECT_EQ(step_jobs(), (Jobs{{2, 2}}));
}

TEST_F(Orders, AnUpdateKeepsWhatIsStillRight) {
    hire(1, 0);
    hire(2, 1);
    Job job{.at = {3, 0}, .max_workers = 2};
    post(1, job);
    post(2, {.type = dig, .after = std::array{JobId{1}}});
    const std::map<std::uint64_t, Step> first = step();
    ASSERT_EQ(first.at(1).action, Action::assist);
    board.advance(first.at(2).ticket, 4);

    job = {.at = {6, 0}, .priority = 3};
    board.update(JobId{1}, job).value();
    EXPECT_EQ(revoked(), ada);
    EXPECT_EQ(revoked(), std::nullopt);
    EXPECT_EQ(current(first.at(2)).at, job.at);
    EXPECT_EQ(board.status(JobId{1}).value().priority, 3);

    const std::uint64_t before = board.hash();
    EXPECT_FALSE(board.update(JobId{1}, {.min_workers = 0}));
    EXPECT_EQ(board.hash(), before);

    job.skill = 1;
    board.update(JobId{1}, job).value();
    EXPECT_EQ(revoked(), bob);
    EXPECT_EQ(order(bob, JobId{1}).progress, 4);
    EXPECT_EQ(explain(2).reason, Reason::after);
}

TEST_F(Orders, ARoundLeavesTheJobOpenAndItsFollowersWaiting) {
    hire(1, 0);
    put(1, 1, ore, 2);
    post(1, 3, {{ore, 1}});
    post(2, {.after = std::array{JobId{1}}});
    const Step fetch = step().at(1);
    EXPECT_FALSE(board.report_round(fetch.ticket).accepted);
    const Step work = board.report(fetch.ticket).next.value_or(Step{});
    board.advance(work.ticket, 4);
    EXPECT_TRUE(board.report_round(work.ticket).accepted);
    EXPECT_FALSE(board.report_round(work.ticket).accepted);
    EXPECT_EQ(explain(2).reason, Reason::after);
    board.request_work(ada, {3, 0}).value();
    const Step again = step().at(1);
    EXPECT_EQ(again.job, JobId{1});
    EXPECT_EQ(again.progress, 0);
}

}  // namespace
}  // namespace throng::jobs
