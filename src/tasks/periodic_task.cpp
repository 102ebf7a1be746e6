#include <cmath>

#include "fixed_rate_schedule.hpp"
#include "runtime.hpp"
#include "throng/tasks/io_tasks.hpp"

namespace throng {
namespace detail {

class PeriodicState {
public:
    PeriodicState(Runtime& runtime, const PeriodicOptions& options, Function<void(Beat)> handle)
        : runtime_(runtime),
          slack_(options.slack),
          handle_(std::move(handle)),
          schedule_(first_beat(runtime.timers, options.period), options.period,
                    options.max_catch_up) {}

    Coroutine<> run_loop() {
        while (true) {
            co_await NextBeat(*this);
            const Beat beat = take_beat();
            run_or_report(runtime_, [&] { handle_(beat); });
        }
    }

    void request() {
        std::unique_lock lock(mutex_);
        if (!requested_at_) requested_at_ = now(runtime_);
        if (!runtime_.timers.remove(alarm_)) return;
        RoutineState& routine = *routine_;
        lock.unlock();
        submit(runtime_, routine);
    }

    PeriodicReport report() {
        const std::lock_guard lock(mutex_);
        PeriodicReport report = report_;
        if (report.runs == 0) return report;
        report.mean_lateness = Duration(std::llround(mean_));
        report.jitter =
            Duration(std::llround(std::sqrt(spread_ / static_cast<double>(report.runs))));
        return report;
    }

private:
    /// Ends at the next period or at a request.
    class NextBeat final : public Wait {
    public:
        explicit NextBeat(PeriodicState& state) : self_(&state) {}

        bool poll(RoutineState& routine) override {
            const std::lock_guard lock(self_->mutex_);
            if (self_->requested_at_) return true;
            const std::optional<TimerId> alarm =
                self_->runtime_.timers.add(routine, self_->schedule_.next(), self_->slack_);
            self_->alarm_ = alarm.value_or(TimerId{});
            self_->routine_ = &routine;
            return !alarm;
        }

        bool withdraw(RoutineState& /*routine*/) override {
            const std::lock_guard lock(self_->mutex_);
            return self_->runtime_.timers.remove(self_->alarm_);
        }

    private:
        PeriodicState* self_;
    };

    static Time first_beat(const Timers& timers, Duration period) {
        if (period <= Duration::zero()) misuse("PeriodicOptions::period must be positive");
        const Time time = timers.now();
        return later(time, period - (time - timers.origin()) % period);
    }

    /// A regular run that is due comes before a requested one.
    Beat take_beat() {
        const std::lock_guard lock(mutex_);
        const Time time = now(runtime_);
        if (requested_at_ && time < schedule_.next()) {
            const Time asked = std::exchange(requested_at_, std::nullopt).value_or(time);
            return {.due = asked, .lateness = time - asked, .is_requested = true};
        }
        const Occurrence occurrence = schedule_.take(time);
        const Duration lateness = time - occurrence.due;
        ++report_.runs;
        report_.missed += occurrence.skipped;
        report_.worst_lateness = std::max(report_.worst_lateness, lateness);
        // Welford's running variance.
        const auto sample = static_cast<double>(lateness.count());
        const double delta = sample - mean_;
        mean_ += delta / static_cast<double>(report_.runs);
        spread_ += delta * (sample - mean_);
        return {.due = occurrence.due, .lateness = lateness, .missed = occurrence.skipped};
    }

    Runtime& runtime_;
    Duration slack_;
    Function<void(Beat)> handle_;

    std::mutex mutex_;
    FixedRateSchedule schedule_;
    std::optional<Time> requested_at_;
    TimerId alarm_;
    RoutineState* routine_ = nullptr;
    PeriodicReport report_;
    double mean_ = 0;
    double spread_ = 0;
};

}  // namespace detail

PeriodicTask::PeriodicTask(Scheduler& scheduler, const PeriodicOptions& options,
                           detail::Function<void(Beat)> handle)
    : state_(detail::make_owned<detail::PeriodicState>(detail::runtime_of(scheduler).memory,
                                                       detail::runtime_of(scheduler), options,
                                                       std::move(handle))),
      routine_(
          start(scheduler, options.task, [state = state_.get()] { return state->run_loop(); })) {}

PeriodicTask::~PeriodicTask() {
    routine_.stop();
    routine_.wait();
}

void PeriodicTask::request() const {
    state_->request();
}

PeriodicReport PeriodicTask::report() const {
    return state_->report();
}

}  // namespace throng
