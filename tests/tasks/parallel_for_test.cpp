#include "throng/tasks/parallel_for.hpp"

#include <algorithm>
#include <stdexcept>
#include <thread>

#include "support/checks.hpp"
#include "support/threads.hpp"

namespace throng {
namespace {

TEST(ParallelFor, CoversEachIndexOnceAndKeepsLanesApart) {
    Random random(1);
    for (const unsigned threads : {1U, 2U, 7U, 32U}) {
        Scheduler scheduler({.threads = threads});
        for (int round = 0; round < 200; ++round) {
            std::vector<int> visits(random.below(3000));
            const std::size_t grain = random.below(40);
            std::vector<std::atomic<int>> on_lane(threads);
            parallel_for(scheduler, visits.size(), grain, [&](Batch batch) {
                EXPECT_EQ(++on_lane.at(batch.lane), 1);
                EXPECT_TRUE(batch.end - batch.begin >= grain || batch.end == visits.size());
                for (std::size_t i = batch.begin; i < batch.end; ++i) ++visits[i];
                --on_lane.at(batch.lane);
            });
            ASSERT_EQ(std::ranges::count(visits, 1), std::ssize(visits));
        }
    }
}

struct CountingExecutor final : Executor {
    [[nodiscard]] unsigned concurrency() const override { return 4; }
    void run(unsigned lanes, FunctionRef<void(unsigned)> work) override {
        ++runs;
        while (lanes > 0) work(--lanes);
    }
    int runs = 0;
};

TEST(ParallelFor, OneGrainOfWorkNeverReachesTheExecutor) {
    CountingExecutor host;
    std::size_t covered = 0;
    const auto count = [&](Batch batch) { covered += batch.end - batch.begin; };
    parallel_for(host, 0, 64, count);
    parallel_for(host, 64, 64, count);
    EXPECT_EQ(host.runs, 0);
    parallel_for(host, 65, 64, count);
    EXPECT_EQ(host.runs, 1);
    EXPECT_EQ(covered, 129U);
}

TEST(ParallelFor, Nests) {
    for (const unsigned threads : {1U, 2U, 16U}) {
        Scheduler scheduler({.threads = threads});
        std::atomic<std::size_t> cells{0};
        parallel_for(scheduler, 50, 1, [&](Batch rows) {
            for (std::size_t row = rows.begin; row < rows.end; ++row) {
                parallel_for(scheduler, 200, 8,
                             [&](Batch batch) { cells += batch.end - batch.begin; });
            }
        });
        EXPECT_EQ(cells, 10'000U);
    }
}

TEST(ParallelFor, AnExceptionReachesTheCaller) {
    Scheduler scheduler({.threads = 4});
    const auto fail_at_the_end = [](Batch batch) {
        if (batch.end == 1000) throw std::runtime_error("last batch");
    };
    EXPECT_THROW(parallel_for(scheduler, 1000, 1, fail_at_the_end), std::runtime_error);
}

TEST(ParallelFor, ALoopThatTurnsOutSlowStillWakesOthers) {
    Scheduler scheduler({.threads = 2});
    const std::thread::id caller = std::this_thread::get_id();
    bool is_slow = false;
    std::atomic<bool> has_help{false};
    std::vector<int> visits(1000);
    const auto body = [&](Batch batch) {
        for (std::size_t i = batch.begin; i < batch.end; ++i) ++visits[i];
        if (!is_slow) return;
        if (std::this_thread::get_id() != caller) has_help = true;
        if (batch.begin == 0) return std::this_thread::sleep_for(std::chrono::milliseconds(1));
        spin_until([&] { return has_help.load(); });
    };
    for (int round = 1; round <= 5; ++round) {
        await_parked(scheduler, 1);
        is_slow = round == 5;
        parallel_for(scheduler, visits.size(), 10, body);
        ASSERT_EQ(std::ranges::count(visits, round), 1000);
    }
}

TEST(LoopHistory, CallsALoopSmallOnlyFromWhatItHasSeen) {
    using namespace std::chrono_literals;
    detail::LoopHistory history;
    const Time start = Time{} + 1s;
    EXPECT_FALSE(history.is_small(1, 10, start));
    history.record(1, 1000, 80us);
    EXPECT_TRUE(history.is_small(1, 1000, start));
    EXPECT_FALSE(history.is_small(1, 5000, start));
    EXPECT_FALSE(history.is_small(2, 1000, start));

    history.note_alone(start, start + 80us);
    history.note_alone(start + 90us, start + 170us);
    EXPECT_FALSE(history.is_small(1, 1000, start + 180us)) << "the third in a row";
    EXPECT_TRUE(history.is_small(1, 1000, start + 16ms));
}

}  // namespace
}  // namespace throng
