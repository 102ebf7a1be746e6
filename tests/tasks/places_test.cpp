// Thread-bound work, and shutting down.
#include <algorithm>
#include <stdexcept>

#include "support/checks.hpp"
#include "support/threads.hpp"
#include "throng/tasks/coroutine.hpp"
#include "throng/tasks/frame_graph.hpp"
#include "throng/tasks/parallel_for.hpp"

#if defined(__linux__)
#include <pthread.h>
#endif

namespace throng {
namespace {

std::thread::id here() {
    return std::this_thread::get_id();
}

TEST(MainThread, RunsItsTasksInOrderButNotThoseThatTheyAdd) {
    Scheduler scheduler({.threads = 3});
    const TaskOptions on_main{.on = scheduler.main_thread()};
    const std::thread::id main = here();
    std::string order;
    std::jthread([&] {
        spawn(scheduler, on_main, [&] { order += here() == main ? 'a' : '?'; });
        spawn(scheduler, on_main, [&] {
            order += 'b';
            spawn(scheduler, on_main, [&] { order += 'c'; });
        });
        scheduler.run_thread_tasks();  // None of them is this thread's.
    }).join();
    EXPECT_EQ(order, "");
    scheduler.run_thread_tasks();
    EXPECT_EQ(order, "ab");
    scheduler.end_frame();
    EXPECT_EQ(order, "abc");
}

TEST(MainThread, ServesAWorkerThatItIsWaitingFor) {
    Scheduler scheduler({.threads = 2, .spin_microseconds = 0});
    for (int round = 0; round < 500; ++round) {
        Future<std::thread::id> outer = spawn(scheduler, [&] {
            return spawn(scheduler, {.on = scheduler.main_thread()}, here).get();
        });
        ASSERT_EQ(*outer.get(), here());
    }
}

TEST(MainThread, NeverPicksUpALongTaskWhileItWaits) {
    for (const unsigned threads : {1U, 2U}) {
        Scheduler scheduler({.threads = threads});
        bool has_uploaded = false;
        spawn(scheduler, {.length = Length::lengthy, .on = scheduler.main_thread()},
              [&] { has_uploaded = true; });
        std::vector<std::thread::id> ran_on(50);
        TaskGroup group(scheduler, {.length = Length::lengthy});
        for (std::thread::id& id : ran_on) group.run([&id] { id = here(); });
        group.wait();
        EXPECT_EQ(std::ranges::count(ran_on, here()), 0);
        EXPECT_FALSE(has_uploaded);
        scheduler.end_frame();
        EXPECT_TRUE(has_uploaded);
    }
}

// The worker is held until the low task has run, so a spare thread has to run it.
TEST(MainThread, LeavesLowerPrioritiesToOthersWhileItWaits) {
    Scheduler scheduler({.threads = 2});
    Gate gate;
    const Future<> held = spawn(scheduler, [&] { gate.pass(); });
    gate.await_arrivals();
    Future<std::thread::id> low = spawn(scheduler, {.priority = Priority::low}, [&] {
        gate.open();
        return here();
    });
    held.wait();
    EXPECT_NE(*low.get(), here());
}

TEST(MainThread, PicksUpNoPartOfALongTaskNorAnyFutureWhileItWaitsForAGroup) {
    Scheduler scheduler({.threads = 2});
    const std::thread::id main = here();
    Gate gate;
    TaskGroup frame(scheduler);
    frame.run([&] { gate.pass(); });
    gate.await_arrivals();
    Future<> stranger = spawn(scheduler, [&] { EXPECT_NE(here(), main); });
    const Future<> bake = spawn(scheduler, {.length = Length::lengthy}, [&] {
        parallel_for(scheduler, 100, 1, [&](Batch) {
            EXPECT_EQ(detail::current_context->queue, &detail::runtime_of(scheduler).background);
            std::this_thread::yield();
        });
        stranger.wait();
        gate.open();
    });
    frame.wait();
    bake.wait();
}

TEST(MainThread, RunsWhatWasQueuedThoughAnUrgentTaskIsAdded) {
    Scheduler scheduler({.threads = 2});
    const Place main = scheduler.main_thread();
    std::string order;
    spawn(scheduler, {.on = main}, [&] {
        spawn(scheduler, {.priority = Priority::high, .on = main}, [&] { order += 'u'; });
    });
    spawn(scheduler, {.on = main}, [&] { order += 'q'; });
    scheduler.run_thread_tasks();
    EXPECT_EQ(order, "q");
    scheduler.run_thread_tasks();
    EXPECT_EQ(order, "qu");
}

TEST(Places, NodesOfOneThreadDoNotStartInsideEachOther) {
    Scheduler scheduler({.threads = 2});
    const Place render = scheduler.add_thread({.name = "render"}).value();
    for (const Place place : {render, scheduler.main_thread()}) {
        int open = 0;
        FrameGraph graph;
        for (int i = 0; i < 8; ++i) {
            graph.add({.on = place}, [&] {
                EXPECT_EQ(++open, 1);
                TaskGroup group(scheduler, {.on = scheduler.io_lane()});
                group.run({.name = "keeps the group's place"}, [&] {
                    EXPECT_EQ(detail::current_context->queue, &detail::runtime_of(scheduler).io);
                });
                group.wait();
                --open;
            });
        }
        for (int frame = 0; frame < 20; ++frame) ASSERT_TRUE(succeeds(graph.run(scheduler)));
    }
}

TEST(Places, ThreadsThatRelievedWaitersDoNotRaiseTheLimit) {
    Scheduler scheduler({.threads = 2, .io_threads = 1});
    TaskGroup group(scheduler, {.on = scheduler.io_lane()});
    Gate gate;
    std::atomic<int> started{0};
    for (int i = 0; i < 10; ++i) {
        group.run([&] {
            ++started;
            spawn(scheduler, {.length = Length::lengthy}, [&] { gate.pass(); }).wait();
        });
    }
    spin_until([&] { return started == 10; });
    gate.open();
    group.wait();
    std::atomic<int> running{0};
    for (int i = 0; i < 30; ++i) {
        group.run([&] {
            EXPECT_EQ(++running, 1);
            std::this_thread::sleep_for(std::chrono::microseconds(100));
            --running;
        });
    }
    group.wait();
}

TEST(Places, BlockedAndLengthyTasksLeaveEveryWorkerFree) {
    Scheduler scheduler({.threads = 2, .io_threads = 3});
    Gate gate;
    std::atomic<int> io_started{0};
    TaskGroup slow(scheduler);
    for (int i = 0; i < 5; ++i) {
        slow.run({.on = scheduler.io_lane()}, [&] {
            ++io_started;
            gate.pass();
        });
    }
    for (int i = 0; i < 2; ++i) slow.run({.length = Length::lengthy}, [&] { gate.pass(); });
    gate.await_arrivals(5);
    std::atomic<int> lanes{0};
    scheduler.run(2, [&](unsigned) {
        ++lanes;
        spin_until([&] { return lanes == 2; });
    });
    EXPECT_EQ(io_started, 3);
    gate.open();
    slow.wait();
    EXPECT_EQ(io_started, 5);
}

TEST(Places, ALaneWhoseThreadsAllWaitOnItStillMoves) {
    Scheduler scheduler({.threads = 1, .io_threads = 1});
    const TaskOptions io{.on = scheduler.io_lane()};
    Future<int> outer = spawn(scheduler, io, [&] {
        return spawn(scheduler, [&] { return spawn(scheduler, io, [] { return 3; }).get(); }).get();
    });
    EXPECT_EQ(*outer.get(), 3);
}

TEST(DedicatedThread, RunsOneTaskAtATimeInOrderAlsoWhileOneWaits) {
    Scheduler scheduler({.threads = 3});
    const Place render = scheduler.add_thread({.name = "render"}).value();
    const std::thread::id thread = *spawn(scheduler, {.on = render}, here).get();
    EXPECT_NE(thread, here());
    int next = 0;
    std::vector<Future<>> frames(300);
    for (int i = 0; i < 300; ++i) {
        frames[i] = spawn(scheduler, {.on = render}, [&, i] {
            parallel_for(scheduler, 8, 1, [](Batch) { std::this_thread::yield(); });
            EXPECT_EQ(here(), thread);
            EXPECT_EQ(next++, i);
        });
    }
    EXPECT_TRUE(succeeds(when_all(scheduler, std::move(frames)).get()));
}

TEST(DedicatedThread, CanWaitForATaskOfItsOwn) {
    Scheduler scheduler({.threads = 1});
    const TaskOptions sound{.on = scheduler.add_thread({.name = "sound"}).value()};
    const auto outer = [&] { return spawn(scheduler, sound, [] { return 8; }).get(); };
    EXPECT_EQ(*spawn(scheduler, sound, outer).get(), 8);
    const auto through_when_all = [&] {
        std::vector<Future<int>> parts(2);
        for (Future<int>& part : parts) part = spawn(scheduler, sound, outer);
        return when_all(scheduler, std::move(parts)).get();
    };
    EXPECT_EQ(*spawn(scheduler, sound, through_when_all).get(), (std::vector{8, 8}));
}

#if defined(__linux__)
TEST(DedicatedThread, HasItsNameAndCoreAndDoesNotPassTheCoreOn) {
    Scheduler scheduler({.threads = 1});
    const detail::Cores all = detail::allowed_cores();
    unsigned core = 0;
    while (!all[core]) ++core;
    const Place sound = scheduler.add_thread({.name = "sound", .core = core}).value();
    spawn(scheduler, {.on = sound}, [&] {
        std::array<char, 16> name{};
        pthread_getname_np(pthread_self(), name.data(), name.size());
        EXPECT_STREQ(name.data(), "sound");
        EXPECT_EQ(detail::allowed_cores(), detail::Cores().set(core));
        EXPECT_EQ(*spawn(scheduler, {.on = scheduler.io_lane()}, detail::allowed_cores).get(), all);
    }).wait();
}
#endif

TEST(DedicatedThread, BadOptionsAreErrors) {
    Scheduler scheduler({.threads = 1});
    EXPECT_TRUE(fails_with(scheduler.add_thread({}), "needs a name"));
    EXPECT_TRUE(fails_with(scheduler.add_thread({.name = "x", .core = 5000}), "core 5000"));
}

TEST(PlacesDeathTest, OneOfAnotherSchedulerIsRefused) {
    Scheduler scheduler({.threads = 1});
    const Scheduler other({.threads = 1});
    EXPECT_DEATH(spawn(scheduler, {.on = other.io_lane()}, [] {}), "another Scheduler");
}

TEST(Shutdown, FinishesWhatWasAcceptedAtEveryPlace) {
    for (const unsigned threads : {1U, 3U}) {
        std::atomic<int> ran{0};
        {
            Scheduler scheduler({.threads = threads});
            const Place loading = scheduler.add_thread({.name = "loading"}).value();
            const auto count = [&] { ++ran; };
            for (int i = 0; i < 50; ++i) {
                spawn(scheduler, {.on = scheduler.io_lane()}, count)
                    .then(count)
                    .then({.length = Length::lengthy, .on = scheduler.main_thread()}, count)
                    .then({.on = loading}, count)
                    .then({.length = Length::lengthy}, count);
            }
        }
        EXPECT_EQ(ran, 250);
    }
}

TEST(Shutdown, AfterwardsEachKindOfSubmissionHasItsResult) {
    Scheduler scheduler({.threads = 3});
    scheduler.shut_down();
    EXPECT_TRUE(fails_with(spawn(scheduler, [] {}).then([] {}).get(), "has shut down"));
    EXPECT_TRUE(
        fails_with(start(scheduler, []() -> Coroutine<> { co_return; }).get(), "shut down"));
    EXPECT_TRUE(fails_with(scheduler.add_thread({.name = "late"}), "has shut down"));

    std::size_t covered = 0;
    parallel_for(scheduler, 100, 1, [&](Batch batch) { covered += batch.end - batch.begin; });
    EXPECT_EQ(covered, 100U);
    for (const Place place : {scheduler.io_lane(), scheduler.main_thread()}) {
        TaskGroup group(scheduler, {.on = place});
        group.run([&] { covered = 0; });
        EXPECT_FALSE(group.wait());
    }
    EXPECT_EQ(covered, 100U);
}

void respawn(Scheduler& scheduler, std::atomic<int>& runs) {
    spawn(scheduler, [&] {
        ++runs;
        respawn(scheduler, runs);
    });
}

TEST(Shutdown, RacingSubmissionsEitherRunOrAreRefused) {
    for (unsigned round = 0; round < 60; ++round) {
        Scheduler scheduler({.threads = 2 + round % 3, .spin_microseconds = round % 2 * 50});
        std::atomic<int> runs{0};
        respawn(scheduler, runs);
        const auto submit_until_refused = [&](Place place) {
            for (bool is_accepted = true; is_accepted;) {
                bool has_run = false;
                is_accepted =
                    spawn(scheduler, {.on = place}, [&] { has_run = true; }).get().has_value();
                EXPECT_EQ(has_run, is_accepted);
                std::atomic<int> lanes{0};
                scheduler.run(3, [&](unsigned) { ++lanes; });
                EXPECT_EQ(lanes, 3);
            }
        };
        const std::array callers{std::jthread(submit_until_refused, Place{}),
                                 std::jthread(submit_until_refused, scheduler.io_lane()),
                                 std::jthread(submit_until_refused, scheduler.main_thread())};
        spin_until([&] { return runs > static_cast<int>(round) * 20; });
        scheduler.shut_down();
    }
}

TEST(Shutdown, FromAnotherThreadCancelsTheMainThreadsTasks) {
    Scheduler scheduler({.threads = 2});
    const auto child = []() -> Coroutine<> { co_await next_frame(); };
    Routine<> parent = start(scheduler, {.on = scheduler.main_thread()}, [&]() -> Coroutine<> {
        Routine<> awaited = start(scheduler, {.on = scheduler.main_thread()}, child);
        (void)co_await awaited;
    });
    scheduler.run_thread_tasks();
    scheduler.run_thread_tasks();
    Future<> bound = spawn(scheduler, {.on = scheduler.main_thread()}, [] {});
    std::jthread([&] { scheduler.shut_down(); }).join();
    EXPECT_TRUE(fails_with(parent.get(), "cancelled"));
    EXPECT_TRUE(fails_with(bound.get(), "its Place has no thread"));
}

}  // namespace
}  // namespace throng
