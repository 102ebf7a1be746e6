#include "game.hpp"

namespace throng::jobs {
namespace {

class Explain : public BoardTest {
public:
    [[nodiscard]] std::string about_worker(std::uint64_t id) const {
        const std::uint64_t before = board.hash();
        const std::string sentence = to_string(board.explain(WorkerId{id}).value());
        EXPECT_EQ(board.hash(), before);
        return sentence;
    }
};

TEST_F(Explain, FollowsAWorkerFromIdleToBusy) {
    board.set_worker(WorkerId{1}, {.does = std::array{craft}}).value();
    EXPECT_EQ(about_worker(1), "It has not asked for work.");
    hire(1, 0);
    EXPECT_EQ(about_worker(1), "It is looking for work.");
    step();
    EXPECT_EQ(about_worker(1), "It is idle because there is no free work that it may take.");
    post(8, 30, {{bar}});
    post(7, 20, {{log, 2}});
    step();
    EXPECT_EQ(about_worker(1), "It is idle because job 7 needs more of kind 1.");
    set_fence(true);
    put(1, 21, log, 5);
    step();
    EXPECT_EQ(about_worker(1), "It is idle because job 7 is out of its reach.");
    EXPECT_EQ(to_string(explain(7)), "It is out of reach of its workers.");
    set_fence(false);
    step();
    EXPECT_EQ(about_worker(1), "It is doing job 7.");
    EXPECT_EQ(to_string(explain(7)), "It is being done by worker 1.");
}

TEST_F(Explain, AJobThatAFlierCouldDoIsStillOutOfAWalkersReach) {
    set_fence(true);
    board.set_worker(WorkerId{2}, {.does = std::array{craft}, .mover = Mover{1}}).value();
    hire(1, 0);
    hire(3, 10);
    post(7, 20);
    step();
    EXPECT_EQ(explain(7).reason, Reason::queued);
    EXPECT_EQ(board.explain(WorkerId{1})->why.reason, Reason::unreachable);
    EXPECT_EQ(board.explain(WorkerId{3})->state, WorkerState::no_footing);
}

TEST_F(Explain, NamesWhoHoldsAStackAndWhatHasNoRoom) {
    hire(1, 0);
    hire(2, 0, {JobType::haul});
    put(1, 3, log, 5);
    post(7, 5, {{log, 2}});
    step();
    EXPECT_EQ(about_worker(2), "It is idle because there is no room to store kind 1.");
    board.set_site(SiteId{1}, {.at = {6, 0}}).value();
    step();
    EXPECT_EQ(about_worker(2), "It is hauling.");
    const std::vector<Holder> holders = board.explain(StackId{1}).value();
    ASSERT_EQ(holders, (std::vector<Holder>{{WorkerId{2}, {}, 3}, {WorkerId{1}, JobId{7}, 2}}));
    EXPECT_EQ(to_string(holders[0]), "A claim on 3 is held by worker 2, to haul.");
    EXPECT_EQ(to_string(holders[1]), "A claim on 2 is held by worker 1, for job 7.");
    EXPECT_TRUE(fails_with(board.explain(StackId{9}), "stack 9 is not on the board"));
    EXPECT_TRUE(fails_with(board.explain(WorkerId{9}), "worker 9 is not on the board"));
}

TEST_F(Explain, SaysWhyAnInputIsLackingAndWhomATeamWaitsFor) {
    const std::array logs{log};
    hire(1, 0);
    post(7, 1, {{ore, 1, logs}});
    board.set_stack(StackId{1}, {.kind = log, .forbidden = true}).value();
    EXPECT_EQ(to_string(explain(7)), "It needs more of kind 0 or its like, and some is forbidden.");
    set_fence(true);
    put(1, 20, log, 1);
    EXPECT_EQ(explain(7).lack, Lack::out_of_reach);
    board.remove_stack(StackId{1}).value();
    EXPECT_EQ(explain(7).lack, Lack::absent);

    hire(2, 5, {dig, craft});
    post(8, {.type = dig, .at = {5, 0}, .makes = std::array{Amount{ore}}});
    step();
    EXPECT_EQ(explain(7).lack, Lack::coming);
    post(9, {.min_workers = 2});
    step();
    EXPECT_EQ(about_worker(1), "It is doing job 9, and waits for 1 more worker.");
}

TEST_F(Explain, CountsTheCommonestReasonFirst) {
    hire(1, 0);
    post(1, 1);
    for (std::uint64_t id = 2; id < 5; ++id) post(id, 1, {{ore}});
    post(5, 2);
    post(6, 3);
    post(7, 3);
    board.cancel(JobId{4}).value();
    step();
    EXPECT_EQ(board.count_reasons(),
              (std::vector<ReasonCount>{
                  {Reason::queued, 3}, {Reason::missing_input, 2}, {Reason::taken, 1}}));
}

}  // namespace
}  // namespace throng::jobs
