#include "throng/tasks/scheduler.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <thread>

#include "support/checks.hpp"
#include "support/threads.hpp"
#include "throng/tasks/future.hpp"
#include "throng/tasks/parallel_for.hpp"
#include "throng/tasks/task_group.hpp"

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
        std::atomic<unsigned> started{0};
        std::array<std::thread::id, threads> ran_on;
        TaskGroup group(scheduler);
        for (std::thread::id& id : ran_on) {
            group.run([&] {
                id = std::this_thread::get_id();
                ++started;
                spin_until([&] { return started == threads; });
            });
        }
        group.wait();
        ASSERT_TRUE(std::set(ran_on.begin(), ran_on.end()).contains(std::this_thread::get_id()));
    }
}

TEST(Scheduler, AParkedWaiterWakesWhenItsLastTaskEnds) {
    Scheduler scheduler({.threads = 2, .spin_microseconds = 0});
    for (int round = 0; round < 2000; ++round) {
        std::atomic<bool> started{false};  // With MinGW, std::latch loses wake-ups.
        int result = -1;
        TaskGroup group(scheduler);
        group.run([&] {
            started = true;
            for (int i = 0; i < round % 8; ++i) std::this_thread::yield();
            result = round;
        });
        spin_until([&] { return started.load(); });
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

// Threads park between nearly all of these, each time racing with the next task and with its end.
TEST(Scheduler, LosesNoWakeUpUnderStress) {
    for (const unsigned threads : {2U, 5U}) {
        Scheduler scheduler({.threads = threads, .spin_microseconds = 0});
        Random random(threads);
        std::atomic<int> ran{0};
        for (int round = 1; round <= 10'000; ++round) {
            spawn(scheduler, {.priority = static_cast<Priority>(random.below(3))}, [&] { ++ran; });
            spin_until([&] { return ran == round; });  // Only a worker can run it.
            detail::spin(random.below(200));
        }
        EXPECT_GT(lot_of(scheduler).park_count(), 0U);
    }
}

TEST(Scheduler, SiblingsThatWaitDoNotPileUpOnOneStack) {
    Scheduler scheduler({.threads = 2, .spin_microseconds = 0});
    static thread_local int depth = 0;
    std::atomic<bool> is_too_deep{false};
    TaskGroup group(scheduler);
    for (int i = 0; i < 500; ++i) {
        group.run([&] {
            if (++depth > 40) is_too_deep = true;
            spawn(scheduler, {.on = scheduler.io_lane()}, [] {}).wait();
            --depth;
        });
    }
    group.wait();
    EXPECT_FALSE(is_too_deep);
}

// While `first` waits, the only queued task is one that waits for `first`. On the same stack the
// two would block each other.
TEST(Scheduler, AWaitingTaskIsNotBuriedUnderOneThatWaitsForIt) {
    for (const unsigned threads : {1U, 2U, 9U}) {
        Scheduler scheduler({.threads = threads});
        Gate gate;
        Future<int> first = spawn(scheduler, [&] {
            spawn(scheduler, {.on = scheduler.io_lane()}, [&] { gate.pass(); }).wait();
            return 20;
        });
        Future<int> second = spawn(scheduler, [&, first = std::move(first)]() mutable {
            gate.await_arrivals();
            gate.open();
            return *first.get() + 1;
        });
        const std::jthread caller([&] { EXPECT_EQ(*second.get(), 21); });
    }
}

TEST(Scheduler, RandomWebsOfWaitsFinish) {
    for (const unsigned threads : {1U, 2U, 16U}) {
        Scheduler scheduler({.threads = threads, .spin_microseconds = 10});
        const std::array places{Place{}, Place{}, Place{}, scheduler.io_lane()};
        Random random(threads);
        for (int round = 0; round < 20; ++round) {
            std::vector<Future<int>> open;
            for (int i = 0; i < 40; ++i) {
                std::vector<Future<int>> inputs;
                for (int n = pick(random, 0, 2); n > 0 && !open.empty(); --n) {
                    std::swap(any_of(random, open), open.back());
                    inputs.push_back(std::move(open.back()));
                    open.pop_back();
                }
                const TaskOptions options{.priority = static_cast<Priority>(random.below(3)),
                                          .length = static_cast<Length>(pick(random, 1, 2)),
                                          .on = any_of(random, places)};
                open.push_back(spawn(scheduler, options, [&, inputs = std::move(inputs)]() mutable {
                    int sum = fibonacci(scheduler, 5);
                    for (Future<int>& input : inputs) sum += *input.get();
                    return sum;
                }));
            }
            int sum = 0;
            for (Future<int>& future : open) sum += *future.get();
            ASSERT_EQ(sum, 40 * 5);
        }
    }
}

TEST(Scheduler, StartsHigherPrioritiesFirst) {
    Scheduler scheduler({.threads = 1});
    std::string order;
    TaskGroup group(scheduler);
    for (int i = 0; i < 3; ++i) {
        group.run({.priority = Priority::low}, [&] { order += 'l'; });
        group.run({.priority = Priority::high}, [&] { order += 'h'; });
        group.run([&] { order += 'n'; });
    }
    group.wait();
    EXPECT_EQ(order, "hhhnnnlll");
}

TEST(Scheduler, ChildrenTakeTheirParentsPriority) {
    Scheduler scheduler({.threads = 1});
    std::string order;
    TaskGroup group(scheduler);
    group.run([&] { order += 'n'; });
    group.run({.priority = Priority::high}, [&] { spawn(scheduler, [&] { order += 'h'; }); });
    group.wait();
    EXPECT_EQ(order, "hn");
}

/// Keeps every thread supplied with tasks of one priority.
class Flood {
public:
    Flood(Scheduler& scheduler, Priority priority) : group_(scheduler, {.priority = priority}) {
        for (unsigned i = 0; i < 4 * scheduler.concurrency(); ++i) renew();
    }
    Flood(const Flood&) = delete;
    Flood& operator=(const Flood&) = delete;
    ~Flood() { group_.cancel(); }

private:
    void renew() {
        group_.run([this] { renew(); });
    }

    TaskGroup group_;
};

TEST(Scheduler, AnAwaitedTaskIsNotStarved) {
    for (const unsigned threads : {1U, 2U, 7U}) {
        for (const Priority flooded : {Priority::high, Priority::normal, Priority::low}) {
            Scheduler scheduler({.threads = threads});
            const Flood flood(scheduler, flooded);
            const auto await_low = [&] {
                return *spawn(scheduler, {.priority = Priority::low}, [] { return 7; }).get();
            };
            EXPECT_EQ(await_low(), 7);
            EXPECT_EQ(*spawn(scheduler, await_low).get(), 7);
        }
    }
}

TEST(Scheduler, EveryPriorityProgressesThoughNobodyWaits) {
    for (const Priority flooded : {Priority::high, Priority::normal, Priority::low}) {
        Scheduler scheduler({.threads = 2});
        std::atomic<int> ran{0};
        const Flood flood(scheduler, flooded);
        for (int i = 0; i < 30; ++i) {
            spawn(scheduler, {.priority = static_cast<Priority>(i % 3)}, [&] { ++ran; });
        }
        spin_until([&] { return ran >= 30; });
        EXPECT_EQ(ran, 30);
    }
}

TEST(Scheduler, OneBlockedTaskLeavesAllOtherThreadsAsleep) {
    Scheduler scheduler({.threads = 4});
    Gate gate;
    const Future<> blocked = spawn(scheduler, [&] { gate.pass(); });
    gate.await_arrivals();
    const std::jthread observer([&] {
        await_parked(scheduler, 3);  // Two workers and the waiter.
        const std::uint64_t park_count = lot_of(scheduler).park_count();
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
        EXPECT_EQ(lot_of(scheduler).available_sleepers(), 3U);
        EXPECT_EQ(lot_of(scheduler).park_count(), park_count);
        gate.open();
    });
    blocked.wait();
}

// The tasks that open the gate are queued by, and stolen along with, the task that it holds.
TEST(Scheduler, WorkDoesNotSitBehindABusyThread) {
    Scheduler scheduler({.threads = 3, .spin_microseconds = 0});
    for (int round = 0; round < 200; ++round) {
        std::atomic<int> ran{0};
        TaskGroup group(scheduler);
        group.run([&] {
            for (int i = 0; i < 50; ++i) group.run([&] { ++ran; });
            spin_until([&] { return ran == 100; });
        });
        for (int i = 0; i < 50; ++i) group.run([&] { ++ran; });
        spin_until([&] { return ran >= 100; });
        ASSERT_TRUE(group.wait());
    }
}

TEST(Scheduler, WorkDoesNotSitBehindAWaitingTask) {
    Scheduler scheduler({.threads = 2});
    Gate gate;
    Future<> waiter = spawn(scheduler, [&] {
        spawn(scheduler, {.on = scheduler.io_lane()}, [&] { gate.pass(); }).wait();
    });
    gate.await_arrivals();
    await_parked(scheduler, 1);
    spawn(scheduler, [&] { gate.open(); });
    spin_until([&] { return waiter.is_ready(); });
    EXPECT_TRUE(succeeds(waiter.get()));
}

// Every link holds a thread until the gate opens, which only the last task does.
TEST(Scheduler, MoreWaitingTasksThanEagerSparesStillFinish) {
    constexpr int links = detail::eager_spare_limit + 8;
    for (const Length length : {Length::brief, Length::lengthy}) {
        Scheduler scheduler({.threads = 2});
        Gate gate;
        Future<int> chain = spawn(scheduler, {.on = scheduler.io_lane()}, [&] {
            gate.pass();
            return 0;
        });
        std::atomic<int> started{0};
        for (int i = 1; i <= links; ++i) {
            chain = spawn(scheduler, {.length = length}, [&, before = std::move(chain)]() mutable {
                ++started;
                return *before.get() + 1;
            });
            spin_until([&] { return started == i; });
        }
        gate.open();
        EXPECT_EQ(*chain.get(), links);
    }
}

TEST(Scheduler, AFloodOfWaitingTasksOverflowsNoStack) {
    Scheduler scheduler({.threads = 2, .spin_microseconds = 0});
    std::vector<Future<>> loads(3000);
    for (Future<>& load : loads) {
        load = spawn(scheduler, [&] {
            static thread_local int depth = 0;
            EXPECT_EQ(++depth, 1);
            spawn(scheduler, {.on = scheduler.io_lane()}, [] {}).wait();
            --depth;
        });
    }
    EXPECT_TRUE(succeeds(when_all(scheduler, std::move(loads)).get()));
}

TEST(Scheduler, ATinyContinuationMayWaitForTheNextTaskInTheQueue) {
    Scheduler scheduler({.threads = 1});
    Future<> first = spawn(scheduler, [] {});
    Future<int> second = spawn(scheduler, [] { return 2; });
    Future<int> last =
        std::move(first).then({.length = Length::tiny}, [&] { return second.get(); });
    EXPECT_EQ(*spawn(scheduler, [&] { return last.get(); }).get(), 2);
}

}  // namespace
}  // namespace throng
