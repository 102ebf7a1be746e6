// A game's main loop: a fixed tick on one thread, and rendering on another.
//
//     FrameLoop<Picture> loop(scheduler);
//     loop.run(
//         [&](const LoopTick& tick, Picture& next) {
//             graph.run(scheduler, {.shed_optional = tick.is_overloaded}).value();
//             next = world.picture();
//             if (world.is_over()) loop.stop();
//         },
//         [&](const Picture& from, const Picture& to, float blend) { draw(from, to, blend); });
//
// The two hand states over through four buffers, so neither ever waits for the other. When ticks
// fall behind, the loop asks them to shed optional work and draws only every second frame. Beyond
// `max_catch_up` it drops ticks, so that the game slows down instead of falling ever further back.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "throng/core/function_ref.hpp"
#include "throng/core/result.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng {

struct FrameLoopOptions {
    Duration tick_period = Duration(std::chrono::seconds(1)) / 60;
    /// Zero draws without a pause, for a renderer that waits for the display itself.
    Duration frame_period = Duration(std::chrono::seconds(1)) / 60;
    /// How many overdue ticks are run back to back.
    std::uint32_t max_catch_up = 4;
    /// For platforms that draw only on the main thread: the caller renders, and `other` ticks.
    bool render_on_caller = false;
    /// A thread from `Scheduler::add_thread`. By default each run has its own. Both threads run the
    /// tasks that are sent to them between ticks or frames.
    Place other{};
};

struct LoopTick {
    /// Counts the ticks that ran, from 0. Each stands for one `tick_period` of game time.
    std::uint64_t number = 0;
    /// The next tick is due already, so leave out what can be left out.
    bool is_overloaded = false;
    /// Ticks dropped just before this one.
    std::uint64_t dropped = 0;
};

struct FrameLoopReport {
    std::uint64_t ticks = 0;
    std::uint64_t overloaded_ticks = 0;
    std::uint64_t dropped_ticks = 0;
    std::uint64_t frames = 0;
    /// Those that slow drawing missed, and those given up for overloaded ticks.
    std::uint64_t dropped_frames = 0;
};

namespace detail {

class FrameLoopState;

/// FrameLoop without the states, which it knows by their index.
class LoopDriver {
public:
    static constexpr std::size_t buffers = 4;
    using TickFunction = FunctionRef<void(const LoopTick&, std::size_t next)>;
    using RenderFunction = FunctionRef<void(std::size_t from, std::size_t to, float blend)>;

    LoopDriver(Scheduler& scheduler, const FrameLoopOptions& options);
    LoopDriver(const LoopDriver&) = delete;
    LoopDriver& operator=(const LoopDriver&) = delete;
    ~LoopDriver();

    Result<FrameLoopReport> run(TickFunction tick, RenderFunction render);
    void stop();
    [[nodiscard]] FrameLoopReport report() const;

private:
    Owned<FrameLoopState> loop_;
};

}  // namespace detail

/// `State` is what the renderer needs of a tick, and must be default-constructible.
template <class State>
class FrameLoop {
public:
    explicit FrameLoop(Scheduler& scheduler, const FrameLoopOptions& options = {})
        : driver_(scheduler, options) {}

    /// Runs until `stop`, or until either function throws, which is then rethrown here.
    ///
    /// `tick` must write all of `next`, which holds some older state. `Scheduler::end_frame`
    /// follows each tick. `render` gets the latest state, the one it had before that, and how far
    /// from one to the other the picture should be, from 0 to 1. It is about one tick behind.
    Result<FrameLoopReport> run(
        FunctionRef<void(const LoopTick& tick, State& next)> tick,
        FunctionRef<void(const State& from, const State& to, float blend)> render) {
        return driver_.run([&](const LoopTick& now, std::size_t next) { tick(now, states_[next]); },
                           [&](std::size_t from, std::size_t to, float blend) {
                               render(states_[from], states_[to], blend);
                           });
    }

    /// Ends the current run, or else the next, after the tick and the frame under way. Any thread
    /// may call this and `report`.
    void stop() { driver_.stop(); }
    /// Of the current or last run.
    [[nodiscard]] FrameLoopReport report() const { return driver_.report(); }

private:
    detail::LoopDriver driver_;
    std::array<State, detail::LoopDriver::buffers> states_{};
};

}  // namespace throng
