#include "throng/tasks/task_group.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "support/checks.hpp"
#include "support/counting_resource.hpp"
#include "support/threads.hpp"

namespace throng {
namespace {

TEST(TaskGroup, TakesAnyNumberOfTasks) {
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
    std::array<int, 1000> numbers{};
    std::iota(numbers.begin(), numbers.end(), 1);
    int sum = 0;
    int moved = 0;
    {
        TaskGroup group(scheduler);  // Waits when it ends.
        group.run(
            [numbers, token, &sum] { sum = std::accumulate(numbers.begin(), numbers.end(), 0); });
        group.run([owned = std::make_unique<int>(9), token, &moved] { moved = *owned; });
    }
    EXPECT_EQ(sum, 500'500);
    EXPECT_EQ(moved, 9);
    EXPECT_EQ(token.use_count(), 1);
}

TEST(TaskGroup, AlignsOverAlignedCallables) {
    struct alignas(256) Wide {
        std::uintptr_t* address;
        void operator()() const { *address = reinterpret_cast<std::uintptr_t>(this); }
    };
    Scheduler scheduler({.threads = 1});
    std::uintptr_t address = 1;
    TaskGroup(scheduler).run(Wide{&address});
    EXPECT_EQ(address % 256, 0U);
}

TEST(TaskGroup, AThrowSkipsTheRestAndReachesTheWaiterOnce) {
    Scheduler scheduler({.threads = 1});
    int ran = 0;
    TaskGroup group(scheduler);
    for (int i = 0; i < 100; ++i) {
        group.run([&] {
            if (++ran == 10) throw std::runtime_error("a task failed");
        });
    }
    EXPECT_THROW(group.wait(), std::runtime_error);
    EXPECT_EQ(ran, 10);
    group.run([&] { ++ran; });
    EXPECT_TRUE(group.wait());
    EXPECT_EQ(ran, 11);
    EXPECT_NO_THROW(scheduler.end_frame());
}

TEST(TaskGroup, AnExceptionThatNobodyWaitsForEndsTheFrame) {
    Scheduler scheduler({.threads = 2});
    TaskGroup(scheduler).run([] { throw std::runtime_error("unheard"); });
    EXPECT_THROW(scheduler.end_frame(), std::runtime_error);
    EXPECT_NO_THROW(scheduler.end_frame());
}

TEST(TaskGroup, CancellingSkipsWhatHasNotStartedAndTellsWhatHas) {
    Scheduler scheduler({.threads = 2});
    const auto token = std::make_shared<int>(0);
    std::atomic<bool> has_started{false};
    TaskGroup group(scheduler);
    group.run([&] {
        has_started = true;
        spin_until([&] { return group.is_cancelled(); });
    });
    spin_until([&] { return has_started.load(); });
    for (int i = 0; i < 10; ++i) group.run([token] { ++*token; });
    group.cancel();
    EXPECT_FALSE(group.wait());
    EXPECT_EQ(*token, 0);
    EXPECT_EQ(token.use_count(), 1);
    EXPECT_FALSE(group.is_cancelled());
}

TEST(TaskGroup, ATinyTaskRunsAtOnceAndWakesNobody) {
    Scheduler scheduler({.threads = 3});
    await_parked(scheduler, 2);
    const std::uint64_t park_count = lot_of(scheduler).park_count();
    std::thread::id ran_on;
    TaskGroup group(scheduler, {.length = Length::tiny});
    group.run([&] { ran_on = std::this_thread::get_id(); });
    EXPECT_EQ(ran_on, std::this_thread::get_id());
    await_parked(scheduler, 2);
    EXPECT_EQ(lot_of(scheduler).park_count(), park_count);
}

TEST(TaskGroup, BeyondMaxTasksTheCallerDoesTheWork) {
    Scheduler scheduler({.threads = 1, .max_tasks = 10});
    int ran = 0;
    TaskGroup group(scheduler);
    for (int i = 0; i < 25; ++i) group.run([&] { ++ran; });
    EXPECT_EQ(ran, 15);
    group.wait();
    EXPECT_EQ(ran, 25);
}

/// Refuses once it is told to.
struct Rationed final : std::pmr::memory_resource {
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        if (is_empty) throw std::bad_alloc();
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }
    bool is_empty = false;
};

TEST(TaskGroup, WithoutMemoryATaskIsEitherRunOrRefusedToItsCaller) {
    Rationed memory;
    Scheduler scheduler({.threads = 1, .memory = &memory});
    int ran = 0;
    TaskGroup group(scheduler);
    group.run([&] { ++ran; });
    memory.is_empty = true;
    for (int i = 1; i < 5000; ++i) group.run([&] { ++ran; });  // More than the deque holds.
    const std::array<char, 500> ballast{};
    EXPECT_THROW(group.run([&ran, ballast] { ran += 1 + ballast[0]; }), std::bad_alloc);
    EXPECT_TRUE(group.wait());
    EXPECT_EQ(ran, 5000);
}

// Blocks end up with the threads that ran them, and must find their way back.
TEST(TaskGroup, AllocatesNothingOnceWarm) {
    CountingResource memory;
    {
        Scheduler scheduler({.threads = 3, .memory = &memory});
        std::size_t warm = 0;
        for (int frame = 0; frame < 300; ++frame) {
            std::atomic<int> ran{0};
            TaskGroup group(scheduler);
            for (int i = 0; i < 200; ++i) group.run([&ran] { ++ran; });
            spin_until([&] { return ran == 200; });
            group.wait();
            if (frame == 0) warm = memory.allocations();
        }
        EXPECT_EQ(memory.allocations(), warm);
    }
    EXPECT_EQ(memory.bytes_in_use(), 0U);
}

}  // namespace
}  // namespace throng
