#include "throng/tasks/detail/waits.hpp"

#include "runtime.hpp"

namespace throng::detail {

bool SleepWait::poll(RoutineState& routine) {
    Timers& timers = routine.runtime().timers;
    if (span_) alarm_.due = later(timers.now(), *span_);
    span_.reset();
    const std::optional<TimerId> alarm = timers.add(routine, alarm_.due, Duration::zero());
    if (alarm) alarm_ = *alarm;
    return !alarm;
}

bool SleepWait::withdraw(RoutineState& routine) {
    return routine.runtime().timers.remove(alarm_);
}

bool FrameWait::poll(RoutineState& routine) {
    if (std::exchange(has_waited_, true)) return true;
    routine.runtime().frames.add(routine);
    return false;
}

bool FrameWait::withdraw(RoutineState& routine) {
    return routine.runtime().frames.remove(routine);
}

bool RequeueWait::poll(RoutineState& routine) {
    if (!std::exchange(has_waited_, true)) routine.requeue(place_);
    return true;
}

}  // namespace throng::detail
