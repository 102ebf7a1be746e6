// The board's orders, variants, owners and kits, through the C API.
#include <array>

#include "c_support.hpp"

namespace {

class CBoard : public testing::Test {
public:
    static constexpr std::uint16_t meat = 1;
    static constexpr std::uint16_t arrow = 2;
    static constexpr std::uint16_t venison = 10;
    static constexpr std::uint64_t hunter = 7;
    static constexpr throng_position origin{};

    void SetUp() override {
        const auto options = defaults<throng_board_options>();
        OK(throng_board_create(&options, board.out()));
        const throng_kit_item quiver{3, arrow};
        throng_worker_ex worker{};
        worker.worker.id = hunter, worker.owner = 1, worker.kit = &quiver, worker.kit_count = 1;
        OK(throng_board_set_workers_ex(board, &worker, 1));
    }
    void TearDown() override { OK(throng_board_audit(board)); }

    Own<throng_board> board;
    throng_step step{};
};

TEST_F(CBoard, AnOrderedJobIsMetFromAKitMovesAndGoesAnotherRound) {
    throng_need_ex need{};
    need.need.kind = arrow, need.need.quantity = 2;
    throng_job_ex job{};
    job.job.id = 30, job.needs = &need, job.need_count = 1, job.moves = 1, job.owner = 2;
    OK(throng_board_post_ex(board, &job, 1));
    OK(throng_board_claim_job(board, hunter, &origin, 30, &step));
    EXPECT_EQ(step.ticket, 0U);
    job.owner = 1;
    OK(throng_board_update(board, &job, 1));
    OK(throng_board_claim_job(board, hunter, &origin, 30, &step));
    EXPECT_EQ(std::tuple(step.action, step.kind, step.quantity),
              std::tuple(THRONG_FETCH_FROM_KIT, arrow, 2));
    OK(throng_board_report(board, &step.ticket, 1, &step));

    const std::uint64_t ticket = step.ticket;
    const throng_position there{9, 4, 0};
    OK(throng_board_move_jobs(board, &job.job.id, &there, 1));
    OK(throng_board_current_steps(board, &ticket, 1, &step));
    EXPECT_EQ(std::tuple(step.action, step.at.x), std::tuple(THRONG_WORK, 9));
    OK(throng_board_report_round(board, &ticket, 1, &step));
    EXPECT_EQ(step.is_refused, 0);
    std::int64_t units = 0;
    OK(throng_board_available(board, hunter, &origin, &need, &units));
    EXPECT_EQ(units, 1);
    const throng_kit_item refill{2, arrow};
    OK(throng_board_set_kit(board, hunter, &refill, 1));
    OK(throng_board_claim_job(board, hunter, &origin, 30, &step));
    EXPECT_NE(step.ticket, 0U);
}

TEST_F(CBoard, AVariantAgesOutOfItsShelfAndIsHauledOnOrder) {
    throng_kind kind{};
    kind.kind = venison, kind.base = meat, kind.is_variant = 1, kind.ages = 1, kind.quality = 3;
    OK(throng_board_set_kinds(board, &kind, 1));
    std::array<throng_site_ex, 2> sites{};
    sites[0].filter.has_max_age = 1, sites[0].mixed = 1, sites[1].site.id = 1;
    OK(throng_board_set_sites_ex(board, sites.data(), sites.size()));
    const throng_stack stack{20, 0, 4, origin, venison, 1, 0, 0};
    OK(throng_board_set_stacks(board, &stack, 1));
    OK(throng_board_transfer_as(board, 20, 21, 1, meat));

    const std::uint64_t* stacks = nullptr;
    size_t count = 0;
    size_t stored = 0;
    OK(throng_board_stacks_of(board, venison, &stacks, &count, &stored));
    EXPECT_EQ(std::pair(count, stored), std::pair(size_t{1}, size_t{1}));
    const throng_step* steps = nullptr;
    OK(throng_board_step(board, &steps, &count));
    std::int64_t now = 0;
    OK(throng_board_step_count(board, &now));
    EXPECT_EQ(now, 1);
    const std::uint16_t* aged = nullptr;
    OK(throng_board_take_aged_kinds(board, &aged, &count));
    EXPECT_EQ(std::vector(aged, aged + count), std::vector{venison});
    OK(throng_board_stacks_of(board, venison, &stacks, &count, &stored));
    EXPECT_EQ(std::pair(*stacks, stored), std::pair(std::uint64_t{20}, size_t{0}));

    OK(throng_board_claim_haul(board, hunter, &origin, 20, nullptr, &step));
    EXPECT_EQ(step.quantity, 3);
    EXPECT_TRUE(refused(throng_board_forget_kinds(board, &venison, 1), THRONG_INVALID_ARGUMENT,
                        "in a stack"));
    throng_need_ex need{};
    need.need.kind = meat, need.need.quantity = 1, need.filter.min_quality = 4;
    OK(throng_board_reserve_ex(board, hunter, &origin, &need, 1, &step));
    EXPECT_EQ(step.ticket, 0U);
    need.filter.has_max_quality = 1;
    EXPECT_TRUE(refused(throng_board_want_ex(board, hunter, &origin, &need, 1),
                        THRONG_INVALID_ARGUMENT, "max_quality"));
}

}  // namespace
