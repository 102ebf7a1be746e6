#include "throng/tasks/frame_loop.hpp"

#include <algorithm>

#include "fixed_rate_schedule.hpp"
#include "runtime.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/tasks/trace.hpp"

namespace throng::detail {
namespace {

/// Four buffers: the ticker writes one, the renderer reads two, and the fourth changes hands.
class StateExchange {
public:
    [[nodiscard]] std::size_t next() const { return next_; }

    void publish(std::uint64_t tick, Time time) {
        times_[next_] = {tick, time};
        next_ = spare_.exchange(next_ | fresh, std::memory_order_acq_rel) & ~fresh;
    }

    [[nodiscard]] bool has_new_state() const {
        return (spare_.load(std::memory_order_relaxed) & fresh) != 0;
    }

    /// Takes the latest state, if there is a new one.
    void refresh() {
        if (!has_new_state()) return;
        from_ = std::exchange(to_, spare_.exchange(from_, std::memory_order_acq_rel) & ~fresh);
        states_seen_ = std::min(states_seen_ + 1, 2);
    }

    [[nodiscard]] std::size_t from() const { return states_seen_ == 2 ? from_ : to_; }
    [[nodiscard]] std::size_t to() const { return to_; }

    /// The picture covers the last tick's step in the time that such a step really took, so it
    /// moves evenly also when ticks are slow. The two states may be several ticks apart.
    [[nodiscard]] float blend(Time now) const {
        const StateTime& start = times_[from()];
        const StateTime& end = times_[to_];
        if (end.time <= start.time) return 1;
        const auto ticks = static_cast<double>(end.tick - start.tick);
        const double since = static_cast<double>((now - end.time).count()) /
                             static_cast<double>((end.time - start.time).count());
        return static_cast<float>(std::clamp(1 - 1 / ticks + since, 0.0, 1.0));
    }

private:
    static constexpr std::size_t fresh = LoopDriver::buffers;

    struct StateTime {
        std::uint64_t tick = 0;
        Time time;
    };

    std::array<StateTime, LoopDriver::buffers> times_{};
    std::size_t next_ = 0;
    /// Each exchange releases the buffer that it gives and acquires the one that it gets.
    alignas(cache_line) std::atomic<std::size_t> spare_{1};
    alignas(cache_line) std::size_t from_ = 2;
    std::size_t to_ = 3;
    int states_seen_ = 0;
};

}  // namespace

class FrameLoopState {
public:
    FrameLoopState(Scheduler& scheduler, const FrameLoopOptions& options)
        : scheduler_(scheduler), runtime_(runtime_of(scheduler)), options_(options) {}

    Result<FrameLoopReport> run(LoopDriver::TickFunction tick, LoopDriver::RenderFunction render) {
        THRONG_TRY(prepare());
        PlaceQueue own_thread(runtime_.pool, runtime_.memory,
                              options_.render_on_caller ? "simulation" : "render", {});
        const Place place = options_.other == Place{} ? Place(own_thread) : options_.other;
        StateExchange states;
        const auto run_side = [&](bool renders) {
            ThreadContext* context = runtime_.pool.contexts().find();
            PlaceQueue* queue = context != nullptr ? context->queue : nullptr;
            // The loop's task lasts, but what it does is each frame's work.
            if (context != nullptr) context->running.is_lengthy = false;
            if (queue != nullptr) queue->wake_through(&runtime_.timers);
            const std::exception_ptr error =
                guarded([&] { renders ? draw(states, render) : simulate(states, tick); });
            if (queue != nullptr) queue->wake_through(nullptr);
            stop();
            return error;
        };
        Future<std::exception_ptr> other =
            spawn(scheduler_, {.name = "", .length = Length::lengthy, .on = place},
                  [&] { return run_side(!options_.render_on_caller); });
        const std::exception_ptr error =
            other.is_ready() ? nullptr : run_side(options_.render_on_caller);
        const Result<std::exception_ptr> others_error = other.get();
        is_stopped_.store(false);
        if (error) std::rethrow_exception(error);
        if (!others_error) return others_error.error();
        if (*others_error) std::rethrow_exception(*others_error);
        return report();
    }

    void stop() {
        is_stopped_.store(true);
        runtime_.timers.wake_sleepers();
    }

    [[nodiscard]] FrameLoopReport report() const {
        return {ticks_.load(), overloaded_ticks_.load(), dropped_ticks_.load(), frames_.load(),
                dropped_frames_.load()};
    }

private:
    Result<> prepare() {
        if (options_.tick_period <= Duration::zero()) {
            return invalid("tick_period", "tick_period must be positive");
        }
        if (options_.frame_period < Duration::zero()) {
            return invalid("frame_period", "frame_period must not be negative");
        }
        const ThreadContext* context = runtime_.pool.contexts().find();
        if (options_.other != Place{} && context != nullptr &&
            context->queue == PlaceQueue::of(options_.other)) {
            return invalid("other", "the loop's other thread is the one that runs it");
        }
        ticks_ = overloaded_ticks_ = dropped_ticks_ = frames_ = dropped_frames_ = 0;
        return {};
    }

    [[nodiscard]] bool is_over() const { return is_stopped_.load() || runtime_.is_closing.load(); }

    /// Runs the tasks that are sent to this thread meanwhile, since the other may be waiting for
    /// one.
    void sleep_until(Time time, FunctionRef<bool()> is_enough) {
        const ThreadContext* context = runtime_.pool.contexts().find();
        const PlaceQueue* queue = context != nullptr ? context->queue : nullptr;
        while (!is_enough() && scheduler_.now() < time) {
            runtime_.timers.sleep_until(
                time, [&] { return is_enough() || (queue != nullptr && queue->size() != 0); });
            scheduler_.run_thread_tasks();
        }
    }

    /// False if the loop is to end.
    bool sleep_until(Time time) {
        sleep_until(time, [&] { return is_over(); });
        return !is_over();
    }

    void simulate(StateExchange& states, LoopDriver::TickFunction tick) {
        FixedRateSchedule schedule(scheduler_.now(), options_.tick_period, options_.max_catch_up);
        for (std::uint64_t number = 0; sleep_until(schedule.next()); ++number) {
            const Occurrence occurrence = schedule.take(scheduler_.now());
            is_overloaded_.store(occurrence.is_behind);
            overloaded_ticks_ += occurrence.is_behind ? 1 : 0;
            dropped_ticks_ += occurrence.skipped;
            {
                const TraceScope scope(scheduler_.tracer(), "tick");
                tick({number, occurrence.is_behind, occurrence.skipped}, states.next());
            }
            states.publish(number, scheduler_.now());
            if (++ticks_ == 1) runtime_.timers.wake_sleepers();
            scheduler_.end_frame();
        }
    }

    void draw(StateExchange& states, LoopDriver::RenderFunction render) {
        sleep_until(Time::max(), [&] { return is_over() || states.has_new_state(); });
        const bool is_paced = options_.frame_period > Duration::zero();
        // An unpaced renderer still rests for a tick when it gives way.
        FixedRateSchedule schedule(scheduler_.now(),
                                   is_paced ? options_.frame_period : options_.tick_period, 0);
        for (bool drew = false; sleep_until(is_paced || !drew ? schedule.next() : Time{});) {
            const Time now = scheduler_.now();
            const std::uint64_t missed = now >= schedule.next() ? schedule.take(now).skipped : 0;
            const bool gives_way = drew && is_overloaded_.load();
            dropped_frames_ += (is_paced ? missed : 0) + (gives_way ? 1 : 0);
            drew = !gives_way;
            if (drew) {
                states.refresh();
                const TraceScope scope(scheduler_.tracer(), "render");
                render(states.from(), states.to(), states.blend(now));
                ++frames_;
            }
            scheduler_.run_thread_tasks();
        }
    }

    Scheduler& scheduler_;
    Runtime& runtime_;
    FrameLoopOptions options_;
    // None of these guards data. They are touched once a tick, so they take the default ordering.
    std::atomic<bool> is_stopped_{false};
    std::atomic<bool> is_overloaded_{false};
    std::atomic<std::uint64_t> ticks_{0};
    std::atomic<std::uint64_t> overloaded_ticks_{0};
    std::atomic<std::uint64_t> dropped_ticks_{0};
    std::atomic<std::uint64_t> frames_{0};
    std::atomic<std::uint64_t> dropped_frames_{0};
};

LoopDriver::LoopDriver(Scheduler& scheduler, const FrameLoopOptions& options)
    : loop_(make_owned<FrameLoopState>(runtime_of(scheduler).memory, scheduler, options)) {}

LoopDriver::~LoopDriver() = default;

Result<FrameLoopReport> LoopDriver::run(TickFunction tick, RenderFunction render) {
    return loop_->run(tick, render);
}

void LoopDriver::stop() {
    loop_->stop();
}

FrameLoopReport LoopDriver::report() const {
    return loop_->report();
}

}  // namespace throng::detail
