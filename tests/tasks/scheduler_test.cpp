#include "throng/tasks/scheduler.hpp"

#include <algorithm>
#include <array>
#include <latch>
#include <numeric>
#include <set>
#include <stdexcept>
#include <thread>

#include "support/checks.hpp"
#include "support/counting_resource.hpp"
#include "tasks/parking_lot.hpp"
#include "tasks/task_deque.hpp"

namespace throng {
namespace {

int fibonacci(Scheduler& scheduler, int n) {
    if (n < 2) return n;
    int left = 0;
    TaskGroup group(scheduler);
    group.run([&] { left = fibonacci(scheduler, n - 1); });
    const int right = fibonacci(scheduler, n - 2);
    group.wait();
    return left + right;
}

TEST(Scheduler, NestedWaitsFinishAtAnyThreadCount) {
    for (const unsigned threads : {1U, 2U, 7U, 32U}) {
        Scheduler scheduler({.threads = threads});
        EXPECT_EQ(scheduler.concurrency(), threads);
        EXPECT_EQ(fibonacci(scheduler, 18), 2584);
    }
}

// Each task blocks until all have started, so this ends only if every parked thread is woken and
// the caller works too. Without spinning, threads park between rounds.
TEST(Scheduler, EveryThreadWakesForWorkAndTheCallerJoinsIn) {
    constexpr unsigned threads = 4;
    Scheduler scheduler({.threads = threads, .spin_microseconds = 0});
    for (int round = 0; round < 2000; ++round) {
        std::latch all_started(threads);
        std::array<std::thread::id, threads> ran_on;
        TaskGroup group(scheduler);
        for (std::thread::id& id : ran_on) {
            group.run([&] {
                id = std::this_thread::get_id();
                all_started.arrive_and_wait();
            });
        }
        group.wait();
        ASSERT_TRUE(std::set(ran_on.begin(), ran_on.end()).contains(std::this_thread::get_id()));
    }
}

TEST(Scheduler, AParkedWaiterWakesWhenItsLastTaskEnds) {
    Scheduler scheduler({.threads = 2, .spin_microseconds = 0});
    for (int round = 0; round < 2000; ++round) {
        std::latch started(1);
        int result = -1;
        TaskGroup group(scheduler);
        group.run([&] {
            started.count_down();
            for (int i = 0; i < round % 8; ++i) std::this_thread::yield();
            result = round;
        });
        started.wait();
        group.wait();
        ASSERT_EQ(result, round);
    }
}

TEST(Scheduler, ServesManyOutsideThreadsAtOnce) {
    for (const unsigned threads : {1U, 3U}) {
        Scheduler scheduler({.threads = threads, .spin_microseconds = 0});
        std::array<int, 5> results{};
        {
            std::vector<std::jthread> callers;
            callers.reserve(results.size());
            for (int& result : results) {
                callers.emplace_back([&] {
                    for (int i = 0; i < 30; ++i) result += fibonacci(scheduler, 10);
                });
            }
        }
        for (const int result : results) EXPECT_EQ(result, 30 * 55);
    }
}

TEST(Scheduler, TasksOfTwoSchedulersMayUseEachOther) {
    Scheduler outer({.threads = 2});
    Scheduler inner({.threads = 2});
    std::atomic<int> sum{0};
    outer.run(4, [&](unsigned) { inner.run(3, [&](unsigned) { sum += fibonacci(outer, 7); }); });
    EXPECT_EQ(sum, 4 * 3 * 13);
}

// Another outside thread holds the only seat, so the caller's tasks all go to the shared stack.
TEST(Scheduler, AWaiterRunsItsOwnChildrenBeforeTheirSiblings) {
    Scheduler scheduler({.threads = 1});
    std::latch seated(1);
    std::latch finished(1);
    const std::jthread other([&] {
        TaskGroup group(scheduler);
        group.run([&] {
            seated.count_down();
            finished.wait();
        });
    });
    seated.wait();
    int depth = 0;
    int deepest = 0;
    TaskGroup group(scheduler);
    for (int i = 0; i < 1000; ++i) {
        group.run([&] {
            deepest = std::max(deepest, ++depth);
            scheduler.run(2, [](unsigned) {});
            --depth;
        });
    }
    group.wait();
    finished.count_down();
    EXPECT_EQ(deepest, 1);
}

TEST(TaskGroup, TakesMoreTasksThanADequeHolds) {
    for (const unsigned threads : {1U, 3U}) {
        Scheduler scheduler({.threads = threads});
        std::vector<int> runs(20'000);
        TaskGroup group(scheduler);
        for (int& count : runs) group.run([&count] { ++count; });
        group.wait();
        EXPECT_EQ(std::ranges::count(runs, 1), 20'000);
    }
}

TEST(TaskGroup, RunsAndDestroysLargeAndMoveOnlyCallables) {
    Scheduler scheduler({.threads = 2});
    const auto token = std::make_shared<int>(0);
    std::array<int, 100> numbers{};
    std::iota(numbers.begin(), numbers.end(), 1);
    int sum = 0;
    int moved = 0;
    {
        TaskGroup group(scheduler);  // Waits when it ends.
        group.run(
            [numbers, token, &sum] { sum = std::accumulate(numbers.begin(), numbers.end(), 0); });
        group.run([owned = std::make_unique<int>(9), token, &moved] { moved = *owned; });
    }
    EXPECT_EQ(sum, 5050);
    EXPECT_EQ(moved, 9);
    EXPECT_EQ(token.use_count(), 1);
}

TEST(TaskGroup, DeliversAnExceptionOnceAndCanBeReused) {
    Scheduler scheduler({.threads = 3});
    std::atomic<int> ran{0};
    TaskGroup group(scheduler);
    for (int i = 0; i < 100; ++i) {
        group.run([&] {
            if (++ran % 10 == 0) throw std::runtime_error("a task failed");
        });
    }
    EXPECT_THROW(group.wait(), std::runtime_error);
    group.run([&] { ++ran; });
    group.wait();
    EXPECT_EQ(ran, 101);
}

TEST(TaskGroup, AllocatesNothingOnceWarm) {
    CountingResource memory;
    {
        Scheduler scheduler({.threads = 3, .memory = &memory});
        std::size_t warm = 0;
        for (int frame = 0; frame < 300; ++frame) {
            TaskGroup group(scheduler);
            for (int i = 0; i < 200; ++i) group.run([] {});
            group.wait();
            if (frame == 0) warm = memory.allocations();
        }
        EXPECT_EQ(memory.allocations(), warm);
    }
    EXPECT_EQ(memory.bytes_in_use(), 0U);
}

TEST(TaskDeque, GivesEachTaskToExactlyOneThread) {
    std::vector<detail::Task> tasks(30'000);
    std::vector<std::atomic<int>> takers(tasks.size());
    const auto deque = std::make_unique<detail::TaskDeque>();
    const auto count = [&](const detail::Task* task) {
        if (task != nullptr) ++takers[static_cast<std::size_t>(task - tasks.data())];
    };
    const auto steal = [&](const std::stop_token& stop) {
        while (!stop.stop_requested()) count(deque->steal());
    };
    {
        const std::array thieves{std::jthread(steal), std::jthread(steal)};
        Random random(1);
        for (detail::Task& task : tasks) {
            while (!deque->push(task)) count(deque->pop());
            if (chance(random, 70)) count(deque->pop());
        }
        while (!deque->empty()) count(deque->pop());
    }
    EXPECT_TRUE(std::ranges::all_of(takers, [](const auto& times) { return times == 1; }));
}

TEST(ParkingLot, AThreadSleepsUntilItsOwnKeyIsWoken) {
    detail::ParkingLot lot;
    const int own = 0;
    const int other = 0;
    EXPECT_FALSE(lot.park(&own, [] { return true; }));

    std::latch counted_in(1);
    bool for_work = false;
    std::jthread sleeper([&] {
        for_work = lot.park(&own, [&] {
            counted_in.count_down();
            return false;
        });
    });
    counted_in.wait();
    lot.wake(&other);
    lot.wake_one();  // Finds it still asleep.
    sleeper.join();
    EXPECT_TRUE(for_work);
}

}  // namespace
}  // namespace throng
