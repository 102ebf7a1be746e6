// Tools, stations, reservations, and claims on stacks that do not stay put.
#include <functional>

#include "game.hpp"

namespace throng::jobs {
namespace {

constexpr Kind hammer{5};
constexpr Kind bed{6};

class Holdings : public BoardTest {
public:
    void fix(std::uint64_t id, int x, Units places = 1) {
        board.set_stack(StackId{id}, {.at = {x, 0}, .kind = bed, .quantity = places, .fixed = true})
            .value();
    }
    std::optional<Step> reserve(std::uint64_t worker, const std::vector<Need>& needs) {
        return board.reserve(WorkerId{worker}, {}, needs).value();
    }
    Step redirected() {
        const std::optional<Step> next = board.take_change().value_or(Change{}).step;
        EXPECT_TRUE(next);
        return next.value_or(Step{});
    }
};

TEST_F(Holdings, AToolInUseIsNotMadeAgain) {
    put(1, 1, hammer, 1);
    post(1, {.needs = std::array{Need{.kind = hammer, .tool = true}}});
    post(2, {.type = dig, .makes = std::array{Amount{hammer}}, .keep = 1});
    post(3, {.at = {5, 0}, .needs = std::array{Need{.kind = hammer, .tool = true}}});
    hire(1, 0);
    hire(2, 0, {dig});
    const auto assigned = step();
    ASSERT_EQ(assigned.size(), 1U);
    EXPECT_TRUE(assigned.at(1).tool);
    board.report(assigned.at(1).ticket);
    EXPECT_TRUE(step().empty());
    board.remove_worker(WorkerId{1}).value();  // The game loses the hammer with it.
    EXPECT_EQ(step_jobs(), (Jobs{{2, 2}}));
}

TEST_F(Holdings, AStationServesAsManyJobsAsItHasPlaces) {
    for (std::uint64_t id = 1; id <= 3; ++id) {
        post(id, {.station = StackId{9}});
        hire(id, 0);
    }
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(explain(1).reason, Reason::no_station);
    board.set_site(SiteId{1}, {}).value();
    hire(4, 0, {JobType::haul});
    fix(9, 0, 2);
    const auto assigned = step();
    ASSERT_EQ(assigned.size(), 2U);
    EXPECT_EQ(assigned.at(1).action, Action::work);
    EXPECT_EQ(explain(3).reason, Reason::station_busy);
    finish(assigned.at(1));
    EXPECT_EQ(step_jobs(), (Jobs{{3, 3}}));
    fix(9, 0, 1);
    EXPECT_EQ(revoked(), WorkerId{3});
    EXPECT_EQ(board.holding(StackId{9}).quantity, 1);
    board.transfer(StackId{9}, StackId{10}, 1).value();
    EXPECT_EQ(revoked(), WorkerId{2});
}

TEST_F(Holdings, AMealAndABedAreReservedTogetherOrNotAtAll) {
    hire(1, 0);
    hire(2, 0);
    post(1, 0);
    put(1, 4, ore, 2);
    fix(2, 7);
    fix(3, 30);
    set_fence(true);
    step();
    const Step first = reserve(1, {{bed}, {ore}}).value_or(Step{});
    EXPECT_EQ(explain(1).reason, Reason::queued);
    EXPECT_FALSE(reserve(2, {{ore}, {bed}}));
    EXPECT_FALSE(board.reserve(WorkerId{2}, {}, std::array{Portion{StackId{3}}}).value());
    EXPECT_EQ(claimed(1), 1);
    EXPECT_EQ(to_string(board.explain(StackId{2})->at(0)),
              "A claim on 1 is held by worker 1, for its own use.");

    const std::vector<Step> steps = finish(first);
    ASSERT_EQ(steps.size(), 2U);
    EXPECT_EQ(std::pair(steps[0].action, steps[0].stack), std::pair(Action::fetch, StackId{1}));
    EXPECT_EQ(std::pair(steps[1].action, steps[1].at), std::pair(Action::use, Position{7, 0}));
    EXPECT_EQ(board.holding(StackId{1}).quantity, 1);
    EXPECT_TRUE(reserve(2, {{ore}, {bed}}));
}

TEST_F(Holdings, AMealIsEatenWhereTheStepSaid) {
    hire(1, 0);
    put(1, 4, ore, 2);
    const Ticket fetch = reserve(1, {{ore}}).value_or(Step{}).ticket;
    const Step eat = board.report(fetch).next.value_or(Step{});
    board.move_worker(WorkerId{1}, {3, 0}).value();
    Step again;
    board.steps(eat.ticket, {&again, 1});
    EXPECT_TRUE(again == eat);
}

TEST_F(Holdings, EveryWayOutFreesAReservation) {
    const std::vector<std::function<void(const Step&)>> ways{
        [&](const Step& first) { finish(first); },
        [&](const Step&) { board.interrupt(WorkerId{1}).value(); },
        [&](const Step&) { board.remove_worker(WorkerId{1}).value(); },
        [&](const Step&) { board.remove_stack(StackId{1}).value(); },
        [&](const Step& first) { board.decline(first.ticket); },
        [&](const Step&) { board.set_stack(StackId{1}, {.kind = ore, .forbidden = true}).value(); },
    };
    for (const auto& leave : ways) {
        board = Board();
        hire(1, 0);
        put(1, 4, ore, 2);
        fix(2, 7);
        const Step first = reserve(1, {{ore}, {bed}}).value_or(Step{});
        EXPECT_EQ(claimed(2), 1);
        leave(first);
        EXPECT_EQ(claimed(1) + claimed(2), 0);
    }
}

TEST_F(Holdings, AClaimFollowsItsUnitsThroughAMoveASplitAndAMerge) {
    put(1, 3, ore, 10);
    post(1, 5, {{ore, 6}});
    hire(1, 0);
    const Step first = step().at(1);

    board.transfer(StackId{1}, StackId{2}, 4).value();
    EXPECT_FALSE(board.take_change());
    put(1, 8, ore, 6);
    EXPECT_FALSE(board.report(first.ticket).accepted);
    EXPECT_EQ(redirected().at, (Position{8, 0}));

    board.transfer(StackId{1}, StackId{3}, 2).value();
    EXPECT_EQ(redirected().quantity, 4);
    EXPECT_EQ(claimed(3), 2);
    board.transfer(StackId{1}, StackId{2}, 4).value();
    EXPECT_EQ(board.holding(StackId{1}).quantity, 0);
    const std::vector<Step> steps = finish(redirected());
    ASSERT_EQ(steps.size(), 3U);
    EXPECT_EQ(std::pair(steps[0].stack, steps[0].quantity), std::pair(StackId{2}, Units{4}));
    EXPECT_EQ(std::pair(steps[1].stack, steps[1].quantity), std::pair(StackId{3}, Units{2}));
}

TEST_F(Holdings, AStackThatLeavesItsWorkersReachEndsTheAssignment) {
    set_fence(true);
    put(1, 3, ore, 1);
    post(1, 5, {{ore}});
    hire(1, 0);
    step();
    put(1, 20, ore, 1);
    EXPECT_EQ(revoked(), WorkerId{1});
}

TEST_F(Holdings, AChangeIsNotToldToAWorkerThatHasMovedOn) {
    post(1, 5);
    post(2, 6);
    hire(1, 0);
    step();
    board.cancel(JobId{1}).value();
    board.request_work(WorkerId{1}, {}).value();
    EXPECT_EQ(step_jobs(), (Jobs{{1, 2}}));
    EXPECT_FALSE(board.take_change());
}

TEST_F(Holdings, AHaulerGathersWhatIsNearAndBoundTheSameWay) {
    board.set_site(SiteId{1}, {.at = {50, 0}, .accepts = std::array{ore}}).value();
    board.set_site(SiteId{2}, {.at = {51, 0}, .accepts = std::array{log}}).value();
    board.set_site(SiteId{3}, {.at = {-50, 0}, .accepts = std::array{bar}}).value();
    put(1, 1, ore, 2);
    put(2, 2, bar, 2);
    put(3, 3, log, 2);
    put(4, 4, ore, 9);
    put(5, 5, ore, 9);
    hire(1, 0, {JobType::haul});
    std::vector<std::tuple<Action, int, Units>> route;
    for (const Step& done : finish(step().at(1)))
        route.emplace_back(done.action, done.at.x, done.quantity);
    EXPECT_EQ(route, (decltype(route){{Action::fetch, 1, 2},
                                      {Action::fetch, 3, 2},
                                      {Action::fetch, 4, 6},
                                      {Action::store, 50, 8},
                                      {Action::store, 51, 2}}));
}

TEST_F(Holdings, NonsenseIsRefusedWithItsCause) {
    hire(1, 0);
    put(1, 0, ore, 3);
    put(2, 0, log, 3);
    board.set_site(SiteId{1}, {}).value();
    const std::uint64_t before = board.hash();
    const StackId one{1};
    EXPECT_TRUE(fails_with(board.transfer(one, one, 1), "itself"));
    EXPECT_TRUE(fails_with(board.transfer(one, StackId{2}, 1), "differ in kind"));
    EXPECT_TRUE(fails_with(board.transfer(one, StackId{3}, 4), "'quantity' is 4"));
    EXPECT_TRUE(fails_with(board.transfer(StackId{3}, one, 1), "stack 3 is not on the board"));
    EXPECT_TRUE(fails_with(board.set_stack(one, {.site = SiteId{1}, .fixed = true}), "in no site"));
    EXPECT_TRUE(
        fails_with(board.reserve(WorkerId{1}, {}, std::span<const Need>{}), "nothing to reserve"));
    EXPECT_TRUE(fails_with(board.reserve(WorkerId{1}, {}, std::array{Portion{one}, Portion{one}}),
                           "twice"));
    EXPECT_EQ(board.hash(), before);
}

}  // namespace
}  // namespace throng::jobs
