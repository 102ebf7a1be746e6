// What an assignment claims, and every way in which that is freed.
#include <functional>

#include "game.hpp"

namespace throng::jobs {
namespace {

using Claims = BoardTest;

constexpr SiteId chest{1};

TEST_F(Claims, SeveralTripsAreListedInAdvanceAndEmptyTheStacks) {
    put(1, 1, ore, 3);
    put(2, 2, ore, 4);
    post(1, 3, {{ore, 7}});
    hire(1, 0, {craft}, 5);
    const Step first = step().at(1);
    std::array<Step, 8> planned;
    const std::size_t count = board.steps(first.ticket, planned);
    const std::vector<Step> taken = finish(first);

    const std::vector<std::pair<Action, Units>> expected{{Action::fetch, 3},
                                                         {Action::fetch, 2},
                                                         {Action::deliver, 5},
                                                         {Action::fetch, 2},
                                                         {Action::work, 0}};
    ASSERT_EQ(count, expected.size());
    ASSERT_EQ(taken.size(), expected.size());
    for (std::size_t i = 0; i < count; ++i) {
        EXPECT_EQ(std::pair(planned.at(i).action, planned.at(i).quantity), expected[i]);
        EXPECT_EQ(std::pair(taken[i].action, taken[i].quantity), expected[i]);
    }
    EXPECT_EQ(board.holding(StackId{2}).quantity, 0);
}

TEST_F(Claims, ARepeatedOrStaleReportChangesNothing) {
    put(1, 1, ore, 4);
    post(1, 3, {{ore, 4}});
    hire(1, 0, {craft}, 1);
    const Step first = step().at(1);
    const Step second = board.report(first.ticket).next.value_or(Step{});
    const std::uint64_t before = board.hash();
    for (const Ticket ticket : {first.ticket, Ticket{}, Ticket{99, 1}}) {
        EXPECT_FALSE(board.report(ticket).accepted);
    }
    EXPECT_EQ(board.hash(), before);

    // The next worker takes over the slot, and not the tickets.
    board.remove_worker(WorkerId{1}).value();
    put(1, 1, ore, 4);
    hire(2, 0);
    EXPECT_EQ(step().size(), 1U);
    EXPECT_FALSE(board.report(first.ticket).accepted);
    EXPECT_FALSE(board.report(second.ticket).accepted);
}

TEST_F(Claims, AreFreedAtOnceOnEveryWayOut) {
    const std::vector<std::function<void()>> ways_out{
        [&] { board.cancel(JobId{1}).value(); },
        [&] { board.interrupt(WorkerId{1}).value(); },
        [&] { board.remove_worker(WorkerId{1}).value(); },
        [&] { board.hold(JobId{1}, true).value(); },
        [&] { board.set_worker(WorkerId{1}, {.does = std::array{dig}}).value(); },
        [&] { put(2, 2, log, 1); },
        [&] { board.set_stack(StackId{2}, {{2, 0}, log, 2, {}, true}).value(); },
        [&] { put(2, 2, bar, 2); },
    };
    for (const auto& way_out : ways_out) {
        board = Board();
        put(1, 1, ore, 5);
        put(2, 2, log, 2);
        post(1, 3, {{ore, 3}, {log, 2}});
        hire(1, 0);
        const Step first = step().at(1);
        ASSERT_EQ(claimed(1) + claimed(2), 5);
        way_out();
        EXPECT_EQ(claimed(1) + claimed(2), 0);
        EXPECT_FALSE(board.report(first.ticket).accepted);
        EXPECT_TRUE(succeeds(board.audit()));
    }
}

TEST_F(Claims, AShrinkingStackRevokesOnlyTheLatest) {
    put(1, 0, ore, 3);
    for (std::uint64_t id = 1; id <= 3; ++id) {
        post(id, 0, {{ore}});
        hire(id, 0);
        step();
    }
    put(1, 0, ore, 2);
    EXPECT_EQ(revoked(), WorkerId{3});
    EXPECT_EQ(revoked(), std::nullopt);
}

TEST_F(Claims, ANeedWithSubstitutesLeavesWhatAnotherNeedMustHave) {
    const std::array logs{log};
    post(1, 0, {{ore, 2, logs}, {ore, 2}});
    put(1, 1, ore, 3);
    hire(1, 0);
    EXPECT_TRUE(step().empty());
    put(2, 9, log, 5);
    EXPECT_EQ(step().size(), 1U);
    EXPECT_EQ(claimed(1), 3);
    EXPECT_EQ(claimed(2), 1);
}

TEST_F(Claims, AJobThatNeedsManyStacksTakesTheNearestOnlyOnce) {
    for (int x = 0; x <= 600; ++x) put(static_cast<std::uint64_t>(x), x, x % 2 == 0 ? ore : log, 1);
    const std::array logs{log};
    post(1, 300, {{ore, 401, logs}});
    post(2, 300, {{ore, 401, logs}});
    hire(1, 0);
    hire(2, 0);
    EXPECT_EQ(step().size(), 1U);
    for (int x = 0; x <= 600; ++x) {
        EXPECT_EQ(claimed(static_cast<std::uint64_t>(x)), Units{std::abs(x - 300) <= 200}) << x;
    }
}

TEST_F(Claims, AHaulTakesItemsAndRoomTogetherOrNeither) {
    put(1, 1, ore, 8);
    put(2, 2, log, 8);
    hire(1, 0, {JobType::haul}, 3);
    hire(2, 0, {JobType::haul}, 3);
    hire(3, 0, {JobType::haul}, 3);
    EXPECT_TRUE(step().empty());
    EXPECT_EQ(claimed(1), 0);

    board.set_site(chest, {.at = {5, 0}, .capacity = 4}).value();
    EXPECT_EQ(step().size(), 2U);
    EXPECT_EQ(claimed(1), 4);
    EXPECT_EQ(claimed(2), 0);
}

TEST_F(Claims, RoomThatIsLostRevokesTheHaul) {
    const std::vector<std::function<void()>> losses{
        [&] { board.remove_site(chest).value(); },
        [&] { board.set_site(chest, {.capacity = 1}).value(); },
        [&] { board.set_site(chest, {.accepts = std::array{log}}).value(); },
        [&] { board.set_site(chest, {.at = {1, 1}}).value(); },
        [&] { put(2, 0, ore, 49, chest); },
    };
    for (const auto& lose : losses) {
        board = Board();
        board.set_site(chest, {}).value();
        put(1, 1, ore, 2);
        hire(1, 0, {JobType::haul});
        board.report(step().at(1).ticket);
        lose();
        EXPECT_EQ(revoked(), WorkerId{1});
        EXPECT_TRUE(succeeds(board.audit()));
    }
}

TEST_F(Claims, OnlyTheExcessAndOtherKindsLeaveASiteForAnEqualOne) {
    board.set_site(chest, {.capacity = 5}).value();
    board.set_site(SiteId{2}, {.at = {3, 0}}).value();
    board.set_site(SiteId{3}, {.at = {4, 0}}).value();
    put(1, 0, ore, 7, chest);
    put(2, 0, log, 1, chest);
    for (std::uint64_t id = 1; id <= 3; ++id) hire(id, 0, {JobType::haul});
    EXPECT_EQ(step().size(), 2U);
    EXPECT_EQ(claimed(1), 2);
    EXPECT_EQ(claimed(2), 1);
}

}  // namespace
}  // namespace throng::jobs
