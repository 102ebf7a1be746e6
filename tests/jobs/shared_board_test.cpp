#include "throng/jobs/shared_board.hpp"

#include <atomic>
#include <thread>

#include "game.hpp"

namespace throng::jobs {
namespace {

constexpr JobType chop{2};
constexpr std::array apart{dig, chop};

class Shared : public testing::Test {
public:
    void TearDown() override {
        board.with_all([](std::span<LockedList* const> lists) {
            for (const LockedList* list : lists) EXPECT_TRUE(succeeds(list->audit()));
        });
    }
    void put(std::uint64_t id, int x, Units quantity) {
        board.with_list(craft, [&](LockedList& list) {
            list.set_stack(StackId{id}, {{x, 0}, ore, quantity}).value();
        });
    }
    Holding holding(std::uint64_t id) {
        Holding found;
        board.with_list(craft, [&](LockedList& list) { found = list.holding(StackId{id}); });
        return found;
    }
    Assignment claim(std::uint64_t id) {
        return board.claim(WorkerId{id}, {.does = std::array{dig, craft, chop}}).value();
    }

    SharedBoard board{{}, apart};
};

TEST_F(Shared, ACancelIsSeenBeforeTheNextStepAndFreesTheClaims) {
    put(1, 0, 4);
    const Posting posting = board.post(JobId{1}, {.needs = std::array{Need{ore, 3}}}).value();
    const Posting follower = board.post(JobId{2}, {.after = std::array{JobId{1}}}).value();
    Assignment work = claim(1);
    EXPECT_EQ(holding(1).claimed, 3);
    // With every lock held.
    board.with_all([&](std::span<LockedList* const>) { EXPECT_TRUE(posting.cancel()); });
    EXPECT_FALSE(posting.cancel());
    EXPECT_FALSE(work.report());
    EXPECT_FALSE(work);
    EXPECT_EQ(holding(1).claimed, 0);
    EXPECT_FALSE(follower.cancel());
    EXPECT_FALSE(claim(1));
}

TEST_F(Shared, AStalePostingCancelsNothing) {
    const Posting old = board.post(JobId{1}, {.type = dig}).value();
    EXPECT_TRUE(claim(1).report());
    board.post(JobId{1}, {.type = dig}).value();
    EXPECT_FALSE(old.cancel() || Posting().cancel());
    EXPECT_TRUE(claim(1));
}

TEST_F(Shared, ListsAreTriedInTheWorkersOrderAndADroppedAssignmentIsOfferedAgain) {
    board.post(JobId{1}, {.type = chop}).value();
    board.post(JobId{2}, {.type = craft, .at = {5, 0}}).value();
    Assignment work = claim(1);
    EXPECT_EQ(work.step().job, JobId{2});
    EXPECT_EQ(work.advance(3), 3);
    EXPECT_TRUE(fails_with(board.claim(WorkerId{1}, {.does = std::array{craft}}), "already has"));
    EXPECT_EQ(claim(2).step().job, JobId{1});
    work = {};
    work = claim(2);
    EXPECT_EQ(work.step().progress, 3);
    work.decline();
    EXPECT_EQ(claim(3).step().job, JobId{1});
    for (int i = 0; i < 30; ++i) board.tick();
    EXPECT_EQ(claim(3).step().job, JobId{2});
}

TEST_F(Shared, AWorkerLearnsAtItsReportThatItsStackHasMoved) {
    put(1, 0, 1);
    board.post(JobId{1}, {.needs = std::array{Need{ore}}}).value();
    Assignment work = claim(1);
    put(1, 7, 1);
    EXPECT_FALSE(work.report());
    EXPECT_EQ(work.step().at, (Position{7, 0}));
    EXPECT_TRUE(work.report() && work.report());
}

TEST_F(Shared, AReservationIsAnAssignmentToo) {
    put(1, 0, 1);
    Assignment meal = board.reserve(WorkerId{1}, {}, std::array{Need{ore}}).value();
    EXPECT_FALSE(board.reserve(WorkerId{2}, {}, std::array{Portion{StackId{1}}}).value());
    EXPECT_TRUE(fails_with(board.reserve(WorkerId{2}, {}, std::array{Portion{}}), "stack 0"));
    EXPECT_TRUE(meal.report() && meal.report());
    EXPECT_FALSE(meal);
    EXPECT_EQ(holding(1).quantity, 0);
}

TEST_F(Shared, WhatNeedsAnotherListIsRefused) {
    EXPECT_TRUE(
        fails_with(board.post({}, {.type = dig, .needs = std::array{Need{ore}}}), "is apart"));
    EXPECT_TRUE(fails_with(board.post({}, {.min_workers = 2}), "'min_workers' must be 1"));
}

class Stress : public Shared {
public:
    static constexpr std::uint32_t threads = 4;
    static constexpr std::uint32_t jobs_each = 1500;
    static constexpr Units stock = 100'000;

    struct Fate {
        Posting posting;
        std::atomic<bool> is_posted = false;
        std::atomic<bool> is_cancelled = false;
        std::atomic<int> finished = 0;
        std::atomic<int> holders = 0;
    };

    void play(std::uint32_t thread) {
        Random random(thread);
        for (std::uint32_t i = 0; i < jobs_each; ++i) {
            const std::uint32_t id = i * threads + thread;
            const std::array needs{Need{ore, 2}};
            Job job{static_cast<JobType>(random.below(3)), {pick(random, 0, 50), 0}};
            if (job.type == craft) job.needs = needs;
            fates[id].posting = board.post(JobId{id}, job).value();
            fates[id].is_posted = true;

            Fate& victim = fates[id - std::min(id, random.below(12))];
            if (chance(random, 40) && victim.is_posted && victim.posting.cancel()) {
                EXPECT_FALSE(victim.is_cancelled.exchange(true));
            }
            if (i % 100 == 0) board.with_all([](std::span<LockedList* const>) {});
            work_on(claim(thread), chance(random, 15));
        }
    }

    void work_on(Assignment work, bool gives_up) {
        if (!work) return;
        Fate& fate = fates[static_cast<std::size_t>(work.step().job.value_or(JobId{}))];
        EXPECT_EQ(++fate.holders, 1) << "a job is claimed twice";
        std::this_thread::yield();
        while (work && !gives_up) {
            const bool was_cancelled = fate.is_cancelled;
            const bool accepted = work.report([&](const Step& done, LockedList&) {
                if (done.action == Action::fetch) fetched += done.quantity;
                if (done.action == Action::work) ++fate.finished;
            });
            EXPECT_FALSE(was_cancelled && accepted);
        }
        --fate.holders;
    }

    std::vector<Fate> fates = std::vector<Fate>(std::size_t{threads} * jobs_each);
    Units fetched = 0;  ///< Under the common list's lock.
};

TEST_F(Stress, EveryJobIsFinishedOnceOrCancelledOnce) {
    put(1, 25, stock);
    std::vector<std::thread> players;
    players.reserve(threads);
    for (std::uint32_t i = 0; i < threads; ++i) players.emplace_back([this, i] { play(i); });
    for (std::thread& player : players) player.join();
    while (Assignment work = claim(0)) work_on(std::move(work), false);

    int cancelled = 0;
    for (const Fate& fate : fates) {
        ASSERT_EQ(fate.finished + int{fate.is_cancelled}, 1);
        cancelled += int{fate.is_cancelled};
    }
    EXPECT_GT(cancelled, 100);
    EXPECT_EQ(holding(1).quantity, stock - fetched);
    EXPECT_EQ(holding(1).claimed, 0);
}

}  // namespace
}  // namespace throng::jobs
