#include "throng/tasks/coroutine.hpp"

#include <stdexcept>

#include "support/checks.hpp"
#include "support/counting_resource.hpp"
#include "support/threads.hpp"
#include "throng/tasks/frame_budget.hpp"
#include "throng/tasks/mailbox.hpp"

namespace throng {
namespace {

using namespace std::chrono_literals;

Coroutine<int> count_down(int n) {
    if (n == 0) co_return 0;
    co_return 1 + co_await count_down(n - 1);
}

TEST(Coroutine, CallsOthersToAnyDepthWithoutAStack) {
    Scheduler scheduler({.threads = 2});
    EXPECT_EQ(*start(scheduler, count_down(100'000)).get(), 100'000);
}

TEST(Coroutine, AwaitsFuturesGroupsAndOtherRoutines) {
    for (const unsigned threads : {1U, 4U}) {
        Scheduler scheduler({.threads = threads});
        Routine<int> routine = start(scheduler, [&]() -> Coroutine<int> {
            std::atomic<int> sum{0};
            for (int round = 0; round < 100; ++round) {
                sum += *co_await spawn(scheduler, {.on = scheduler.io_lane()}, [] { return 1; });
                TaskGroup group(scheduler);
                for (int i = 0; i < 5; ++i) group.run([&] { ++sum; });
                const bool is_whole = co_await group;
                EXPECT_TRUE(is_whole);
                sum += *co_await start(scheduler, count_down(4));
            }
            co_return sum;
        });
        EXPECT_EQ(*routine.get(), 1000);
    }
}

Coroutine<> throw_later() {
    co_await yield();
    throw std::runtime_error("lost");
}

TEST(Coroutine, ExceptionsAndErrorsReachTheAwaiter) {
    Scheduler scheduler({.threads = 2});
    EXPECT_THROW((void)start(scheduler, throw_later).get(), std::runtime_error);
    Routine<int> routine = start(scheduler, [&]() -> Coroutine<Result<int>> {
        std::string caught;
        try {
            co_await throw_later();
        } catch (const std::runtime_error& error) {
            caught += error.what();
        }
        try {
            (void)co_await spawn(scheduler, [] { throw std::runtime_error(" twice"); });
        } catch (const std::runtime_error& error) {
            caught += error.what();
        }
        const Error error{ErrorCode::not_found, caught};
        co_return error;
    });
    EXPECT_TRUE(fails_with(routine.get(), "lost twice"));
}

TEST(Coroutine, MovesBetweenPlaces) {
    Scheduler scheduler({.threads = 2});
    const std::thread::id main = std::this_thread::get_id();
    const Place loading = scheduler.add_thread({.name = "loading"}).value();
    const std::thread::id loader =
        *spawn(scheduler, {.on = loading}, [] { return std::this_thread::get_id(); }).get();
    const auto ask = [&] {
        return spawn(scheduler, {.length = Length::tiny},
                     [] { return std::this_thread::get_id(); });
    };
    Routine<> routine = start(scheduler, [&]() -> Coroutine<> {
        for (int round = 0; round < 50; ++round) {
            co_await move_to(loading);
            co_await sleep_for(1us);
            EXPECT_EQ(*ask().get(), loader);
            co_await move_to(scheduler.main_thread());
            EXPECT_EQ(*ask().get(), main);
            co_await move_to(Place{});
            EXPECT_NE(*ask().get(), loader);
        }
    });
    EXPECT_TRUE(succeeds(routine.get()));
}

Coroutine<> count_frames(int& frames) {
    while (true) {
        ++frames;
        co_await next_frame();
    }
}

TEST(Routine, TakesAStepAFrameUnlessPaused) {
    Scheduler scheduler(stepped);
    int frames = 0;
    Routine<> routine = start(scheduler, count_frames(frames));
    for (int i = 0; i < 3; ++i) scheduler.end_frame();
    EXPECT_EQ(frames, 3);
    EXPECT_EQ(scheduler.frame(), 3U);
    routine.pause();
    for (int i = 0; i < 3; ++i) scheduler.end_frame();
    EXPECT_EQ(frames, 3);
    routine.resume();
    routine.resume();
    scheduler.end_frame();
    EXPECT_EQ(frames, 4);
    routine.stop();
    EXPECT_TRUE(fails_with(routine.get(), "cancelled"));
    EXPECT_EQ(frames, 4);
}

TEST(Routine, SleepsByTheSchedulersClock) {
    Scheduler scheduler(stepped);
    std::string woken;
    const auto sleeper = [&](char name, Duration span) -> Coroutine<> {
        co_await sleep_for(span);
        woken += name;
    };
    start(scheduler, sleeper('c', 30ms));
    start(scheduler, sleeper('b', 20ms));
    start(scheduler, sleeper('a', -1ms));
    start(scheduler, sleeper('z', Duration::max()));
    scheduler.end_frame();
    scheduler.advance_time(20ms - 1ns);
    scheduler.end_frame();
    EXPECT_EQ(woken, "a");
    scheduler.advance_time(1h);
    scheduler.end_frame();
    EXPECT_EQ(woken, "abc");
}

TEST(Routine, NeverWakesEarlyByTheRealClock) {
    Scheduler scheduler({.threads = 2});
    std::vector<Future<>> sleepers;
    for (int i = 20; i > 0; --i) {
        sleepers.push_back(
            start(scheduler, [&, until = scheduler.now() + i * 300us]() -> Coroutine<> {
                co_await sleep_until(until);
                EXPECT_GE(scheduler.now(), until);
            }));
    }
    EXPECT_TRUE(succeeds(when_all(scheduler, std::move(sleepers)).get()));
}

TEST(Routine, OneThatSleepsLeavesEveryThreadAsleep) {
    Scheduler scheduler({.threads = 3});
    std::atomic<bool> has_started{false};
    const Routine<> routine = start(scheduler, [&]() -> Coroutine<> {
        has_started = true;
        co_await sleep_for(1h);
    });
    spin_until([&] { return has_started.load(); });
    await_parked(scheduler, 2);
    const std::uint64_t park_count = lot_of(scheduler).park_count();
    std::this_thread::sleep_for(30ms);
    EXPECT_EQ(lot_of(scheduler).available_sleepers(), 2U);
    EXPECT_EQ(lot_of(scheduler).park_count(), park_count);
}

Coroutine<> wait_for_ever(int how, [[maybe_unused]] std::shared_ptr<int> token,
                          Mailbox<int> mailbox, FrameBudget& budget) {
    while (true) {
        if (how == 0) co_await sleep_for(1h);
        if (how == 1) co_await next_frame();
        if (how == 2) co_await mailbox.receive();
        if (how == 3) co_await budget.spend();
        if (how == 4) co_await yield();
        if (how == 5) co_await wait_for_ever(0, token, mailbox, budget);
        if (how == 6) {
            Routine<> child = start(mailbox.scheduler(), wait_for_ever(2, token, mailbox, budget));
            (void)co_await child;
        }
    }
}
constexpr int ways_to_wait = 7;

TEST(Routine, StopsInEveryKindOfWaitAndDestroysItsVariables) {
    Scheduler scheduler(stepped);
    FrameBudget budget(scheduler, {.work = 0});
    const auto token = std::make_shared<int>();
    for (int how = 0; how < ways_to_wait; ++how) {
        for (const int stage : {0, 1, 2}) {  // Not yet begun, waiting, and paused.
            Routine<> routine =
                start(scheduler, wait_for_ever(how, token, Mailbox<int>(scheduler), budget));
            if (stage >= 1) scheduler.end_frame();
            if (stage == 2) {
                routine.pause();
                scheduler.end_frame();
            }
            routine.stop();
            EXPECT_TRUE(fails_with(routine.get(), "cancelled")) << how;
            EXPECT_EQ(token.use_count(), 1) << how;
        }
    }
}

TEST(Routine, IsStoppedByShutdown) {
    Scheduler scheduler({.threads = 2});
    FrameBudget budget(scheduler, {.work = 0});
    const auto token = std::make_shared<int>();
    for (int how = 0; how < ways_to_wait; ++how) {
        start(scheduler, wait_for_ever(how, token, Mailbox<int>(scheduler), budget));
        start(scheduler, wait_for_ever(how, token, Mailbox<int>(scheduler), budget)).pause();
    }
    scheduler.shut_down();
    EXPECT_EQ(token.use_count(), 1);
}

TEST(Routine, KeepsItsVariablesUntilTheTaskThatItAwaitsHasEnded) {
    Scheduler scheduler({.threads = 3});
    Gate gate;
    const auto token = std::make_shared<int>();
    Routine<> routine = start(scheduler, [&]() -> Coroutine<> {
        const auto local = std::make_unique<std::shared_ptr<int>>(token);
        (void)co_await spawn(scheduler, [&](CancelToken stop) {
            **local = 1;
            gate.pass();
            spin_until([&] { return stop.is_cancelled(); });
            **local = 2;
        });
        **local = 3;
    });
    gate.await_arrivals();
    routine.stop();
    EXPECT_FALSE(routine.is_ready());
    gate.open();
    EXPECT_TRUE(fails_with(routine.get(), "cancelled"));
    EXPECT_EQ(*token, 2);
}

TEST(Routine, SurvivesPausesAndStopsThatRaceWithItsWakeUps) {
    Scheduler scheduler({.threads = 3, .spin_microseconds = 5, .manual_time = true});
    FrameBudget budget(scheduler, {.work = 5});
    const Mailbox<int> mailbox(scheduler, {.capacity = 10});
    const auto token = std::make_shared<int>();
    const std::jthread waker([&](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            scheduler.advance_time(20min);
            mailbox.send(1);
            scheduler.end_frame();
            std::this_thread::yield();
        }
    });
    Random random(1);
    std::array<Routine<>, 8> routines;
    for (int step = 0; step < 20'000; ++step) {
        Routine<>& routine = any_of(random, routines);
        if (!routine) {
            const int how = pick(random, 0, ways_to_wait - 1);
            routine = start(scheduler, wait_for_ever(how, token, mailbox, budget));
        } else if (chance(random, 80)) {
            chance(random, 40) ? routine.pause() : routine.resume();
        } else {
            routine.stop();
            ASSERT_TRUE(fails_with(routine.get(), "cancelled"));
        }
    }
    for (const Routine<>& routine : routines) {
        if (!routine) continue;
        routine.stop();
        routine.wait();
    }
    EXPECT_EQ(token.use_count(), 1);
}

TEST(Routine, AllocatesNothingOnceWarm) {
    CountingResource memory;
    {
        Scheduler scheduler({.threads = 1, .manual_time = true, .memory = &memory});
        std::size_t warm = 0;
        int sum = 0;
        for (int frame = 0; frame < 200; ++frame) {
            start(scheduler, [&]() -> Coroutine<> {
                co_await sleep_for(1ms);
                sum += co_await count_down(3);
            });
            scheduler.end_frame();
            scheduler.advance_time(1ms);
            if (frame == 2) warm = memory.allocations();
        }
        EXPECT_EQ(sum, 199 * 3);
        EXPECT_EQ(memory.allocations(), warm);
    }
    EXPECT_EQ(memory.bytes_in_use(), 0U);
}

Coroutine<> search(FrameBudget& budget, int steps, std::function<void()> step) {
    for (; steps > 0; --steps) {
        co_await budget.spend(10);
        step();
    }
}

TEST(FrameBudget, SpreadsWorkOverFramesAndTakesTurns) {
    Scheduler scheduler(stepped);
    FrameBudget budget(scheduler, {.work = 30});
    std::string log;
    for (const char name : {'a', 'b', 'c'}) {
        start(scheduler, search(budget, name == 'b' ? 2 : 5, [&log, name] { log += name; }));
    }
    for (int frame = 0; frame < 5; ++frame) {
        scheduler.end_frame();
        log += '|';
    }
    EXPECT_EQ(log, "aaa|aab|ccc|bcc||");
}

TEST(FrameBudget, CountsTime) {
    Scheduler scheduler(stepped);
    FrameBudget budget(scheduler, {.time = 1ms});
    int steps = 0;
    const Routine<> routine = start(scheduler, search(budget, 10, [&] {
                                        ++steps;
                                        scheduler.advance_time(300us);
                                    }));
    for (const int expected : {4, 8, 10}) {
        scheduler.end_frame();
        EXPECT_EQ(steps, expected);
        scheduler.advance_time(16ms);
    }
    EXPECT_TRUE(routine.is_ready());
}

TEST(FrameBudget, APausedRoutinesTurnGoesToTheNext) {
    Scheduler scheduler(stepped);
    FrameBudget budget(scheduler, {.work = 0});
    std::string log;
    const Routine<> first = start(scheduler, search(budget, 1, [&] { log += 'a'; }));
    start(scheduler, search(budget, 1, [&] { log += 'b'; }));
    budget.set({.work = 100});
    scheduler.end_frame();
    first.pause();
    scheduler.end_frame();
    EXPECT_EQ(log, "b");
    first.resume();
    scheduler.end_frame();
    EXPECT_EQ(log, "ba");
}

TEST(FrameBudget, HoldsAcrossThreads) {
    Scheduler scheduler({.threads = 4});
    FrameBudget budget(scheduler, {.work = 70});
    std::atomic<int> steps{0};
    std::vector<Future<>> searches(20);
    for (Future<>& one : searches) one = start(scheduler, search(budget, 35, [&] { ++steps; }));
    for (int frame = 1; frame <= 100; ++frame) {
        spin_until([&] { return steps >= 7 * frame; });
        ASSERT_EQ(steps, 7 * frame);
        scheduler.end_frame();
    }
    EXPECT_TRUE(succeeds(when_all(scheduler, std::move(searches)).get()));
}

TEST(FrameBudget, CountsTimeInCalledCoroutinesAndBeforeOtherAwaits) {
    Scheduler scheduler(stepped);
    FrameBudget budget(scheduler, {.time = 2ms});
    int pieces = 0;
    const auto piece = [&]() -> Coroutine<> {
        ++pieces;
        scheduler.advance_time(1ms);
        co_await yield();
    };
    const Routine<> routine = start(scheduler, [&]() -> Coroutine<> {
        while (true) {
            co_await budget.spend();
            co_await piece();
        }
    });
    scheduler.end_frame();
    EXPECT_EQ(pieces, 2);
    routine.stop();
    routine.wait();
}

TEST(Routine, OnTheMainThreadKeepsUpWithItsFramesAndItsMessages) {
    Scheduler scheduler({.threads = 2});
    const TaskOptions on_main{.on = scheduler.main_thread()};
    int updates = 0;
    start(scheduler, on_main, [&]() -> Coroutine<> {
        while (true) {
            const int calls = co_await count_down(200);
            updates += calls / 200;
            co_await next_frame();
        }
    });
    const Mailbox<int> events(scheduler);
    int handled = 0;
    serve(events, on_main, [&](int) { ++handled; });
    for (int frame = 1; frame <= 5; ++frame) {
        for (int i = 0; i < 500; ++i) events.send(i);
        scheduler.end_frame();
        EXPECT_EQ(updates, frame);
        EXPECT_EQ(handled, 500 * frame);
    }
}

TEST(Routine, YieldsToOtherTasksAlsoWhenATaskWaitsForIt) {
    Scheduler scheduler({.threads = 1});
    std::atomic<bool> is_set{false};
    Future<> outer = spawn(scheduler, [&] {
        spawn(scheduler, [&] { is_set = true; });
        return start(scheduler,
                     [&]() -> Coroutine<> {
                         while (!is_set) co_await yield();
                     })
            .get();
    });
    EXPECT_TRUE(succeeds(outer.get()));
}

}  // namespace
}  // namespace throng
