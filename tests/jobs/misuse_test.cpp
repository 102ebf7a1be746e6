#include "game.hpp"

namespace throng::jobs {
namespace {

using Misuse = BoardTest;

TEST_F(Misuse, UnknownIdsAreNamed) {
    EXPECT_TRUE(fails_with(board.remove_worker(WorkerId{4}), "worker 4 is not on the board"));
    EXPECT_TRUE(fails_with(board.request_work(WorkerId{4}, {}), "worker 4"));
    EXPECT_TRUE(fails_with(board.interrupt(WorkerId{4}), "worker 4"));
    EXPECT_TRUE(fails_with(board.remove_stack(StackId{5}), "stack 5"));
    EXPECT_TRUE(fails_with(board.remove_site(SiteId{6}), "site 6"));
    EXPECT_TRUE(fails_with(board.set_stack(StackId{5}, {.site = SiteId{6}}), "site 6"));
    EXPECT_TRUE(fails_with(board.cancel(JobId{7}), "job 7"));
    EXPECT_TRUE(fails_with(board.hold(JobId{7}, true), "job 7"));
    EXPECT_EQ(board.explain(JobId{7}).error().code, ErrorCode::not_found);
}

TEST_F(Misuse, ARefusedCallChangesNothing) {
    post(1, 0);
    hire(1, 0);
    step();
    board.post(JobId{3}, {.after = std::array{JobId{2}}}).value();
    board.post(JobId{4}, {.after = std::array{JobId{3}}}).value();
    const std::uint64_t before = board.hash();

    EXPECT_TRUE(fails_with(board.request_work(WorkerId{1}, {}), "has an assignment"));
    EXPECT_TRUE(fails_with(board.set_worker(WorkerId{1}, {.carry = 0}), "'carry' is 0"));
    EXPECT_TRUE(fails_with(board.set_worker(WorkerId{1}, {.mover = Mover{2}}),
                           "raise BoardOptions::movers"));
    EXPECT_TRUE(fails_with(board.set_worker(WorkerId{1}, {.does = std::array{dig, dig}}), "twice"));
    EXPECT_TRUE(fails_with(board.set_stack(StackId{1}, {.quantity = -1}), "'quantity' is -1"));
    EXPECT_TRUE(
        fails_with(board.set_stack(StackId{1}, {.at = {0, max_coordinate + 1}}), "further than"));
    EXPECT_TRUE(fails_with(board.set_site(SiteId{1}, {.capacity = 0}), "'capacity' is 0"));

    const auto refusal = [&](const Job& job) { return board.post(JobId{2}, job); };
    EXPECT_TRUE(fails_with(board.post(JobId{1}, {}), "job 1 is already on the board"));
    EXPECT_TRUE(fails_with(refusal({.type = JobType::haul}), "hauls are not posted"));
    EXPECT_TRUE(fails_with(refusal({.needs = std::array{Need{ore, 0}}}), "'needs' is 0"));
    EXPECT_TRUE(fails_with(refusal({.makes = std::array{Amount{ore, 0}}}), "'makes' is 0"));
    EXPECT_TRUE(fails_with(refusal({.needs = std::vector<Need>(65)}), "at most 64 needs"));
    EXPECT_TRUE(fails_with(refusal({.needs = std::vector<Need>(9)}), "at most 8 needs"));
    EXPECT_TRUE(fails_with(refusal({.keep = 1}), "'makes' is empty"));
    EXPECT_TRUE(fails_with(refusal({.after = std::array{JobId{2}}}), "after itself"));
    EXPECT_TRUE(fails_with(refusal({.after = std::array{JobId{4}}}),
                           "job 2 would come after 4, which comes after 3, which comes after 2"));
    EXPECT_EQ(board.hash(), before);
}

TEST_F(Misuse, TotalsCannotOverflow) {
    for (std::uint64_t id = 0; id < 1024; ++id) put(id, 0, ore, max_units);
    EXPECT_TRUE(fails_with(board.set_stack(StackId{1024}, {.kind = ore}), "units of a kind"));
}

TEST_F(Misuse, TheAuditNoticesAMapChangeThatWasNotReported) {
    const auto forget_to_tell = [&] {
        fence.closed = true;
        Result<> verdict = board.audit();
        fence.closed = false;
        return verdict;
    };
    hire(1, 20, {dig});
    step();
    EXPECT_TRUE(fails_with(forget_to_tell(), "worker 1 is listed in the wrong area"));
    post(2, 20);
    EXPECT_TRUE(fails_with(forget_to_tell(), "job 2 is listed in the wrong area"));
    board.set_site(SiteId{3}, {.at = {20, 0}}).value();
    EXPECT_TRUE(fails_with(forget_to_tell(), "site 3 is listed in the wrong area"));
    put(4, 20, ore, 1);
    EXPECT_TRUE(fails_with(forget_to_tell(), "stack 4 is listed in the wrong area"));
}

}  // namespace
}  // namespace throng::jobs
