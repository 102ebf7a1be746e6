// Time is manual here: a tick or a frame takes as long as the test says.
#include "throng/tasks/frame_loop.hpp"

#include <stdexcept>

#include "support/checks.hpp"
#include "support/threads.hpp"
#include "throng/tasks/future.hpp"

namespace throng {
namespace {

using namespace std::chrono_literals;

constexpr SchedulerOptions manual{.threads = 2, .manual_time = true};

TEST(FrameLoop, ShedsThenCapsItsCatchUpAndSaysSo) {
    Scheduler scheduler(manual);
    FrameLoop<int> loop(scheduler, {.tick_period = 10ms, .max_catch_up = 2});
    // The third tick takes 65 ms, so that those due at 30 to 80 ms are overdue.
    const std::array<Duration, 8> costs{10ms, 10ms, 65ms, 0ms, 0ms, 5ms, 10ms, 0ms};
    std::string log;
    const FrameLoopReport report = *loop.run(
        [&](const LoopTick& tick, int&) {
            log += tick.is_overloaded ? 'O' : '.';
            if (tick.dropped != 0) log += std::to_string(tick.dropped);
            EXPECT_EQ(scheduler.frame(), tick.number);
            scheduler.advance_time(costs.at(tick.number));
            if (tick.number + 1 == costs.size()) loop.stop();
        },
        [](const int&, const int&, float) {});
    EXPECT_EQ(log, "...O3O...");
    EXPECT_EQ(report.ticks, 8U);
    EXPECT_EQ(report.overloaded_ticks, 2U);
    EXPECT_EQ(report.dropped_ticks, 3U);
}

TEST(FrameLoop, TicksGoOnWhileTheRendererIsStuckAndItsStatesStayWhole) {
    Scheduler scheduler(manual);
    FrameLoop<std::uint64_t> loop(scheduler, {.tick_period = 10ms, .frame_period = 10ms});
    std::atomic<std::uint64_t> ticks{0};
    std::atomic<int> frames{0};
    const FrameLoopReport report = *loop.run(
        [&](const LoopTick& tick, std::uint64_t& next) {
            ticks = next = tick.number;
            scheduler.advance_time(10ms);
            std::this_thread::yield();
        },
        [&](const std::uint64_t& from, const std::uint64_t& to, float) {
            const std::pair before(from, to);
            spin_until([&] { return ticks > before.second + 100; });
            EXPECT_EQ(std::pair(from, to), before);
            if (++frames < 3) return;
            EXPECT_GE(to, from + 100);
            loop.stop();
        });
    EXPECT_EQ(report.frames, 3U);
    EXPECT_GE(report.dropped_frames, 100U);
    EXPECT_EQ(report.dropped_ticks, 0U);
}

// The first two states are 40 ms apart, and then the third tick is stuck. Each frame takes 10 ms.
TEST(FrameLoop, InterpolatesAndRendersOnWhileATickIsStuck) {
    for (const bool on_caller : {false, true}) {
        Scheduler scheduler(manual);
        const std::thread::id caller = std::this_thread::get_id();
        FrameLoop<float> loop(
            scheduler, {.tick_period = 40ms, .frame_period = 0ms, .render_on_caller = on_caller});
        Gate gate;
        std::vector<float> shown;
        const auto tick = [&](const LoopTick& now, float& next) {
            next = 100 * static_cast<float>(now.number);
            if (now.number == 2) gate.pass();
        };
        const auto render = [&](const float& from, const float& to, float blend) {
            EXPECT_EQ(std::this_thread::get_id() == caller, on_caller);
            if (loop.report().frames == 0) scheduler.advance_time(40ms);
            if (to == 0) return std::this_thread::yield();
            shown.push_back(from + (to - from) * blend);
            scheduler.advance_time(10ms);
            if (shown.size() < 6) return;
            gate.await_arrivals();
            loop.stop();
            gate.open();
        };
        EXPECT_TRUE(succeeds(loop.run(tick, render)));
        EXPECT_EQ(shown, (std::vector<float>{0, 25, 50, 75, 100, 100}));
    }
}

TEST(FrameLoop, GivesUpEverySecondFrameWhileTicksAreOverloaded) {
    Scheduler scheduler(manual);
    FrameLoop<int> loop(scheduler, {.tick_period = 1ms, .frame_period = 40ms});
    std::uint64_t drawn = 0;
    const auto tick = [&](const LoopTick& now, int&) {
        if (now.number == 0) return;
        EXPECT_TRUE(now.is_overloaded);
        spin_until([&] { return loop.report().frames == 1; });
        const FrameLoopReport before = loop.report();
        for (std::uint64_t slot = 1; slot <= 10; ++slot) {
            scheduler.advance_time(40ms);
            spin_until([&] {
                const FrameLoopReport report = loop.report();
                return report.frames + report.dropped_frames >=
                       before.frames + before.dropped_frames + slot;
            });
        }
        drawn = loop.report().frames - before.frames;
        loop.stop();
    };
    const auto render = [&](const int&, const int&, float) {
        if (loop.report().frames == 0) scheduler.advance_time(2ms);
    };
    EXPECT_TRUE(succeeds(loop.run(tick, render)));
    EXPECT_EQ(drawn, 5U);
}

TEST(FrameLoop, ATickMayWaitForTheRenderThreadFromTheFirstOn) {
    for (const bool on_caller : {false, true}) {
        Scheduler scheduler(manual);
        const Place other = scheduler.add_thread({.name = "other"}).value();
        const Place render = on_caller ? scheduler.main_thread() : other;
        FrameLoop<int> loop(scheduler, {.tick_period = 1ms,
                                        .frame_period = 1h,
                                        .render_on_caller = on_caller,
                                        .other = other});
        int uploads = 0;
        const auto tick = [&](const LoopTick& now, int&) {
            spawn(scheduler, {.on = render}, [&] { ++uploads; }).wait();
            scheduler.advance_time(1ms);
            if (now.number == 19) loop.stop();
        };
        EXPECT_TRUE(succeeds(loop.run(tick, [](const int&, const int&, float) {})));
        EXPECT_EQ(uploads, 20);
    }
}

TEST(FrameLoop, AnExceptionOnEitherThreadEndsItAndItCanRunAgain) {
    Scheduler scheduler({.threads = 2});
    FrameLoop<int> loop(scheduler, {.tick_period = 100us, .frame_period = 0us});
    const auto draw = [](const int&, const int&, float) {};
    EXPECT_THROW(
        (void)loop.run([](const LoopTick&, int&) { throw std::out_of_range("tick"); }, draw),
        std::out_of_range);
    EXPECT_THROW(
        (void)loop.run([](const LoopTick&, int&) {},
                       [](const int&, const int&, float) { throw std::domain_error("gpu"); }),
        std::domain_error);
    const auto stop_at_five = [&](const LoopTick& tick, int&) {
        if (tick.number == 4) loop.stop();
    };
    EXPECT_EQ(loop.run(stop_at_five, draw)->ticks, 5U);
}

TEST(FrameLoop, BadOptionsAreErrors) {
    Scheduler scheduler(manual);
    const auto run = [&](const FrameLoopOptions& options) {
        return FrameLoop<int>(scheduler, options)
            .run([](const LoopTick&, int&) {}, [](const int&, const int&, float) {});
    };
    EXPECT_TRUE(fails_with(run({.tick_period = 0s}), "tick_period must be positive"));
    EXPECT_TRUE(fails_with(run({.frame_period = -1s}), "frame_period must not be negative"));
    EXPECT_TRUE(fails_with(run({.other = scheduler.main_thread()}), "the one that runs it"));
    const Place ended = scheduler.add_thread({.name = "render"}).value();
    scheduler.shut_down();
    EXPECT_TRUE(fails_with(run({}), "has shut down"));
    EXPECT_TRUE(fails_with(run({.other = ended}), "has shut down"));
}

}  // namespace
}  // namespace throng
