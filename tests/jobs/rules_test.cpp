// The rules of docs/sensible-workers.md, in a game that has only a board.
#include "jobs/game.hpp"
#include "support/plain_map.hpp"

namespace throng::jobs {
namespace {

constexpr WorkerId ada{1};
constexpr WorkerId bo{2};

class Rules : public BoardTest {
public:
    Rules() { board = Board({.keep_for = 50, .dangers = &fire}); }

    void set_fire(bool burns) {
        fire.burns = burns;
        board.danger_changed(fire.box);
    }
    std::optional<ChangeCause> cause_for(WorkerId worker) {
        const std::optional<Change> change = board.take_change();
        return change && change->worker == worker ? std::optional(change->cause) : std::nullopt;
    }
    /// Goes on with a board that was saved and loaded.
    void reload() {
        const std::uint64_t hash = board.hash();
        board = Board::load(board.save(), {.keep_for = 50, .dangers = &fire}).value();
        EXPECT_EQ(board.hash(), hash);
    }

    Fire fire;
};

TEST_F(Rules, WorkInADangerIsLeftUntilItIsOver) {
    post(1, 25);
    post(2, 60);
    hire(1, 18);
    EXPECT_EQ(step_jobs(), (Jobs{{1, 1}}));

    set_fire(true);
    EXPECT_EQ(cause_for(ada), ChangeCause::danger);
    EXPECT_EQ(explain(1).reason, Reason::in_danger);
    reload();
    hire(1, 18);
    hire(2, 0);
    EXPECT_EQ(step_jobs(), (Jobs{{1, 2}}));

    set_fire(false);
    EXPECT_EQ(step_jobs(), (Jobs{{2, 1}}));
}

TEST_F(Rules, AReservationPassesOverItemsInADanger) {
    put(1, 21, ore, 5);
    put(2, 0, ore, 5);
    set_fire(true);
    board.set_worker(ada, {{19, 0}}).value();
    EXPECT_EQ(board.reserve(ada, {19, 0}, std::array{Need{ore}})->value_or(Step{}).stack,
              StackId{2});
}

TEST_F(Rules, InputsAreKeptForAHigherPriorityUntilNoneArrive) {
    const std::array five{Need{log, 5}};
    post(1, {.type = dig, .priority = 9, .needs = five});
    post(2, 3, {{log, 1}});
    hire(1, 0, {dig});
    hire(2, 3);
    put(1, 1, log, 1);
    for (int i = 0; i < 40; ++i) EXPECT_EQ(step_jobs(), Jobs{});
    EXPECT_EQ(to_string(explain(2)), "It waits because kind 1 is kept for job 1.");
    EXPECT_EQ(board.kept_for(StackId{1}), JobId{1});

    put(1, 1, log, 2);
    reload();
    for (int i = 0; i < 50; ++i) EXPECT_EQ(step_jobs(), Jobs{});
    EXPECT_EQ(step_jobs(), (Jobs{{2, 2}}));
}

TEST_F(Rules, NothingIsKeptForAJobThatNobodyDoes) {
    const std::array five{Need{log, 5}};
    post(1, {.type = dig, .priority = 9, .needs = five});
    post(2, 3, {{log, 1}});
    hire(2, 3);
    put(1, 1, log, 1);
    EXPECT_EQ(step_jobs(), (Jobs{{2, 2}}));
}

TEST_F(Rules, AReservationTakesWhatAHaulHasClaimed) {
    put(1, 0, ore, 4);
    board.set_site(SiteId{1}, {{5, 0}}).value();
    hire(2, 15, {JobType::haul});
    EXPECT_EQ(step().at(2).quantity, 4);

    board.set_worker(ada, {}).value();
    EXPECT_EQ(board.reserve(ada, {}, std::array{Need{ore}})->value_or(Step{}).stack, StackId{1});
    EXPECT_EQ(cause_for(bo), ChangeCause::needed);
}

TEST_F(Rules, PortersLeaveWhatAJobCloseByWillUse) {
    put(1, 1, log, 3);
    board.set_site(SiteId{1}, {{60, 0}}).value();
    post(1, 0, {{log, 1}});
    post(2, 0, {{log, 1}});
    hire(1, 0);
    hire(2, 2, {JobType::haul});
    EXPECT_EQ(step().at(2).quantity, 1);
}

TEST_F(Rules, OneLoadServesNeighbours) {
    put(1, 0, bar, 10);
    for (std::uint64_t job = 1; job <= 4; ++job) post(job, 40 + static_cast<int>(job), {{bar, 2}});
    hire(1, 0);
    const Step fetch = step().at(1);
    EXPECT_EQ(fetch.supply, SupplyRun::for_itself);
    EXPECT_EQ(fetch.quantity, 8);
    EXPECT_EQ(explain(4).reason, Reason::being_supplied);
    EXPECT_EQ(board.explain(ada)->state, WorkerState::supplying);

    reload();
    const Step deliver = board.report(fetch.ticket).next.value_or(Step{});
    EXPECT_EQ(deliver.action, Action::deliver);
    EXPECT_TRUE(board.report(deliver.ticket).accepted);
    EXPECT_EQ(cause_for(ada), ChangeCause::supplied);

    put(2, deliver.at.x, bar, 8);
    hire(1, deliver.at.x);
    const Step next = step().at(1);
    EXPECT_EQ(next.supply, SupplyRun::none);
    EXPECT_EQ(next.stack, StackId{2});
}

TEST_F(Rules, AnIdlePorterBringsAJobItsInputs) {
    put(1, 50, bar, 5);
    hire(2, 51, {JobType::haul});
    EXPECT_EQ(step_jobs(), Jobs{});
    post(1, 0, {{bar, 5}});
    hire(1, 0);
    const std::map<std::uint64_t, Step> assigned = step();
    EXPECT_FALSE(assigned.contains(1));
    EXPECT_EQ(assigned.at(2).supply, SupplyRun::as_porter);

    board.cancel(JobId{1}).value();
    EXPECT_EQ(revoked(), bo);
    EXPECT_EQ(claimed(1), 0);
}

TEST_F(Rules, ASiteIsToppedUpByTheLoadButTakesLooseGoodsAtOnce) {
    board.set_site(SiteId{1}, {.at = {0, 0}, .priority = 1}).value();
    board.set_site(SiteId{2}, {.at = {9, 0}}).value();
    put(1, 0, ore, 50, SiteId{1});
    put(2, 9, ore, 50, SiteId{2});
    hire(1, 9, {JobType::haul});
    put(1, 0, ore, 41, SiteId{1});
    EXPECT_TRUE(step().empty());

    put(3, 5, ore, 1);
    EXPECT_EQ(step().at(1).stack, StackId{3});
    board.remove_stack(StackId{3}).value();
    EXPECT_EQ(revoked(), ada);

    put(1, 0, ore, 40, SiteId{1});
    hire(1, 9, {JobType::haul});
    EXPECT_EQ(step().at(1).quantity, 10);
}

TEST_F(Rules, AWalkerTurnsToAnUrgentJobButNotToAnEqualOne) {
    post(1, 90);
    hire(1, 0);
    EXPECT_EQ(step_jobs(), (Jobs{{1, 1}}));
    post(2, 12);
    board.move_worker(ada, {4, 0}).value();
    step();
    EXPECT_FALSE(board.take_change());

    board.set_priority(JobId{2}, 5).value();
    board.move_worker(ada, {8, 0}).value();
    step();
    EXPECT_EQ(cause_for(ada), ChangeCause::better_plan);
    hire(1, 8);
    EXPECT_EQ(step_jobs(), (Jobs{{1, 2}}));
}

TEST_F(Rules, AWalkerTurnsToAMuchNearerInput) {
    put(1, 90, ore, 1);
    post(1, 0, {{ore, 1}});
    hire(1, 0);
    EXPECT_EQ(step().at(1).stack, StackId{1});
    put(2, 1, ore, 1);
    board.move_worker(ada, {4, 0}).value();
    step();
    EXPECT_EQ(board.take_change().value_or(Change{}).step.value_or(Step{}).stack, StackId{2});
    EXPECT_EQ(claimed(1), 0);
}

TEST_F(Rules, AJobThatHasBecomeUrgentIsTakenOverBeforeWorkAtHand) {
    post(1, 90);
    hire(1, 0);
    EXPECT_EQ(step_jobs(), (Jobs{{1, 1}}));
    board.set_priority(JobId{1}, 5).value();
    post(2, 80);
    hire(2, 80);
    EXPECT_EQ(step_jobs(), (Jobs{{2, 1}}));
    EXPECT_EQ(cause_for(ada), ChangeCause::taken_over);
}

TEST_F(Rules, TheOnlyWorkerForAJobLeavesAnotherToAColleague) {
    post(1, 5);
    post(2, {.type = dig, .at = {11, 0}});
    hire(1, 4, {craft, dig});
    hire(2, 0);
    EXPECT_EQ(step_jobs(), (Jobs{{1, 2}, {2, 1}}));
}

TEST_F(Rules, ABillMakesWhatAWorkerWants) {
    const std::array meal{Amount{bar}};
    post(1, {.type = craft, .makes = meal, .keep = 0});
    hire(1, 0);
    board.set_worker(bo, {}).value();
    EXPECT_EQ(step_jobs(), Jobs{});

    board.want(bo, {}, std::array{Need{bar}}).value();
    reload();
    EXPECT_EQ(step_jobs(), (Jobs{{1, 1}}));
}

TEST_F(Rules, ABillFetchesForAllWhoWantItsProduct) {
    const std::array meal{Amount{bar}};
    const std::array input{Need{ore}};
    post(1, {.type = craft, .needs = input, .makes = meal, .keep = 0});
    put(1, 40, ore, 20);
    for (std::uint64_t id = 2; id <= 6; ++id) {
        board.set_worker(WorkerId{id}, {}).value();
        board.want(WorkerId{id}, {}, std::array{Need{bar}}).value();
    }
    hire(1, 0);
    EXPECT_EQ(step().at(1).quantity, 5);
}

TEST_F(Rules, BillsDoNotUndoEachOther) {
    const std::array ores{Need{ore}};
    const std::array bars{Need{bar}};
    const std::array an_ore{Amount{ore}};
    const std::array a_bar{Amount{bar}};
    post(1, {.type = craft, .needs = ores, .makes = a_bar, .keep = 5});
    post(2, {.type = craft, .needs = bars, .makes = an_ore, .keep = 5});
    put(1, 0, ore, 3);
    put(2, 0, bar, 1);
    hire(1, 0);
    EXPECT_EQ(step_jobs(), Jobs{});
    EXPECT_EQ(explain(1).reason, Reason::would_be_undone);

    put(1, 0, ore, 6);
    EXPECT_EQ(step_jobs(), (Jobs{{1, 1}}));
}

/// A bill east of the fence keeps one bar. Ada is in the west, and Bo in the east.
class BillBehindAFence : public BoardTest {
public:
    BillBehindAFence() { set_fence(true); }

    /// Call once Ada's assignment has a bar on its way.
    void expect_it_to_count_only_in_reach() {
        const std::array a_bar{Amount{bar}};
        post(9, {.type = dig, .at = {15, 0}, .makes = a_bar, .keep = 1});
        expect_bill(true);
        set_fence(false);
        expect_bill(false);
        set_fence(true);
        expect_bill(true);
    }

    void expect_bill(bool is_wanted) {
        for (const bool reloads : {false, true}) {
            if (reloads) board = Board::load(board.save(), {.areas = &fence, .movers = 2}).value();
            board.set_worker(bo, {{15, 0}, std::array{dig}}).value();
            EXPECT_EQ(board.claim(bo, {15, 0}).value().has_value(), is_wanted);
            EXPECT_TRUE(succeeds(board.audit()));
            board.interrupt(bo).value();
        }
    }
};

TEST_F(BillBehindAFence, CountsOnlyWhatIsMadeInReach) {
    const std::array a_bar{Amount{bar}};
    post(1, {.type = craft, .makes = a_bar});
    hire(1, 0);
    ASSERT_EQ(step_jobs(), (Jobs{{1, 1}}));
    expect_it_to_count_only_in_reach();
}

TEST_F(BillBehindAFence, CountsOnlyWhatIsHauledInReach) {
    put(1, 0, bar, 1);
    board.set_site(SiteId{1}, {.at = {3, 0}, .capacity = 5}).value();
    hire(1, 0, {JobType::haul});
    ASSERT_EQ(step().at(1).stack, StackId{1});
    expect_it_to_count_only_in_reach();
}

TEST_F(BillBehindAFence, CountsOnlyToolsInUseInReach) {
    put(1, 0, bar, 1);
    post(1, 3, {{.kind = bar, .tool = true}});
    hire(1, 0);
    ASSERT_TRUE(board.report(step().at(1).ticket).accepted);
    expect_it_to_count_only_in_reach();
}

TEST_F(BillBehindAFence, CountsOnlyFixedStacksInUseInReach) {
    board.set_stack(StackId{1}, {.kind = bar, .quantity = 1, .fixed = true}).value();
    board.set_worker(ada, {}).value();
    ASSERT_TRUE(board.reserve(ada, {}, std::array{Need{bar}}).value());
    expect_it_to_count_only_in_reach();
}

TEST_F(BillBehindAFence, CountsOnlySubstitutesThatAreMadeInReach) {
    const std::array an_ore{Amount{ore}};
    const std::array a_bar{Amount{bar}};
    const std::array or_ore{ore};
    post(1, {.type = craft, .makes = an_ore});
    post(9, {.type = dig, .at = {15, 0}, .makes = a_bar, .keep = 0});
    hire(1, 0);
    ASSERT_EQ(step_jobs(), (Jobs{{1, 1}}));
    board.set_worker(WorkerId{3}, {}).value();
    board.want(WorkerId{3}, {15, 0}, std::array{Need{bar, 1, or_ore}}).value();
    expect_bill(true);
    set_fence(false);
    expect_bill(false);
}

/// A shed, whose doorway at x = 3 is to be walled up.
class GuardedWall : public BoardTest {
public:
    GuardedWall() {
        board = Board({.areas = &grid});
        post(1, {.type = craft, .at = {3, 0}, .beside = true});
        board.guard_wall(JobId{1}).value();
    }
    void TearDown() override {
        BoardTest::TearDown();
        board = Board();
    }

    nav::Grid grid = PlainMap::of({"............"}).grid();
};

TEST_F(GuardedWall, WaitsForAJobInside) {
    post(2, 0);
    hire(1, 5);
    const Step inside = step().at(1);
    EXPECT_EQ(inside.job, JobId{2});
    EXPECT_EQ(explain(1).reason, Reason::would_trap);
    EXPECT_EQ(explain(1).job, JobId{2});

    finish(inside);
    hire(1, 0);
    std::map<std::uint64_t, Step> assigned;
    for (int i = 0; i < 100 && assigned.empty(); ++i) assigned = step();
    EXPECT_EQ(assigned.at(1).job, JobId{1});
}

TEST_F(GuardedWall, WaitsForInputsThatAnotherJobNeeds) {
    put(1, 0, bar, 1);
    post(2, 11, {{bar, 1}});
    hire(1, 4);
    EXPECT_EQ(step_jobs(), (Jobs{{1, 2}}));
}

TEST_F(GuardedWall, IsNotFinishedFromInside) {
    hire(1, 2);
    const Ticket ticket = step().at(1).ticket;
    EXPECT_FALSE(board.report(ticket).accepted);

    const Position stand = board.safe_stand(ticket).value_or(Position{});
    EXPECT_EQ(stand, (Position{4, 0}));
    board.move_worker(ada, stand).value();
    EXPECT_TRUE(board.report(ticket).accepted);
}

TEST_F(GuardedWall, WaitsForAnIdleWorkerInside) {
    hire(2, 0, {dig});
    step();
    hire(1, 5);
    EXPECT_EQ(step_jobs(), Jobs{});
    EXPECT_EQ(explain(1).worker, bo);
}

TEST_F(GuardedWall, IsNotFinishedOnAWorkerThatHasJustAskedForWork) {
    hire(1, 4);
    for (const int x : {0, 3}) {
        std::map<std::uint64_t, Step> assigned;
        for (int i = 0; i < 100 && assigned.empty(); ++i) assigned = step();
        hire(2, x, {dig});
        EXPECT_FALSE(board.report(assigned.at(1).ticket).accepted);
        EXPECT_EQ(board.take_change().value_or(Change{}).cause, ChangeCause::would_trap);
        board.remove_worker(bo).value();
        hire(1, 4);
    }
}

TEST_F(GuardedWall, IsNotFinishedOnAWorkerThatWaitsInLine) {
    board = Board({.areas = &grid, .spread = 100});
    post(1, {.type = craft, .at = {3, 0}, .beside = true});
    board.guard_wall(JobId{1}).value();
    hire(1, 4);
    const Ticket ticket = step().at(1).ticket;

    for (std::uint64_t id = 2; id < 5000; ++id) {
        post(id, {.type = dig, .at = {11, 0}});
        hire(id, id == 2 ? 0 : 10, {dig});
    }
    board.step();
    ASSERT_TRUE(board.is_in_line(bo));
    EXPECT_FALSE(board.report(ticket).accepted);
}

TEST_F(Rules, ABuilderStandsOutOfDanger) {
    const nav::Grid grid = nav::Grid::create({.size = {40, 3}}).value();
    board = Board({.areas = &grid, .dangers = &fire});
    post(1, {.type = craft, .at = {30, 0}, .beside = true});
    board.guard_wall(JobId{1}).value();
    hire(1, 10);
    const Ticket ticket = step().at(1).ticket;
    EXPECT_EQ(board.safe_stand(ticket), (Position{29, 0}));

    set_fire(true);
    EXPECT_FALSE(fire.is_dangerous(board.safe_stand(ticket).value_or(fire.box.min)));
    board = Board();
}

}  // namespace
}  // namespace throng::jobs
