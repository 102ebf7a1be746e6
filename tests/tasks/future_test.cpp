#include "throng/tasks/future.hpp"

#include <stdexcept>
#include <string>

#include "support/checks.hpp"
#include "support/counting_resource.hpp"
#include "support/threads.hpp"
#include "throng/tasks/promise.hpp"

namespace throng {
namespace {

TEST(Future, PassesValuesAlongAChain) {
    for (const unsigned threads : {1U, 3U}) {
        Scheduler scheduler({.threads = threads});
        int seen = 0;
        Future<std::string> text = spawn(scheduler, [] { return std::make_unique<int>(20); })
                                       .then([](std::unique_ptr<int> n) { return *n + 1; })
                                       .then([&](int n) { seen = n; })
                                       .then([&] { return std::to_string(2 * seen); });
        EXPECT_EQ(*text.get(), "42");
        EXPECT_FALSE(text);
    }
}

TEST(Future, ContinuesOneThatIsReadyAlready) {
    Scheduler scheduler({.threads = 2});
    Future<int> first = spawn(scheduler, [] { return 1; });
    first.wait();
    EXPECT_TRUE(first.is_ready());
    EXPECT_EQ(*std::move(first).then([](int n) { return n + 1; }).get(), 2);
}

TEST(Future, AFailureSkipsItsSuccessorsAndReachesTheWaiter) {
    Scheduler scheduler({.threads = 2});
    int ran = 0;
    const auto count = [&](int n) { return ran += n; };
    Future<int> thrown = spawn(scheduler, []() -> int { throw std::out_of_range("far"); });
    EXPECT_THROW((void)std::move(thrown).then(count).then(count).get(), std::out_of_range);
    Future<int> failed =
        spawn(scheduler, []() -> Result<int> { return Error{ErrorCode::io, "no such mesh"}; });
    EXPECT_TRUE(fails_with(std::move(failed).then(count).then(count).get(), "no such mesh"));
    EXPECT_EQ(ran, 0);
    EXPECT_NO_THROW(scheduler.end_frame());
}

TEST(Future, ADroppedOneRunsAndItsExceptionEndsTheFrame) {
    Scheduler scheduler({.threads = 1});
    spawn(scheduler, [] { throw std::runtime_error("unheard"); }).then([] {});
    EXPECT_THROW(scheduler.end_frame(), std::runtime_error);
    EXPECT_NO_THROW(scheduler.end_frame());
}

TEST(Future, CancellingTheLastOfAChainSkipsAllOfIt) {
    Scheduler scheduler({.threads = 1});
    const auto ran = std::make_shared<int>(0);
    Future<> last = spawn(scheduler, [ran] { ++*ran; }).then([ran] { ++*ran; });
    last.cancel();
    const Result<> result = last.get();
    EXPECT_TRUE(fails_with(result, "cancelled"));
    EXPECT_EQ(result.error().code, ErrorCode::cancelled);
    EXPECT_EQ(*ran, 0);
    EXPECT_EQ(ran.use_count(), 1);
}

TEST(Future, ARunningTaskCanSeeThatItIsCancelled) {
    Scheduler scheduler({.threads = 2});
    std::atomic<bool> has_started{false};
    Future<int> future = spawn(scheduler, [&](CancelToken token) {
        has_started = true;
        spin_until([&] { return token.is_cancelled(); });
        return 5;
    });
    spin_until([&] { return has_started.load(); });
    future.cancel();
    EXPECT_EQ(*future.get(), 5);
}

TEST(Future, ALongChainOfTinyContinuationsNeedsNoStack) {
    Scheduler scheduler({.threads = 1});
    Future<int> future = spawn(scheduler, [] { return 0; });
    for (int i = 0; i < 100'000; ++i) {
        future = std::move(future).then({.length = Length::tiny}, [](int n) { return n + 1; });
    }
    EXPECT_EQ(*future.get(), 100'000);
}

int add_futures(Scheduler& scheduler, int n) {
    if (n < 2) return n;
    Future<int> left = spawn(scheduler, [&] { return add_futures(scheduler, n - 1); });
    Future<int> right = spawn(scheduler, [&] { return add_futures(scheduler, n - 2); });
    const int sum = *left.get();
    return sum + *right.get();
}

TEST(Future, NestsAtAnyThreadCount) {
    for (const unsigned threads : {1U, 2U, 16U}) {
        Scheduler scheduler({.threads = threads});
        EXPECT_EQ(add_futures(scheduler, 16), 987);
    }
}

TEST(WhenAll, GivesTheValuesInOrder) {
    Scheduler scheduler({.threads = 3});
    std::vector<Future<int>> parts;
    std::vector<int> expected;
    for (int i = 0; i < 200; ++i) {
        parts.push_back(spawn(scheduler, [i] { return i * i; }));
        expected.push_back(i * i);
    }
    EXPECT_EQ(*when_all(scheduler, std::move(parts)).get(), expected);
    EXPECT_TRUE(succeeds(when_all(scheduler, std::vector<Future<>>{}).get()));
}

TEST(WhenAll, WaitsForAllAndThenGivesTheFirstFailure) {
    Scheduler scheduler({.threads = 1});
    int ran = 0;
    std::vector<Future<>> parts;
    parts.push_back(spawn(scheduler, [] { throw std::out_of_range("first"); }));
    parts.push_back(spawn(scheduler, [] { throw std::runtime_error("second"); }));
    parts.push_back(spawn(scheduler, {.priority = Priority::low}, [&] { ++ran; }));
    EXPECT_THROW((void)when_all(scheduler, std::move(parts)).get(), std::out_of_range);
    EXPECT_EQ(ran, 1);
    EXPECT_NO_THROW(scheduler.end_frame());
}

TEST(WhenAll, CancelsItsInputs) {
    Scheduler scheduler({.threads = 1});
    int ran = 0;
    std::vector<Future<>> parts(3);
    for (Future<>& part : parts) part = spawn(scheduler, [&] { ++ran; });
    Future<> all = when_all(scheduler, std::move(parts));
    all.cancel();
    EXPECT_TRUE(fails_with(all.get(), "cancelled"));
    EXPECT_EQ(ran, 0);
}

TEST(WhenAll, IsNotReadyBeforeItsInputsEvenBeyondMaxTasks) {
    Scheduler scheduler({.threads = 1, .max_tasks = 1});
    std::vector<Future<int>> parts;
    parts.push_back(spawn(scheduler, [] { return 1; }));
    Future<std::vector<int>> all = when_all(scheduler, std::move(parts));
    EXPECT_FALSE(all.is_ready());
    EXPECT_EQ(*all.get(), std::vector{1});
}

TEST(WhenAll, FoldsToAnyDepth) {
    Scheduler scheduler({.threads = 1});
    int ran = 0;
    Future<> all = spawn(scheduler, [] {});
    for (int i = 0; i < 50'000; ++i) {
        std::vector<Future<>> both;
        both.push_back(std::move(all));
        both.push_back(spawn(scheduler, [&] { ++ran; }));
        all = when_all(scheduler, std::move(both));
    }
    EXPECT_TRUE(succeeds(all.get()));
    EXPECT_EQ(ran, 50'000);
}

TEST(Promise, IsSetOnceFromAnyThread) {
    Scheduler scheduler({.threads = 2});
    Promise<std::unique_ptr<int>> promise(scheduler);
    Future<int> future = promise.future().then([](std::unique_ptr<int> n) { return *n; });
    EXPECT_FALSE(promise.future());
    EXPECT_FALSE(future.is_ready());
    const std::jthread device([kept = std::move(promise)] {
        kept.set(std::make_unique<int>(6));
        kept.set(std::make_unique<int>(7));
    });
    EXPECT_EQ(*future.get(), 6);
}

TEST(Promise, NeverLeavesItsWaiterHanging) {
    Scheduler scheduler({.threads = 2});
    Future<> dropped = Promise<>(scheduler).future();
    EXPECT_TRUE(fails_with(dropped.get(), "dropped unset"));
    Promise<> failed(scheduler);
    failed.set(Error{ErrorCode::io, "device lost"});
    EXPECT_TRUE(fails_with(failed.future().get(), "device lost"));
    Promise<> late(scheduler);
    Future<> after = late.future().then([] {});
    scheduler.shut_down();
    EXPECT_TRUE(fails_with(after.get(), "cancelled"));
}

TEST(Future, BeyondMaxTasksIsRefusedAndNamesTheSetting) {
    Scheduler scheduler({.threads = 1, .max_tasks = 2});
    Future<int> first = spawn(scheduler, [] { return 1; });
    Future<int> second = spawn(scheduler, [] { return 2; });
    EXPECT_TRUE(fails_with(spawn(scheduler, [] { return 3; }).get(), "max_tasks"));
    EXPECT_TRUE(fails_with(std::move(second).then([](int n) { return n; }).get(), "max_tasks"));
    EXPECT_EQ(*first.get(), 1);
    EXPECT_EQ(*spawn(scheduler, [] { return 4; }).get(), 4);
}

TEST(Future, AllocatesNothingOnceWarm) {
    CountingResource memory;
    {
        Scheduler scheduler({.threads = 1, .memory = &memory});
        std::size_t warm = 0;
        for (int frame = 0; frame < 300; ++frame) {
            spawn(scheduler, [] {});
            EXPECT_EQ(*spawn(scheduler, [] { return 1; }).then([](int n) { return n; }).get(), 1);
            scheduler.end_frame();
            if (frame == 0) warm = memory.allocations();
        }
        EXPECT_EQ(memory.allocations(), warm);
    }
    EXPECT_EQ(memory.bytes_in_use(), 0U);
}

TEST(FutureDeathTest, AnEmptyOneSaysSo) {
    EXPECT_DEATH(Future<>().wait(), "this Future is empty");
}

}  // namespace
}  // namespace throng
