// Tasks for input and output devices: run on an event, on a period, or on request.
//
//     EventTask<Key> keys(scheduler, {}, [&](Key key, Time when) { combo.add(key, when); });
//     PeriodicTask mixer(scheduler, {.period = 5ms, .task = {.on = sound}}, [&](Beat) { mix(); });
//     RequestTask rumble(scheduler, {}, [&] { pad.shake(); });
//
//     keys.post(Key::jump);
//     rumble.request();
//
// Each calls its handler for one thing at a time, and any thread may use it. If the handler throws,
// the task goes on and `Scheduler::end_frame` rethrows. A handler must not destroy its own task.
// Each is a routine, and so is not running after shutdown, or if it was beyond `max_tasks`.
#pragma once

#include <cstdint>
#include <utility>

#include "throng/core/detail/function.hpp"
#include "throng/tasks/mailbox.hpp"

namespace throng {

template <class T>
class EventTask {
public:
    /// `handle(event, time)` gets the events in the order in which they were posted.
    template <detail::Procedure<T, Time> F>
    EventTask(Scheduler& scheduler, const TaskOptions& options, F handle)
        : events_(scheduler),
          routine_(serve(
              events_, options, [&scheduler, handle = std::move(handle)](Stamped stamped) mutable {
                  detail::run_or_report(detail::runtime_of(scheduler),
                                        [&] { handle(std::move(stamped.event), stamped.time); });
              })) {}
    EventTask(const EventTask&) = delete;
    EventTask& operator=(const EventTask&) = delete;

    /// Waits until every event has been handled.
    ~EventTask() {
        events_.close();
        routine_.wait();
    }

    /// `time` is when it happened, however late it is handled. False if the task is not running.
    bool post(T event, Time time) const {
        return !routine_.is_ready() &&
               events_.send(Stamped{std::move(event), time}) == Delivery::sent;
    }
    bool post(T event) const { return post(std::move(event), events_.scheduler().now()); }

private:
    struct Stamped {
        T event;
        Time time;
    };

    Mailbox<Stamped> events_;
    Routine<> routine_;
};

class RequestTask {
public:
    template <detail::Procedure F>
    RequestTask(Scheduler& scheduler, const TaskOptions& options, F handle)
        : requests_(scheduler, {.capacity = 1}),
          routine_(
              serve(requests_, options, [&scheduler, handle = std::move(handle)](bool) mutable {
                  detail::run_or_report(detail::runtime_of(scheduler), handle);
              })) {}
    RequestTask(const RequestTask&) = delete;
    RequestTask& operator=(const RequestTask&) = delete;

    /// Waits until the last request has been served.
    ~RequestTask() {
        requests_.close();
        routine_.wait();
    }

    /// The handler starts after this call. Requests that come before it does share that run. For
    /// requests that carry data, use an EventTask. False if the task is not running.
    bool request() const {
        return !routine_.is_ready() && requests_.send(true) != Delivery::closed;
    }

private:
    Mailbox<bool> requests_;
    Routine<> routine_;
};

struct PeriodicOptions {
    /// Must be positive. Runs fall due at its multiples, counted from the scheduler's start, so
    /// lateness does not add up, and equal periods and their multiples share one wake-up.
    Duration period{};
    /// How much later it may run in order to share a wake-up with a task of another period.
    Duration slack{};
    /// How many overdue periods are run back to back. Older ones are skipped, and counted in
    /// `Beat::missed`. With 0 a late task runs once, for the latest period.
    std::uint32_t max_catch_up = 0;
    /// A tiny task runs on the timers' own thread, which saves waking a second one.
    TaskOptions task{};
};

/// One run of a periodic task.
struct Beat {
    Time due{};
    Duration lateness{};        ///< From `due` to the start of this run.
    std::uint64_t missed = 0;   ///< Periods skipped just before this one.
    bool is_requested = false;  ///< An extra run, for `PeriodicTask::request`.
};

/// Requested runs are not counted.
struct PeriodicReport {
    std::uint64_t runs = 0;
    std::uint64_t missed = 0;
    Duration mean_lateness{};
    Duration worst_lateness{};
    Duration jitter{};  ///< The standard deviation of the lateness.
};

namespace detail {
class PeriodicState;
}

class PeriodicTask {
public:
    template <detail::Procedure<Beat> F>
    PeriodicTask(Scheduler& scheduler, const PeriodicOptions& options, F handle)
        : PeriodicTask(scheduler, options,
                       detail::Function<void(Beat)>(
                           detail::memory_of(detail::runtime_of(scheduler)), std::move(handle))) {}
    PeriodicTask(const PeriodicTask&) = delete;
    PeriodicTask& operator=(const PeriodicTask&) = delete;
    /// Waits for a run that has started. No other follows.
    ~PeriodicTask();

    /// Asks for a run now, such as a forced poll, without moving the regular ones.
    void request() const;
    /// The periods that pass during a pause count as missed.
    void pause() const { routine_.pause(); }
    void resume() const { routine_.resume(); }

    [[nodiscard]] bool is_running() const { return !routine_.is_ready(); }
    [[nodiscard]] PeriodicReport report() const;

private:
    PeriodicTask(Scheduler& scheduler, const PeriodicOptions& options,
                 detail::Function<void(Beat)> handle);

    detail::Owned<detail::PeriodicState> state_;
    Routine<> routine_;
};

}  // namespace throng
