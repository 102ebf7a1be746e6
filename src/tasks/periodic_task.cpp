#include <cmath>

#include "cadence.hpp"
#include "runtime.hpp"
#include "throng/tasks/io_tasks.hpp"

namespace throng {
namespace detail {

class Metronome {
public:
    Metronome(Runtime& runtime, const PeriodicOptions& options, Function<void(Beat)> handle)
        : runtime_(runtime),
          slack_(options.slack),
          handle_(std::move(handle)),
          cadence_(first_beat(runtime.timers, options.period), options.period,
                   options.max_catch_up) {}

    Coroutine<> play() {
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
        explicit NextBeat(Metronome& metronome) : self_(&metronome) {}

        bool poll(RoutineState& routine) override {
            const std::lock_guard lock(self_->mutex_);
            if (self_->requested_at_) return true;
            const std::optional<TimerId> alarm =
                self_->runtime_.timers.add(routine, self_->cadence_.next(), self_->slack_);
            self_->alarm_ = alarm.value_or(TimerId{});
            self_->routine_ = &routine;
            return !alarm;
        }

        bool withdraw(RoutineState& /*routine*/) override {
            const std::lock_guard lock(self_->mutex_);
            return self_->runtime_.timers.remove(self_->alarm_);
        }

    private:
        Metronome* self_;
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
        if (requested_at_ && time < cadence_.next()) {
            const Time asked = std::exchange(requested_at_, std::nullopt).value_or(time);
            return {.due = asked, .lateness = time - asked, .is_requested = true};
        }
        const Pace pace = cadence_.take(time);
        const Duration lateness = time - pace.due;
        ++report_.runs;
        report_.missed += pace.skipped;
        report_.worst_lateness = std::max(report_.worst_lateness, lateness);
        // Welford's running variance.
        const auto sample = static_cast<double>(lateness.count());
        const double surprise = sample - mean_;
        mean_ += surprise / static_cast<double>(report_.runs);
        spread_ += surprise * (sample - mean_);
        return {.due = pace.due, .lateness = lateness, .missed = pace.skipped};
    }

    Runtime& runtime_;
    Duration slack_;
    Function<void(Beat)> handle_;

    std::mutex mutex_;
    Cadence cadence_;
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
    : metronome_(detail::make_owned<detail::Metronome>(detail::runtime_of(scheduler).memory,
                                                       detail::runtime_of(scheduler), options,
                                                       std::move(handle))),
      routine_(start(scheduler, options.task,
                     [metronome = metronome_.get()] { return metronome->play(); })) {}

PeriodicTask::~PeriodicTask() {
    routine_.stop();
    routine_.wait();
}

void PeriodicTask::request() const {
    metronome_->request();
}

PeriodicReport PeriodicTask::report() const {
    return metronome_->report();
}

}  // namespace throng
