// A Scheduler on a system that gives it no thread: WebAssembly, or Linux made to refuse them.
#include <functional>

#include "support/checks.hpp"
#include "throng/state/agent.hpp"
#include "throng/tasks/coroutine.hpp"
#include "throng/tasks/frame_loop.hpp"
#include "throng/tasks/io_tasks.hpp"
#include "throng/tasks/parallel_for.hpp"
#include "throng/tasks/task_group.hpp"

#if defined(__GLIBC__)
#include <pthread.h>
#endif

namespace throng {
namespace {

using namespace std::chrono_literals;

class NoThreads : public testing::Test {
protected:
#if defined(__GLIBC__)
    /// No thread can start with a stack that is larger than the address space.
    void SetUp() override {
        pthread_attr_t vast;
        pthread_getattr_default_np(&usual_);
        pthread_attr_init(&vast);
        pthread_attr_setstacksize(&vast, SIZE_MAX / 256 * 255);
        pthread_setattr_default_np(&vast);
        pthread_attr_destroy(&vast);
    }
    void TearDown() override {
        pthread_setattr_default_np(&usual_);
        pthread_attr_destroy(&usual_);
    }

private:
    pthread_attr_t usual_{};
#elif !defined(__EMSCRIPTEN__)
    void SetUp() override { GTEST_SKIP() << "this system cannot be made to refuse threads"; }
#endif
};

TEST_F(NoThreads, LoopsAndTasksOfEveryLengthRunOnTheCaller) {
    Scheduler scheduler({.threads = 4});
    EXPECT_FALSE(scheduler.has_threads());
    EXPECT_EQ(scheduler.concurrency(), 1U);
    std::size_t covered = 0;
    parallel_for(scheduler, 1000, 10, [&](Batch batch) { covered += batch.end - batch.begin; });
    EXPECT_EQ(covered, 1000U);

    Future<int> read = spawn(scheduler, {.on = scheduler.io_lane()}, [] { return 40; });
    Future<int> sum = spawn(scheduler, {.length = Length::lengthy}, [&] {
        int more = 0;
        TaskGroup children(scheduler);
        for (int i = 0; i < 2; ++i) children.run([&] { ++more; });
        children.wait();
        return read.get().value() + more;
    });
    EXPECT_EQ(sum.get().value(), 42);
}

TEST_F(NoThreads, ATaskMayWaitForAStrangersWork) {
    Scheduler scheduler({.threads = 4});
    bool has_run = false;
    Future<> waiter = spawn(scheduler, [&] {
        const Future<> stranger = spawn(scheduler, [&] { has_run = true; });
        const Routine<> poller = start(scheduler, [&]() -> Coroutine<> {
            while (!has_run) co_await sleep_for(1ms);
        });
        poller.wait();
    });
    EXPECT_TRUE(succeeds(waiter.get()));
    EXPECT_TRUE(has_run);
}

TEST_F(NoThreads, TimersFireInWaitsAndAtTheEndOfAFrame) {
    Scheduler scheduler({.threads = 4});
    Routine<int> nap = start(scheduler, []() -> Coroutine<int> {
        co_await sleep_for(2ms);
        co_return 7;
    });
    EXPECT_EQ(nap.get().value(), 7);
    int beats = 0;
    const PeriodicTask clock(scheduler, {.period = 1ms}, [&](Beat /*beat*/) { ++beats; });
    while (beats < 3) scheduler.end_frame();
    EXPECT_GE(clock.report().runs, 3U);
}

TEST_F(NoThreads, TimersFireThoughThereIsAlwaysATask) {
    Scheduler scheduler({.threads = 4});
    const Routine<> nap = start(scheduler, []() -> Coroutine<> { co_await sleep_for(1ms); });
    TaskGroup group(scheduler);
    const std::function<void()> poll = [&] {
        if (!nap.is_ready()) group.run([&] { poll(); });
    };
    poll();
    group.wait();
    EXPECT_TRUE(nap.is_ready());
}

TEST_F(NoThreads, TasksThatAwaitAnAgentDoNotPileUp) {
    Scheduler scheduler({.threads = 4});
    state::Store store({.scheduler = &scheduler});
    const state::Agent<int> agent(store, 0);
    int depth = 0;
    int deepest = 0;
    TaskGroup group(scheduler);
    for (int i = 0; i < 50; ++i) {
        group.run([&] {
            deepest = std::max(deepest, ++depth);
            agent.send([](int value) { return value + 1; }).value();
            agent.await(5min).value();
            --depth;
        });
    }
    group.wait();
    EXPECT_EQ(std::pair(deepest, agent.get()), std::pair(1, 50));
}

TEST_F(NoThreads, AnAgentCanBeAwaited) {
    Scheduler scheduler({.threads = 4});
    state::Store store({.scheduler = &scheduler});
    const state::Agent<int> agent(store, 0);
    agent.send([](int value) { return value + 1; }).value();
    agent.send({.blocking = true}, [](int value) { return value * 5; }).value();
    EXPECT_TRUE(succeeds(agent.await(5min)));
    EXPECT_EQ(agent.get(), 5);
}

TEST_F(NoThreads, WhatNeedsAThreadOfItsOwnIsRefused) {
    Scheduler scheduler({.threads = 4});
    EXPECT_TRUE(fails_with(scheduler.add_thread({.name = "sound"}), "cannot start the thread"));
    FrameLoop<int> loop(scheduler, {});
    EXPECT_TRUE(fails_with(loop.run([](const LoopTick& /*tick*/, int& /*next*/) {},
                                    [](const int& /*from*/, const int& /*to*/, float /*blend*/) {}),
                           "has no thread"));
}

}  // namespace
}  // namespace throng
